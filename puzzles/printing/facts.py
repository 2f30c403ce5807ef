"""What is printed beside a puzzle, so that it can be solved from the page alone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from constructions.language import later, say
from puzzles.printing.boards import form_of, shown_and_unshown
from puzzles.printing.typesetting import Data, printed
from solver.figures import Figure, Measure
from solver.figures.plot import DRAWN
from solver.model.marks import Glyph
from solver.notation import Notation, Number
from solver.numbers import Listed, Run
from solver.puzzle import OwnGroup, Puzzle
from solver.rules import RULES, has_diagonals

_MEANINGS = {
    Glyph.ODD: later("An odd number goes here."),
    Glyph.EVEN: later("An even number goes here."),
    Glyph.LESS: later("The sign points at the smaller number."),
    Glyph.CONSECUTIVE: later("These two numbers differ by 1."),
    Glyph.DOUBLE: later("One of these two numbers is double the other."),
    Glyph.CAGE: later("The numbers in a cage add up to its small number."),
}
_CAGE_OF_FACTORS = later("The numbers in a cage multiply to its small number.")


def legend(puzzles: Iterable[Puzzle]) -> list[Data]:
    """The kinds of mark that these puzzles show, and what each means."""
    meanings: dict[tuple[Glyph, str], None] = {}
    for puzzle in puzzles:
        for mark in shown_and_unshown(puzzle)[0]:
            of_factors = mark.kind is Glyph.CAGE and puzzle.measure is Measure.PRODUCT
            meanings[mark.kind, _CAGE_OF_FACTORS if of_factors else _MEANINGS[mark.kind]] = None
    in_turn = sorted(meanings, key=lambda each: list(Glyph).index(each[0]))
    return [{"kind": kind, "text": say(message)} for kind, message in in_turn]


def unshown_words(puzzle: Puzzle) -> list[str]:
    """The lines, groups and conditions that the drawing does not show."""
    name, notation = puzzle.figure.cell_label, puzzle.notation
    sign = " × " if puzzle.measure is Measure.PRODUCT else " + "
    words = [
        say("Line: {cells}", cells=", ".join(map(name, line))) for line in _bent(puzzle.figure)
    ]
    for each in shown_and_unshown(puzzle)[1]:
        if not isinstance(each, OwnGroup):
            words.append(each.text(name, notation))
        elif each.total is None:
            words.append(say("Group: {cells}", cells=", ".join(map(name, each.cells))))
        else:
            words.append(f"{sign.join(map(name, each.cells))} = {printed(each.total, notation)}")
    return words


def _bent(figure: Figure) -> list[tuple[int, ...]]:
    """The lines of which a drawing of circles cannot show just which cells they hold."""
    if form_of(figure) != "circle":
        return []
    points = [complex(*figure.position(cell)) for cell in range(figure.size)]

    def is_plain(cells: tuple[int, ...]) -> bool:
        start, end = points[min(cells)], points[max(cells)]
        along = ((point - start) / (end - start or 1) for point in points)
        on_it = (abs(z.imag) < 0.02 and -0.01 < z.real < 1.01 for z in along)
        return {cell for cell, is_on in enumerate(on_it) if is_on} == set(cells)

    lines = (line.cells for family in figure.lines() for line in family)
    return [cells for cells in lines if figure.name == DRAWN and not is_plain(cells)]


def sum_words(total: Number | None, notation: Notation, measure: Measure = Measure.SUM) -> str:
    shown = "______" if total is None else printed(total, notation)
    if measure is Measure.PRODUCT:
        return say("Product: {sum}", sum=shown)
    return say("Sum: {sum}", sum=shown)


def numbers_words(puzzle: Puzzle) -> list[str]:
    """Which numbers the square holds, and whether some are spare or come twice."""
    numbers, notation = puzzle.numbers, puzzle.notation
    if not isinstance(numbers, Run | Listed):
        return []
    words = [
        _run_words(numbers, notation)
        if isinstance(numbers, Run)
        else _list_words(numbers, notation)
    ]
    if numbers.count > puzzle.figure.size:
        words.append(say("Not all of them are used"))
    if len(set(numbers.values)) < numbers.count:
        words.append(say("Here, a number may appear as often as it is listed"))
    return words


def _list_words(numbers: Listed, notation: Notation) -> str:
    between = "; " if notation is Notation.DECIMAL_COMMA else ", "
    listed = between.join(_unbroken(x, notation) for x in numbers.values)
    return say("Numbers: {numbers}", numbers=listed)


def _run_words(numbers: Run, notation: Notation) -> str:
    ends = {"first": _unbroken(numbers.start, notation), "last": _unbroken(numbers.last, notation)}
    if numbers.step == 1:
        return say("Numbers {first} to {last}", **ends)
    step = _unbroken(numbers.step, notation)
    return say("Numbers {first} to {last}, in steps of {step}", step=step, **ends)


def _unbroken(number: Number, notation: Notation) -> str:
    return printed(number, notation).replace(" ", "\N{NO-BREAK SPACE}")


def rules_words(puzzle: Puzzle, drawn: Sequence[str]) -> list[str]:
    """A reminder, under a puzzle, of how its rules differ from the usual."""
    words = [" + ".join(RULES[name].heading for name in drawn)] if drawn else []
    return words if has_diagonals(puzzle.rules) else [*words, say("No diagonals")]


def stated_words(puzzle: Puzzle) -> list[str]:
    """Its sum, numbers and rules, as far as it states them."""
    total = [] if puzzle.sum is None else [sum_words(puzzle.sum, puzzle.notation, puzzle.measure)]
    named = [name for name in puzzle.rules if name != "semi-magic"]
    return [*total, *numbers_words(puzzle), *rules_words(puzzle, named)]
