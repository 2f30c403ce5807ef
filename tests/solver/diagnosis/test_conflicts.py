import random
from fractions import Fraction

import numpy as np
import pytest
from ortools.sat.python import cp_model

from constructions import magic
from solver import Grid, Puzzle, repairs, solve, speaking
from solver.conflict_wording import describe_conflict, describe_slips
from solver.result import Cause, Note, Slip


def impossible(text, **options):
    result = solve(Puzzle.parse(text.replace(" / ", "\n")), **options)
    assert result.status == "impossible"
    return result


def possible_with_1_to_n2(order, clues, groups):
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, order**2, "") for _ in range(order**2)]
    model.add_all_different(cells)
    for cell, number in clues.items():
        model.add(cells[cell] == number)
    for group in groups:
        model.add(2 * sum(cells[c] for c in group.cells) == len(group.cells) * (order**2 + 1))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver.solve(model) != cp_model.INFEASIBLE


def possible_with_any(order, clues, groups):
    unit = np.eye(order**2 + 1)
    rows = [unit[list(g.cells)].sum(axis=0) - unit[-1] * len(g.cells) / order for g in groups]
    matrix = np.array([*rows, *unit[list(clues)], 0 * unit[0]])
    sides = [0] * len(rows) + list(clues.values()) + [0]
    return np.linalg.matrix_rank(matrix) == np.linalg.matrix_rank(np.c_[matrix, sides])


@pytest.mark.parametrize("numbers", ["run", "any"])
def test_a_conflict_is_impossible_and_needs_every_part(every_square, numbers):
    rng, causes, minimal = random.Random(6), set(), 0
    possible = possible_with_any if numbers == "any" else possible_with_1_to_n2
    for _ in range(60):
        n = rng.choice([3, 4])
        square = every_square[n][rng.randrange(len(every_square[n]))].copy()
        a, b = rng.sample(range(n * n), 2)
        square.flat[[a, b]] = square.flat[[b, a]]
        grid = Grid.full(square).without(rng.sample(range(n * n), rng.randint(n, 2 * n + 1)))
        result = solve(grid, numbers="any" if numbers == "any" else f"1..{n * n}")
        if result.status != "impossible":
            continue
        conflict = result.conflict
        clues, groups = {cell: grid.at(cell) for cell in conflict.cells}, conflict.groups
        assert not possible(n, clues, groups)
        if conflict.minimal:
            minimal += 1
            for cell in clues:
                assert possible(n, {c: x for c, x in clues.items() if c != cell}, groups)
            for group in groups:
                assert possible(n, clues, [other for other in groups if other != group])
        for slip in conflict.slips:
            mended = grid.filled({slip.cell: slip.number})
            assert solve(mended, numbers=result.puzzle.numbers).status == "solved"
        causes.add(conflict.cause)
        assert "None" not in describe_conflict(conflict, result.puzzle)
    assert minimal > 15
    assert len(causes) > 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("12 3 5 / . 11 . / . 9 .", "Row 1 adds to 20, but column 2 adds to 23."),
        ("sum: 18 / . . . / . 8 . / . . .", "A centre of 8 makes the sum 24, not 18"),
        ("numbers: 1..9 / 3 . . / . . 3 / . . .", "3 is used too often: it is at r1c1 and r2c3."),
        ("numbers: 1..9 / 10 . . / . . . / . . .", "r1c1 holds 10, which is not among the num"),
        ("numbers: 1..9 / sum: 16 / . . . / . . . / . . .", "make the sum 15, not 16."),
        ("numbers: 1..8 / . . . / . . . / . . .", "9 cells, but only 8 numbers"),
        ("numbers: 1..9 / 1 2 . / . . . / . . .", "its blank must be 12, which is not among"),
        ("numbers: 1..9 / 9 3 . / . . . / . . .", "must be 3, which is already at r1c2."),
        ("numbers: 1..16 / 1 . . . / 2 . . . / . 16 . . / . . . .", "add to only 29."),
        ("numbers: 2..40 step 2 / sum: 31 / . . . / . . . / . . .", "must add to 31, and no 3"),
        (". 20 30 / 11 . . / 12 . .", "one has 20 + 30 = 50 and the other has 11 + 12 = 23."),
        (". 20 . / 11 . . / . . 40", "cancels, and the clues leave "),
        ("numbers: integers / . 1 . / 2 . . / . . .", "force r3c3 to be 3/2"),
        ("numbers: 1..99 / sum: 14 / . . . / . . . / . . .", "The whole square must add to 42"),
        ("repeats: no / 15 . . / . 15 . / . . .", "15 is used too often"),
        ("numbers: 1..9 / . . . / . 4 . / . . .", "A centre of 4 makes the sum 12, not 15"),
        ("numbers: 1 2 3 4 5 6 7 8 10 / . . . / . . . / . . .", "add to 46, so row 1 must add"),
        # The figures are those of the whole grid, though the conflict needs fewer clues.
        ("numbers: 1..16 / 1 2 . . / . . . . / 16 . . . / . . 15 .", "add to only 27."),
        ("numbers: 1..16 / 16 15 3 . / . . . . / . . . . / . . . .", "its blank must be 0"),
        ("numbers: 1..16 / 16 3 2 . / . . . . / . . . . / . 14 . 1", "force the same number"),
        ("numbers: positive / 5 5 9 / 1 2 3 / . . .", "Row 1 adds to 19, but row 2 adds to 6."),
        ("rules: multiplicative / sum: 200 / . . . / . . . / . . .", "200 is not the cube"),
        ("rules: multiplicative / 2 9 12 / . 5 . / . . .", "makes the product 125, not 216"),
        ("rules: multiplicative / 1 2 4 / 3 5 7 / . . .", "but row 2 multiplies to 105."),
    ],
)
def test_the_reason_is_one_that_a_pupil_can_check(text, words):
    result = impossible(text)
    assert words in describe_conflict(result.conflict, result.puzzle)


