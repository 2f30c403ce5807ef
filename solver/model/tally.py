"""Which numbers of a grid repeat, lie outside a stated set, or are missing from it."""

from collections import Counter
from math import lcm

import numpy as np
from numpy.typing import NDArray

from solver.grid import Grid
from solver.maths.integers import Integers, exact_array
from solver.maths.primes import are_prime
from solver.notation import Number
from solver.numbers import Kind, Listed, Numbers, Run


def run_positions(grid: Grid, run: Run) -> tuple[Integers, NDArray[np.bool_]]:
    """For each cell: its place in the run, from 0, and whether it is in the run at all."""
    grid = grid.over(lcm(run.start.denominator, run.step.denominator))
    start, step = int(run.start * grid.denominator), int(run.step * grid.denominator)
    values = grid.values.ravel()
    if max(abs(start), step, run.count) >= 2**61:
        values = values.astype(object)
    places = values - start
    inside = grid.known.ravel() & (places >= 0)
    if step != 1:
        inside &= places % step == 0
        places //= step
    inside &= places < run.count
    places[~inside] = 0
    return exact_array(places), inside


def outsiders(grid: Grid, numbers: Numbers) -> NDArray[np.intp]:
    """The clues whose number is not in the set."""
    values, denominator = grid.values.ravel(), grid.denominator
    if isinstance(numbers, Run):
        inside = run_positions(grid, numbers)[1]
    elif isinstance(numbers, Listed):
        scaled = [x * denominator for x in numbers.values]
        inside = np.isin(values, exact_array([int(x) for x in scaled if x.denominator == 1]))
    elif numbers is Kind.ANY:
        inside = grid.known.ravel()
    else:
        kind = object if denominator >= 2**62 else values.dtype
        inside = values.astype(kind, copy=False) % denominator == 0
        if numbers is not Kind.INTEGERS:
            inside &= values > 0
        if numbers is Kind.PRIMES:
            inside[inside] = are_prime(values[inside].astype(kind) // denominator)
    return np.flatnonzero(grid.known.ravel() & ~inside)


def overused(grid: Grid, numbers: Numbers | None = None) -> Integers:
    """The numerators that stand more than once, or more often than a list has them."""
    values = grid.values[grid.known]
    if values.size and values.dtype != object and np.ptp(values) < 4 * grid.values.size:
        least = values.min()
        seen = np.zeros(np.ptp(values) + 1, np.bool_)
        seen[values - least] = True
        if np.count_nonzero(seen) == values.size:  # The usual case, settled without a sort.
            return values[:0]
    distinct, uses = np.unique(values, return_counts=True)
    distinct, uses = distinct[uses > 1], uses[uses > 1]
    if isinstance(numbers, Listed):
        stock = Counter(numbers.values)
        return distinct[uses > np.array([stock[grid.number(x)] for x in distinct], np.int64)]
    return distinct


def missing(grid: Grid, numbers: Run | Listed, most: int) -> tuple[list[Number], int]:
    """The first `most` numbers of the set that the grid lacks, and how many there are."""
    if isinstance(numbers, Listed):
        used = Counter(map(grid.number, grid.values[grid.known]))
        lacking = sorted((Counter(numbers.values) - used).elements())
        return lacking[:most], len(lacking)
    places, inside = run_positions(grid, numbers)
    absent = np.ones(numbers.count, np.bool_)
    absent[places[inside]] = False
    first = np.flatnonzero(absent)[:most].tolist()
    return [numbers.start + i * numbers.step for i in first], int(np.count_nonzero(absent))
