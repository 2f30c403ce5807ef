from dataclasses import replace

import numpy as np
import pytest

from constructions import magic
from solver import figures
from solver.engines import balance, constructed
from solver.engines.problem import Problem, Sums
from solver.rules import families
from solver.runtime.clock import Clock, OutOfTime


def cut(square, clues, rules=(), surplus=()):
    """A problem from a square: `clues` is a share of the cells, or a mask."""
    order = len(square)
    known = np.random.default_rng(order).random(square.shape) < clues
    total = int(square[0].sum())
    return Problem(
        figures.square(order),
        np.where(known, square, 0).ravel(),
        np.flatnonzero(~known),
        np.union1d(square[~known], np.array(surplus, np.int64)),
        tuple(Sums(f.cells, f.target(total), label=f.label) for f in families(order, rules)),
        total * order,
    )


def assert_solves(problem, attempts=3):
    assert balance.refusal(problem) is None
    tries = (balance.attempt(problem, seed, Clock()) for seed in range(attempts))
    return assert_right(problem, next(found for found in tries if found is not None))


def assert_right(problem, numbers):
    assert len(set(numbers.tolist())) == len(numbers)
    assert np.isin(numbers, problem.pool).all()
    values = problem.values.copy()
    values[problem.blanks] = numbers
    for sums in problem.sums:
        assert (values[sums.cells].sum(axis=1) == sums.target).all()
    return values.reshape(problem.figure.order, -1)


@pytest.mark.parametrize("order", [50, 51, 100])
@pytest.mark.parametrize("clues", [0.1, 0.3, 0.5, 0.7])
def test_scattered_clues(order, clues):
    shuffled = assert_solves(cut(magic(order), 0))
    for square in (magic(order), shuffled):
        problem = cut(square, clues)
        assert balance.suits(problem)
        assert_solves(problem)


@pytest.mark.parametrize(("order", "clues"), [(8, 0), (12, 0.3), (20, 0.5), (30, 0.6), (300, 0.85)])
def test_small_and_tight_grids(order, clues):
    assert_solves(cut(constructed.square(order, (), 1), clues))


@pytest.mark.parametrize("order", [12, 50])
def test_a_block_of_the_least_numbers(order):
    problem = cut(magic(order), 0)
    block = (np.arange(3)[:, None] * order + np.arange(3)).ravel()
    problem.values[block] = np.arange(1, 10)
    blanks = np.setdiff1d(problem.blanks, block)
    assert_solves(replace(problem, blanks=blanks, pool=problem.pool[9:]))


PATTERNS = {
    "top half": lambda row, column, number: row < 0.5,
    "left half": lambda row, column, number: column < 0.5,
    "quarter": lambda row, column, number: (row < 0.5) & (column < 0.5),
    "two quarters": lambda row, column, number: (row < 0.5) == (column < 0.5),
    "triangle": lambda row, column, number: row < column,
    "frame": lambda row, column, number: np.maximum(abs(row - 0.5), abs(column - 0.5)) > 0.35,
    "least numbers": lambda row, column, number: number < 0.4,
}


def cut_in_pattern(square, name):
    row, column = np.indices(square.shape) / len(square)
    return cut(square, PATTERNS[name](row, column, square / square.size))


@pytest.mark.parametrize("name", PATTERNS)
def test_clues_in_a_pattern(name):
    assert_solves(cut_in_pattern(assert_solves(cut(magic(40), 0)), name))


@pytest.mark.parametrize(
    ("order", "name"),
    [(41, "top half"), (41, "triangle"), (41, "least numbers"), (40, "quarter"), (42, "frame")],
)
def test_lines_that_need_numbers_far_from_the_mean(order, name):
    assert_solves(cut_in_pattern(magic(order), name))


@pytest.mark.parametrize(
    ("order", "rules"),
    [
        (20, ("semi-magic",)),
        (20, ("durero",)),
        (22, ("durero",)),
        (25, ("corners", "centre")),
        (28, ("associative", "durero")),
        (31, ("associative",)),
    ],
)
def test_rules(order, rules):
    assert_solves(cut(constructed.square(order, rules, 1), 0.25, rules))


def test_own_groups():
    square = magic(20)
    problem = cut(square, 0.3)
    groups = np.random.default_rng(0).permutation(400)[:30].astype(np.int32).reshape(6, 1, 5)
    own = tuple(Sums(cells, int(square.ravel()[cells].sum())) for cells in groups)
    assert_solves(replace(problem, sums=problem.sums + own))


@pytest.mark.parametrize("rules", [(), ("associative",)])
@pytest.mark.parametrize(
    "surplus", [[0], [626], range(626, 700), range(-3000, 1), range(-500, 2000)]
)
def test_a_pool_with_surplus(surplus, rules):
    spare = np.setdiff1d(surplus, magic(25))
    assert_solves(cut(magic(25), 0.2, rules, spare))


def test_numbers_that_are_spread_out():
    assert_solves(cut(magic(25) * 10**9 - 7, 0.4))


def test_an_impossible_grid_gives_none():
    problem = cut(magic(20), 0.3)
    problem.pool[-1] += 1000
    assert balance.attempt(problem, 0, Clock()) is None


def test_a_group_that_the_others_contradict_gives_none():
    problem = cut(magic(20), 0.2, ("quadrants",))
    *right, last = problem.sums
    wrong = replace(problem, sums=(*right, Sums(last.cells, last.target + 1)))
    assert balance.attempt(wrong, 0, Clock()) is None


@pytest.mark.parametrize("order", [1, 3, 4, 5])
@pytest.mark.parametrize("clues", [0, 0.5, 0.9, 1])
def test_tiny_grids_are_solved_and_never_wrongly(order, clues):
    problem = cut(magic(order), clues)
    numbers = balance.attempt(problem, 0, Clock())
    assert clues < 0.9 or numbers is not None
    if numbers is not None:
        assert_right(problem, numbers)
    assert_solves(problem, attempts=300)


def test_the_seed_decides_and_the_problem_is_left_alone():
    problem = cut(magic(30), 0.3)
    first, again, other = (balance.attempt(problem, seed, Clock()) for seed in (1, 1, -1))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert np.array_equal(problem.pool, cut(magic(30), 0.3).pool)
    assert not problem.values[problem.blanks].any()


def test_the_clock_stops_it():
    with pytest.raises(OutOfTime):
        balance.attempt(cut(magic(30), 0.3), 0, Clock(0))


@pytest.mark.parametrize("rule", ["pandiagonal", "most-perfect", "concentric"])
def test_too_many_groups_are_refused(rule):
    problem = cut(constructed.square(20, (rule,)), 0.2, (rule,))
    assert balance.refusal(problem)
    assert not balance.suits(problem)


def test_a_grid_with_few_blanks_does_not_suit():
    assert not balance.suits(cut(magic(50), 0.9))
