"""A plain problem as the search engines see it: which blanks must add to what."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from solver.engines.problem import Problem

Ints = NDArray[np.int64]

MOST_BUCKETS = 1 << 17


@dataclass(frozen=True, eq=False)
class Equations:
    """The groups that have a blank. A blank is known by its place in `Problem.blanks`."""

    blanks: int
    pool: Ints
    """Without the numbers that the total rules out."""
    members: Ints
    """The blanks of each group, one group after another."""
    starts: Ints
    """Group g has `members[starts[g]:starts[g + 1]]`."""
    needs: Ints
    """What the blanks of each group must add to."""
    widths: Ints
    """How many cells each group has, clues included."""
    total: int
    """What all the blanks add to."""
    broken: bool
    """There is plainly no solution: a full group is off, or the pool cannot give the total."""

    @classmethod
    def of(cls, problem: Problem) -> Self:
        blanks = len(problem.blanks)
        place = np.full(len(problem.values), -1, dtype=np.int32)
        place[problem.blanks] = np.arange(blanks)
        members, sizes, needs, widths = [], [], [], []
        for sums in problem.sums:
            assert sums.target is not None
            places = place[sums.cells]
            members.append(places[places >= 0])
            sizes.append((places >= 0).sum(axis=1))
            needs.append(sums.target - problem.values[sums.cells].sum(axis=1))
            widths.append(np.full(len(places), places.shape[1]))
        size, need = np.concatenate(sizes), np.concatenate(needs)
        assert problem.total is not None
        total = problem.total - int(problem.values.sum())
        pool = _usable(problem.pool, blanks, total)
        return cls(
            blanks=blanks,
            pool=pool,
            members=np.concatenate(members, dtype=np.int64),
            starts=_starts(size[size > 0]),
            needs=need[size > 0],
            widths=np.concatenate(widths)[size > 0],
            total=total,
            broken=len(pool) < blanks or bool(need[size == 0].any()),
        )

    @classmethod
    def least(cls) -> Self:
        """x + y = 1, on which an engine can run all its kernels in no time."""
        two = np.arange(2)
        return cls(2, two, two, 2 * two, two[1:], 2 * two[1:], total=1, broken=False)

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.starts)

    @cached_property
    def owners(self) -> Ints:
        """The group that each entry of `members` belongs to."""
        return np.repeat(np.arange(len(self.needs)), self.sizes)

    @cached_property
    def memberships(self) -> tuple[Ints, Ints]:
        """The groups of each blank, and their starts, in the form of `members` and `starts`."""
        return transposed(self.owners, self.members, self.blanks)

    @cached_property
    def surprises(self) -> NDArray[np.float64]:
        """For each group, −ln of the chance that random numbers give its sum, as a Gaussian."""
        variances = self.sizes * max(float(self.pool.var()), 1.0)
        offsets = self.needs - self.sizes * (self.total / self.blanks)
        return np.asarray(np.log(2 * math.pi * variances) / 2 + offsets**2 / (2 * variances))

    @cached_property
    def freedom(self) -> float:
        """A rough ln of the number of solutions. Near or below zero, the grid is tight."""
        numbers = len(self.pool)
        fillings = math.lgamma(numbers + 1) - math.lgamma(numbers - self.blanks + 1)
        return fillings - float(self.surprises.sum())

    def solved_by(self, numbers: Ints) -> bool:
        """Whether these numbers, one for each blank, give every sum."""
        return np.array_equal(np.add.reduceat(numbers[self.members], self.starts[:-1]), self.needs)


def transposed(rows: Ints, columns: Ints, width: int) -> tuple[Ints, Ints]:
    """From (row, column) pairs: the rows of each column, one after another, and their starts."""
    by_column = rows[np.argsort(columns, kind="stable")]
    return by_column, _starts(np.bincount(columns, minlength=width))


def buckets(pool: Ints) -> tuple[Ints, int]:
    """A table and a shift: `table[(x - pool[0]) >> shift]` is at or just before x in the pool."""
    span = int(pool[-1]) - int(pool[0])
    shift = (span // MOST_BUCKETS).bit_length()
    return np.searchsorted(pool, pool[0] + (np.arange((span >> shift) + 1) << shift)), shift


def _usable(pool: Ints, blanks: int, total: int) -> Ints:
    """The numbers that leave a remainder of the total within reach of the other blanks."""
    if not 0 < blanks <= len(pool):
        return pool[:0]
    least, most = sum(pool[:blanks].tolist()), sum(pool[-blanks:].tolist())
    if not least <= total <= most:
        return pool[:0]
    highest = int(pool[blanks - 1]) + total - least
    lowest = int(pool[-blanks]) + total - most
    return pool[(lowest <= pool) & (pool <= highest)]


def _starts(sizes: Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(sizes)], dtype=np.int64)
