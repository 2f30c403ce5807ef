"""Endless sets and products, against the three-parameter form of every 3×3."""

import random
from itertools import product

import numpy as np
import pytest

from constructions import magic
from solver import Grid, InputError, Puzzle, solve, verify
from solver.maths.primes import primes_to
from solver.result import Note

EMPTY = [[None] * 3] * 3


def every_3x3(centre):
    a, b = np.mgrid[-centre : centre + 1, -centre : centre + 1].reshape(2, -1)
    return centre + np.stack([a, -a - b, b, b - a, 0 * a, a - b, -b, a + b, -a], axis=1)


def distinct(squares):
    return squares[(np.diff(np.sort(squares), axis=1) > 0).all(axis=1)]


def solved(text, **options):
    return solve(Puzzle.parse(text.replace(" / ", "\n")), **options)


def test_counts_of_positive_squares_match_brute_force():
    rng, seen = random.Random(5), set()
    squares = np.concatenate([every_3x3(centre) for centre in range(1, 41)])
    squares = squares[(squares > 0).all(axis=1)]
    for _ in range(80):
        # A corner bounds the two edges opposite, and two opposite cells bound everything.
        cells = rng.choice([(4,), (0, 8), (1, 7), (0, 4), (0, 1, 2), (1, 3, 4), (0, 2), (0, 1, 5)])
        clues = dict(zip(cells, rng.sample(range(1, 13), len(cells)), strict=True))
        grid = np.reshape([clues.get(cell) for cell in range(9)], (3, 3)).tolist()
        repeats = rng.random() < 0.5
        matching = squares[(squares[:, list(clues)] == list(clues.values())).all(axis=1)]
        expected = len(matching if repeats else distinct(matching))
        assert solve(grid, numbers="positive", repeats=repeats, count=True).count == expected
        seen.add(min(expected, 2))
    assert seen == {0, 1, 2}


def test_one_edge_leaves_infinitely_many_positive_squares():
    assert solved(". 1 . / . . . / . . .", numbers="positive", count=True).count == "infinite"


@pytest.mark.parametrize(("numbers", "least"), [("positive", 1), ("primes", 2)])
def test_the_least_number_cannot_be_in_a_corner(numbers, least):
    """A corner is the mean of two other cells."""
    assert solved(f"{least} . . / . . . / . . .", numbers=numbers).status == "impossible"
    assert solved(f"{least} . . / . . . / . . .", numbers=numbers, repeats=True).status == "solved"


def test_an_impossibility_that_rests_on_distinct_numbers_says_so():
    result = solve(EMPTY, rules=["multiplicative"], numbers="integers", sum=8)
    assert result.status == "impossible"
    assert Note.DISTINCT in [a.note for a in result.assumptions]


def test_integers_are_impossible_only_by_divisibility():
    assert solve(EMPTY, numbers="integers", sum=16).status == "impossible"
    assert solved(". 1 . / 2 . . / . . .", numbers="integers").status == "impossible"
    assert solved(". 1 . / 2 . . / . . .", numbers="any").status == "solved"
    assert solve(EMPTY, numbers="integers", sum=-3, count=True).count == "infinite"


def test_the_least_sum_of_primes_is_177():
    result = solve(EMPTY, numbers="primes")
    assert result.sum == 177
    assert Note.LEAST_SUM in [a.note for a in result.assumptions]
    for total in [*range(0, 177, 15), 111, 171, 174, 175, 176]:
        assert solve(EMPTY, numbers="primes", sum=total, repeats=False).status == "impossible"


@pytest.mark.parametrize("centre", [59, 71, 127])
def test_counts_of_prime_squares_match_brute_force(centre):
    squares = distinct(every_3x3(centre))
    expected = np.isin(squares, primes_to(3 * centre)).all(axis=1).sum()
    assert solve(EMPTY, numbers="primes", sum=3 * centre, count=True).count == expected


