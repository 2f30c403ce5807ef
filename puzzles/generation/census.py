"""All the magic squares of order 4, and at once whether some clues fit more than one of them.

Most of the clue sets that digging tries near its end have several answers. The ladder takes
longest over just those, so a look in the census first spares most of the work.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from puzzles.deduction.incidence import incidence
from puzzles.deduction.masks import members
from solver.maths.symmetry import images
from solver.rules import has_diagonals

_ORDER, _CELLS, _SUM = 4, 16, 30
"""The numbers are 0 to 15."""
_CORNERS = [0, 3, 12, 15]


class Census:
    def __init__(self, rules: tuple[str, ...]) -> None:
        self.squares = _every_square()
        for cells in (group.cells for group in incidence(_ORDER, rules).groups):
            totals = self.squares[:, cells].sum(axis=1)
            self.squares = self.squares[totals * _ORDER == _SUM * len(cells)]
        # By cell and number, the squares that have it there, as the bits of one integer.
        self._holding = [
            [int.from_bytes(np.packbits(column == number).tobytes()) for number in range(_CELLS)]
            for column in self.squares.T
        ]

    def is_ambiguous(self, square: Sequence[int], blanks: int) -> bool:
        fitting = -1
        for cell in members(~blanks & (1 << _CELLS) - 1):
            fitting &= self._holding[cell][square[cell]]
        return fitting < 0 or fitting.bit_count() > 1


@lru_cache(16)
def census(order: int, rules: tuple[str, ...], numbers: tuple[object, ...]) -> Census | None:
    """The census of these squares, if there is one."""
    counted = order == _ORDER and has_diagonals(rules) and numbers == tuple(range(_CELLS))
    return Census(rules) if counted else None


@lru_cache(1)
def _every_square() -> NDArray[np.int8]:
    """Extend all partial squares together, always in the group with the fewest blanks.

    Only one of a square's eight images is made. A group that others fill is not checked here:
    the census checks them all.
    """
    # The lines imply the corners, which settle cells early.
    groups = [group.cells for group in incidence(_ORDER, ("corners",)).groups]
    squares, used = np.zeros((1, _CELLS), np.int8), np.zeros(1, np.int32)
    blanks = set(range(_CELLS))
    while blanks:
        group = min(filter(blanks.intersection, groups), key=lambda g: len(blanks.intersection(g)))
        cell, *others = sorted(blanks.intersection(group))
        if others:
            rows, numbers = np.nonzero(~used[:, None] >> np.arange(_CELLS, dtype=np.int32) & 1)
        else:
            needed = _SUM - squares[:, group].sum(axis=1)
            rows = np.flatnonzero((needed % _CELLS == needed) & (~used >> needed % _CELLS & 1 > 0))
            numbers = needed[rows]
        squares, used = squares[rows], used[rows] | (1 << numbers).astype(np.int32)
        squares[:, cell] = numbers
        blanks.remove(cell)
        if cell in _CORNERS and blanks.isdisjoint(_CORNERS):
            first, second, third, fourth = squares[:, _CORNERS].T
            upright = (first < second) & (second < third) & (first < fourth)
            squares, used = squares[upright], used[upright]
    cells = images(np.arange(_CELLS).reshape(_ORDER, _ORDER))
    return np.concatenate([squares[:, image.ravel()] for image in cells])
