"""Adding and subtracting equations until one unknown is left, and remembering how.

Only the left-hand sides are seen here, so the same recipe serves for sums and for products.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import gcd

Row = Mapping[int, int]
"""The whole coefficient of each unknown. Unknowns are numbered from 0."""
Recipe = dict[int, int]
"""How many times to take each equation, by its position."""


def reduced(rows: Iterable[Row]) -> dict[int, dict[int, int]]:
    """Gauss-Jordan in whole numbers: for each pivot, its row.

    Equation i carries the extra key ~i along, so the negative keys of a row are its recipe.
    """
    pivots: dict[int, dict[int, int]] = {}
    for position, given in enumerate(rows):
        row = {**given, ~position: 1}
        for unknown in given:
            if unknown in pivots:
                row = _cancel(row, pivots[unknown], unknown)
        pivot = max(row)
        if pivot < 0:
            continue
        for unknown, other in pivots.items():
            if pivot in other:
                pivots[unknown] = _cancel(other, row, pivot)
        pivots[pivot] = row
    return pivots


def isolated(rows: Iterable[Row]) -> dict[int, tuple[int, Recipe]]:
    """Each unknown that the equations force: a positive multiple of it, and the recipe for that."""
    found = {}
    for unknown, row in reduced(rows).items():
        if sum(key >= 0 for key in row) == 1:
            common = gcd(*row.values()) * (1 if row[unknown] > 0 else -1)
            recipe = {~key: times // common for key, times in row.items() if key < 0}
            found[unknown] = row[unknown] // common, recipe
    return found


def _cancel(row: dict[int, int], other: dict[int, int], unknown: int) -> dict[int, int]:
    """`row`, scaled if need be, less the multiple of `other` that takes `unknown` out of it."""
    times, remainder = divmod(row[unknown], other[unknown])
    if remainder:
        common = gcd(*row.values())
        times = row[unknown] // common
        row = {key: value // common * other[unknown] for key, value in row.items()}
    for key, value in other.items():
        if left := row.get(key, 0) - times * value:
            row[key] = left
        else:
            del row[key]
    return row
