"""Adding and subtracting equations until one unknown is left, and remembering how.

Only the left-hand sides are seen here, so the same weights serve for sums and for products.
`solver.maths.linear.System` finds the same, but its fractions take four times as long.
"""

from collections.abc import Iterable, Mapping
from math import gcd
from typing import Any

from solver.maths.linear import add_multiple

Row = dict[int, Any]
Weights = dict[int, int]
"""How many times to take each equation, by its position."""


def isolated(rows: Iterable[Mapping[int, int]]) -> list[tuple[int, int, Weights]]:
    """Each unknown that the rows force, a positive multiple of it, and how. The shortest first.

    Unknowns are numbered from 0. Row i carries the key ~i along, which ends as its weight.
    """
    pivots: dict[int, Row] = {}
    for position, given in enumerate(rows):
        row: Row = {**given, ~position: 1}
        for unknown in given:
            if unknown in pivots:
                row = _cancel(row, pivots[unknown], unknown)
        if (pivot := max(row)) >= 0:
            for unknown, other in pivots.items():
                if pivot in other:
                    pivots[unknown] = _cancel(other, row, pivot)
            pivots[pivot] = row
    found = []
    for unknown, row in pivots.items():
        if sum(key >= 0 for key in row) == 1:
            common = gcd(*row.values()) * (1 if row[unknown] > 0 else -1)
            weights = {~key: times // common for key, times in row.items() if key < 0}
            found.append((unknown, row[unknown] // common, weights))
    return sorted(found, key=lambda each: len(each[2]))


def _cancel(row: Row, other: Row, unknown: int) -> Row:
    """`row`, scaled if need be, less the multiple of `other` that takes `unknown` out of it."""
    if row[unknown] % other[unknown]:
        common = gcd(*row.values())
        row = {key: value // common * other[unknown] for key, value in row.items()}
    add_multiple(row, -row[unknown] // other[unknown], other)
    return row
