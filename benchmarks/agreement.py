"""Random small puzzles through every engine that takes them, against a plain CP-SAT model.

    python benchmarks/agreement.py [PUZZLES] [SEED]

It prints each disagreement as a puzzle file, and exits 1 if there is any.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
from ortools.sat.python import cp_model

from solver import Grid, InputError, Puzzle, solve
from solver.completing.completion import complete
from solver.engines.constructed import square as constructed
from solver.engines.problem import Request
from solver.numbers import Listed, Run
from solver.puzzle import Expression, OwnGroup
from solver.rules import RULES
from solver.runtime.clock import Clock, OutOfTime
from solver.writing import puzzle_text

SUM_RULES = [name for name in RULES if name not in ("bimagic", "multiplicative")]
MOST_ANSWERS = 60
INCOMPLETE_SECONDS = 0.02


def random_puzzle(rng):
    """Cut from a square, in a random run; sometimes with a wrong clue or more that is stated."""
    n = rng.choice([3, 4, 4, 4, 5, 5, 6])
    able = [name for name in SUM_RULES if RULES[name].orders.include(n)]
    rules = rng.sample(able, rng.choice([0, 0, 1, 1, 2]))
    seed = rng.randrange(10**6)
    square = constructed(n, rules, seed)
    square = constructed(n, (), seed) if square is None else square
    start, step = rng.choice([(1, 1), (1, 1), (-7, 2), (Fraction(1, 2), Fraction(1, 3)), (0, 1)])
    numbers = Run(start, n * n + rng.choice([0, 0, 0, 1, 3]), step)
    cells = [start + (int(x) - 1) * step for x in square.flat]
    total = sum(cells[:n]) if rng.random() < 0.5 else None
    if rng.random() < 0.15:
        numbers = Listed(tuple(sorted([*cells, *rng.choices(cells, k=2), start + 50 * step])))
    if rng.random() < 0.4:
        a, b = rng.sample(range(n * n), 2)
        cells[a], cells[b] = cells[b], cells[a]
    blanks = rng.sample(range(n * n), rng.randint(n, {3: 9, 4: 13, 5: 16, 6: 19}[n]))
    groups, expressions = [], {}
    if rng.random() < 0.15:
        members = rng.sample(range(n * n), rng.randint(2, n))
        groups.append(OwnGroup(tuple(members), rng.choice([None, sum(cells[c] for c in members)])))
    if rng.random() < 0.1:
        for cell, times in zip(blanks, (1, 2), strict=False):
            expressions[cell] = Expression((("x", times),), cells[cell] - times * 3)
    grid = Grid.of(np.reshape(np.array(cells, dtype=object), (n, n)).tolist()).without(blanks)
    repeats = True if n < 5 and rng.random() < 0.1 else None
    return Puzzle(grid, tuple(rules), numbers, total, repeats, tuple(groups), expressions)


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, cells):
        super().__init__()
        self.cells, self.found = cells, set()

    def on_solution_callback(self):
        self.found.add(tuple(Fraction(self.value(cell), 6) for cell in self.cells))
        if len(self.found) > MOST_ANSWERS:
            self.stop_search()


def oracle(puzzle):
    """Every answer, or more than `MOST_ANSWERS`. All numbers are in sixths."""
    n, model = puzzle.order, cp_model.CpModel()
    stock = Counter(int(6 * x) for x in puzzle.numbers.values)
    domain = cp_model.Domain.from_values(list(stock))
    cells = [model.new_int_var_from_domain(domain, "") for _ in range(n * n)]
    if not puzzle.repeats and max(stock.values()) == 1:
        model.add_all_different(cells)
    elif not puzzle.repeats:
        for number, most in stock.items():
            uses = [model.new_bool_var("") for _ in cells]
            for cell, used in zip(cells, uses, strict=True):
                model.add(cell == number).only_enforce_if(used)
                model.add(cell != number).only_enforce_if(~used)
            model.add(sum(uses) <= most)
    total, letter = model.new_int_var(-9999, 9999, ""), model.new_int_var(-9999, 9999, "")
    if puzzle.sum is not None:
        model.add(total == int(6 * puzzle.sum))
    for cell in puzzle.grid.clues.tolist():
        model.add(cells[cell] == int(6 * puzzle.grid.at(cell)))
    for cell, expression in puzzle.expressions.items():
        model.add(cells[cell] == expression.terms[0][1] * letter + int(6 * expression.constant))
    if not puzzle.expressions:
        model.add(letter == 0)
    for group in (group for family in puzzle.families() for group in family):
        wanted = len(group.cells) * total if group.total is None else n * int(6 * group.total)
        model.add(n * sum(cells[cell] for cell in group.cells) == wanted)
    solver, collector = cp_model.CpSolver(), Collector(cells)
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, collector)
    return collector.found


def flat(grid):
    return tuple(x for row in grid.rows() for x in row)


def disagreements(puzzle, answers, runs):
    listed = len(answers) <= MOST_ANSWERS
    result = solve(puzzle)
    runs["auto"] += 1
    if result.status != ("solved" if answers else "impossible"):
        yield "auto: status"
    if answers and result.unique not in (None, len(answers) == 1):
        yield "auto: unique"
    every = Request(limit=MOST_ANSWERS + 1)
    for engine in ("linear", "cpsat", "exact", "beam", "balance"):
        whole = engine in ("linear", "cpsat", "exact")
        request = every if whole else Request(Clock(INCOMPLETE_SECONDS))
        try:
            found = complete(puzzle, replace(request, engine=engine))
        except (InputError, OutOfTime):
            continue
        runs[engine] += 1
        grids = set(map(flat, found.grids))
        if found.impossible and answers:
            yield f"{engine}: a false impossible"
        if listed and not grids <= answers:
            yield f"{engine}: a wrong square"
        if whole and (found.count, len(grids)) != (len(answers),) * 2:
            yield f"{engine}: {found.count} answers, not {len(answers)}"


def main(count=10_000, seed=0):
    rng, runs, kinds, faults = random.Random(seed), Counter(), Counter(), 0
    for _ in range(count):
        puzzle = random_puzzle(rng)
        answers = oracle(puzzle)
        kinds[("none", "one", "several")[min(len(answers), 2)]] += 1
        for fault in disagreements(puzzle, answers, runs):
            faults += 1
            print(f"# {fault}\n{puzzle_text(puzzle)}", flush=True)
    print(
        f"{count} puzzles, by answers: {dict(kinds)}\nRuns: {dict(runs)}\nDisagreements: {faults}"
    )
    return faults


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, sys.argv[1:]))))
