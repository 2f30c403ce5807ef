from collections import Counter
from itertools import islice

import pytest

from solver import Grid, InputError, sample, solutions, solve, verify
from solver.completing import sampling

FIFTEEN_FOURTEEN = Grid.empty(4).filled({13: 15, 14: 14})


def keys(squares):
    return [str(square.tolist()) for square in squares]


def test_a_sample_keeps_a_rule_as_often_as_all_squares_do():
    result = sample(Grid.empty(4), 400, seed=1)
    kept = sum(square[:2, :2].sum() == 34 for square in result.squares)
    assert result.uniform
    assert len(set(keys(result.squares))) == 400
    assert abs(kept / 400 - 432 / 880) < 0.08


@pytest.mark.parametrize("most_listed", [3, 1000])
def test_every_answer_comes_before_any_comes_again(monkeypatch, most_listed):
    monkeypatch.setattr(sampling, "_MOST_LISTED", most_listed)
    drawn = keys(sample(FIFTEEN_FOURTEEN, 64, seed=2).squares)
    assert Counter(drawn) == Counter(2 * keys(solve(FIFTEEN_FOURTEEN, all=True).squares))
    assert len(set(drawn[:32])) == 32


def test_a_seed_gives_its_own_sample_again():
    first, again, other = (keys(sample(FIFTEEN_FOURTEEN, 5, seed=k).squares) for k in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(("order", "numbers"), [(8, None), (3, "any")])
def test_a_sample_that_is_not_uniform_says_so(order, numbers):
    result = sample(Grid.empty(order), 3, numbers=numbers, seed=1)
    assert (len(result.squares), result.uniform) == (3, False)
    assert "NOT_UNIFORM" in [each.note.name for each in result.assumptions]


def test_a_sample_has_a_size_and_goes_with_no_count():
    for settings in ({"sample": 0}, {"sample": 10**9}, {"sample": 3, "count": True}):
        with pytest.raises(InputError, match="a sample has"):
            solve(FIFTEEN_FOURTEEN, **settings)


def test_solutions_come_once_each_and_end_with_a_proof():
    assert sorted(keys(solutions(FIFTEEN_FOURTEEN))) == sorted(
        keys(solve(FIFTEEN_FOURTEEN, all=True).squares)
    )
    assert len(list(solutions(Grid.empty(3), distinct=True))) == 1
    assert not list(solutions(Grid.empty(2)))


@pytest.mark.parametrize(("order", "numbers"), [(5, None), (3, "positive"), (4, "any")])
def test_solutions_are_lazy(order, numbers):
    first = list(islice(solutions(Grid.empty(order), numbers=numbers), 40))
    assert len(set(keys(first))) == 40
    assert all(verify(square, repeats=False).magic for square in first)


def test_solutions_do_not_end_quietly_without_a_proof():
    with pytest.raises(TimeoutError):
        list(solutions(Grid.empty(5), timeout=0))


@pytest.mark.parametrize(
    "options", [{"numbers": "integers"}, {"numbers": "any", "sum": 1}, {"rules": "multiplicative"}]
)
def test_a_limit_over_endless_numbers_is_met(options):
    squares = solve(Grid.empty(3).filled({0: 2}), all=True, limit=25, **options).squares
    assert len(set(keys(squares))) == 25


def test_a_result_is_short_to_print_and_draws_itself():
    result = solve([[8, None, None], [None, 5, None], [4, None, None]])
    assert repr(result) == "<Result solved: 8 1 6 / 3 5 7 / 4 9 2, sum=15, unique=True>"
    assert result._repr_svg_().count("<text") == 9
    assert len(repr(solve(Grid.empty(50)))) < 80


@pytest.mark.parametrize(
    "options",
    [
        {"numbers": "positive", "sum": 18},
        {"numbers": "1..1000000000000", "sum": 18},
        {"numbers": "0..36", "sum": 216, "rules": "multiplicative"},
    ],
)
def test_many_answers_are_split_among_any_numbers_that_have_a_least(monkeypatch, options):
    monkeypatch.setattr(sampling, "_MOST_LISTED", 3)
    every = keys(solve(Grid.empty(3), all=True, **options).squares)
    drawn = sample(Grid.empty(3), len(every), **options)
    assert drawn.uniform
    assert sorted(keys(drawn.squares)) == sorted(every)


def test_a_sample_of_endlessly_many_has_no_answer_twice():
    assert len(set(keys(sample(Grid.empty(3), 10, numbers="integers").squares))) == 10


def test_answers_that_are_not_known_to_be_best_are_neither_uniform_nor_solutions():
    unbounded = {"numbers": "integers", "sum": 15, "where": "r1c2 = 1", "maximize": "r1c1"}
    assert sample(Grid.empty(3), 2, **unbounded).uniform is False
    with pytest.raises(TimeoutError):
        next(solutions(Grid.empty(3), **unbounded))
