"""The one family of errors for bad input, and the order limit. Every package builds on them."""

from typing import Any, Self

from constructions.translation import say

MAX_ORDER = 5000


class InputError(ValueError):
    """Input that cannot be used. The message says where, what, and what to do."""

    @classmethod
    def say(cls, message: str, /, *details: Any, **values: object) -> Self:
        """The error with this message, as `say` words it. `details` are a subclass's arguments."""
        return cls(say(message, **values), *details)
