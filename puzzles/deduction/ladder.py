"""Solving as a person does: always the easiest deduction that applies, and no step that is idle.

Pencil marks are made freely until a cell is settled. Then only those that it took are kept, and
the rest are rubbed out. They can be made again if a later cell needs them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from puzzles.deduction import algebra, marking
from puzzles.deduction.algebra import Move
from puzzles.deduction.rungs import EASY_SUPPOSITIONS, SUPPOSITIONS
from puzzles.deduction.sheet import Givens, OutOfWork, Sheet
from puzzles.steps import Deduction, Ending, Explanation, Level, Step
from solver.model.tally import outsiders, overused
from solver.notation import Number
from solver.puzzle import Puzzle
from solver.verifier import check

LARGEST_ORDER = 50
_SHORT_COMBINATION = 4
"""Adding and subtracting up to this many groups is less work than listing sets of three."""


def explain(puzzle: Puzzle) -> Explanation:
    """The steps that solve a puzzle, as far as the ladder goes. Each is true of every answer."""
    if puzzle.figure.size > LARGEST_ORDER**2:
        return Explanation((), Ending.TOO_LARGE)
    sheet = Sheet(Givens(puzzle))
    steps: list[Step] = []
    try:
        steps.extend(_steps(sheet))
    except OutOfWork:
        return Explanation(tuple(steps), Ending.STUCK)
    if _is_broken(sheet) or (steps and steps[-1].dead_end is not None):
        return Explanation(tuple(steps), Ending.CONTRADICTION)
    # Expressions are left out of products, so there the grid may be full and still be wrong.
    if sheet.blanks or (sheet.givens.product and sheet.givens.expressions):
        return Explanation(tuple(steps), Ending.STUCK)
    found = {cell: x for cell, x in enumerate(sheet.numbers) if x is not None}
    magic = check(replace(puzzle, grid=puzzle.grid.filled(found))).magic
    return Explanation(tuple(steps), Ending.SOLVED if magic else Ending.CONTRADICTION)


def hint(puzzle: Puzzle) -> Step | None:
    """The first step of the explanation, without working out the rest."""
    if puzzle.figure.size > LARGEST_ORDER**2:
        return None
    try:
        return next(_steps(Sheet(Givens(puzzle))), None)
    except OutOfWork:
        return None


def _is_broken(sheet: Sheet) -> bool:
    """Whether the clues already break a rule."""
    puzzle = sheet.givens.puzzle
    if puzzle.numbers is not None and outsiders(puzzle.grid, puzzle.numbers).size:
        return True
    stock = puzzle.numbers if puzzle.repeats is None else None
    if not sheet.givens.reusable and overused(puzzle.grid, stock).size:
        return True
    return sheet.group_off() is not None


def _steps(sheet: Sheet) -> Iterator[Step]:
    if _is_broken(sheet):
        return
    while sheet.blanks:
        moves, last = _work(sheet.copy(), Level.EXPERT, _settles)
        if last is None:
            return
        yield from _written(sheet, _needed(sheet, moves, _settles))
        if last.dead_end is not None:
            return


def _settles(step: Step) -> bool:
    return bool(step.placed or step.letters or step.dead_end) or step.sum is not None


def _refutes(step: Step) -> bool:
    return step.dead_end is not None


def _work(
    sheet: Sheet, limit: Level, goal: Callable[[Step], bool]
) -> tuple[list[Move], Step | None]:
    """Make the easiest move until a step meets the goal. That step is None if none does."""
    moves: list[Move] = []
    while sheet.blanks:
        for move in _moves(sheet, limit):
            if (step := move(sheet)) is not None:
                moves.append(move)
                if goal(step := sheet.take(step)):
                    return moves, step
                break
        else:
            break
    return moves, None


def _moves(sheet: Sheet, limit: Level) -> Iterator[Move]:
    """The moves that may apply, the easiest first. Within a level, placing comes before marking."""
    yield from algebra.single_groups(sheet)
    yield from algebra.centre(sheet)
    yield from marking.moves(sheet, Level.MEDIUM)
    if limit is Level.MEDIUM:
        return
    combination, length = algebra.shortest_combination(sheet) or (None, 0)
    if combination and length <= _SHORT_COMBINATION:
        yield combination
    yield from marking.moves(sheet, Level.HARD)
    if combination:
        yield combination
    if limit is Level.EXPERT:
        yield from _suppositions(sheet)


def _needed(sheet: Sheet, moves: list[Move], goal: Callable[[Step], bool]) -> list[Move]:
    """The moves less every one that the goal can be met without."""
    for position in reversed(range(len(moves) - 1)):
        fewer = moves[:position] + moves[position + 1 :]
        moves = _replayed(sheet, fewer, goal) or moves
    return moves


def _replayed(sheet: Sheet, moves: Sequence[Move], goal: Callable[[Step], bool]) -> list[Move]:
    """Those of the moves that apply, up to the one that meets the goal. Empty if none does."""
    sheet, made = sheet.copy(), []
    for move in moves:
        if (step := move(sheet)) is not None:
            made.append(move)
            if goal(sheet.take(step)):
                return made
    return []


def _written(sheet: Sheet, moves: Sequence[Move]) -> Iterator[Step]:
    """Make the moves on the sheet, with their workings, up to any dead end."""
    for move in moves:
        if (step := move(sheet)) is not None:
            yield (step := sheet.take(marking.with_workings(step, sheet)))
            if step.dead_end is not None:
                return


def _suppositions(sheet: Sheet) -> Iterator[Move]:
    """Refuted suppositions. The best lets the hard rungs finish, and is easy and short."""
    if sheet.board is None:
        return
    guesses = sheet.board.guesses()
    others: list[Move] = []
    for position, (count, limit) in enumerate(SUPPOSITIONS):
        if others and position >= EASY_SUPPOSITIONS:
            break
        for refuted in sorted(_refutations(sheet, guesses[count], limit), key=lambda x: len(x[2])):
            move = partial(_suppose, *refuted)
            if _finishes(sheet, move):
                yield move
            others.append(move)
    yield from others


def _refutations(
    sheet: Sheet, guesses: Sequence[tuple[int, Number]], limit: Level
) -> Iterator[tuple[int, Number, list[Move]]]:
    for cell, number in guesses:
        if (supposed := _supposing(sheet, cell, number)) is not None:
            moves, last = _work(supposed.copy(), limit, _refutes)
            if last is not None:
                yield cell, number, _needed(supposed, moves, _refutes)


def _supposing(sheet: Sheet, cell: int, number: Number) -> Sheet | None:
    supposed = sheet.copy()
    step = supposed.take(Step(Deduction.SUPPOSITION, placed={cell: number}))
    return None if step.dead_end else supposed


def _finishes(sheet: Sheet, move: Move) -> bool:
    after = sheet.copy()
    if (step := move(after)) is not None:
        after.take(step)
    return _work(after, Level.HARD, _refutes)[1] is None and not after.blanks


def _suppose(cell: int, number: Number, moves: list[Move], sheet: Sheet) -> Step | None:
    supposed = _supposing(sheet, cell, number)
    if sheet.board is None or supposed is None or not _replayed(supposed, moves, _refutes):
        return None
    left = sheet.board.candidates(cell) & ~sheet.board.stock.bits[number]
    step = marking.narrowing(sheet.board, Deduction.SUPPOSITION, {cell: left})
    following = tuple(_written(supposed, moves))
    groups = tuple(dict.fromkeys(group for each in following for group in each.groups))
    return replace(step, groups=groups, number=number, chain=following)