def test_the_reason_in_spanish():
    result = impossible("12 3 5 / . 11 . / . 9 .")
    with speaking("es"):
        words = describe_conflict(result.conflict, result.puzzle)
    assert words == "La fila 1 suma 20, pero la columna 2 suma 23."


def test_the_likely_slip():
    result = impossible("80 10 60 / 30 50 70 / 40 . 29")
    assert result.conflict.slips == (Slip(8, 20),)
    assert "20 in place of 29 at r3c3" in describe_slips(result.conflict, result.puzzle)


@pytest.mark.parametrize("order", [7, 40])
@pytest.mark.parametrize("stated", [False, True])
def test_a_miscopied_clue_is_named_at_any_order(order, stated):
    square, cell = magic(order), order * order - 2
    grid = Grid.full(square).without(range(0, order * order, order + 1))
    numbers = f"1..{order**2}" if stated else None
    result = solve(grid.filled({cell: int(square[0, 1])}), numbers=numbers)
    assert result.conflict.slips == (Slip(cell, square.flat[cell]),)
    assert result.conflict.cause is not Cause.SEARCH


def test_an_odd_answer_comes_with_the_slip_that_gives_a_normal_one():
    result = solve(Puzzle.parse("16 3 2 13 / 5 10 . . / . . 3 . / . . . ."))
    doubts = [a.detail for a in result.assumptions if a.note is Note.NEARLY_NORMAL]
    assert result.status == "solved"
    assert Slip(10, 7) in doubts[0]


def test_a_list_with_a_number_twice_can_be_repaired():
    broken = Puzzle.parse("numbers: 1 1 1 2 2 2 3 3 3\n3 1 2 / 1 2 3 / 2 1 3")
    assert [grid.rows() for grid in repairs(broken)] == [[[3, 1, 2], [1, 2, 3], [2, 3, 1]]]


@pytest.mark.parametrize("order", [12, 300])
def test_plain_impossibilities_at_any_order(order):
    square, numbers = magic(order), f"1..{order**2}"
    lower_half = range(order * order // 2, order * order)
    repeated = Grid.full(square).without(lower_half).filled({0: int(square[0, 1])})
    assert solve(repeated, numbers=numbers).conflict.cells == (0, 1)
    off = Grid.full(square).without(lower_half).filled({0: int(square[-1, 1])})
    assert solve(off, timeout=1).conflict.groups[0].name == "row 1"
    low = Grid.empty(order).filled({cell: cell + 1 for cell in range(order - 2)})
    assert solve(low, timeout=1).conflict.cause is Cause.OUT_OF_REACH


def test_repairs_are_all_the_nearest_squares(every_square):
    rng = random.Random(7)
    for swaps in (1, 1, 1, 2, 2, 2, 3):
        square = every_square[4][rng.randrange(7040)].copy()
        for _ in range(swaps):
            a, b = rng.sample(range(16), 2)
            square.flat[[a, b]] = square.flat[[b, a]]
        distances = (every_square[4] != square).sum(axis=(1, 2))
        nearest = every_square[4][distances == distances.min()]
        found = repairs(Puzzle(Grid.full(square)))
        assert sorted(grid.rows() for grid in found) == sorted(nearest.tolist())


def test_a_grid_that_is_no_run_is_repaired_with_any_numbers():
    square = Grid(magic(6) * 3, np.ones((6, 6), bool), 2)
    broken = square.filled({7: Fraction(1, 3), 20: 1000})
    assert repairs(Puzzle(broken)) == [square]
    assert repairs(Puzzle(square)) == [square]
    assert repairs(Puzzle(Grid.of([[1, 2], [3, 4]]))) == []
