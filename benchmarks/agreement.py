"""Random puzzles through the engines that take them, against brute force and a CP-SAT model.

    python benchmarks/agreement.py [PUZZLES] [SEED] [PERCENT_LARGE]

They are squares, named figures and drawn ones, with conditions, objectives and questions. A large
one has too many blanks for brute force, and goes through every engine; a small one through one
of the complete engines, by lot. Each disagreement is printed, and makes the exit code 1.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import isqrt

from oracles import MOST_ANSWERS, TESTS, Among, Compare, by_brute_force, by_cpsat

from solver import Grid, InputError, Puzzle, solve
from solver.completing.completion import complete
from solver.diagnosis.conflicts import part_of
from solver.engines.constructed import square as constructed
from solver.engines.problem import Request
from solver.figures import figure_named, square
from solver.figures.plot import DRAWN, Plot
from solver.numbers import Listed, Run
from solver.puzzle import Expression, OwnGroup
from solver.reading import as_puzzle
from solver.rules import RULES, SUM_RULES
from solver.runtime.clock import Clock, OutOfTime
from solver.writing import puzzle_text

RULES_OF_SUMS = [name for name, rule in RULES.items() if rule.features in SUM_RULES]
FIGURES = ["triangle 3", "triangle 4", "star 6", "rectangle 2x4", "rectangle 3x5", "cube 3"]
COMPLETE = ["linear", "cpsat", "exact"]
INCOMPLETE_SECONDS = 0.02
SETS = {
    "odd": lambda x: x % 2 == 1,
    "even": lambda x: x % 2 == 0,
    "primes": lambda x: x % 1 == 0 and x > 1 and all(x % d for d in range(2, int(x))),
    "composites": lambda x: x % 1 == 0 and any(x % d == 0 for d in range(2, int(x))),
    "squares": lambda x: x % 1 == 0 and x >= 0 and isqrt(int(x)) ** 2 == x,
    "2..9": lambda x: x % 1 == 0 and 2 <= x <= 9,
    "positive": lambda x: x % 1 == 0 and x > 0,
}


@cache
def filled(figure, rules, seed):
    if figure != square(figure.order):
        return solve(Grid.empty(figure), seed=seed).grid.values.ravel().tolist()
    built = constructed(figure.order, rules, seed)
    return (constructed(figure.order, (), seed) if built is None else built).ravel().tolist()


def random_figure(rng, large):
    """A figure, its rules, and numbers from 1 that mostly fit them."""
    if (sort := rng.random()) < 0.25:
        size = rng.randint(4, 10 if large else 7)
        numbers = rng.sample(range(1, size + 1), size)
        paths = [rng.sample(range(size), rng.randint(1, size - 1)) for _ in range(60)]
        total = sum(numbers[cell] for cell in paths[0])
        paths = [path for path in paths if sum(numbers[cell] for cell in path) == total]
        points = [complex(cell % 3, cell // 3) for cell in range(size)]
        return Plot.of(DRAWN, points, paths[: rng.randint(1, 6)]), (), numbers
    if sort < 0.4:
        figure, rules = figure_named(rng.choice(FIGURES)), ()
    else:
        figure = square(rng.choice([3, 4, 4, 4, 5, 5, 6] if large else [3, 3, 4]))
        able = [name for name in RULES_OF_SUMS if RULES[name].orders.include(figure.order)]
        rules = tuple(rng.sample(able, rng.choice([0, 0, 0, 1, 1, 2])))
    return figure, rules, filled(figure, rules, rng.randrange(20))


def random_puzzle(rng, large):
    """Cut from an answer, in a random run; sometimes with a wrong clue or more that is stated."""
    figure, rules, places = random_figure(rng, large)
    size, n = figure.size, figure.order
    start, step = rng.choice([(1, 1), (1, 1), (-7, 2), (Fraction(1, 2), Fraction(1, 3)), (0, 1)])
    numbers = Run(start, size + rng.choice([0, 0, 0, 1, 3]), step)
    cells = [start + (x - 1) * step for x in places]
    total = sum(cells[cell] for cell in next(figure.lines()).cells[0])
    if rng.random() < 0.15:
        numbers = Listed(tuple(sorted([*cells, *rng.choices(cells, k=2), start + 50 * step])))
    if rng.random() < 0.2:
        a, b = rng.sample(range(size), 2)
        cells[a], cells[b] = cells[b], cells[a]
    most = min(size, {16: 13, 25: 16}.get(size, 19) if large else 9 if numbers.count == 9 else 5)
    blanks = rng.sample(range(size), rng.randint(min(n, most) if large else 2, most))
    groups, expressions = [], {}
    if rng.random() < 0.15:
        members = rng.sample(range(size), rng.randint(2, max(2, n)))
        own = sum(cells[cell] for cell in members)
        groups.append(
            OwnGroup(tuple(members), rng.choice([own, None if figure.is_regular else own]))
        )
    if rng.random() < 0.1:
        for cell, times in zip(blanks, (1, 2), strict=False):
            expressions[cell] = Expression((("x", times),), cells[cell] - times * 3)
    grid = Grid.of(figure.typed(cells), figure).without(blanks)
    repeats = True if size <= 16 and rng.random() < 0.1 else None
    stated = total if rng.random() < 0.5 else None
    puzzle = Puzzle(grid, rules, numbers, stated, repeats, tuple(groups), expressions)
    return puzzle, [*cells, total]


def random_terms(rng, puzzle):
    """Coefficients by cell, where -1 is the sum, and the same as text."""
    keys = [*puzzle.open_cells.tolist() * 3, *range(-1, puzzle.figure.size), -1]
    terms = {key: rng.choice([1, 1, -1, -1, 2]) for key in rng.sample(keys, rng.randint(1, 3))}
    names = {key: "sum" if key < 0 else puzzle.figure.cell_name(key) for key in terms}
    return terms, "".join(f"{x:+}*{names[key]}" for key, x in terms.items())


def random_condition(rng, puzzle, cells):
    """Its text, and what it demands. Mostly the answer that the puzzle was cut from keeps it."""
    if rng.random() < 0.3:
        name, negated = rng.choice(list(SETS)), rng.random() < 0.3
        numbers = {int(6 * x) for x in puzzle.numbers.values if SETS[name](x) != negated}
        some = rng.sample(range(puzzle.figure.size), 3)
        some = [cell for cell in some if 6 * cells[cell] in numbers] or some[:1]
        names = " ".join(map(puzzle.figure.cell_name, some))
        return f"{names} {'not ' * negated}in {name}", Among(some, numbers)
    texts, options, choices = [], [], rng.choice([1, 1, 1, 2])
    for _ in range(choices):
        (terms, text), size = random_terms(rng, puzzle), choices == 1 and rng.random() < 0.3
        value = sum(x * cells[key] for key, x in terms.items())
        value = abs(value) if size else value
        number = value + rng.choice([0, 0, 1, -1, 3, -3, Fraction(1, 2)])
        true = [sign for sign, test in TESTS.items() if test(value, number)]
        sign = rng.choice(true if rng.random() < 0.85 else list(TESTS))
        texts.append(f"{f'|{text}|' if size else f'({text})'} {sign} {number}")
        options.append(Compare(terms, sign, int(6 * number), size))
    return " or ".join(texts), options


def sixths(grid):
    return tuple(6 * x for row in grid.rows() for x in row)


def engines_disagree(puzzle, answers, runs, engines):
    listed, every = len(answers) <= MOST_ANSWERS, Request(limit=MOST_ANSWERS + 1)
    for engine in engines:
        whole = engine not in ("beam", "balance")
        request = every if whole else Request(Clock(INCOMPLETE_SECONDS))
        try:
            found = complete(puzzle, replace(request, engine=engine))
        except (InputError, OutOfTime):
            continue
        runs[engine or "auto"] += 1
        grids = set(map(sixths, found.grids))
        if found.impossible and answers:
            yield f"{engine}: a false impossible"
        if listed and not grids <= {answer[:-1] for answer in answers}:
            yield f"{engine}: a wrong square"
        if whole and (found.count, len(grids)) != (min(len(answers), MOST_ANSWERS + 1),) * 2:
            yield f"{engine}: {found.count} answers, not {len(answers)}"


def question_disagrees(rng, puzzle, answers, runs):
    """Ask for the best answers, a formula's values, or both. `answers` holds every one."""
    (first, one), (second, other) = random_terms(rng, puzzle), random_terms(rng, puzzle)
    goal, times = rng.choice([None, "maximize", "minimize"]), rng.random() < 0.5
    formula = f"({one})*({other})" if times else other

    def value(terms, answer):
        return Fraction(sum(x * answer[key] for key, x in terms.items()), 6)

    result = solve(puzzle, find=formula, **({goal: one} if goal else {}))
    runs["find"] += 1
    if goal:
        runs["objective"] += 1
        best = (max if goal == "maximize" else min)(value(first, answer) for answer in answers)
        answers = [answer for answer in answers if value(first, answer) == best]
        if not result.best or (result.best.value, result.best.proved) != (best, True):
            yield f"{goal} {one}: {result.best}, not {best}"
    values = {value(second, x) * (value(first, x) if times else 1) for x in answers}
    if not result.find or (set(result.find.values), result.find.complete) != (values, True):
        yield f"find {formula}: {result.find}, not {values}"
    if result.unique not in (None, len(answers) == 1):
        yield "auto: unique"


