from fractions import Fraction
from math import prod

import pytest

from constructions import magic
from constructions.errors import InputError
from solver.building import build
from solver.grid import Grid
from solver.notation import Notation
from solver.result import Status


@pytest.mark.parametrize(
    ("start", "step"),
    [(0, 1), (-7, 2), (10, -1), (Fraction(1, 2), Fraction(-1, 3)), (10**30, 1), (1, 2**60)],
)
def test_start_and_step(start, step):
    built = build(5, start=start, step=step)
    assert built.grid.rows() == [[start + (x - 1) * step for x in row] for row in magic(5).tolist()]
    assert built.sum == 5 * (start + 12 * step)


def test_the_notation_is_the_users():
    assert build(3, start="0,5").notation is Notation.DECIMAL_COMMA
    assert build(3, step=0.1).sum == Fraction("4.2")


@pytest.mark.parametrize(
    "options",
    [
        {"start": "1/2", "step": "-1/4"},
        {"seed": 4, "rules": ["pandiagonal"], "start": 0},
        {"seed": 4, "method": "concentric"},
        {"rules": ["multiplicative"]},
    ],
)
def test_the_steps_end_on_the_square(options):
    built, grid = build(8, **options), Grid.empty(8)
    for step in built.steps():
        grid = grid.filled(dict(zip(step.cells.tolist(), step.numbers.tolist(), strict=True)))
    assert grid == built.grid


@pytest.mark.parametrize("order", [1, 3, 4, 6, 7, 10])
def test_multiplicative(order):
    built = build(order, rules=["multiplicative"])
    rows = built.grid.rows()
    assert {prod(line) for line in (*rows, *zip(*rows, strict=True))} == {built.sum}
    assert len({x for row in rows for x in row}) == order * order


def test_the_least_multiplicative_square_of_order_3():
    assert build(3, rules=["multiplicative"]).sum == 216


def test_multiplicative_with_another_rule():
    built = build(5, rules=["multiplicative", "pandiagonal"])
    assert {"multiplicative", "pandiagonal"} <= set(built.verification.properties)


@pytest.mark.parametrize(
    ("order", "rules"), [(2, []), (2, ["multiplicative"]), (6, ["associative"])]
)
def test_impossible_is_a_result(order, rules):
    built = build(order, rules=rules)
    assert (built.status, built.grid, list(built.steps())) == (Status.IMPOSSIBLE, None, [])
    assert built.reason


def test_search_takes_over_where_no_construction_applies():
    assert build(5, rules=["concentric", "pandiagonal"]).status is Status.IMPOSSIBLE
    assert build(10, rules=["bimagic"], timeout=0).status is Status.UNKNOWN


def test_a_square_from_search(monkeypatch):
    monkeypatch.setattr("solver.building.construction", lambda *_: None)
    built = build(4, rules=["knight"], start=0)
    assert (built.method, built.sum) == ("search", 30)
    assert "search" in next(built.steps()).text


@pytest.mark.parametrize(
    ("order", "options", "words"),
    [
        (3, {"step": 0}, "must not be 0"),
        (3, {"start": "many"}, "not a number"),
        (3, {"start": 2, "rules": ["multiplicative"]}, "Leave out the start"),
        (5, {"rules": ["knight"]}, "needs order 4"),
        (5, {"rules": ["pandiagonal"], "method": "siamese"}, "does not keep pandiagonal"),
        (2, {"method": "spiral"}, "no method"),
        (5000, {"start": 10**30}, "up to order 2000"),
        (201, {"rules": ["multiplicative"]}, "up to order 200"),
        (41, {"rules": ["multiplicative", "concentric"]}, "200 digits"),
    ],
)
def test_refusals(order, options, words):
    with pytest.raises(InputError, match=words):
        build(order, **options)
