import pytest

from solver import Grid, Puzzle, solve
from solver.analysis.congruences import congruence
from solver.conflict_wording import describe_conflict
from solver.engines.constructed import square
from solver.reading import as_puzzle


@pytest.mark.parametrize(
    ("order", "options", "words"),
    [
        (5, {"numbers": "primes", "sum": 500}, "if each blank is an odd number"),
        (8, {"numbers": "primes", "sum": 5001}, "leave only one other"),
        (5, {"numbers": [2, *range(1, 99, 3)], "sum": 201}, "1 more than a multiple of 3"),
        (4, {"numbers": "positive", "sum": 47, "rules": "most-perfect"}, "sum must be an even"),
        (4, {"numbers": "integers", "sum": 47, "rules": "pandiagonal"}, "sum must be an even"),
        (6, {"numbers": "1..37", "sum": 111, "rules": "pandiagonal"}, "sum must be an even"),
        (
            7,
            {"where": ["r1c1 r1c2 r1c3 in even", "r1c4 r1c5 r1c6 r1c7 in odd"]},
            "only make an even",
        ),
        (6, {"numbers": [*range(1, 37)], "rules": "associative"}, "Planck"),
    ],
)
def test_a_plain_reason_is_given(order, options, words):
    result = solve(Grid.empty(order), **options)
    assert words in describe_conflict(result.conflict, result.puzzle)


def test_a_two_among_primes_is_blamed_without_any_sum():
    result = solve(Grid.empty(4).filled({5: 2}), numbers="primes")
    assert (result.status, result.conflict.cells) == ("impossible", (5,))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rules", [(), ("pandiagonal",), ("associative", "durero")])
def test_a_puzzle_with_an_answer_has_none(rules, seed):
    numbers = square(8, rules, seed) * 3 + seed
    grid = Grid.full(numbers).without(range(seed % 3, 64, 1 + seed % 2))
    odd = " ".join(grid.figure.cell_name(cell) for cell in range(40) if numbers.flat[cell] % 2)
    listed = [*numbers.flat, 1000 + seed]
    assert congruence(as_puzzle(Puzzle(grid, rules), numbers=listed, where=f"{odd} in odd")) is None
