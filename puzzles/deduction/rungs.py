"""The deductions on pencil marks, each stated once, for the grader and the explainer alike.

A rung looks at a board and yields what it finds, changing nothing. The grader writes in every
finding; the explainer picks one and words it. So a new deduction is an entry in `RUNGS`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple, Self

from puzzles.deduction.incidence import Incidence
from puzzles.deduction.masks import Stock, members
from puzzles.steps import MOST_SUPPOSED, Deduction, Level
from solver.notation import Number

UNMARKED = -1
SUPPOSITIONS = (
    (2, Level.MEDIUM),
    (3, Level.MEDIUM),
    *((count, Level.HARD) for count in range(2, MOST_SUPPOSED + 1)),
)
"""The sorts, easiest first: how many numbers the cell has left, and the rungs that refute one."""
EASY_SUPPOSITIONS = 3

Finding = tuple[Any, tuple[int, ...], tuple[int, ...]]
"""What was looked at, some cells, and the marks left to each. With no cells, it is a dead end."""


class Board:
    """The unused numbers, each blank's pencil marks, and what each group's blanks must make."""

    def __init__(self, incidence: Incidence, stock: Stock, blanks: int, needs: list[Any]) -> None:
        """A need is None if the group is no use for pencil marks."""
        self.incidence, self.stock, self.blanks, self.needs = incidence, stock, blanks, needs
        self.marks = [UNMARKED] * len(incidence.groups_of)
        self.unused = stock.everything

    def copy(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other.marks, other.needs = self.marks[:], self.needs[:]
        return other

    def candidates(self, cell: int) -> int:
        return self.marks[cell] & self.unused

    def place(self, cell: int, number: Number) -> int:
        """Write a number in a blank. Returns 0 if it was not one of the cell's candidates."""
        bits = self.stock.bits.get(number, 0) & self.marks[cell] & self.unused
        if not self.stock.reusable:
            self.unused ^= bits & -bits
        self.blanks ^= 1 << cell
        needs, rest = self.needs, self.stock.rest
        for group in self.incidence.groups_of[cell]:
            if needs[group] is not None:
                needs[group] = rest(needs[group], number)
        return bits

    def guesses(self) -> dict[int, list[tuple[int, Number]]]:
        """The cells and numbers that may be supposed, by how many numbers the cell has left."""
        found: dict[int, list[tuple[int, Number]]] = {count: [] for count, _ in SUPPOSITIONS}
        for cell in members(self.blanks):
            if len(numbers := self.stock.listed(self.candidates(cell))) in found:
                found[len(numbers)] += [(cell, number) for number in numbers]
        return found


def _fits(size: int, board: Board, only: Any = None) -> Iterator[Finding]:
    """The `size` blanks of a group keep only the marks that are part of a right total."""
    masks, marks, needs = board.incidence.masks, board.marks, board.needs
    blanks, unused = board.blanks, board.unused
    fit = board.stock.pairs if size == 2 else board.stock.triples
    for group, mask in enumerate(masks) if only is None else [(only, masks[only])]:
        if (mask & blanks).bit_count() == size and needs[group] is not None:
            cells = members(mask & blanks)
            before: tuple[int, ...] = marks[cells[0]] & unused, marks[cells[1]] & unused
            if size == 3:
                before += (marks[cells[2]] & unused,)
            if (after := fit(needs[group], *before)) != before:
                yield group, cells, after


def _lone_numbers(board: Board, only: Any = None) -> Iterator[Finding]:
    """A cell has one number left, or none."""
    marks, unused, single = board.marks, board.unused, board.stock.only
    for cell in members(board.blanks if only is None else board.blanks & 1 << only):
        if not (left := marks[cell] & unused) or single(left) is not None:
            yield cell, (cell,), (left,)


def _lone_places(board: Board, only: Any = None) -> Iterator[Finding]:
    """A number has one place left, or none. With numbers to spare, none needs a place."""
    cells, stock, marks, unused = members(board.blanks), board.stock, board.marks, board.unused
    if stock.reusable or unused.bit_count() > len(cells):
        return
    once = twice = 0
    for cell in cells:
        twice |= once & marks[cell]
        once |= marks[cell]
    lonely = unused & ~twice
    for number in stock.listed(
        lonely & ~once or lonely if only is None else lonely & stock.bits[only]
    ):
        places = tuple(cell for cell in cells if marks[cell] & stock.bits[number])
        yield number, places, (stock.bits[number] & unused,) * len(places)


class Rung(NamedTuple):
    deduction: Deduction
    about: Literal["group", "cell", "number"]
    find: Callable[..., Iterator[Finding]]
    """Takes a board, and perhaps the one group, cell or number to look at."""


_RUNGS = (
    Rung(Deduction.ONE_NUMBER, "cell", _lone_numbers),
    Rung(Deduction.PAIRS, "group", partial(_fits, 2)),
    Rung(Deduction.ONE_PLACE, "number", _lone_places),
    Rung(Deduction.TRIPLES, "group", partial(_fits, 3)),
)
RUNGS = {level: [rung for rung in _RUNGS if rung.deduction.level is level] for level in Level}
