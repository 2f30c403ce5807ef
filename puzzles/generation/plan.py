"""What the generator is asked for, checked: all that can be refused at once is refused here."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from constructions.errors import InputError
from constructions.language import say
from puzzles.generation.generated import Generated
from puzzles.generation.palettes import MOST_NUMBERS, PALETTE_NAMES, Palette, scale
from puzzles.generation.squares import LARGEST_SEARCHED
from puzzles.steps import MOST_PENCILLED, Level
from solver.analysis.equations import implied_rules
from solver.figures import Figure, square
from solver.grid import Grid
from solver.notation import Notation, Number
from solver.numbers import Kind, Listed, Numbers, Run, normal
from solver.puzzle import Puzzle
from solver.reading import parse_numbers
from solver.rule_wording import rules_label
from solver.rules import RULES, SUM_RULES, rule_names
from solver.runtime.clock import Clock
from solver.theorems import ruled_out

SMALLEST_ORDER, LARGEST_ORDER = 3, 25
MOST_DIGITS = 30
WIDEST_LIST = 100_000
"""From the least number of a list to the greatest, in units of their common step."""

NumbersAsked = Numbers | str | Iterable[Number] | None


class CannotGenerate(InputError):
    """The request is well formed, but there are no such puzzles, or too few turned up."""

    def __init__(self, message: str, found: Sequence[Generated] = ()) -> None:
        super().__init__(message)
        self.found = list(found)
        """The puzzles that did turn up."""


@dataclass(frozen=True)
class Plan:
    order: int
    rules: tuple[str, ...]
    level: Level
    numbers: Run | Listed | Palette | Kind
    """The only `Kind` here is primes."""
    notation: Notation
    show_sum: bool

    @property
    def figure(self) -> Figure:
        return square(self.order)


def make_plan(
    order: int,
    rules: Iterable[str],
    level: Level | str | None,
    numbers: NumbersAsked,
    show_sum: bool,
) -> Plan:
    usual = Level.EASY if order > LARGEST_SEARCHED else Level.MEDIUM
    level = usual if level is None else Level(level)
    if not SMALLEST_ORDER <= order <= LARGEST_ORDER:
        raise InputError.say(
            "puzzles have an order from {least} to {most}, not {order}.",
            least=SMALLEST_ORDER,
            most=LARGEST_ORDER,
            order=order,
        )
    plan = Plan(order, rule_names(rules, order), level, *_numbers(numbers, order), show_sum)
    if order > LARGEST_SEARCHED and level is not Level.EASY:
        raise CannotGenerate(
            say(
                "above order {most} there are only easy puzzles. Ask for the level easy.",
                most=LARGEST_SEARCHED,
            )
        )
    if isinstance(plan.numbers, Run | Listed):
        _check_numbers(plan.numbers, plan.figure, level)
    _check_rules(plan)
    return plan


def _numbers(asked: NumbersAsked, order: int) -> tuple[Run | Listed | Palette | Kind, Notation]:
    if asked is None:
        return normal(order), Notation.FRACTION
    if isinstance(asked, str) and (palette := PALETTE_NAMES.get(asked.strip().casefold())):
        return palette, palette.notation
    decimal = re.search(r"\d[.,]\d", str(asked)) and "/" not in str(asked)
    asked = parse_numbers(asked)
    if isinstance(asked, Kind):
        like = {Kind.INTEGERS: Palette.NEGATIVES, Kind.POSITIVE: Palette.POSITIVE}
        palette = like.get(asked, Palette.FRACTIONS)
        return (asked if asked is Kind.PRIMES else palette), Notation.FRACTION
    if decimal and asked.count <= MOST_NUMBERS and scale(asked).denominator > 1:
        return asked, Notation.DECIMAL
    return asked, Notation.FRACTION


def _check_numbers(numbers: Run | Listed, figure: Figure, level: Level) -> None:
    most = MOST_NUMBERS if level is Level.EASY else MOST_PENCILLED
    if not figure.size <= numbers.count <= most:
        raise InputError.say(
            "a puzzle of this level and order takes from {least} to {most} numbers, not {given}.",
            least=figure.size,
            most=most,
            given=numbers.count,
        )
    scaled = scale(numbers)
    largest = max(abs(scaled.origin), abs(scaled.numerator(scaled.places[-1])), scaled.denominator)
    if largest >= 10**MOST_DIGITS or scaled.places[-1] > WIDEST_LIST:
        raise InputError.say(
            "these numbers are too long or too far apart for a puzzle. Use smaller ones."
        )
    if numbers.count == figure.size and sum(scaled.places) % (figure.sums_in_all or 1):
        raise CannotGenerate(
            say(
                "these numbers cannot be shared out into {order} rows with the same sum. "
                "Change one of them.",
                order=figure.order,
            )
        )


def _check_rules(plan: Plan) -> None:
    for rule in plan.rules:
        if RULES[rule].features not in SUM_RULES:
            raise CannotGenerate(
                say(
                    "puzzles are made only with rules about sums, and {rule} is not.",
                    rule=rules_label([rule]),
                )
            )
    numbers = plan.numbers
    evenly_spaced = isinstance(numbers, Palette) or (
        isinstance(numbers, Run | Listed)
        and scale(numbers).places == tuple(range(plan.figure.size))
    )
    if evenly_spaced and (reason := ruled_out(plan.order, plan.rules)):
        raise CannotGenerate(reason)
    if implied := _implied(plan.order, plan.rules):
        raise CannotGenerate(
            say(
                "at order {order} the rule {rule} follows from the other sums, so no puzzle "
                "can depend on it. Leave it out.",
                order=plan.order,
                rule=rules_label(implied[:1]),
            )
        )


@lru_cache(256)
def _implied(order: int, rules: tuple[str, ...]) -> list[str]:
    return implied_rules(Puzzle(Grid.empty(order), rules), Clock())