def conflict_disagrees(puzzle, demands, runs):
    """The clues, groups and conditions that a conflict names must have no answer by themselves."""
    conflict = solve(puzzle).conflict
    if conflict is None:
        yield "auto: not impossible"
        return
    runs["conflict"] += 1
    kept = [d for d, c in zip(demands, puzzle.conditions, strict=True) if c in conflict.conditions]
    if by_cpsat(part_of(puzzle, conflict.cells, None), kept):
        yield f"a false conflict: {conflict}"


def disagreements(rng, runs, large):
    puzzle, cells = random_puzzle(rng, large)
    stated = [random_condition(rng, puzzle, cells) for _ in range(rng.choice([0, 1, 1, 2, 3]))]
    puzzle, demands = as_puzzle(puzzle, where=[t for t, _ in stated]), [d for _, d in stated]
    answers, tried = by_cpsat(puzzle, demands), by_brute_force(puzzle, demands)
    runs[("no answer", "one answer", "several answers")[min(len(answers), 2)]] += 1
    runs["brute force"] += tried is not None
    engines = [None, *COMPLETE, "beam", "balance"] if large else [rng.choice(COMPLETE)]
    listed, faults = len(answers) <= MOST_ANSWERS, []
    if tried is not None and (tried != answers if listed else not tried >= answers):
        faults.append("the two oracles differ")
    faults += engines_disagree(puzzle, tried or answers, runs, engines)
    if answers and (listed or tried):
        faults += question_disagrees(rng, puzzle, tried or answers, runs)
    elif not answers and rng.random() < 0.03:
        faults += conflict_disagrees(puzzle, demands, runs)
    return [f"# {fault}\n{puzzle_text(puzzle)}" for fault in faults]


def main(count=10_000, seed=0, percent_large=30):
    runs, faults = Counter(), 0
    for number in range(count):
        rng = random.Random(f"{seed} {number}")
        for fault in disagreements(rng, runs, large=rng.randrange(100) < percent_large):
            faults += 1
            print(f"# Puzzle {number}\n{fault}", flush=True)
    print(f"{count} puzzles. Runs: {dict(sorted(runs.items()))}\nDisagreements: {faults}")
    return faults


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, sys.argv[1:]))))
