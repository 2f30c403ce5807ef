"""What is printed besides numbers: the marks that are true of an answer, and algebra's letter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from puzzles.deduction.masks import combined
from puzzles.generation.choices import Marking
from solver.figures import Figure
from solver.model.marks import Glyph, Mark, neighbours
from solver.notation import Number, tidy
from solver.puzzle import Expression

LETTER = "x"
SORTS = {
    Glyph.ODD: Marking.PARITY,
    Glyph.EVEN: Marking.PARITY,
    Glyph.LESS: Marking.SIGNS,
    Glyph.CONSECUTIVE: Marking.DOTS,
    Glyph.DOUBLE: Marking.DOTS,
    Glyph.CAGE: Marking.CAGES,
}
_MOST_TIMES = 4


def true_marks(
    figure: Figure,
    sorts: Sequence[Marking],
    answer: Sequence[Number],
    product: bool,
    random: Random,
) -> list[Mark]:
    """As many as a picture has room for: one between two cells, and one cage round a cell."""
    marks: list[Mark] = []
    if not sorts:
        return marks
    if Marking.PARITY in sorts:
        whole = [(cell, x) for cell, x in enumerate(answer) if x.denominator == 1]
        marks += [Mark(Glyph.ODD if x % 2 else Glyph.EVEN, (cell,)) for cell, x in whole]
    pairs = random.sample(sorted(neighbours(figure)), len(neighbours(figure)))
    for cells in pairs:
        low, high = rising = tuple(sorted(cells, key=answer.__getitem__))
        least, most = answer[low], answer[high]
        dots = [Glyph.CONSECUTIVE] * (most - least == 1)
        dots += [Glyph.DOUBLE] * (least != most and (most == 2 * least or least == 2 * most))
        if dots and Marking.DOTS in sorts:
            marks.append(Mark(random.choice(dots), cells))
        elif least < most and Marking.SIGNS in sorts:
            marks.append(Mark(Glyph.LESS, rising))
    # Few pairs make a total far from the usual, so such a cage is a way in, and is preferred.
    rank = {number: place for place, number in enumerate(sorted(answer))}
    pairs.sort(key=lambda p: random.random() * -abs(sum(rank[answer[c]] for c in p) - len(answer)))
    for cage in _cages(pairs, random) if Marking.CAGES in sorts else ():
        marks.append(Mark(Glyph.CAGE, cage, combined((answer[c] for c in cage), product)))
    return marks


def _cages(pairs: Sequence[tuple[int, int]], random: Random) -> Iterator[tuple[int, ...]]:
    """Dominoes, of which some take in a cell that is left over."""
    cage_of: dict[int, list[int]] = {}
    for first, second in pairs:
        if first not in cage_of and second not in cage_of:
            cage_of[first] = cage_of[second] = [first, second]
    for pair in pairs:
        inside, outside = sorted(pair, key=lambda cell: cell not in cage_of)
        if outside not in cage_of and len(cage := cage_of[inside]) == 2 and random.random() < 0.5:
            cage.append(outside)
            cage_of[outside] = cage
    yield from dict.fromkeys(tuple(sorted(cage)) for cage in cage_of.values())


def lettered(
    answer: Sequence[Number], line: Sequence[int], clues: Sequence[int], random: Random
) -> dict[int, Expression]:
    """Expressions for some cells of a full line, which give the letter, and for other clues."""
    others = [cell for cell in clues if cell not in line]
    cells = random.sample(line, random.randint(2, min(len(line), 3)))
    cells += random.sample(others, min(len(others), random.randint(1, 2)))
    value = random.randint(2, max(3, min(12, int(max(answer)) // 2)))

    def expression(number: Number) -> Expression:
        times = max(1, min(_MOST_TIMES, int(number // value) + random.randint(0, 1)))
        return Expression(((LETTER, times),), tidy(number - times * value))

    return {cell: expression(answer[cell]) for cell in sorted(cells)}
