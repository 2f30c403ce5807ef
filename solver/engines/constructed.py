"""The engine for a grid with no clues: a construction that keeps the rules, varied by a seed."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from constructions import changes
from constructions.methods import Construction, Method, construct, methods_for
from constructions.steps import Square
from solver.grid import Grid
from solver.puzzle import Puzzle
from solver.rules import Feature, features_of, rule_names
from solver.runtime.seeds import seeded
from solver.theorems import theorem_against
from solver.verifier import check

_SMALL = 32
"""Up to this order a check costs so little that methods and changes are tried on the off chance."""


class Varied(NamedTuple):
    base: Construction
    square: Square
    """The base's square, after the changes that the seed chose."""


class _Change(NamedTuple):
    apply: Callable[[Square, np.random.Generator], Square]
    needs: str | None
    """A rule that the square must have been asked to keep."""
    keeps: frozenset[str]
    """The rules that it is sure to keep, on top of the lines."""


_LINEWISE = frozenset({"semi-magic", "associative", "bimagic"})
_RARE = frozenset({"bimagic", "concentric"})
"""Each is kept by one method, and never by chance in a large square."""
_DURER = frozenset({"durero", "corners", "centre", "sides", "quadrants"})
_CHANGES = (
    _Change(changes.shift, "pandiagonal", frozenset({"pandiagonal", "most-perfect"})),
    _Change(changes.inner_shuffle, None, _LINEWISE | _DURER),
    _Change(changes.mirror_shuffle, None, _LINEWISE),
)
_LONG_SHOTS = (
    changes.rename_digits,
    changes.reorder_digits,
    changes.shift,
    changes.mirror_shuffle,
    changes.trade,
)


def square(order: int, rules: Iterable[str] = (), seed: int | None = None) -> Square | None:
    """A square of 1..n² that keeps the rules, or None where no construction does.

    With no seed it is the canonical square, and each seed gives its own.
    """
    found = construction(order, rules, seed)
    return None if found is None else found.square


def construction(
    order: int, rules: Iterable[str] = (), seed: int | None = None, method: Method | None = None
) -> Varied | None:
    """Like `square`, with the construction behind it. A forced method must take the order."""
    rules = rule_names(rules, order)
    if theorem_against(order, rules):
        return None
    if order == 1:
        base = construct(1, method.name if method else None)
        return Varied(base, base.square)
    # A generator takes no negative seed, so the sign goes in as a number of its own.
    random = None if seed is None else seeded(seed)
    able = [method] if method else _likeliest_first(order, rules, random)
    for chosen, built in _offers(order, able, random):
        if set(rules) <= set(chosen.keeps) or keeps(built, rules):
            varied = built if random is None else _vary(built, rules, random)
            return Varied(Construction(chosen, built), varied)
    return None


def keeps(numbers: Square, rules: tuple[str, ...]) -> bool:
    return check(Puzzle(Grid.full(numbers), rules)).magic


def _likeliest_first(
    order: int, rules: tuple[str, ...], random: np.random.Generator | None
) -> list[Method]:
    able = methods_for(order)
    if random is not None and order <= _SMALL:
        return [able[index] for index in random.permutation(len(able))]
    for rare in _RARE.intersection(rules):
        able = [method for method in able if rare in method.keeps]
    return sorted(able, key=lambda method: len(set(rules) - set(method.keeps)))


def _offers(
    order: int, able: list[Method], random: np.random.Generator | None
) -> Iterator[tuple[Method, Square]]:
    for method in able:
        yield method, method.build(order, random)
    if random is not None and order <= _SMALL:
        # A canonical square may keep a rule by luck that most random ones of its kind do not.
        for method in able:
            yield method, method.build(order, None)


def _vary(numbers: Square, rules: tuple[str, ...], random: np.random.Generator) -> Square:
    if len(numbers) <= _SMALL:
        for long_shot in _LONG_SHOTS:
            changed = long_shot(numbers, random)
            numbers = changed if keeps(changed, rules) else numbers
    for change in _CHANGES:
        if change.needs in (None, *rules) and change.keeps.issuperset(rules):
            numbers = change.apply(numbers, random)
    return changes.turn(numbers, random) if Feature.LOPSIDED not in features_of(rules) else numbers
