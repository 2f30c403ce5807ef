"""The names of rules in the user's language. Each is also a spelling that `--rule` takes."""

from collections.abc import Iterable

from constructions.language import say


def rules_label(names: Iterable[str]) -> str:
    return ", ".join(map(say, names))
