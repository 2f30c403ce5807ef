import numpy as np
import pytest

from constructions.errors import InputError
from solver import solve
from solver.engines import constructed


def puzzle(order, blanks, seed, scale=1, shift=0):
    square = constructed.square(order, ["bimagic"], seed) * scale + shift
    hidden = np.random.default_rng(seed).permutation(order**2).reshape(order, order) < blanks
    options = {"rules": ["bimagic"], "numbers": sorted(square.ravel().tolist())}
    return np.where(hidden, None, square).tolist(), options


def answers(rows, **options):
    result = solve(rows, all=True, **options)
    return result.status, sorted(square.tolist() for square in result.squares)


@pytest.mark.parametrize(
    ("order", "blanks", "seed", "scale", "shift"),
    [(8, 1, 0, 1, 0), (8, 30, 1, 1, 0), (8, 32, 2, 3, -100), (9, 36, 3, 1, 0), (16, 40, 4, 1, 0)],
)
def test_it_lists_what_cpsat_does(order, blanks, seed, scale, shift):
    rows, options = puzzle(order, blanks, seed, scale, shift)
    ours = answers(rows, engine="series", **options)
    assert ours == answers(rows, engine="cpsat", **options)
    assert ours[0] == "solved"


def test_it_finds_both_places_of_two_blank_rows():
    square = constructed.square(8, ["bimagic"], 0).tolist()
    rows = [[None] * 8, [None] * 8, *square[2:]]
    options = {"rules": ["bimagic", "semi-magic"], "numbers": "1..64"}
    ours = answers(rows, engine="series", **options)
    assert ours == answers(rows, engine="cpsat", **options)
    assert square in ours[1]
    assert [square[1], square[0], *square[2:]] in ours[1]


def test_it_proves_that_an_ordinary_square_has_no_bimagic_completion():
    square = constructed.square(8, [], 0)
    rows = np.where(np.arange(64).reshape(8, 8) % 3, None, square).tolist()
    result = solve(rows, rules=["bimagic"], numbers="1..64", engine="series")
    assert result.status == "impossible"


def test_a_fifth_of_the_cells_is_enough():
    rows, options = puzzle(8, 50, 6)
    assert solve(rows, engine="series", **options).status == "solved"


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"rules": []}, "needs a bimagic square"), ({"numbers": "1..70"}, "all used")],
)
def test_it_says_what_it_cannot_take(change, reason):
    rows, options = puzzle(8, 40, 0)
    with pytest.raises(InputError, match=reason):
        solve(rows, engine="series", **options | change)


def test_too_many_blanks_are_refused():
    rows, options = puzzle(9, 70, 0)
    with pytest.raises(InputError, match="too many blanks"):
        solve(rows, engine="series", **options)


def test_many_groups_go_to_an_engine_that_prunes_with_them():
    rows, options = puzzle(8, 54, 0)
    pairs = constructed.square(8, ["bimagic"], 0).reshape(8, 4, 2).sum(axis=2)
    groups = [
        f"r{r + 1}c{2 * c + 1} r{r + 1}c{2 * c + 2} = {total}"
        for (r, c), total in np.ndenumerate(pairs)
    ]
    result = solve(rows, groups=groups, count=True, **options)
    assert (result.status, result.engine) == ("solved", "cpsat")
