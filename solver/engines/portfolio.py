"""The choice among the fast engines."""

from solver.engines.equations import Equations
from solver.engines.problem import Outcome, Problem, Request


def search(problem: Problem, request: Request) -> Outcome:
    equations = Equations.of(problem)
    if equations.broken:
        return Outcome("exact", exhausted=True)
    if not equations.blanks:
        return Outcome("exact", [problem.pool[:0]][: request.keep], 1, exhausted=True)
    from solver.engines import exact

    one = exact.Search(equations, request.clock, request.seed, restarts=request.limit == 1)
    keep = exact.ENDLESS if request.keep is None else request.keep
    outcome = one.run(exact.ENDLESS, request.clock, request.limit or exact.ENDLESS, keep)
    if request.look and outcome.solutions and not outcome.exhausted:
        near = outcome.solutions[0]
        look = exact.Search(equations, request.clock, request.seed, restarts=False, near=near)
        return look.run(10**7, request.clock, 2)
    return outcome
