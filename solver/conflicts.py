"""Why a puzzle is impossible: a minimal set of clues and groups, and the clue that may be a slip.

The numbers and the stated sum are the background. A conflict is impossible against it, and is
shrunk until it is possible without any one of its parts, or until its short time is up.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import numpy as np

from solver.causes import cause_of, contradicting_groups
from solver.clock import Clock, OutOfTime
from solver.completion import complete
from solver.engines.problem import Request
from solver.equations import MOST_UNKNOWNS
from solver.grid import Grid
from solver.numbers import Kind, normal
from solver.obstacles import known_sum, misfit
from solver.puzzle import Part, Puzzle
from solver.result import Cause, Conflict, Slip
from solver.rules import Group
from solver.tally import overused
from solver.verifier import certify

_SECONDS_TO_SHRINK = 2.5
_SECONDS_FOR_SLIPS = 1.5
_LARGEST_SHRUNK_ORDER = 30
_LARGEST_SMALL_ORDER = 6

_T = TypeVar("_T")


def explain(puzzle: Puzzle, found: Conflict | None, clock: Clock, guess: bool) -> Conflict:
    """`guess` says that the numbers were not stated, so a slip that gives 1..n² is likeliest."""
    conflict = found or Conflict(Cause.SEARCH, tuple(_clues(puzzle)))
    if not conflict.minimal and puzzle.order <= _LARGEST_SHRUNK_ORDER:
        conflict = _Shrinker(puzzle, clock.at_most(_SECONDS_TO_SHRINK)).shrink(found)
    slips = _slips(puzzle, conflict, clock.at_most(_SECONDS_FOR_SLIPS), guess)
    return replace(conflict, slips=slips)


def _clues(puzzle: Puzzle) -> list[int]:
    return sorted([*puzzle.grid.clues.tolist(), *puzzle.expressions])


def part_of(puzzle: Puzzle, cells: Sequence[int], groups: Sequence[Group] | None) -> Puzzle:
    """The puzzle with only these clues and, unless None, only these groups."""
    grid = puzzle.grid.without(np.setdiff1d(puzzle.grid.clues, cells))
    expressions = {cell: e for cell, e in puzzle.expressions.items() if cell in cells}
    puzzle = replace(puzzle, grid=grid, expressions=expressions)
    return puzzle if groups is None else Part(**vars(puzzle), kept=tuple(groups))


class _Shrinker:
    def __init__(self, puzzle: Puzzle, clock: Clock) -> None:
        self.puzzle, self.clock = puzzle, clock
        self.minimal = True

    def shrink(self, found: Conflict | None) -> Conflict:
        puzzle = self.puzzle
        every = [group for family in puzzle.families() for group in family]
        if "multiplicative" in puzzle.rules:
            if (plain := cause_of(puzzle)).cause is Cause.GROUP_OFF:
                return plain
            cells = self._needed(_clues(puzzle), lambda kept: self._impossible(kept, None))
            return cause_of(part_of(puzzle, cells, every))
        cells, groups = self._start(found, every)
        groups = self._needed(groups, lambda kept: self._impossible(cells, kept))
        cells = self._needed(cells, lambda kept: self._impossible(kept, groups))
        if found and found.cause is Cause.GROUP_OFF and tuple(groups) == found.groups:
            # Whole totals are the easiest to check, even if some of their clues are not needed.
            return replace(found, cells=tuple(cells), minimal=self.minimal)
        return replace(cause_of(part_of(puzzle, cells, groups)), minimal=self.minimal)

    def _start(self, found: Conflict | None, every: list[Group]) -> tuple[list[int], list[Group]]:
        """Begin from the conflict that is easiest to check by hand."""
        puzzle = self.puzzle
        if found and found.cause is Cause.GROUP_OFF:
            return list(found.cells), list(found.groups)
        total, centre = known_sum(puzzle), puzzle.grid.at(4) if puzzle.order == 3 else None
        if total is not None and centre is not None and 3 * centre != total:
            known = puzzle.grid.known.ravel()
            full = [g.cells for g in every if g.total is None and known[list(g.cells)].all()]
            for cells in ([4], sorted({4, *(full[0] if full else ())})):
                if self._impossible(cells, every):
                    return cells, every
        if found:
            return list(found.cells), list(found.groups)
        with suppress(OutOfTime):
            if len(puzzle.open_cells) <= MOST_UNKNOWNS:
                every = list(contradicting_groups(puzzle, every, self.clock)) or every
        return _clues(puzzle), every

    def _impossible(self, cells: Sequence[int], groups: Sequence[Group] | None) -> bool:
        with suppress(OutOfTime):
            self.clock.check()
            found = complete(part_of(self.puzzle, cells, groups), Request(self.clock), bounded=True)
            if found.count or found.exhausted:
                return found.impossible
        self.minimal = False
        return False

    @staticmethod
    def _needed(parts: list[_T], impossible: Callable[[list[_T]], bool]) -> list[_T]:
        """Drop parts from the end, in ever smaller blocks, while the rest stays impossible."""
        size = len(parts)
        while size:
            size = size // 2 if size > 8 else min(1, size)
            for start in reversed(range(0, len(parts), size)):
                rest = parts[:start] + parts[start + size :]
                if impossible(rest):
                    parts = rest
            if size == 1:
                break
        return parts


def _slips(puzzle: Puzzle, conflict: Conflict, clock: Clock, guess: bool) -> tuple[Slip, ...]:
    """The likeliest single clues to change. Such a clue lies in every conflict."""
    suspects = [cell for cell in conflict.cells if cell not in puzzle.expressions]
    ranked: list[tuple[tuple[bool, ...], Slip]] = []
    with suppress(OutOfTime):
        while suspects:
            clock.check()
            cell = suspects.pop(0)
            freed = replace(puzzle, grid=puzzle.grid.without([cell]))
            tries = [freed]
            if guess and "multiplicative" not in puzzle.rules and misfit(freed) is None:
                tries.insert(0, replace(freed, numbers=normal(puzzle.order), repeats=False))
            for attempt in tries:
                found = complete(attempt, Request(clock), puzzle.order <= _LARGEST_SMALL_ORDER)
                if found.count:
                    square = found.grids[0]
                    certify(attempt, square)
                    slip = Slip(cell, square.number(square.values.flat[cell]))
                    ranked.append((_oddness(puzzle.grid, square, attempt), slip))
                    break
            if found.conflict:
                shared = set(found.conflict.cells)
                suspects = [cell for cell in suspects if cell in shared]
    best = min((rank for rank, _ in ranked), default=None)
    return tuple(slip for rank, slip in ranked if rank == best)


def _oddness(clues: Grid, square: Grid, puzzle: Puzzle) -> tuple[bool, ...]:
    """How unlike a set exercise a mended square is: of no run, finer, repeating, or negative."""
    return (
        isinstance(puzzle.numbers, Kind),
        clues.denominator % square.reduced().denominator != 0,
        overused(square).size > 0,
        bool(square.values.min() < 0 <= clues.values.min()),
    )
