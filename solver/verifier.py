"""The one verifier. It uses exact arithmetic and knows no engine.

Every square that is handed out, constructed or searched, goes through `certify`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice

import numpy as np

from constructions.errors import InputError
from constructions.language import say
from solver.analysis.tally import missing, outsiders, overused
from solver.grid import Grid, Integers, exact_array, magnitude
from solver.maths.linear import ONE, System, constant
from solver.notation import Number, tidy
from solver.numbers import Kind, Listed, Numbers, Run, normal
from solver.puzzle import Puzzle
from solver.rules import RULES, Cells, Family, Group, has_diagonals, lines, rule_families
from solver.wording import cell_label

MOST_FAILURES = 200
"""Of each sort. A large square can fail in millions of places."""
_CELLS_AT_ONCE = 1 << 18


class Measure(Enum):
    """What must agree from group to group."""

    SUM = auto()
    SQUARES = auto()
    PRODUCT = auto()


@dataclass(frozen=True)
class GroupOff:
    group: Group
    measure: Measure
    found: Number
    wanted: Number | None
    """None when the group's share of the product is irrational."""


@dataclass(frozen=True)
class Repeated:
    number: Number
    cells: tuple[int, ...]


@dataclass(frozen=True)
class Outsider:
    number: Number
    cell: int


@dataclass(frozen=True)
class Missing:
    numbers: tuple[Number, ...]
    count: int


Failure = GroupOff | Repeated | Outsider | Missing


class WrongSquare(AssertionError):
    """An engine or a construction made a square that fails. This is a bug in Durero."""


@dataclass(frozen=True, eq=False)
class Verification:
    """What holds of a full grid. Each part is worked out when it is first asked for."""

    puzzle: Puzzle

    @property
    def measure(self) -> Measure:
        return Measure.PRODUCT if "multiplicative" in self.puzzle.rules else Measure.SUM

    @cached_property
    def sum(self) -> Number:
        """The stated sum, or else the one that most lines have."""
        if self.puzzle.sum is not None:
            return self.puzzle.sum
        return _usual_total(self.puzzle.grid, self.puzzle.rules, self.measure)

    @cached_property
    def failures(self) -> tuple[Failure, ...]:
        return (*islice(self._groups_off(), MOST_FAILURES), *self._numbers_off())

    @property
    def magic(self) -> bool:
        return not self.failures

    @cached_property
    def repeated(self) -> tuple[Repeated, ...]:
        return _repeats(self.puzzle.grid, None)

    @cached_property
    def normal(self) -> bool:
        """Whether the numbers are 1..n², each once."""
        grid = self.puzzle.grid
        return not (outsiders(grid, normal(grid.order)).size or overused(grid).size)

    @cached_property
    def lacking(self) -> Missing | None:
        """The numbers of 1..n² that are absent, if the grid looks meant to hold them."""
        grid = self.puzzle.grid
        first, count = missing(grid, normal(grid.order), MOST_FAILURES)
        return Missing(tuple(first), count) if 0 < 2 * count < grid.values.size else None

    @cached_property
    def properties(self) -> tuple[str, ...]:
        """The names of all the rules that hold, and `normal`."""
        n = self.puzzle.order
        held = [r.name for r in RULES.values() if r.orders.include(n) and self._keeps(r.name)]
        return (*held, "normal") if self.normal else tuple(held)

    def totals(self, family: Family) -> list[Number]:
        """The sum, or the product, of each group of a family."""
        return _totals(self.puzzle.grid, family, self.measure)

    def _groups_off(self) -> Iterator[GroupOff]:
        puzzle = self.puzzle
        yield from _off(puzzle.grid, puzzle.families(), self.measure, self.sum)
        if "bimagic" in puzzle.rules and self.measure is Measure.SUM:
            usual = _usual_total(puzzle.grid, puzzle.rules, Measure.SQUARES)
            all_lines = lines(puzzle.order, has_diagonals(puzzle.rules))
            yield from _off(puzzle.grid, all_lines, Measure.SQUARES, usual)

    def _numbers_off(self) -> Iterator[Failure]:
        grid, numbers, repeats = self.puzzle.grid, self.puzzle.numbers, self.puzzle.repeats
        finite = isinstance(numbers, Run | Listed)
        if repeats is False or (finite and not repeats):
            yield from _repeats(grid, None if repeats is False else numbers)
        if numbers is None:
            return
        for cell in outsiders(grid, numbers)[:MOST_FAILURES].tolist():
            yield Outsider(grid.number(grid.values.flat[cell]), cell)
        if not isinstance(numbers, Kind) and not repeats and numbers.count == grid.values.size:
            first, count = missing(grid, numbers, MOST_FAILURES)
            if count:
                yield Missing(tuple(first), count)

    def _keeps(self, name: str) -> bool:
        """Whether a rule holds on top of the lines, with diagonals unless those were dropped."""
        grid = self.puzzle.grid
        diagonals = has_diagonals((name, *self.puzzle.rules))
        if name == "multiplicative":
            return self._lines_agree(Measure.PRODUCT, diagonals) is not None
        if name == "bimagic":
            both = (Measure.SUM, Measure.SQUARES)
            return all(self._lines_agree(measure, diagonals) is not None for measure in both)
        total = self._lines_agree(self.measure, diagonals)
        added = rule_families(grid.order, name)
        return total is not None and not any(_off(grid, added, self.measure, total))

    @cached_property
    def _agreed(self) -> dict[tuple[Measure, bool], Number | None]:
        return {}

    def _lines_agree(self, measure: Measure, diagonals: bool) -> Number | None:
        """The total that every line has, if there is one."""
        if (measure, diagonals) not in self._agreed:
            grid = self.puzzle.grid
            every = list(lines(grid.order, diagonals))
            first_rows = replace(every[0], cells=every[0].cells[:2])
            total, *others = _totals(grid, first_rows, measure)
            agree = others in ([], [total]) and not any(_off(grid, every, measure, total))
            self._agreed[measure, diagonals] = total if agree else None
        return self._agreed[measure, diagonals]


