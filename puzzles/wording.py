"""Steps and levels in words, and steps as JSON."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from constructions.language import later, listing, say, say_n
from puzzles.deduction.arithmetic import Formatter
from puzzles.deduction.incidence import CENTRE
from puzzles.deduction.masks import combined, rest
from puzzles.steps import SUM, DeadEnd, Deduction, Equation, Fault, Level, Step
from solver.notation import Number, json_number
from solver.puzzle import Puzzle
from solver.wording import capital, group_name

_MOST_SETS_LISTED = 12
_LEVELS = {
    Level.EASY: later("easy"),
    Level.MEDIUM: later("medium"),
    Level.HARD: later("hard"),
    Level.EXPERT: later("expert"),
}


def level_name(level: Level) -> str:
    return say(_LEVELS[level])


def level_title(level: Level) -> str:
    return capital(level_name(level))


def describe_step(step: Step, puzzle: Puzzle) -> str:
    """A step in a few sentences, with its arithmetic, in the current language."""
    return " ".join(_sentences(step, Formatter(puzzle)))


def step_json(step: Step, puzzle: Puzzle) -> dict[str, Any]:
    """`candidates`, `sum`, `unknowns`, `supposed` and `chain` are there when the step has them."""
    name, notation = puzzle.figure.cell_name, puzzle.notation
    optional = {
        "candidates": {
            name(cell): [json_number(x, notation) for x in numbers]
            for cell, numbers in step.narrowed.items()
        },
        "sum": json_number(step.sum, notation),
        "unknowns": {letter: json_number(x, notation) for letter, x in step.letters.items()},
        "supposed": json_number(step.number if step.chain else None, notation),
        "chain": [step_json(each, puzzle) for each in step.chain],
    }
    return {
        "rule": step.deduction.value,
        "level": step.level.value,
        "cells": [name(cell) for cell in step.cells],
        "groups": [group.name for group in step.groups],
        "placed": {name(cell): json_number(x, notation) for cell, x in step.placed.items()},
        **{key: value for key, value in optional.items() if value not in (None, {}, [])},
        "message": describe_step(step, puzzle),
    }


def _sentences(step: Step, fmt: Formatter) -> Iterator[str]:
    yield from _DEDUCTIONS[step.deduction](step, fmt)
    if step.letters and step.placed:
        yield say("Then {findings}.", findings=listing(_placings(step.placed, fmt)))
    if step.dead_end is not None and step.dead_end.fault is not Fault.NOTHING_FITS:
        yield _dead_end(step.dead_end, fmt)


def _placings(placed: Mapping[int, Number], fmt: Formatter) -> list[str]:
    return [f"{fmt.cell(cell)} = {fmt.number(x)}" for cell, x in placed.items()]


def _value(step: Step) -> Number:
    """The value of the one unknown that a step solves for."""
    found = [*step.letters.values(), *step.placed.values()]
    return found[0] if step.sum is None else step.sum


def _solution(step: Step, fmt: Formatter) -> str:
    """Such as "2 × r1c1 = 20, that is, r1c1 = 10"."""
    assert step.result is not None
    unknown, times, _ = step.result
    solved = fmt.result(unknown, 1, _value(step))
    if times == 1:
        return solved
    return say("{multiple}, that is, {solved}", multiple=fmt.result(*step.result), solved=solved)


def _sum_from_line(step: Step, fmt: Formatter) -> Iterator[str]:
    (equation,) = step.equations
    if None in equation.numbers or equation.group.share != 1:
        yield from _letter(step, fmt)
        return
    words = {
        "group": group_name(equation.group),
        "working": f"{fmt.left_side(equation)} = {fmt.number(_value(step))}",
    }
    if fmt.product:
        yield capital(say("{group} is full, so the magic product is {working}.", **words))
    else:
        yield capital(say("{group} is full, so the magic sum is {working}.", **words))


def _sum_from_numbers(step: Step, fmt: Formatter) -> Iterator[str]:
    assert step.result is not None
    words = {
        "rows": step.result[1],
        "total": fmt.number(step.result[2]),
        "sum": fmt.number(_value(step)),
    }
    if fmt.product:
        yield say(
            "All the numbers multiply to {total}, and the {rows} rows share that equally, "
            "so the magic product is {sum}.",
            **words,
        )
    else:
        yield say(
            "All the numbers add to {total}, and the {rows} rows share that equally, "
            "so the magic sum is {total} ÷ {rows} = {sum}.",
            **words,
        )


def _last_blank(step: Step, fmt: Formatter) -> Iterator[str]:
    (equation,) = step.equations
    known = [x for x in equation.numbers if x is not None]
    if equation.total is None or len(known) + 1 != len(equation.numbers) or not known:
        yield from _letter(step, fmt)
        return
    working = f"{fmt.cell(step.cells[0])} = {fmt.less(equation.total, known)}"
    words = {
        "group": group_name(equation.group),
        "working": f"{working} = {fmt.number(_value(step))}",
    }
    if equation.group.share == 1 or fmt.product:
        yield capital(say("{group} has one blank left: {working}.", **words))
    else:
        words["total"] = fmt.number(equation.total)
        yield capital(say("{group} must add to {total} and has one blank: {working}.", **words))


def _letter(step: Step, fmt: Formatter) -> Iterator[str]:
    (equation,) = step.equations
    if len(equation.numbers) == 1 and not step.letters and step.sum is None:
        yield capital(
            say(
                "{group} is a single cell, which must hold its share of the sum: {solution}.",
                group=group_name(equation.group),
                solution=_solution(step, fmt),
            )
        )
        return
    yield capital(
        say("{given}, so {solution}.", given=_given(equation, fmt), solution=_solution(step, fmt))
    )


def _given(equation: Equation, fmt: Formatter) -> str:
    return say(
        "{group} gives {equation}",
        group=group_name(equation.group),
        equation=fmt.equation(equation),
    )


def _about_the_centre(fmt: Formatter) -> str:
    if fmt.product:
        return say("In a 3×3, the magic product is the cube of the centre.")
    return say("In a 3×3, the magic sum is three times the centre.")


def _centre(step: Step, fmt: Formatter) -> Iterator[str]:
    *line, centre = step.equations
    yield _about_the_centre(fmt)
    thrice, value = fmt.multiple(3, fmt.left_side(centre)), fmt.number(_value(step))
    if line:
        yield capital(
            say(
                "{group} then gives {equation}, so {solution}.",
                group=group_name(line[0].group),
                equation=f"{fmt.left_side(line[0])} = {thrice}",
                solution=_solution(step, fmt),
            )
        )
    elif centre.numbers[0] is not None:
        yield say("So it is {working}.", working=f"{thrice} = {value}")
    elif fmt.product or step.letters:
        total = fmt.unknown(SUM) if centre.total is None else fmt.number(3 * centre.total)
        working = _solution(step, fmt)
        if not fmt.product:
            working = say("{given}, so {solution}", given=f"{thrice} = {total}", solution=working)
        yield say("So {findings}.", findings=working)
    else:
        working = f"{fmt.cell(CENTRE.cells[0])} = {fmt.number(3 * _value(step))} ÷ 3 = {value}"
        yield say("So {findings}.", findings=working)


def _combine_lines(step: Step, fmt: Formatter) -> Iterator[str]:
    first, second, *others = step.equations
    alike = len(first.numbers) == len(second.numbers) and first.total == second.total
    if alike and not others and first.times == -second.times:
        yield say(
            "Compare {first} with {second}: {left} = {right}.",
            first=group_name(first.group),
            second=group_name(second.group),
            left=fmt.left_side(first),
            right=fmt.left_side(second),
        )
        yield say("What they share cancels out, so {solution}.", solution=_solution(step, fmt))
        return
    if any(equation.group is CENTRE for equation in step.equations):
        yield _about_the_centre(fmt)
    yield capital("; ".join(_given(equation, fmt) for equation in step.equations)) + "."
    added = listing(_taken(each) for each in step.equations if each.times > 0)
    subtracted = [_taken(each) for each in step.equations if each.times < 0]
    if not subtracted:
        yield say("Take {added} together.", added=added)
    elif fmt.product:
        yield say(
            "Multiply {added}, and divide by {others}.", added=added, others=listing(subtracted)
        )
    else:
        yield say("Add {added}, and subtract {others}.", added=added, others=listing(subtracted))
    yield say("The other unknowns cancel out, leaving {solution}.", solution=_solution(step, fmt))


def _taken(equation: Equation) -> str:
    name, times = group_name(equation.group), abs(equation.times)
    return name if times == 1 else say("{group} {count} times", group=name, count=times)


def _marks(marks: Mapping[int, tuple[Number, ...]], fmt: Formatter) -> list[str]:
    """Cells with the same pencil marks are named together."""
    alike: dict[tuple[Number, ...], list[int]] = {}
    for cell, numbers in marks.items():
        alike.setdefault(numbers, []).append(cell)
    return [
        say_n(
            "{cells} can only be {numbers}",
            "{cells} can each only be {numbers}",
            len(cells),
            cells=fmt.cells(cells),
            numbers=_either([fmt.number(x) for x in numbers]),
        )
        for numbers, cells in alike.items()
        if numbers
    ]


def _either(items: list[str]) -> str:
    *most, last = items
    return say("{most} or {last}", most=", ".join(most), last=last) if most else last


def _conclusion(step: Step, fmt: Formatter) -> Iterator[str]:
    placings = [listing(_placings(step.placed, fmt))] if step.placed else []
    if findings := placings + _marks(step.narrowed, fmt):
        yield say("So {findings}.", findings="; ".join(findings))


def _fit(step: Step, fmt: Formatter) -> Iterator[str]:
    (equation,) = step.equations
    assert equation.total is not None
    known = [x for x in equation.numbers if x is not None]
    need = fmt.less(equation.total, known)
    if known:
        need += " = " + fmt.number(rest(equation.total, combined(known, fmt.product), fmt.product))
    words = {"group": group_name(equation.group), "cells": fmt.cells(step.cells), "need": need}
    if fmt.product:
        yield say("In {group}, {cells} must multiply to {need}.", **words)
    else:
        yield say("In {group}, {cells} must add to {need}.", **words)
    if recalled := _marks(step.marks, fmt):
        yield say("By now {marks}.", marks="; ".join(recalled))
    if not step.sets:
        yield say("But the numbers left cannot do that.")
    elif len(step.sets) > _MOST_SETS_LISTED:
        yield say("The numbers left can do that in {count} ways.", count=len(step.sets))
    else:
        sets = listing(map(fmt.joined, step.sets))
        yield say_n(
            "Of the numbers left, only {sets} fits.",
            "Of the numbers left, only {sets} fit.",
            len(step.sets),
            sets=sets,
        )
    yield from _conclusion(step, fmt)


def _one_place(step: Step, fmt: Formatter) -> Iterator[str]:
    assert step.number is not None
    number = fmt.number(step.number)
    if step.placed:
        yield say(
            "The number {number} must go somewhere, and the steps above rule it out of every other "
            "blank, so {cell} = {number}.",
            number=number,
            cell=fmt.cell(step.cells[0]),
        )
    else:
        yield say("But now no blank can take the number {number}.", number=number)


def _one_number(step: Step, fmt: Formatter) -> Iterator[str]:
    for recalled in _marks(step.marks, fmt):
        yield say("We found that {marks}.", marks=recalled)
    if step.placed:
        yield say(
            "Only {number} is still unused, so {cell} = {number}.",
            number=fmt.number(_value(step)),
            cell=fmt.cell(step.cells[0]),
        )
    else:
        yield say("But no number is left for {cell}.", cell=fmt.cell(step.cells[0]))


def _supposition(step: Step, fmt: Formatter) -> Iterator[str]:
    assert step.number is not None
    words = {"cell": fmt.cell(step.cells[0]), "number": fmt.number(step.number)}
    for recalled in _marks(step.marks, fmt):
        yield say("We found that {marks}.", marks=recalled)
    yield say("Suppose that {cell} = {number}.", **words)
    for each in step.chain:
        yield from _sentences(each, fmt)
    yield say("That is a contradiction: {cell} is not {number}.", **words)
    yield from _conclusion(step, fmt)


def _dead_end(end: DeadEnd, fmt: Formatter) -> str:
    assert end.number is not None
    number = fmt.number(end.number)
    if end.equation is not None and end.equation.total is not None:
        return say(
            "But then {group} makes {working}, not {total}.",
            group=group_name(end.equation.group),
            working=f"{fmt.left_side(end.equation)} = {number}",
            total=fmt.number(end.equation.total),
        )
    if end.fault is Fault.USED:
        return say("But {number} is already used.", number=number)
    if end.fault is Fault.RULED_OUT and end.cell is not None:
        cell = fmt.cell(end.cell)
        return say("But {number} was ruled out for {cell}.", number=number, cell=cell)
    return say("But {number} is not one of the numbers.", number=number)


_DEDUCTIONS: dict[Deduction, Callable[[Step, Formatter], Iterator[str]]] = {
    Deduction.SUM_FROM_LINE: _sum_from_line,
    Deduction.SUM_FROM_NUMBERS: _sum_from_numbers,
    Deduction.LAST_BLANK: _last_blank,
    Deduction.LETTER: _letter,
    Deduction.CENTRE: _centre,
    Deduction.PAIRS: _fit,
    Deduction.ONE_PLACE: _one_place,
    Deduction.ONE_NUMBER: _one_number,
    Deduction.COMBINE_LINES: _combine_lines,
    Deduction.TRIPLES: _fit,
    Deduction.SUPPOSITION: _supposition,
}
