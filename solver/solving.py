"""`solve` and `verify`: the library's two front doors."""

import time
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from constructions.errors import InputError
from solver.analysis.equations import general_form, implied_rules
from solver.analysis.obstacles import misfit
from solver.completing.assumptions import ORDERS_THAT_GO_ON, looks_normal, readings
from solver.completing.completion import complete
from solver.engines.problem import TAKES, Request
from solver.figures import Measure
from solver.grid import Grid
from solver.maths.symmetry import least
from solver.model.tally import outsiders, overused
from solver.numbers import Kind, Run
from solver.puzzle import Options, Puzzle
from solver.reading import as_puzzle
from solver.result import Assumption, Found, Note, Result, Status
from solver.rules import SYMMETRIC
from solver.runtime.clock import Clock, OutOfTime
from solver.verifier import Verification, certify, check, letter_values

ENGINES = tuple(TAKES)
MOST_LISTED_CELLS = 4_000_000
"""How many cells, over all its squares, a listing may hold."""
_ZERO = Grid.of([[0]])


def verify(square: Any, **options: Unpack[Options]) -> Verification:
    """Check a full grid: nested lists, an array, a `Grid` or a `Puzzle`."""
    return check(as_puzzle(square, complete=True, **options))


def solve(
    puzzle: Any,
    *,
    count: bool = False,
    all: bool = False,
    limit: int | None = None,
    distinct: bool = False,
    engine: str | None = None,
    timeout: float | None = 60,
    seed: int | None = None,
    **options: Unpack[Options],
) -> Result:
    """Complete a puzzle: nested lists with None for a blank, an array, a `Grid` or a `Puzzle`.

    `count` counts the completions and `all` lists them, up to `limit`; `distinct` leaves out
    rotations and reflections. `rules`, `numbers`, `sum`, `repeats` and `blank` override the
    puzzle's own. Bad input raises `InputError`; "impossible" and "unknown" are results.
    """
    started = time.monotonic()
    _check_settings(limit, engine, timeout)
    stated = as_puzzle(puzzle, **options)
    listing = all or (not count and (limit is not None or distinct))
    request = Request(
        Clock(timeout),
        seed=0 if seed is None else 1 + int(seed) % (2**31 - 2),
        look=True,
        engine=None if engine == "auto" else engine,
    )
    most = max(1, MOST_LISTED_CELLS // stated.figure.size)
    if count or listing:
        images = len(stated.figure.images(stated.grid.values)) if distinct else 1
        wanted = limit and limit * images
        if listing or distinct:
            request = replace(request, limit=min(wanted or most + 1, most + 1), look=False)
        else:
            request = replace(request, limit=wanted, keep=1, look=False)
    taken, found, notes = _first_reading(stated, request)
    if len(found.grids) > most and not request.look:
        raise InputError.say(
            "there are more than {most} squares to list. Give a limit, or count them.", most=most
        )
    if found.count:
        result = _solved(taken, found, request, limit, distinct, listing)
    elif found.exhausted:
        from solver.diagnosis.conflicts import explain

        why = explain(stated, taken, found.conflict, request.clock)
        result = Result(Status.IMPOSSIBLE, taken, count=None if request.look else 0, conflict=why)
    else:
        result = Result(Status.UNKNOWN, taken)
    if result.status is Status.UNKNOWN and request.clock.left and not found.notes:
        found.notes.append(Assumption(Note.TOO_LARGE))  # It gave up, with time still left.
    return replace(
        result,
        assumptions=tuple(_assumptions(stated, result, found, notes, request.clock)),
        engine=found.engine,
        seconds=time.monotonic() - started,
    )


def _check_settings(limit: int | None, engine: str | None, timeout: float | None) -> None:
    if engine not in (None, "auto", *ENGINES):
        raise InputError.say(
            "there is no engine “{name}”. The engines are: {known}.",
            name=engine,
            known=", ".join(ENGINES),
        )
    if limit is not None and limit < 1:
        raise InputError.say("the limit must be 1 or more.")
    if timeout is not None and not timeout >= 0:
        raise InputError.say("the time limit must be a number of seconds, 0 or more.")


def _first_reading(stated: Puzzle, request: Request) -> tuple[Puzzle, Found, list[Assumption]]:
    """Only a proof that a reading is impossible moves on to the next; a time-out never does."""
    taken, note = stated, None
    try:
        for taken, note in readings(stated, request):  # noqa: B007
            request.clock.check()
            if not (found := complete(taken, request)).impossible:
                break
    except OutOfTime:
        found = Found()
    if isinstance(taken.numbers, Kind) and taken.repeats is None:
        # Sums over the integers or the rationals never fail for want of a repeat.
        is_free = taken.numbers in (Kind.ANY, Kind.INTEGERS) and taken.measure is Measure.SUM
        if found.count or not is_free:
            taken = replace(taken, repeats=found.repeats or overused(taken.grid).size > 0)
    if note and note.note in (Note.FORCED, Note.SMALL_NUMBERS) and not found.count:
        note = Assumption(Note.ANY_NUMBERS)
    return taken, found, [note] if note else []


def _solved(
    puzzle: Puzzle, found: Found, request: Request, limit: int | None, distinct: bool, listing: bool
) -> Result:
    grids, total = found.grids, found.count
    unique = False if found.infinite or total > 1 else found.exhausted or None
    complete = found.exhausted or found.infinite
    if not (request.look or complete or (request.limit and total >= request.limit)):
        return Result(Status.UNKNOWN, puzzle)  # The count was not finished, so it is not given.
    if distinct:
        grids = _without_images(puzzle, grids)
        total = len(grids)
    limited = limit is not None and not found.infinite and (total > limit or not complete)
    grids = grids[: limit if listing else 1]
    first, *_ = [certify(puzzle, grid) for grid in grids]
    has_form = found.infinite and puzzle.measure is Measure.SUM
    counted = min(total, limit or total)
    return Result(
        Status.SOLVED,
        puzzle,
        tuple(grids),
        sum=first.sum,
        unique=unique,
        count=None if request.look else "infinite" if found.infinite else counted,
        limited=limited,
        unknowns=letter_values(puzzle, grids[0]) or {},
        general_form=general_form(puzzle, Clock()) if has_form else None,
    )


def _without_images(puzzle: Puzzle, grids: list[Grid]) -> list[Grid]:
    """One of each set of rotations and reflections: Frénicle's form if it is a completion."""
    symmetric = puzzle.features in SYMMETRIC
    chosen: dict[tuple[int, ...], Grid] = {}
    for grid in map(Grid.reduced, grids):
        form = least(puzzle.figure.images(grid.values))
        key = (grid.denominator, *form.ravel().tolist())
        if key not in chosen or np.array_equal(form, grid.values):
            chosen[key] = Grid.full(form, grid.denominator) if symmetric else grid
    return list(chosen.values())


def _assumptions(
    stated: Puzzle, result: Result, found: Found, reading: list[Assumption], clock: Clock
) -> list[Assumption]:
    notes = [Assumption(Note.BLANK_MARK, stated.blank_mark)] if stated.blank_mark else []
    if stated.order > 1 and stated.grid.is_full and not stated.grid.values.any():
        notes.append(Assumption(Note.ALL_ZERO))
    is_normal = reading == [Assumption(Note.NORMAL)]
    if reading and not is_normal and stated.measure is Measure.SUM:
        notes += _doubts(stated, result, clock)
    notes += reading
    numbers = result.puzzle.numbers or Kind.ANY
    if stated.measure is Measure.PRODUCT and not outsiders(_ZERO, numbers).size:
        notes.append(Assumption(Note.NO_ZERO))
    # The readings of sums say for themselves that their numbers differ.
    unsaid = isinstance(stated.numbers, Kind) or (reading and stated.measure is Measure.PRODUCT)
    if found.repeats and found.count:
        notes.append(Assumption(Note.REPEATS_FORCED))
    elif unsaid and stated.repeats is None and result.puzzle.repeats is False:
        notes.append(Assumption(Note.DISTINCT))
    notes += [Assumption(Note.RULE_IMPLIED, name) for name in implied_rules(stated, Clock())]
    notes += found.notes
    if is_normal and result.status is Status.IMPOSSIBLE:
        notes.append(Assumption(Note.TRY_ANY))
    return notes


def _doubts(stated: Puzzle, result: Result, clock: Clock) -> list[Assumption]:
    """Another reading was taken of a grid that looks like one of 1..n² with a miscopied clue."""
    if not looks_normal(stated.grid):
        return []
    why, square = misfit(stated), result.grid
    small = stated.order in ORDERS_THAT_GO_ON
    notes = [Assumption(Note.NOT_NORMAL, why)] if why and why.cells and not small else []
    is_odd = square is None or square.reduced().denominator > 1 or overused(square).size > 0
    if result.conflict or isinstance(result.puzzle.numbers, Run) or (small and not is_odd):
        return notes
    from solver.diagnosis.conflicts import slips_to_normal

    slips = slips_to_normal(stated, why.cells if why else stated.grid.clues.tolist(), clock)
    return [*notes, Assumption(Note.NEARLY_NORMAL, slips)] if slips else notes
