"""Which numbers a puzzle means when it does not say: the first reading that works."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from solver.analysis.equations import MOST_UNKNOWNS
from solver.analysis.obstacles import known_sum, misfit, obstacle
from solver.completing.endless import Freedom, freedom_of
from solver.engines.problem import Request
from solver.figures import Measure
from solver.grid import Grid
from solver.model.tally import outsiders, overused
from solver.numbers import Kind, Run, normal
from solver.puzzle import Puzzle
from solver.result import Assumption, Note

ORDERS_THAT_GO_ON = (3, 4)
"""Homework of these orders often holds small numbers that only happen to fit 1..n²."""

Reading = tuple[Puzzle, Assumption | None]


def readings(puzzle: Puzzle, request: Request) -> Iterator[Reading]:
    """The readings in turn. The caller asks for the next only if the last proved impossible."""
    if puzzle.numbers is not None:
        yield puzzle, None
    elif puzzle.measure is Measure.PRODUCT:
        if not outsiders(puzzle.grid, Kind.POSITIVE).size:
            yield replace(puzzle, numbers=Kind.POSITIVE), Assumption(Note.FACTORS)
        yield replace(puzzle, numbers=Kind.ANY), Assumption(Note.ANY_NUMBERS)
    else:
        yield from _additive_readings(puzzle, request)


def _additive_readings(puzzle: Puzzle, request: Request) -> Iterator[Reading]:
    if misfit(puzzle) is None:
        yield _with_run(puzzle, normal(puzzle.order)), Assumption(Note.NORMAL)
        if not (puzzle.repeats or (puzzle.order in ORDERS_THAT_GO_ON and puzzle.has_clues)):
            return
    anything = replace(puzzle, numbers=Kind.ANY)
    small = len(puzzle.open_cells) <= MOST_UNKNOWNS
    possible = obstacle(anything) is None
    freedom = freedom_of(anything, request.clock) if small and possible else None
    if freedom and freedom.is_forced:
        yield anything, Assumption(Note.FORCED)
        return
    if freedom or (possible and not small):
        for run in _other_runs(anything, freedom):
            yield _with_run(puzzle, run), Assumption(Note.OTHER_RUN)
    yield anything, Assumption(Note.SMALL_NUMBERS)


def _with_run(puzzle: Puzzle, run: Run) -> Puzzle:
    return replace(puzzle, numbers=run, repeats=False)


def _other_runs(puzzle: Puzzle, freedom: Freedom | None) -> Iterator[Run]:
    """The runs of n² integers that hold the clues, those nearest to 1..n² first."""
    grid, size = freedom.fixed if freedom else puzzle.grid, puzzle.figure.size
    total = freedom.sum if freedom else known_sum(puzzle)
    if outsiders(grid, Kind.INTEGERS).size or overused(grid).size:
        return
    clues = grid.reduced().values[grid.known]
    starts = range(int(clues.max()) - size + 1, int(clues.min()) + 1) if clues.size else None
    if total is not None:
        start = Fraction(total) / puzzle.order - Fraction(size - 1, 2)
        fits = start.denominator == 1 and (starts is None or int(start) in starts)
        starts = range(int(start), int(start) + fits)
    starts = starts or range(0)
    rising = range(max(starts.start, 2), starts.stop)
    falling = range(min(starts.stop - 1, 0), starts.start - 1, -1)
    for side in (rising, falling):
        yield from (Run(start, size) for start in side)


def looks_normal(grid: Grid) -> bool:
    """Whether a grid was probably meant to hold 1..n²: all but a clue or two fit."""
    strays = outsiders(grid, normal(grid.order)).size + overused(grid).size
    clues = int(grid.known.sum())
    if grid.order > max(ORDERS_THAT_GO_ON):
        return strays <= 2 < clues
    return strays <= 1 and clues > grid.order
