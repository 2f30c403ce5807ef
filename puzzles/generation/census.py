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
from solver.counting.by_cells import representatives
from solver.figures import Figure, square
from solver.notation import Number
from solver.rules import has_diagonals

_ORDER, _CELLS, _SUM = 4, 16, 30
"""The numbers are 0 to 15."""
_CORNERS = [0, 3, 12, 15]
_REORDERINGS = [(0, 1, 2, 3), (0, 2, 1, 3), (1, 0, 3, 2), (1, 3, 0, 2)]
"""Of the rows and the columns alike. With the eight images, they make all the symmetries."""
_SORTED_BY = [0, 1, 2, 3, 12, 15, 13, 14, 4, 8, 5, 9, 10, 11, 6, 7]
"""A seed draws a square by its place in the census, so the order must stay."""


class Census:
    def __init__(self, rules: tuple[str, ...]) -> None:
        self.squares = _every_square()
        for cells in (group.cells for group in incidence(square(_ORDER), rules).stated):
            totals = self.squares[:, cells].sum(axis=1)
            self.squares = self.squares[totals * _ORDER == _SUM * len(cells)]
        # By cell and number, the squares that have it there, as the bits of one integer.
        self._holding = [
            [int.from_bytes(np.packbits(column == number).tobytes()) for number in range(_CELLS)]
            for column in self.squares.T
        ]

    def is_ambiguous(self, square: Sequence[Number], blanks: int) -> bool:
        fitting = -1
        for cell in members(~blanks & (1 << _CELLS) - 1):
            fitting &= self._holding[cell][int(square[cell])]
        return fitting < 0 or fitting.bit_count() > 1


@lru_cache(16)
def census(figure: Figure, rules: tuple[str, ...], numbers: tuple[object, ...]) -> Census | None:
    """The census of these squares, if there is one."""
    counted = figure == square(_ORDER) and has_diagonals(rules) and numbers == tuple(range(_CELLS))
    return Census(rules) if counted else None


@lru_cache(1)
def _every_square() -> NDArray[np.int8]:
    """The upright squares in order, then the same in each other image."""
    figure = square(_ORDER)
    moves = [figure.indices[np.ix_(lines, lines)] for lines in _REORDERINGS]
    symmetries = [image.ravel() for moved in moves for image in figure.images(moved)]
    squares = (representatives(_ORDER, ()) - 1).astype(np.int8)[:, symmetries].reshape(-1, _CELLS)
    first, second, third, fourth = squares[:, _CORNERS].T
    upright = squares[(first < second) & (second < third) & (first < fourth)]
    upright = upright[np.lexsort(upright.T[_SORTED_BY[::-1]])]
    return np.concatenate([upright[:, image.ravel()] for image in figure.images(figure.indices)])