def check(puzzle: Puzzle) -> Verification:
    """Verify a full grid against all that its puzzle states."""
    if not puzzle.grid.is_full:
        cell = cell_label(int(puzzle.grid.blanks[0]), puzzle.order)
        raise InputError(
            say("{cell} has no number, so there is nothing to verify. Use solve.", cell=cell)
        )
    return Verification(puzzle)


def certify(puzzle: Puzzle, square: Grid) -> Verification:
    """Raise unless the square completes the puzzle."""
    clues, made = puzzle.grid.over(square.denominator), square.over(puzzle.grid.denominator)
    if not made.is_full or not ((made.values == clues.values) | ~clues.known).all():
        raise WrongSquare("a completion has a blank, or does not keep the clues")
    if letter_values(puzzle, square) is None:
        raise WrongSquare("no values of the letters give this completion")
    verification = Verification(replace(puzzle, grid=square))
    if not verification.magic:
        raise WrongSquare(f"a completion fails: {verification.failures[0]}")
    return verification


def letter_values(puzzle: Puzzle, square: Grid) -> dict[str, Number] | None:
    """The letters that a completion settles, or None if no values of them give it."""
    system = System(rank=str)
    for cell, expression in puzzle.expressions.items():
        number = square.number(square.values.flat[cell])
        system.add({**dict(expression.terms), ONE: expression.constant - number})
    values = {letter: constant(system.value(letter)) for letter in puzzle.letters}
    return None if system.contradiction else {k: x for k, x in values.items() if x is not None}


def group_numerators(values: Integers, cells: Cells, measure: Measure = Measure.SUM) -> Integers:
    """The measure of each group over flat numerators, in slices to bound the memory."""
    step = max(1, _CELLS_AT_ONCE // cells.shape[1])
    parts = []
    for first in range(0, len(cells), step):
        part = values[cells[first : first + step]]
        if measure is Measure.PRODUCT:
            parts.append(part.astype(object).prod(axis=1))
            continue
        if measure is Measure.SQUARES:
            part = exact_array(part, headroom=magnitude(part) * cells.shape[1]) ** 2
        parts.append(part.sum(axis=1))
    return np.concatenate(parts)


def _scale(grid: Grid, family: Family, measure: Measure) -> int:
    power = {Measure.SUM: 1, Measure.SQUARES: 2, Measure.PRODUCT: family.size}[measure]
    return int(grid.denominator**power)


def _totals(grid: Grid, family: Family, measure: Measure) -> list[Number]:
    scale = _scale(grid, family, measure)
    numerators = group_numerators(grid.values.ravel(), family.cells, measure).tolist()
    return numerators if scale == 1 else [tidy(Fraction(x, scale)) for x in numerators]


def _usual_total(grid: Grid, rules: tuple[str, ...], measure: Measure) -> Number:
    every = lines(grid.order, has_diagonals(rules))
    totals = Counter(chain.from_iterable(_totals(grid, family, measure) for family in every))
    return totals.most_common(1)[0][0]


def _off(
    grid: Grid, families: Iterable[Family], measure: Measure, total: Number
) -> Iterator[GroupOff]:
    for family in families:
        share = Fraction(family.size, grid.order)
        scale = _scale(grid, family, measure)
        found = group_numerators(grid.values.ravel(), family.cells, measure)
        wanted: Number | None
        if family.total is None and measure is Measure.PRODUCT and share.denominator > 1:
            # A share of a product is a root. Comparing powers needs none, and allows either sign.
            power = Fraction(total) ** share.numerator * scale**share.denominator
            wrong, wanted = found**share.denominator != power, root(total, share)
        else:
            usual = total**share.numerator if measure is Measure.PRODUCT else total * share
            wanted = tidy(usual if family.total is None else family.total)
            wrong = found != tidy(wanted * scale)
        for index in np.flatnonzero(wrong):
            found_here = tidy(Fraction(int(found[index]), scale))
            yield GroupOff(family.group(int(index)), measure, found_here, wanted)


def root(number: Number, exponent: Fraction) -> Number | None:
    """`number ** exponent`, if it is rational."""
    power, degree = Fraction(number) ** exponent.numerator, exponent.denominator
    parts = []
    for part in (abs(power.numerator), power.denominator):
        root = 0
        for bit in reversed(range(part.bit_length() // degree + 1)):
            if (root | 1 << bit) ** degree <= part:
                root |= 1 << bit
        parts.append(root)
    candidate = Fraction(*parts) * (-1 if power < 0 else 1)
    return tidy(candidate) if candidate**degree == power else None


def _repeats(grid: Grid, numbers: Numbers | None) -> tuple[Repeated, ...]:
    twice = overused(grid, numbers)[:MOST_FAILURES]
    if not twice.size:
        return ()
    cells = np.flatnonzero(np.isin(grid.values, twice) & grid.known)
    values = grid.values.ravel()[cells]
    return tuple(
        Repeated(grid.number(x), tuple(cells[values == x][:MOST_FAILURES].tolist())) for x in twice
    )
