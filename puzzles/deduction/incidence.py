"""Which cells lie in which groups, in the forms that deduction and generation read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from constructions.language import later
from solver.figures import Group, square
from solver.grid import Grid
from solver.puzzle import Puzzle

CENTRE = Group(later("the centre"), 1, (4,), 3)
"""The middle cell of a 3×3 has its share of the sum, as if it were a group."""


def mask_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in set(cells))


class Incidence:
    """The groups of a puzzle, whatever its clues. A set of cells is a bit mask."""

    def __init__(self, puzzle: Puzzle, diagonals: bool = True) -> None:
        self.figure, self.rules = puzzle.figure, puzzle.rules
        self.straight = [group.cells for group in chain(*self.figure.lines(diagonals=False))]
        """The cells of the lines that hold under every rule."""
        lines = list(chain(*puzzle.lines()))
        dropped = [] if diagonals else [x for x in lines if x.cells not in self.straight]
        self.groups = [group for group in chain(*puzzle.families()) if group not in dropped]
        self.masks = [mask_of(group.cells) for group in self.groups]
        parts = [group.cells for group in chain(*self.figure.partition)]
        self.partition = [line for line in lines if line.cells in parts]
        self.implied: dict[Group, list[Group]] = {}
        """Groups that a person is taught, and the groups that each follows from."""
        if self.figure == square(3) and diagonals and len(set(lines) & set(self.groups)) == 8:
            self.implied[CENTRE] = [x for x in lines if CENTRE.cells[0] in x.cells] + self.partition

    @cached_property
    def groups_of(self) -> list[list[int]]:
        """For each cell, the positions of its groups."""
        return [np.flatnonzero(row).tolist() for row in self.table]

    @cached_property
    def table(self) -> NDArray[np.int64]:
        """Cells by groups: 1 where the cell is in the group."""
        table = np.zeros((self.figure.size, len(self.groups)), np.int64)
        for index, group in enumerate(self.groups):
            table[list(group.cells), index] = 1
        return table

    @cached_property
    def crossings(self) -> list[set[int]]:
        """For each rule taken alone, in how many groups a cell may lie."""
        alone = (incidence(self.figure.order, (rule,)) for rule in self.rules)
        return [set(map(len, each.groups_of)) for each in alone]

    def magic_sum(self, numbers: Sequence[int]) -> int:
        """Of an answer in whole numbers."""
        return sum(numbers[cell] for cell in self.straight[0])


@lru_cache(64)
def incidence(order: int, rules: tuple[str, ...], diagonals: bool = True) -> Incidence:
    return Incidence(Puzzle(Grid.empty(order), rules), diagonals)
