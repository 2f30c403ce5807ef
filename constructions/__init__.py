"""Classical constructions: an order in, a numpy square out, with the steps that build it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from constructions.methods import METHODS, Construction, Method, construct, magic, methods_for

__all__ = ["METHODS", "Construction", "Method", "construct", "magic", "methods_for"]


def __getattr__(name: str) -> object:
    """Load numpy on first use, so that the errors and the language cost nothing to import."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("constructions.methods"), name)
