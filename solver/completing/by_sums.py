"""Complete a puzzle one sum at a time, when its conditions leave a positive sum few values."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import floor

from solver.conditions import SUM, Linear, Relation
from solver.engines.problem import Request
from solver.maths.linear import ONE
from solver.numbers import Kind
from solver.puzzle import Puzzle
from solver.result import Found

_MOST_SUMS = 20_000


def by_sums(
    puzzle: Puzzle,
    request: Request,
    bounded: bool,
    complete: Callable[[Puzzle, Request, bool], Found],
) -> Found | None:
    """None if the sum is not held down. The greatest goes first, since it leaves most room."""
    limits = [c for c in puzzle.conditions if isinstance(c, Linear) and c.terms and not c.cells]
    tops = [
        floor(Fraction(-form.get(ONE, 0)) / form[SUM])
        for form, relation in (limit.case for limit in limits)
        if relation is Relation.EQUAL or (relation is not Relation.UNEQUAL and form[SUM] > 0)
    ]
    whole = puzzle.numbers in (Kind.POSITIVE, Kind.PRIMES) and puzzle.has_every_line
    if not (whole and tops) or puzzle.sum is not None or min(tops) > _MOST_SUMS:
        return None
    rest = tuple(condition for condition in puzzle.conditions if condition not in limits)
    found, wanted = Found(exhausted=True), 2 if request.look else request.limit
    for total in range(min(tops), 0, -1):
        if not all(limit.holds({SUM: total}.__getitem__) for limit in limits):
            continue
        looking = request.look and found.count > 0
        if (wanted and found.count >= wanted) or not request.clock.left:
            return replace(found, exhausted=False)
        ask = request if request.look else replace(request, limit=wanted and wanted - found.count)
        more = complete(replace(puzzle, sum=total, conditions=rest), ask, bounded or looking)
        found.grids += more.grids
        found.count += more.count
        found.engine, found.exhausted = more.engine, found.exhausted and more.exhausted
        if (bounded or looking) and not (more.exhausted or more.count):
            break
    return found
