"""The order in which `beam` fills the blanks, and the linear algebra along that order.

Of all real numbers that give every sum, those with the least sum of squares are the blanks' *ideal*
numbers. With A the matrix of groups by open blanks and r what the groups need, they are Aᵀy, where
y = (AAᵀ)⁻r are the groups' *potentials*. Filling a blank changes (AAᵀ)⁻ by a matrix of rank one
that does not depend on the number, so it is worked out here, once for all partial grids. A blank
whose leverage aᵀ(AAᵀ)⁻a is 1 is forced, be it by one group or by many taken together.
"""

import math
from dataclasses import dataclass

import numpy as np

from solver.clock import Clock
from solver.engines.beam_kernel import Floats, Graph, peel
from solver.engines.equations import Equations, Ints, transposed

TINY = 1e-7
"""Below this, a pivot or a blank's freedom is rounding error."""
LAST_BLOCK = 22
"""About this many blanks are open at the hardest turn of a loose grid."""
MOST_BIAS = 1.6
EXTREME = 0.45
"""The share of the numbers, farthest from the mean, that the beam is sure to spend early."""


@dataclass(frozen=True, eq=False)
class Leg:
    """A free blank, then the blanks that it forces."""

    blanks: Ints
    pull: Floats
    """How far each potential moves when the free blank moves by one."""
    stiffness: float


class Router:
    """What all routes through one set of equations share."""

    def __init__(self, equations: Equations, clock: Clock) -> None:
        self._equations = equations
        groups, starts = equations.memberships
        owners = np.repeat(np.arange(equations.blanks), np.diff(starts))
        self.groups = np.full((np.diff(starts).max(), equations.blanks), len(equations.needs))
        """A column for each blank, padded with one more group whose potential is always zero."""
        self.groups[np.arange(len(groups)) - starts[owners], owners] = groups
        self._inverse = self._invert(clock)
        self._leverage = np.zeros(equations.blanks)
        for row in self.groups:
            self._leverage += self._inverse[row, self.groups].sum(axis=0)
        self.forced = np.flatnonzero(self._leverage > 1 - TINY)
        """The blanks that are forced from the start."""
        self._unit, self._graph = _graph(equations)

    def potentials(self, needs: Ints) -> Floats:
        # Not a matrix product, whose rounding would depend on the number of threads.
        return np.asarray((self._inverse[:, :-1] * needs).sum(axis=1))

    def legs(self, rng: np.random.Generator, trials: int, clock: Clock) -> list[Leg]:
        """A new route, the best of so many trials."""
        inverse, leverage = self._inverse.copy(), self._leverage.copy()
        is_open = leverage <= 1 - TINY
        legs = []
        for free in self._order(rng, trials, clock):
            if is_open[free]:
                clock.check()
                column = inverse[self.groups[:, free]].sum(axis=0)
                stiffness = 1 / (1 - column[self.groups[:, free]].sum())
                inverse += np.outer(column, column * stiffness)
                leverage += column[self.groups].sum(axis=0) ** 2 * stiffness
                is_open[free] = False
                forced = np.flatnonzero(is_open & (leverage > 1 - TINY))
                is_open[forced] = False
                legs.append(Leg(np.append(free, forced), -column * stiffness, stiffness))
        return legs

    def _invert(self, clock: Clock) -> Floats:
        """A generalised inverse of AAᵀ, by sweeping. Groups that others imply get zeros."""
        count = len(self._equations.needs)
        matrix = np.zeros((count + 1, count + 1))
        for row in self.groups:
            np.add.at(matrix, (row, self.groups), 1)
        matrix[count] = matrix[:, count] = 0
        for pivot in range(count):
            clock.check()
            column = matrix[pivot].copy()
            if column[pivot] < TINY:
                matrix[pivot] = matrix[:, pivot] = 0
                continue
            scaled, touched = column / column[pivot], np.flatnonzero(column)
            matrix[touched] -= np.outer(column[touched], scaled)
            matrix[pivot] = matrix[:, pivot] = scaled
            matrix[pivot, pivot] = -1 / column[pivot]
        return -matrix

    def _order(self, rng: np.random.Generator, trials: int, clock: Clock) -> Ints:
        """Close groups early, and leave for the end a block with many blanks in few groups."""
        groups = len(self._graph.surprises)
        left, turns = np.empty(groups, np.int64), np.empty(len(self._graph.blanks), np.int64)
        bias, least = rng.random(groups), math.inf
        jumps = rng.uniform(-MOST_BIAS, MOST_BIAS, trials).tolist()
        for group, jump in zip(rng.integers(groups, size=trials).tolist(), jumps, strict=True):
            clock.check()
            before, bias[group] = bias[group], jump
            effort = peel(self._graph, bias, left, turns)
            if effort <= least:
                least = effort
            else:
                bias[group] = before
        peel(self._graph, bias, left, turns)
        return np.lexsort([rng.random(len(self._unit)), turns[self._unit]])


def _graph(equations: Equations) -> tuple[Ints, Graph]:
    """Each blank's unit, and the graph. A rule's pairs are units: they close by themselves."""
    unit = np.arange(equations.blanks)
    is_pair = (equations.widths == 2) & (equations.widths < equations.widths[0])
    firsts = equations.starts[:-1][is_pair & (equations.sizes == 2)]
    unit[equations.members[firsts + 1]] = equations.members[firsts]
    _, unit, blanks = np.unique(unit, return_inverse=True, return_counts=True)
    kept = ~is_pair[equations.owners]
    group = (np.cumsum(~is_pair) - 1)[equations.owners[kept]]
    links = np.unique(group * len(blanks) + unit[equations.members[kept]])
    group, member = np.divmod(links, len(blanks))
    surprises = equations.surprises[~is_pair]
    # The beam spends its freedom on leaving a narrow band of numbers, whose sums are less rare.
    narrowest = math.log(max(equations.blanks / LAST_BLOCK, 1))
    narrowing = min(max(equations.freedom / len(surprises), 0), narrowest)
    surplus = len(equations.pool) - equations.blanks
    fillings = np.append(0, np.log(surplus + 1 + np.arange(equations.blanks)).cumsum())
    return unit, Graph(
        *transposed(member, group, len(surprises)),
        *transposed(group, member, len(blanks)),
        blanks,
        surprises - narrowing,
        _deadlines(equations)[~is_pair],
        fillings,
    )


def _deadlines(equations: Equations) -> Ints:
    """A group that needs extreme numbers must close before the beam has spent them."""
    mean = equations.total / equations.blanks
    distances = np.sort(np.abs(equations.pool - mean))
    needed = np.abs(equations.needs / equations.sizes - mean)
    farther = len(distances) - np.searchsorted(distances, needed)
    return np.where(farther < EXTREME * equations.blanks, equations.blanks - farther // 3, 0)
