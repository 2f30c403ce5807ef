"""The `beam` engine: fill the blanks in a fixed order, keeping the most promising partial grids.

Think of the unused numbers, in some order, as a random point on a sphere whose squared radius is
their *spread*. The sums cut a smaller sphere from it, whose squared radius is the *slack*. The odds
of a completion then go as slack^(f/2) / spread^(b/2), with b open blanks of which f are free, and
the beam ranks by that. So it spends the extreme numbers early, and leaves a narrow band for the
end, where most groups close. It proves nothing.
"""

import numpy as np
from numpy.typing import NDArray

from solver.clock import Clock
from solver.engines import beam_kernel as core
from solver.engines.beam_kernel import Children, Grids, Move, Pool
from solver.engines.equations import Equations, Ints, buckets
from solver.engines.kernels import compiling
from solver.engines.route import Leg, Router

# These were tuned on puzzles of orders 8 to 30 with 50% to 80% clues.
EXTRA_NARROWING = 0.4
NOISE = 6.0
WIDEST_FROM = 18
"""The beam is widest from this many open blanks on, and tapers before that."""
TAPER = 2.5
EVEN_SHARE = 0.15
"""Of the work, what is added evenly, so that the narrow start of a long route does not die out."""
ROUTE_SHARE = 0.2
"""Of the work, what goes into choosing the route."""


