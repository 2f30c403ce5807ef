"""The choice among the fast engines: by the puzzle's shape, then in rounds of growing work.

The jobs form one sequence that depends only on the problem and the seed, and their outcomes are
taken in that sequence. So a seed gives the same square on any number of cores.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from constructions.errors import InputError
from constructions.language import say
from solver.clock import Clock, OutOfTime
from solver.engines import balance
from solver.engines.equations import Equations, Ints
from solver.engines.problem import Outcome, Problem, Request
from solver.engines.race import Job, Relay, race

if TYPE_CHECKING:
    from solver.engines.beam import Beam
    from solver.engines.exact import Search

# Work is counted in units of a few nanoseconds.
OPENING_WORK = 1_000_000
"""For `exact` alone. It settles most small puzzles, which then never load `beam`."""
FIRST_WORK, LAST_WORK = 1_000_000, 250_000_000
"""For `beam` in a round. It doubles up to the last, at which a beam takes about 200 MB."""
LOOK_WORK, LOOK_WORK_WHEN_TIGHT = 1_000_000, 20_000_000
ENDLESS = 1 << 62

TIGHT = 5
"""Below this `Equations.freedom`, there are few solutions, and `exact` may well finish."""
LARGE = 100
"""With more blanks than this, `balance` is quicker than loading numba."""
MOST_LOOKED_AT = 1000
"""Blanks. With more, a second solution is not looked for."""
MOST_GATHERED = 100_000
"""Up to this limit, solutions are remembered, so that any engine can add to them."""

_EXACT_CANDIDATES = 1 << 28
_BEAM_NUMBERS = 20_000
_BEAM_ALGEBRA = 5e9
_BEAM_SPAN = 1 << 32


def search(problem: Problem, request: Request) -> Outcome:
    """Solve a plain problem. The outcome is empty at once if no engine can take it."""
    portfolio = _Portfolio(problem, request)
    if request.engine and (reason := portfolio.refusal(request.engine)):
        raise InputError(
            say(
                "the engine {engine} cannot take this puzzle: {reason}.",
                engine=request.engine,
                reason=reason,
            )
        )
    outcome = portfolio.gather() if portfolio.gathers else portfolio.count()
    return replace(outcome, solutions=outcome.solutions[: request.keep])


def warm_up() -> None:
    """Compile every kernel that `search` can call, or load it from the cache."""
    from solver.engines import beam, exact

    exact.Search(Equations.least(), 0, Clock())
    beam.load(Clock())


class _Portfolio:
    def __init__(self, problem: Problem, request: Request) -> None:
        self.problem, self.request, self.clock = problem, request, request.clock
        self.limit = ENDLESS if request.limit is None else request.limit
        self.gathers = self.limit <= MOST_GATHERED
        self.wanted = 2 if request.look else self.limit
        self._seeds = np.random.default_rng([abs(request.seed), request.seed < 0])

    @cached_property
    def equations(self) -> Equations:
        return Equations.of(self.problem)

    def refusal(self, engine: str) -> str | None:
        """Why an engine cannot take the request."""
        blanks, pool = len(self.problem.blanks), self.problem.pool
        too_many = say("the puzzle has too many blanks and numbers for it")
        if engine == "exact":
            return too_many if blanks * len(pool) > _EXACT_CANDIDATES else None
        if not self.gathers:
            return say("it finds squares, but cannot count them")
        if engine == "balance":
            return balance.refusal(self.problem)
        if blanks > _BEAM_NUMBERS or blanks * len(self.equations.needs) ** 2 > _BEAM_ALGEBRA:
            return too_many
        if blanks and len(pool) and int(pool[-1]) - int(pool[0]) > _BEAM_SPAN:
            return say("the numbers lie too far apart for it")
        return None

    def count(self) -> Outcome:
        """Only a complete engine can count without remembering every solution."""
        if plain := self._without_search():
            return plain
        if not self._uses("exact"):
            return self._cpsat()
        keep = ENDLESS if self.request.keep is None else self.request.keep
        return self._exact().run(ENDLESS, self.clock, self.limit, keep)

    def gather(self) -> Outcome:
        """Pool the engines' solutions until there are enough, or one has met them all."""
        found: dict[bytes, Ints] = {}
        engine, exhausted = self.request.engine or "exact", False

        def take(outcome: Outcome) -> None:
            nonlocal engine, exhausted
            if not found and (outcome.solutions or outcome.exhausted):
                engine = outcome.engine
            found.update((numbers.tobytes(), numbers) for numbers in outcome.solutions)
            exhausted = outcome.exhausted

        with suppress(OutOfTime):
            with closing(self._outcomes()) as outcomes:
                for outcome in outcomes:
                    take(outcome)
                    if exhausted or len(found) >= self.limit:
                        break
            if self.request.look and len(found) == 1 and not exhausted:
                take(self._look(engine, *found.values()))
        solutions = list(found.values())[: self.wanted]
        return Outcome(engine, solutions, len(solutions), exhausted and len(found) <= self.wanted)

    def _uses(self, engine: str) -> bool:
        return self.request.engine in (None, engine) and not self.refusal(engine)

    def _seed(self) -> int:
        return int(self._seeds.integers(ENDLESS))

    def _without_search(self) -> Outcome | None:
        """The outcome if there is no blank, or plainly no solution."""
        if len(self.problem.blanks) > _BEAM_NUMBERS:
            return None
        if self.equations.blanks and not self.equations.broken:
            return None
        engine = self.request.engine or "exact"
        solutions = [] if self.equations.broken else [self.problem.pool[:0]]
        return Outcome(engine, solutions, len(solutions), exhausted=engine == "exact")

    def _outcomes(self) -> Generator[Outcome, None, None]:
        """First the quick tries, each of which may save loading the next engine. Then the race."""
        if plain := self._without_search():
            yield plain
            return
        large = len(self.problem.blanks) > LARGE
        balances = self._uses("balance") and (large or self.request.engine == "balance")
        if suits := balances and balance.suits(self.problem):
            for _ in range(2):
                yield self._balance_job()(self.clock)
        self.clock.check()
        exact = self._exact() if self._uses("exact") else None
        if exact:
            # The first look at every group costs about as much as there are candidates.
            work = OPENING_WORK + len(self.problem.blanks) * len(self.problem.pool)
            yield exact.run(work, self.clock, self.limit)
        beam = self._beam() if self._uses("beam") else None
        if exact or beam or suits or self.request.engine:
            yield from race(self._rounds(exact, beam, balances), self.clock)
        else:
            yield self._cpsat()

    def _rounds(self, exact: Search | None, beam: Beam | None, balances: bool) -> Iterator[Job]:
        relay, blanks = Relay(), len(self.problem.blanks)
        for turn in count():
            work = min(max(FIRST_WORK, 10 * blanks**2) << min(turn, 10), LAST_WORK)
            if beam:
                attempt = partial(beam.attempt, work, self._seed(), self.wanted)
                yield partial(_incomplete, "beam", attempt)
            if exact:
                share = work if self.equations.freedom < TIGHT or self.limit > 1 else work // 8
                yield relay.then(partial(exact.run, share, limit=self.limit))
            # One attempt takes about as long as a late round, and holds the GIL.
            if balances and (not beam or work >= LAST_WORK // 4):
                yield self._balance_job()

    def _look(self, engine: str, solution: Ints) -> Outcome:
        """Spend a little on finding a second solution, or on proving that there is none."""
        if len(self.problem.blanks) <= MOST_LOOKED_AT:
            if engine == "balance":
                return self._balance_job()(self.clock)
            if self._uses("exact"):
                work = LOOK_WORK_WHEN_TIGHT if self.equations.freedom < TIGHT else LOOK_WORK
                return self._exact(near=solution).run(work, self.clock, 2)
        return Outcome(engine)

    def _exact(self, near: Ints | None = None) -> Search:
        from solver.engines import exact

        return exact.Search(self.equations, self._seed(), self.clock, near)

    def _beam(self) -> Beam:
        from solver.engines import beam

        beam.load(self.clock)
        return beam.Beam(self.equations, self.clock)

    def _balance_job(self) -> Job:
        seed = self._seed()

        def attempt(clock: Clock) -> list[Ints]:
            numbers = balance.attempt(self.problem, seed, clock)
            return [] if numbers is None else [numbers]

        return partial(_incomplete, "balance", attempt)

    def _cpsat(self) -> Outcome:
        """CP-SAT keeps a run of numbers as two bounds, so it takes pools too large for `exact`."""
        from solver.engines import cpsat

        if cpsat.refusal(self.problem):
            return Outcome("exact")
        keep = None if self.gathers else self.request.keep
        return cpsat.search(self.problem, replace(self.request, keep=keep))


def _incomplete(engine: str, attempt: Callable[[Clock], list[Ints]], clock: Clock) -> Outcome:
    with suppress(OutOfTime):
        solutions = attempt(clock)
        return Outcome(engine, solutions, len(solutions))
    return Outcome(engine)
