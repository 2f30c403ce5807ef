"""The numbers of generated puzzles: the named kinds, and any numbers scaled to small integers."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from random import Random

from solver.notation import Notation, Number, tidy
from solver.numbers import Listed, Run

MOST_NUMBERS = 1000
_DENOMINATORS = (2, 3, 4, 5, 6, 8, 10, 12)
_DECIMAL_STEPS = (Fraction(1, 10), Fraction(1, 5), Fraction(3, 10), Fraction(1, 4), Fraction(1, 2))
_LAST_TIMES_TABLE = 12
_LATEST_START = 12


class Palette(StrEnum):
    """A kind of numbers. Each puzzle gets a run of its own of that kind."""

    NEGATIVES = "negatives"
    FRACTIONS = "fractions"
    DECIMALS = "decimals"
    MULTIPLES = "multiples"
    POSITIVE = "positive"

    @property
    def notation(self) -> Notation:
        return Notation.DECIMAL if self is Palette.DECIMALS else Notation.FRACTION

    def draw(self, count: int, random: Random) -> Run:
        """A run of `count` numbers, as `start` steps up from zero."""
        step: Number = 1
        start = random.randint(1, _LATEST_START)
        match self:
            case Palette.NEGATIVES:
                step = random.choice((1, 1, 2, 3))
                start = -random.randint(count // 4, 3 * count // 4)
            case Palette.FRACTIONS:
                step, start = Fraction(1, random.choice(_DENOMINATORS)), random.randint(1, 4)
            case Palette.DECIMALS:
                step = random.choice(_DECIMAL_STEPS)
            case Palette.MULTIPLES:
                step, start = random.randint(2, _LAST_TIMES_TABLE), random.randint(1, 3)
        return Run(tidy(start * step), count, step)


PALETTE_NAMES = {palette.value: palette for palette in Palette} | {
    "negativos": Palette.NEGATIVES,
    "fracciones": Palette.FRACTIONS,
    "decimales": Palette.DECIMALS,
    "multiplos": Palette.MULTIPLES,
    "múltiplos": Palette.MULTIPLES,
}


@dataclass(frozen=True)
class Scale:
    """Numbers as `(origin + place · unit) / denominator`, for whole places from 0.

    Sums over groups, and so answers and grades, are the same for the places as for the numbers.
    """

    origin: int
    unit: int
    denominator: int
    places: tuple[int, ...]

    def numerator(self, place: int) -> int:
        return self.origin + place * self.unit

    def place(self, number: Number, terms: int = 1) -> int:
        return int((number * self.denominator - terms * self.origin) // self.unit)

    def number(self, place: int, terms: int = 1) -> Number:
        """The number at a place, or the sum of several numbers whose places add to it."""
        return tidy(Fraction(terms * self.origin + place * self.unit, self.denominator))


@lru_cache(256)
def scale(numbers: Run | Listed) -> Scale:
    values = numbers.values
    denominator = lcm(*(x.denominator for x in values))
    origin, *_ = numerators = [int(x * denominator) for x in values]
    unit = gcd(*(x - origin for x in numerators)) or 1
    return Scale(origin, unit, denominator, tuple((x - origin) // unit for x in numerators))
