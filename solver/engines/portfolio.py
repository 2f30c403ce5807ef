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

from constructions.language import say
from solver.engines import balance, hunches
from solver.engines.plain import Equations, Ints
from solver.engines.problem import NOT_PLAIN, Outcome, Problem, Request, cannot_take
from solver.engines.race import Job, Relay, race
from solver.runtime.clock import Clock, OutOfTime

if TYPE_CHECKING:
    from solver.engines.exact import Search

# Work is counted in units of a few nanoseconds.
OPENING_WORK = 1_000_000
"""For `exact` alone. It settles most small puzzles, which then never load `beam`."""
FIRST_WORK, LAST_WORK = 500_000, 250_000_000
"""For `beam` in a round. It doubles up to the last, at which a beam takes about 200 MB."""
LOOK_WORK, LOOK_WORK_WHEN_TIGHT = 1_000_000, 20_000_000
HUNCH_ROUNDS, BOUNDED_ROUNDS = 7, 6
ENDLESS = 1 << 62

TIGHT = 5
"""Below this `Equations.freedom`, there are few solutions, and `exact` may well finish."""
LARGE = 100
"""With more blanks than this, `balance` is quicker than loading numba."""
MOST_LOOKED_AT = 1000
"""Blanks. With more, a second solution is not looked for."""
MOST_GATHERED, MOST_GATHERED_NUMBERS = 100_000, 100_000_000
"""Within these limits, solutions are remembered, so that any engine can add to them."""

_EXACT_CANDIDATES = 1 << 28
_MOST_BLANKS = 20_000
"""Past this, only `balance` is left."""
_BEAM_ALGEBRA = 5e9
_BEAM_SPAN = 1 << 32


def search(problem: Problem, request: Request, bounded: bool = False) -> Outcome:
    """Solve a plain problem. The outcome is empty at once if no engine can take it."""
    portfolio = _Portfolio(problem, request, bounded)
    if request.engine and (reason := portfolio.refusal(request.engine)):
        raise cannot_take(request.engine, reason)
    outcome = portfolio.gather() if portfolio.gathers else portfolio.count()
    return replace(outcome, solutions=outcome.solutions[: request.keep])


def warm_up() -> None:
    """Compile every kernel that `search` can call, or load it from the cache."""
    from solver.engines import beam, exact

    exact.Search(Equations.least(), 0, Clock())
    beam.load(Clock())


