"""The rungs that work with the unused numbers and pencil marks: pairs, sets of three, singles."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from puzzles.deduction.algebra import Move
from puzzles.deduction.masks import members
from puzzles.deduction.sheet import Sheet
from puzzles.steps import DeadEnd, Deduction, Fault, Step
from solver.notation import Number

_NOTHING_FITS = DeadEnd(Fault.NOTHING_FITS)


def fits(sheet: Sheet, size: int) -> tuple[Move | None, bool]:
    """The group of `size` blanks whose marks narrow to the fewest, and whether it settles a cell.

    The fewest marks make the shortest list to write out.
    """
    if sheet.pool is None:
        return None, False
    best = None
    for index, mask in enumerate(sheet.givens.masks):
        if (mask & sheet.blanks).bit_count() == size and (after := _narrowed(sheet, index, size)):
            settles = any(not marks or sheet.pool.only(marks) is not None for marks in after)
            score = (not settles, sum(marks.bit_count() for marks in after), index)
            best = min(best or score, score)
    return (None, False) if best is None else (partial(_fit, best[2], size), not best[0])


def lone_numbers(sheet: Sheet) -> Iterator[Move]:
    """The cells with one number left, or none."""
    if sheet.pool is None:
        return
    sheet.givens.spend(sheet.blanks.bit_count())
    for cell in sheet.blank_cells():
        marks = sheet.candidates(cell)
        if not marks or sheet.pool.only(marks) is not None:
            yield partial(_one_number, cell)


def lone_places(sheet: Sheet) -> Iterator[Move]:
    """The numbers with one place left, or none. With numbers to spare, none needs a place."""
    cells = sheet.blank_cells()
    if sheet.pool is None or sheet.pool.reusable or sheet.unused.bit_count() > len(cells):
        return
    once = twice = 0
    for marks in map(sheet.candidates, cells):
        twice |= once & marks
        once |= marks
    for number in sheet.pool.listed(sheet.unused & ~once or sheet.unused & ~twice):
        yield partial(_one_place, number)


def with_workings(step: Step, sheet: Sheet) -> Step:
    """Add what a reader needs and the search does not: the marks used, and the sets that fit."""
    pool = sheet.pool
    if pool is None or step.result is not None:
        return step
    stale = step.deduction is Deduction.ONE_NUMBER
    marks = {
        cell: pool.listed(sheet.marks[cell] if stale else sheet.candidates(cell))
        for cell in step.cells
        if cell in sheet.marks and (stale or sheet.candidates(cell) != sheet.unused)
    }
    if step.deduction not in (Deduction.PAIRS, Deduction.TRIPLES):
        return replace(step, marks=marks)
    (group,) = step.groups
    ways = pool.fitting(sheet.need(group) or 0, [sheet.candidates(cell) for cell in step.cells])
    sets = {tuple(sorted(way)): way for way in reversed(ways)}
    equations = (sheet.equation(group),)
    return replace(step, marks=marks, equations=equations, sets=tuple(sorted(sets.values())))


def narrowing(sheet: Sheet, deduction: Deduction, after: dict[int, int]) -> Step:
    """The step that leaves these marks, placing each cell that is down to one number."""
    assert sheet.pool is not None
    if not all(after.values()):
        return Step(deduction, tuple(after), dead_end=_NOTHING_FITS)
    changed = {c: sheet.pool.listed(m) for c, m in after.items() if m != sheet.candidates(c)}
    placed = {c: x for c, m in after.items() if (x := sheet.pool.only(m)) is not None}
    narrowed = {cell: numbers for cell, numbers in changed.items() if cell not in placed}
    return Step(deduction, tuple(after), placed=placed, narrowed=narrowed)


def _narrowed(sheet: Sheet, index: int, size: int) -> tuple[int, ...] | None:
    """The marks of a group's blanks that are part of a right total, if that rules any out."""
    group, cells = sheet.givens.groups[index], members(sheet.givens.masks[index] & sheet.blanks)
    if sheet.pool is None or len(cells) != size or len(set(group.cells)) < len(group.cells):
        return None
    need = sheet.need(group)
    if need is None:
        return None
    before = tuple(sheet.candidates(cell) for cell in cells)
    sheet.givens.spend(4 if size == 2 else 4 + before[0].bit_count() * before[1].bit_count() // 32)
    after = (sheet.pool.pairs if size == 2 else sheet.pool.triples)(need, *before)
    return None if after == before else after


def _fit(index: int, size: int, sheet: Sheet) -> Step | None:
    after = _narrowed(sheet, index, size)
    if after is None:
        return None
    cells = sheet.blank_cells(sheet.givens.masks[index])
    deduction = Deduction.PAIRS if size == 2 else Deduction.TRIPLES
    step = narrowing(sheet, deduction, dict(zip(cells, after, strict=True)))
    return replace(step, groups=(sheet.givens.groups[index],))


def _one_number(cell: int, sheet: Sheet) -> Step | None:
    if sheet.pool is None or sheet.numbers[cell] is not None:
        return None
    marks = sheet.candidates(cell)
    if marks and sheet.pool.only(marks) is None:
        return None
    return narrowing(sheet, Deduction.ONE_NUMBER, {cell: marks})


def _one_place(number: Number, sheet: Sheet) -> Step | None:
    bits = sheet.pool.bits[number] & sheet.unused if sheet.pool is not None else 0
    places = [cell for cell in sheet.blank_cells() if sheet.candidates(cell) & bits]
    if not bits or len(places) > 1:
        return None
    if not places:
        return Step(Deduction.ONE_PLACE, number=number, dead_end=_NOTHING_FITS)
    return Step(Deduction.ONE_PLACE, tuple(places), placed={places[0]: number}, number=number)
