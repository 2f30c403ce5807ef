"""Which numbers a square may hold: a run, a list, or an endless kind."""

from dataclasses import dataclass
from enum import StrEnum

from solver.notation import Notation, Number, format_number


@dataclass(frozen=True)
class Run:
    """`count` evenly spaced numbers, rising from `start`. `step` is above zero."""

    start: Number
    count: int
    step: Number = 1

    @property
    def last(self) -> Number:
        return self.start + (self.count - 1) * self.step

    @property
    def total(self) -> Number:
        return self.count * self.start + self.count * (self.count - 1) // 2 * self.step

    @property
    def values(self) -> tuple[Number, ...]:
        return tuple(self.start + i * self.step for i in range(self.count))


@dataclass(frozen=True)
class Listed:
    """Numbers given one by one, rising. One that is listed twice may be used twice."""

    values: tuple[Number, ...]

    @property
    def count(self) -> int:
        return len(self.values)

    @property
    def total(self) -> Number:
        return sum(self.values)


class Kind(StrEnum):
    """The endless sets."""

    INTEGERS = "integers"
    POSITIVE = "positive"
    PRIMES = "primes"
    ANY = "any"


Numbers = Run | Listed | Kind


def normal(order: int) -> Run:
    """1..n²."""
    return Run(1, order * order)


def numbers_spec(numbers: Numbers, notation: Notation = Notation.FRACTION) -> str:
    """The numbers as a `numbers:` line states them."""
    if isinstance(numbers, Kind):
        return numbers.value
    if notation is Notation.MIXED:
        notation = Notation.FRACTION
    if isinstance(numbers, Listed):
        return " ".join(format_number(x, notation) for x in numbers.values)
    span = f"{format_number(numbers.start, notation)}..{format_number(numbers.last, notation)}"
    return span if numbers.step == 1 else f"{span} step {format_number(numbers.step, notation)}"