class Beam:
    """What all attempts on one set of equations share. Attempts may run side by side."""

    def __init__(self, equations: Equations, clock: Clock) -> None:
        self._equations = equations
        self._router = Router(equations, clock)
        self._centre = equations.total // equations.blanks
        pool, (table, shift) = equations.pool, buckets(equations.pool)
        places = np.full(len(table) + 1, len(pool))
        places[(pool - pool[0]) >> shift] = np.arange(len(pool))
        self._pool = Pool((pool - self._centre).astype(float), table, shift, places)
        self._needs = equations.needs - self._centre * equations.sizes
        self._potentials = self._router.potentials(self._needs)

    def attempt(self, work: int, seed: int, most: int, clock: Clock) -> list[Ints]:
        """Up to `most` solutions. Raises OutOfTime."""
        equations = self._equations
        trial = len(equations.needs) ** 2 // 2 + 2 * len(equations.members) + 1000
        trials = int(min(ROUTE_SHARE * work / trial, 50 * len(equations.needs)))
        legs = self._router.legs(np.random.default_rng(seed), trials, clock)
        moves, groups = self._moves(legs)
        grids, history = self._root(groups), []
        for move, width in zip(moves, self._widths(moves, work), strict=True):
            children = self._best_children(move, grids, width, clock)
            if not len(children.cost):
                return []
            grids = self._grown(move, grids, children)
            history.append((children.parent, children.choice))
        # Walk back from the finished grids to the choices that made them.
        lineage: NDArray[np.integer] = np.arange(min(len(grids.unused), most))
        choices = np.empty((len(lineage), len(legs)), np.int64)
        for turn, (parent, choice) in reversed(list(enumerate(history))):
            choices[:, turn], lineage = choice[lineage], parent[lineage]
        # The beam works in floating point, so check in whole numbers.
        found = (self._numbers(legs, chosen, clock) for chosen in choices)
        return [numbers for numbers in found if equations.solved_by(numbers)]

    def _moves(self, legs: list[Leg]) -> tuple[list[Move], Ints]:
        """The legs as the kernels take them, and the open groups in the order that they close."""
        equations = self._equations
        turns = np.full(equations.blanks, -1)
        for turn, leg in enumerate(legs):
            turns[leg.blanks] = turn
        closing = np.maximum.reduceat(turns[equations.members], equations.starts[:-1])
        groups = np.argsort(closing, kind="stable")
        columns = core.POTENTIALS + np.append(np.argsort(groups), -core.POTENTIALS - 1)
        closed = np.searchsorted(closing[groups], np.arange(len(legs) + 1))
        blanks, surplus = int((turns >= 0).sum()), len(equations.pool) - equations.blanks
        moves = []
        for turn, leg in enumerate(legs):
            own = self._router.groups[:, leg.blanks].T.copy()
            slopes = leg.pull[own].sum(axis=1)
            slopes[0] = 1
            blanks, free = blanks - len(leg.blanks), len(legs) - turn
            # Spending extreme numbers gains little when they could as well be left over.
            needed = (blanks + 1) / (blanks + 1 + surplus)
            move = Move(
                columns=columns[own] - closed[turn],
                slopes=slopes,
                pull=leg.pull[groups[closed[turn + 1] :]],
                stiffness=leg.stiffness,
                share=1 / max(blanks, 1),
                noise=NOISE / free,
                narrowing=((blanks + 1) / free + EXTRA_NARROWING) * needed**2,
            )
            moves.append(move)
        return moves, groups[closed[0] :]

    def _widths(self, moves: list[Move], work: int) -> list[int]:
        """How many partial grids to keep after each move."""
        blanks = np.array([1 / move.share for move in moves])
        costs = blanks + len(self._equations.pool) - self._equations.blanks + 10
        costs += [len(move.pull) / 2 for move in moves]
        shares = np.minimum(1, WIDEST_FROM / blanks) ** TAPER
        # After a move that closes nothing comes one that few grids survive, so keep more.
        shares *= [2 if len(move.slopes) == 1 else 1 for move in moves]
        least = 2 + EVEN_SHARE * work / max(costs.sum(), 1)
        return [int(least + more) for more in shares * work / max((shares * costs).sum(), 1)]

    def _root(self, groups: Ints) -> Grids:
        """The grid with only the forced blanks filled, or no grid if their numbers do not fit."""
        numbers = self._pool.numbers
        forced = np.rint(self._potentials[self._router.groups[:, self._router.forced]].sum(axis=0))
        unused = ~np.isin(numbers, forced)
        slack = (numbers**2).sum() - (self._potentials[:-1] * self._needs).sum()
        total = self._equations.total % self._equations.blanks - forced.sum()
        figures = [(numbers[unused] ** 2).sum(), total, slack, *self._potentials[groups]]
        bits = np.packbits(np.pad(unused, (0, 64 - len(unused) % 64)), bitorder="little")
        count = int(unused.sum() + len(forced) == len(numbers))
        return Grids(np.array([figures])[:count], bits.view(np.int64)[None][:count])

    def _best_children(self, move: Move, grids: Grids, width: int, clock: Clock) -> Children:
        """Whenever the room is full, keep the best, and from then on admit only better ones."""
        room = 3 * width + 8 * len(self._pool.numbers)
        children = Children(np.empty(room), np.empty(room, np.int32), np.empty(room, np.int32))
        scratch = np.empty(len(move.slopes)), np.empty(len(move.slopes), np.int64)
        grid, count, bar = 0, 0, np.inf
        while grid < len(grids.unused):
            clock.check()
            grid, count = core.propose(
                self._pool, move, grids, grid, children, count, bar, *scratch
            )
            if count > width:
                bar = float(np.partition(children.cost[:count], width - 1)[width - 1])
                kept = np.flatnonzero(children.cost[:count] <= bar)[:width]
                for column in children:
                    column[:width] = column[kept]
                count = width
        cost, parent, choice = children
        return Children(cost[:count], parent[:count].copy(), choice[:count].copy())

    def _grown(self, move: Move, grids: Grids, children: Children) -> Grids:
        grown = Grids(
            np.empty((len(children.cost), core.POTENTIALS + len(move.pull))),
            np.empty((len(children.cost), grids.unused.shape[1]), np.int64),
        )
        core.grow(self._pool, move, grids, children, grown, np.empty(len(move.slopes)))
        return grown

    def _numbers(self, legs: list[Leg], choices: Ints, clock: Clock) -> Ints:
        """The numbers of all the blanks, from the choices for the free ones."""
        clock.check()
        groups, potentials = self._router.groups, self._potentials.copy()
        numbers = potentials[groups].sum(axis=0)
        for leg, number in zip(legs, self._pool.numbers[choices], strict=True):
            potentials += leg.pull * (number - potentials[groups[:, leg.blanks[0]]].sum())
            numbers[leg.blanks] = potentials[groups[:, leg.blanks]].sum(axis=0)
            numbers[leg.blanks[0]] = number
        return np.asarray(np.rint(numbers).astype(np.int64) + self._centre)


def load(clock: Clock) -> None:
    """Compile the kernels, or load them from the cache."""
    with compiling(clock):
        Beam(Equations.least(), Clock()).attempt(0, 0, 1, Clock())
