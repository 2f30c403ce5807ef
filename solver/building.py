"""A verified square to order: by a construction where one keeps the rules, and else by search."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import lcm

import numpy as np

from constructions.errors import InputError
from constructions.language import later, listing, say
from constructions.methods import Construction, checked_order, method_for, method_named
from constructions.steps import Step, Steps, rising
from solver.completing.exponents import as_products, check_product_order
from solver.completing.placement import scaled_grid
from solver.engines.constructed import construction
from solver.figures import Measure
from solver.grid import Grid
from solver.notation import Notation, Number, absolute, format_number
from solver.numbers import Kind, Numbers, Run, normal
from solver.parsing.cells import exact_number
from solver.parsing.forms import notation_of
from solver.puzzle import Puzzle
from solver.result import Status
from solver.rules import Feature, exponent_rules, features_of, measure_of, rule_names
from solver.theorems import ruled_out
from solver.verifier import Verification, certify

SEARCH = "search"
MOST_STEPS_ORDER = 200
MOST_LONG_NUMBERS_ORDER = 2000
"""Past 64 bits, each cell is a Python object."""

_LastStep = tuple[Grid, str, dict[str, object]]
"""A step that rewrites the whole square: what it leaves, its message and the message's figures."""


@dataclass(frozen=True, eq=False)
class Built:
    """A square that has passed the verifier, or the reason why there is none."""

    status: Status
    verification: Verification | None = None
    method: str | None = None
    """A name in `constructions.METHODS`, or "search"."""
    reason: str | None = None
    _base: Construction | None = None
    _last_steps: tuple[_LastStep, ...] = ()

    @property
    def grid(self) -> Grid | None:
        return self.verification.puzzle.grid if self.verification else None

    @property
    def sum(self) -> Number | None:
        return self.verification.sum if self.verification else None

    @property
    def rules(self) -> tuple[str, ...]:
        return self.verification.puzzle.rules if self.verification else ()

    @property
    def notation(self) -> Notation:
        return self.verification.puzzle.notation if self.verification else Notation.FRACTION

    @property
    def title(self) -> str:
        """The method, in the current language."""
        return say(self._base.method.title) if self._base else say("Found by search")

    def steps(self) -> Steps:
        """The steps that lead to this very square, made as they are asked for."""
        if self._base:
            yield from self._base.steps()
        for grid, message, facts in self._last_steps:
            cells = rising(grid.values)
            yield Step(cells, grid.array().ravel()[cells], message, facts)


def check_steps_order(order: int) -> None:
    if order > MOST_STEPS_ORDER:
        raise InputError.say(
            "steps are shown up to order {most}. A smaller order shows the same method.",
            most=MOST_STEPS_ORDER,
        )


def build(
    order: int,
    *,
    method: str | None = None,
    rules: Iterable[str] | None = None,
    start: Number | float | str = 1,
    step: Number | float | str = 1,
    seed: int | None = None,
    timeout: float | None = 60,
) -> Built:
    """A square of `start`, `start + step`, ... that keeps the rules.

    A `seed` picks one of many squares. `timeout` limits the search, if one is needed.
    """
    order = checked_order(order)
    asked = rule_names(rules or (), order)
    method = None if method is None else method_named(method).name
    notation = notation_of([str(start), str(step)])
    first, stride = exact_number(start), exact_number(step)
    _check_run(order, first, stride, asked)
    puzzle = Puzzle(Grid.empty(order), asked, notation=notation)
    if puzzle.measure is Measure.PRODUCT:
        return _multiplicative(puzzle, method, seed, timeout)
    made = _normal(order, asked, method, seed, timeout)
    if isinstance(made, Built):
        return made
    last = first + (order * order - 1) * stride
    run = Run(min(first, last), order * order, absolute(stride))
    if (first, stride) != (1, 1):
        places = made.grid.values - 1 if stride > 0 else run.count - made.grid.values
        shown = {"start": first, "step": stride, "last": last}
        made = made.then(
            scaled_grid(places, run),
            later(
                "Replace 1 by {start}, and each next number by {step} more, as far as {last}. "
                "Every line changes by the same amount."
            ),
            **{name: format_number(number, notation) for name, number in shown.items()},
        )
    return made.certified(puzzle, run)


