"""The rungs' findings as moves on a sheet, and as steps with their workings."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from puzzles.deduction.algebra import Move
from puzzles.deduction.rungs import RUNGS, UNMARKED, Board, Finding, Rung
from puzzles.deduction.sheet import Sheet
from puzzles.steps import DeadEnd, Deduction, Fault, Level, Step


def moves(sheet: Sheet, level: Level) -> Iterator[Move]:
    """The best finding of each of a level's rungs. Those that settle a cell come first."""
    if (board := sheet.board) is None:
        return

    def effort(finding: Finding) -> tuple[bool, int]:
        """Among several cells, the fewest marks make the shortest list to write out."""
        after = finding[2]
        only_marks = bool(after) and all(m and board.stock.only(m) is None for m in after)
        return only_marks, sum(m.bit_count() for m in after) if len(after) > 1 else 0

    marking = []
    for rung in RUNGS[level]:
        sheet.givens.spend(sheet.blanks.bit_count())
        if best := min(rung.find(board), key=effort, default=None):
            if effort(best)[0]:
                marking.append(partial(_step, rung, best[0]))
            else:
                yield partial(_step, rung, best[0])
    yield from marking


def _step(rung: Rung, subject: Any, sheet: Sheet) -> Step | None:
    if sheet.board is None or (found := next(rung.find(sheet.board, subject), None)) is None:
        return None
    step = narrowing(sheet.board, rung.deduction, dict(zip(*found[1:], strict=True)))
    if rung.about == "group":
        return replace(step, groups=(sheet.givens.groups[subject],))
    return replace(step, number=subject) if rung.about == "number" else step


def narrowing(board: Board, deduction: Deduction, after: dict[int, int]) -> Step:
    """The step that leaves these marks, placing each cell that is down to one number."""
    if not after or not all(after.values()):
        return Step(deduction, tuple(after), dead_end=DeadEnd(Fault.NOTHING_FITS))
    changed = {c: board.stock.listed(m) for c, m in after.items() if m != board.candidates(c)}
    placed = {c: x for c, m in after.items() if (x := board.stock.only(m)) is not None}
    narrowed = {cell: numbers for cell, numbers in changed.items() if cell not in placed}
    return Step(deduction, tuple(after), placed=placed, narrowed=narrowed)


def with_workings(step: Step, sheet: Sheet) -> Step:
    """Add what a reader needs and the search does not: the marks used, and the sets that fit."""
    board = sheet.board
    if board is None or step.result is not None:
        return step
    stale = step.deduction is Deduction.ONE_NUMBER
    marks = {
        cell: board.stock.listed(board.marks[cell] if stale else board.candidates(cell))
        for cell in step.cells
        if board.marks[cell] != UNMARKED and (stale or board.candidates(cell) != board.unused)
    }
    if step.deduction not in (Deduction.PAIRS, Deduction.TRIPLES):
        return replace(step, marks=marks)
    (group,) = step.groups
    ways = board.stock.fitting(sheet.need(group) or 0, list(map(board.candidates, step.cells)))
    sets = {tuple(sorted(way)): way for way in reversed(ways)}
    equations = (sheet.equation(group),)
    return replace(step, marks=marks, equations=equations, sets=tuple(sorted(sets.values())))
