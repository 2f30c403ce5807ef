"""The names of rules in the user's language. Each is also a spelling that `--rule` takes."""

from collections.abc import Iterable

from constructions.language import later, say

_TRANSLATED = (
    later("corners"),
    later("centre"),
    later("quadrants"),
    later("sides"),
    later("knight"),
    later("associative"),
    later("most-perfect"),
    later("concentric"),
    later("semi-magic"),
    later("bimagic"),
    later("multiplicative"),
)


def rules_label(names: Iterable[str]) -> str:
    return ", ".join(say(name) if name in _TRANSLATED else name for name in names)