def test_a_window_never_proves_anything():
    """No square of distinct primes holds 2, but no bound shows that."""
    result = solved(". 2 . / . . . / . . .", numbers="primes", timeout=0.5)
    assert result.status in ("unknown", "impossible")
    assert result.status == "impossible" or Note.SEARCHED in [a.note for a in result.assumptions]
    assert solve(EMPTY, numbers="primes", count=True).count is None


def multiplicative_squares(numbers):
    for a, b, c, d in product(numbers, repeat=4):
        total = a * b * c
        for e in numbers:
            quotients = [(total, d * e), (total, a * d), (total, b * e), (total, a * e)]
            if e**3 == total and all(top % bottom == 0 for top, bottom in quotients):
                f, g, h, i = (top // bottom for top, bottom in quotients)
                if g * h * i == c * f * i == c * e * g == total and {f, g, h, i} <= set(numbers):
                    yield [[a, b, c], [d, e, f], [g, h, i]]


@pytest.mark.parametrize("repeats", [False, True])
@pytest.mark.parametrize(("numbers", "signs"), [("positive", [1]), ("integers", [1, -1])])
def test_multiplicative_squares_match_brute_force(numbers, signs, repeats):
    divisors = [sign * x for x in (1, 2, 3, 4, 6, 9, 12, 18, 36) for sign in signs]
    expected = [
        square
        for square in multiplicative_squares(divisors)
        if square[1][1] == 6 and (repeats or len(set(np.ravel(square))) == 9)
    ]
    options = {"rules": ["multiplicative"], "repeats": repeats, "all": True}
    for stated in ({"numbers": numbers}, {"numbers": divisors}):
        result = solved(". . . / . 6 . / . . .", **options, **stated)
        assert sorted(square.tolist() for square in result.squares) == sorted(expected)


def test_multiplicative_readings():
    rule = {"rules": ["multiplicative"]}
    assert solved("2 9 12 / . . . / . . .", **rule).square[1].tolist() == [36, 6, 1]
    assert solved("x 9 6x / . 6 . / . . .", **rule).unknowns == {"x": 2}
    assert solved("1/2 . . / . 3 . / 6 . .", **rule).sum == 27
    assert solved("2 3 5 / . . . / . . .", **rule).status == "impossible"
    assert solved("2 . . / . . . / . . .", count=True, **rule).count == "infinite"
    assert solved("2 . . / . . . / . . -2", numbers="integers", **rule).status == "impossible"
    assert solved(". . / . .", repeats=False, numbers="positive", **rule).status == "impossible"
    assert solved("9 . 4 4 / . . . . / . . 3 . / . . . -2", sum=-6, **rule).sum == -6
    assert solve([[None] * 9] * 9, numbers="1..81", **rule).conflict.cause.name == "THEOREM"
    for order in (3, 4, 6, 10):
        square = solve([[None] * order] * order, **rule).square
        assert verify(square, numbers="positive", repeats=False, **rule).magic
    with pytest.raises(InputError, match="cannot hold 0"):
        solved("0 . . / . . . / . . .", **rule)


@pytest.mark.parametrize("numbers", [None, "positive", "primes"])
def test_a_few_of_endlessly_many_can_be_listed(numbers):
    squares = solved(". . . / 17 . . / . . .", numbers=numbers or "any", all=True, limit=3).squares
    assert len({square.tobytes() for square in squares}) == 3


def test_a_large_multiplicative_grid_is_given_up_at_once():
    result = solve(Grid.full(magic(200)).without([0]), rules=["multiplicative"])
    assert (result.status, result.assumptions[-1].note) == ("unknown", Note.TOO_LARGE)


def test_giving_up_early_is_not_called_a_time_out():
    result = solve([[10**30, 10**30 + 4, None], *EMPTY[1:]], numbers="positive", count=True)
    assert (result.status, result.assumptions[-1].note) == ("unknown", Note.TOO_LARGE)
