"""Masks and pairs as `beam` checks them along one route."""

import numpy as np

from solver.engines.beam.route import Route
from solver.engines.plain import FAR, Equations, Ints, Pair, packed

LEAST_REACH = 0.0
"""Each attempt draws how far into a later blank's band an earlier one may go: from this to 1."""


class Sieve:
    def __init__(self, equations: Equations, route: Route, rng: np.random.Generator) -> None:
        pairs = np.array([*map(Pair.of, equations.clauses)], np.int64).reshape(-1, 4)
        paired = np.unique(pairs[:, :2])
        self.columns = len(paired) + 1
        self.slots = np.zeros(equations.blanks, np.int64)
        """Where a partial grid remembers each blank's number."""
        self.slots[paired] = np.arange(1, self.columns)
        self._turns = route.turns[pairs[:, :2]].max(axis=1)
        self._pairs = np.hstack([self.slots[pairs[:, :2]], pairs[:, 2:]])
        self.masks = equations.masks(len(equations.pool) // 64 + 1)
        if len(pairs):
            self._leave_room(equations, route, pairs, rng.uniform(LEAST_REACH, 1))

    def pairs_at(self, turn: int) -> Ints:
        """Those that a leg completes, with slots for their blanks."""
        return self._pairs.compress(self._turns == turn, axis=0)

    def _leave_room(self, equations: Equations, route: Route, pairs: Ints, reach: float) -> None:
        """Late blanks get middling numbers, so under a sign an early one keeps to its own side."""
        offsets = equations.pool - equations.total / equations.blanks
        for first, second, low, high in pairs.tolist():
            if (sign := (high == FAR) - (low == -FAR)) and route.turns[first] != route.turns[
                second
            ]:
                early, late = sorted((first, second), key=route.turns.__getitem__)
                outwards = offsets * (sign if early == first else -sign)
                room = outwards <= reach * route.bands[late] * outwards.max()
                self.masks[early] &= packed(room, self.masks.shape[1])