@dataclass(frozen=True)
class _Draft:
    """A square on its way to the verifier."""

    grid: Grid
    base: Construction | None
    last_steps: tuple[_LastStep, ...] = ()

    def then(self, grid: Grid, message: str, **facts: object) -> _Draft:
        return _Draft(grid, self.base, (*self.last_steps, (grid, message, facts)))

    def certified(self, puzzle: Puzzle, numbers: Numbers) -> Built:
        verification = certify(replace(puzzle, numbers=numbers, repeats=False), self.grid)
        method = self.base.method.name if self.base else SEARCH
        return Built(Status.SOLVED, verification, method, None, self.base, self.last_steps)


def _check_run(order: int, start: Number, step: Number, rules: tuple[str, ...]) -> None:
    if not step:
        raise InputError.say("the step must not be 0, or every cell would hold the same number.")
    if measure_of(rules) is Measure.PRODUCT and (start, step) != (1, 1):
        raise InputError.say(
            "a multiplicative square is not a run of numbers. Leave out the start and the step."
        )
    if Feature.NO_SUM in features_of(rules) and absolute(step) != 1:
        raise InputError.say("sums are consecutive only if the numbers are. Leave out the step.")
    denominator = lcm(start.denominator, step.denominator)
    largest = (absolute(start) + absolute(step) * order**2) * denominator
    if order > MOST_LONG_NUMBERS_ORDER and largest * order**2 >= 2**62:
        raise InputError.say(
            "numbers this long are taken up to order {most}. Use a shorter start and step.",
            most=MOST_LONG_NUMBERS_ORDER,
        )


def _normal(
    order: int, rules: tuple[str, ...], method: str | None, seed: int | None, timeout: float | None
) -> _Draft | Built:
    """A square of 1..n², or the reason why there is none."""
    if reason := ruled_out(order, rules):
        return Built(Status.IMPOSSIBLE, reason=reason)
    found = construction(order, rules, seed, None if method is None else method_for(order, method))
    if found is None:
        _refuse_method(method, order, rules)
        return _search(Puzzle(Grid.empty(order), rules, normal(order)), seed, timeout)
    draft = _Draft(Grid.full(found.base.square), found.base)
    if np.array_equal(found.square, found.base.square):
        return draft
    message = later("Rearrange the square as seed {seed} chooses, in ways that keep every rule.")
    return draft.then(Grid.full(found.square), message, seed=seed)


def _refuse_method(method: str | None, order: int, rules: tuple[str, ...]) -> None:
    if method is not None:
        raise InputError.say(
            "the method {name} does not keep {rules} at order {order}. Leave out the method, "
            "and one will be chosen.",
            name=method,
            rules=listing(rules),
            order=order,
        )


def _search(puzzle: Puzzle, seed: int | None, timeout: float | None) -> _Draft | Built:
    from solver.conflict_wording import describe_conflict
    from solver.solving import solve
    from solver.wording import verdict

    result = solve(puzzle, timeout=timeout, seed=seed)
    if result.grid is None:
        why = describe_conflict(result.conflict, result.puzzle) if result.conflict else None
        return Built(result.status, reason=why or verdict(result))
    message = later("No construction here keeps these rules, so a search found the numbers.")
    return _Draft(result.grid, None).then(result.grid, message)


def _multiplicative(
    puzzle: Puzzle, method: str | None, seed: int | None, timeout: float | None
) -> Built:
    order = puzzle.order
    check_product_order(order)
    rules = exponent_rules(puzzle.rules)
    made = _normal(order, rules, method, seed, timeout)
    if isinstance(made, _Draft):
        grid, primes = as_products(made.grid.values, rules)
        message = later(
            "Take 1 from each number, split it into digits that are each magic by themselves, and "
            "use them as the exponents of {primes}. Equal sums become equal products."
        )
        made = made.then(grid, message, primes=", ".join(map(str, primes))) if primes else made
    elif made.status is Status.IMPOSSIBLE and order > 2:  # Other exponents than 1..n² may do.
        _refuse_method(method, order, puzzle.rules)
        made = _search(replace(puzzle, numbers=Kind.POSITIVE, repeats=False), seed, timeout)
    return made if isinstance(made, Built) else made.certified(puzzle, Kind.POSITIVE)