class _Portfolio:
    def __init__(self, problem: Problem, request: Request, bounded: bool) -> None:
        self.bounded = bounded
        self.problem, self.request, self.clock = problem, request, request.clock
        self.limit = ENDLESS if request.limit is None else request.limit
        numbers = self.limit * len(problem.blanks)
        self.gathers = self.limit <= MOST_GATHERED and numbers <= MOST_GATHERED_NUMBERS
        self.wanted = 2 if request.look else self.limit
        seeds = np.random.default_rng([abs(request.seed), request.seed < 0])
        self._seeds, self._seeds_for_look = seeds.spawn(2)

    @cached_property
    def equations(self) -> Equations:
        return Equations.of(self.problem)

    def refusal(self, engine: str) -> str | None:
        """Why an engine cannot take the request."""
        if not self.problem.suits(engine):
            return say(NOT_PLAIN)
        if engine != "exact" and not self.gathers:
            return say("it finds squares, but cannot count them")
        if engine == "balance":
            return balance.refusal(self.problem)
        too_many = say("the puzzle has too many blanks and numbers for it")
        if len(self.problem.blanks) > _MOST_BLANKS:
            return too_many
        pool = self.equations.pool
        if engine == "exact":
            return too_many if self.equations.blanks * len(pool) > _EXACT_CANDIDATES else None
        if not _beam_can(self.equations):
            return too_many
        if len(pool) and int(pool[-1]) - int(pool[0]) > _BEAM_SPAN:
            return say("the numbers lie too far apart for it")
        return None

    def count(self) -> Outcome:
        """Only a complete engine can count without remembering every solution."""
        if plain := self._without_search():
            return plain
        if not self._uses("exact"):
            return self._cpsat(None, self.clock) if self._uses_cpsat() else Outcome("exact")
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
        if len(self.problem.blanks) > _MOST_BLANKS:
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
        if balances and balance.suits(self.problem):
            for _ in range(2):
                yield self._balance_job()(self.clock)
        self.clock.check()
        exact = self._exact() if self._uses("exact") else None
        while exact:
            # The first look at every group costs about as much as there are candidates.
            work = OPENING_WORK + self.equations.blanks * len(self.equations.pool)
            yield (outcome := exact.run(work, self.clock, self.limit))
            if not outcome.count:
                break
        if beams := self._uses("beam"):
            from solver.engines import beam

            beam.load(self.clock)  # Here, because only this thread may stop the clock.
        proves = not exact and self._uses_cpsat()
        if exact or beams or balances or proves:
            yield from race(self._rounds(exact, beams, balances, proves), self.clock)

    def _rounds(
        self, exact: Search | None, beams: bool, balances: bool, proves: bool
    ) -> Iterator[Job]:
        relay, blanks = Relay(), len(self.problem.blanks)
        patterned = [e for e in hunches.symmetric(self.problem) if _beam_can(e)] if beams else []
        # In a round, `exact` gets one part in so many of the work of `beam`.
        part = 1 if self.limit > 1 or not exact else 2 if self.equations.freedom < TIGHT else 8
        for turn in range(BOUNDED_ROUNDS) if self.bounded else count():
            work = min(max(FIRST_WORK, 10 * blanks**2) << min(turn, 10), LAST_WORK)
            if turn < HUNCH_ROUNDS:
                yield from (self._beam_job(equations, work) for equations in patterned)
            if beams and len(self.equations.pool) > blanks:
                yield self._beam_job(hunches.without_surplus(self.equations, self._seed()), work)
            if beams:
                yield self._beam_job(self.equations, work)
            if exact:
                yield relay.then(partial(exact.run, work // part, limit=self.limit))
            if proves:
                yield partial(self._cpsat, 2.0 ** min(turn, 30) / 20)
            # One attempt takes about as long as a late round, and holds the GIL.
            if balances and (not beams or work >= LAST_WORK // 4):
                yield self._balance_job()

    def _look(self, engine: str, solution: Ints) -> Outcome:
        """Spend a little on finding a second solution, or on proving that there is none."""
        # How many seeds the race drew for jobs that it never ran depends on the cores.
        self._seeds = self._seeds_for_look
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

    def _beam_job(self, equations: Equations, work: int) -> Job:
        from solver.engines import beam

        attempt = partial(beam.attempt, equations, work, self._seed(), self.wanted)
        return partial(_incomplete, "beam", attempt)

    def _balance_job(self) -> Job:
        seed = self._seed()

        def attempt(clock: Clock) -> list[Ints]:
            numbers = balance.attempt(self.problem, seed, clock)
            return [] if numbers is None else [numbers]

        return partial(_incomplete, "balance", attempt)

    def _uses_cpsat(self) -> bool:
        """CP-SAT keeps a run of numbers as two bounds, so it takes pools too large for `exact`."""
        if self.request.engine or len(self.problem.blanks) > LARGE:
            return False
        from solver.engines import cpsat

        return not cpsat.refusal(self.problem)

    def _cpsat(self, work: float | None, clock: Clock) -> Outcome:
        from solver.engines import cpsat

        keep = None if self.gathers else self.request.keep
        return cpsat.search(self.problem, replace(self.request, clock=clock, keep=keep), work)


def _beam_can(equations: Equations) -> bool:
    """Whether the linear algebra of a route takes at most seconds."""
    groups = len(equations.needs)
    return (equations.blanks + groups) * groups**2 <= _BEAM_ALGEBRA


def _incomplete(engine: str, attempt: Callable[[Clock], list[Ints]], clock: Clock) -> Outcome:
    with suppress(OutOfTime):
        solutions = attempt(clock)
        return Outcome(engine, solutions, len(solutions))
    return Outcome(engine)
