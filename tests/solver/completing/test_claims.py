"""What is claimed over an endless set, held to every 3×3 in a wide window."""

import operator
import random
from fractions import Fraction

import numpy as np
import pytest

from solver import Grid, solve

WIDE, NARROW = 60, 45
SIGNS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne, ">": operator.gt}


@pytest.fixture(scope="module")
def window():
    """Lucas's form gives them all. The sum is last."""
    c, a, b = np.mgrid[-WIDE : WIDE + 1, -WIDE : WIDE + 1, -WIDE : WIDE + 1].reshape(3, -1)
    cells = [c + a, c - a - b, c + b, c - a + b, c, c + a - b, c - b, c + a + b, c - a]
    squares = np.stack([*cells, 3 * c], axis=1)
    squares = squares[np.abs(squares[:, :9]).max(axis=1) <= WIDE]
    return squares[(np.diff(np.sort(squares[:, :9])) > 0).all(axis=1)]


def name(key):
    return "sum" if key == 9 else f"r{key // 3 + 1}c{key % 3 + 1}"


@pytest.mark.parametrize("seed", range(12))
def test_nothing_false_is_claimed(window, seed):
    rng, where = random.Random(seed), []
    numbers = rng.choice(["positive", "integers"])
    squares = window[window.min(axis=1) > 0] if numbers == "positive" else window
    for _ in range(rng.randint(1, 3)):
        (a, b), sign = rng.sample([*range(10), 9], 2), rng.choice(list(SIGNS))
        times, number = rng.choice([0, 0, 1, -1, 2]), Fraction(rng.randint(-4, 40), 2)
        where.append(f"{name(a)} + {times}*{name(b)} {sign} {number}".replace("+ -", "- "))
        squares = squares[SIGNS[sign](2 * (squares[:, a] + times * squares[:, b]), 2 * number)]
    if rng.random() < 0.5:
        where.append(rng.choice(["row 1 in 1..12", "row 1 in odd"]))
        row = squares[:, :3]
        squares = squares[((row % 2 == 1) if "odd" in where[-1] else (row > 0) & (row < 13)).all(1)]
    options = {"numbers": numbers, "where": where, "repeats": False, "timeout": 1}
    goes_on = len(squares) and np.abs(squares[:, :9]).max() > NARROW
    counted = solve(Grid.empty(3), count=True, **options)
    if counted.count == "infinite":
        assert goes_on
    elif counted.count is not None:
        assert counted.count == len(squares) or (goes_on and counted.count > len(squares))
    cell = rng.randrange(10)
    least = solve(Grid.empty(3), minimize=name(cell), **options)
    if least.best and least.best.proved:
        assert least.best.value == squares[:, cell].min()
    elif least.best and least.best.unbounded:
        assert goes_on
        assert numbers == "integers"
    found = solve(Grid.empty(3), find=name(cell), **options).find
    if found and found.complete:
        assert set(squares[:, cell].tolist()) <= set(found.values)
