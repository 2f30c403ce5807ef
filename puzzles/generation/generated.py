"""A generated puzzle with its answer, and getting one back from its id."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from puzzles.deduction.grading import Grader, is_easy
from puzzles.deduction.incidence import incidence, mask_of
from puzzles.generation.ids import Printed, decode, encode, not_an_id
from puzzles.generation.palettes import scale
from puzzles.generation.squares import LARGEST_SEARCHED, cell_images
from puzzles.steps import Level
from solver.grid import Grid
from solver.maths.integers import exact_array
from solver.notation import Number, json_number
from solver.numbers import Listed, Run, numbers_spec
from solver.puzzle import Puzzle
from solver.rules import rule_names
from solver.verifier import certify

_GUESSES = 2000
"""A puzzle that one supposition solves takes a search a handful."""


@dataclass(frozen=True)
class Generated:
    id: str
    puzzle: Puzzle
    """Exactly what is printed with it: its `sum` is None if the sum is hidden."""
    solution: Grid
    level: Level
    numbers: Run | Listed
    sum: Number
    """The magic sum, shown or not."""

    @property
    def rules(self) -> tuple[str, ...]:
        return self.puzzle.rules

    @property
    def form(self) -> Hashable:
        """What the printed grid shares with its rotations and reflections, and with no other."""
        numbers = [number for row in self.puzzle.grid.rows() for number in row]
        return frozenset(
            tuple(numbers[c] for c in each) for each in cell_images(self.puzzle.figure)
        )

    def to_json(self) -> dict[str, Any]:
        notation = self.puzzle.notation

        def rows(grid: Grid) -> list[list[int | str | None]]:
            return [[json_number(x, notation) for x in row] for row in grid.rows()]

        return {
            "id": self.id,
            "puzzle": rows(self.puzzle.grid),
            "solution": rows(self.solution),
            "level": self.level.value,
            "rules": list(self.rules),
            "numbers": numbers_spec(self.numbers, notation),
            "sum": json_number(self.sum, notation),
            "show_sum": self.puzzle.sum is not None,
        }


def publish(printed: Printed, square: Sequence[int]) -> Generated:
    """The puzzle in its own numbers, once the verifier has passed its answer."""
    groups, scaled = incidence(printed.order, printed.rules), scale(printed.numbers)
    values = exact_array([scaled.numerator(place) for place in square]).reshape(groups.figure.shape)
    known = np.array([clue is not None for clue in printed.clues]).reshape(groups.figure.shape)
    total = scaled.number(groups.magic_sum(square), terms=len(groups.straight[0]))
    puzzle = Puzzle(
        Grid(np.where(known, values, 0), known, scaled.denominator),
        printed.rules,
        printed.numbers,
        None if printed.total is None else total,
        notation=printed.notation,
    )
    solution = Grid.full(values, scaled.denominator)
    certify(puzzle, solution)
    return Generated(encode(printed), puzzle, solution, printed.level, printed.numbers, total)


def from_id(id: str) -> Generated:
    """The puzzle that has this id. Its answer is found, and so proved unique, afresh."""
    printed = decode(id)
    order, scaled = printed.order, scale(printed.numbers)
    groups = incidence(order, rule_names(printed.rules, order))
    blanks = mask_of(cell for cell, clue in enumerate(printed.clues) if clue is None)
    square = [clue or 0 for clue in printed.clues]
    total = printed.total
    if total is None:
        full = [line for line in groups.straight if not mask_of(line) & blanks]
        total = sum(square[cell] for cell in full[0]) if full else sum(scaled.places) // order
    whole_shares = all(group.target(total).denominator == 1 for group in groups.groups)
    if not whole_shares or (order > LARGEST_SEARCHED and not is_easy(groups, blanks)):
        raise not_an_id(id)
    answers = Grader(groups, scaled.stock, total, square, blanks).answers(_GUESSES)
    if answers is None or len(answers) != 1:
        raise not_an_id(id)
    return publish(printed, answers[0])
