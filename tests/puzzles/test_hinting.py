"""Hints in stages."""

from puzzles import from_id, generate, staged_hint
from solver import Puzzle


def test_where_then_the_deduction_then_the_number():
    where, deduction, number = staged_hint(Puzzle.parse("sum: 15\n8 . 6\n. . .\n. . .")).stages
    assert (where.text, where.cells) == ("Look at row 1.", (0, 1, 2))
    assert deduction.text == "A line or group with one blank gives that blank."
    assert (number.text, number.cells) == (
        "Row 1 has one blank left: r1c2 = 15 − (8 + 6) = 1.",
        (1,),
    )


def test_only_the_last_stage_gives_a_number_away():
    for made in generate(4, marks="signs cages", count=6, seed=1, workers=1):
        hint = staged_hint(made.puzzle)
        assert ["=" in stage.text for stage in hint.stages] == [False, False, True]
        assert all(made.solution.at(cell) == x for cell, x in hint.steps[-1].placed.items())


def test_a_full_grid_gets_a_hint_to_its_swap():
    hint = staged_hint(from_id("21m28-k29jk-jr5ns-xh1j1-ymfj").puzzle)
    assert hint.stages[0].text == "Look at row 4."
    assert hint.steps[-1].placed == {0: 13, 15: 2}


def test_there_is_none_where_deduction_fails():
    assert staged_hint(Puzzle.parse("numbers: any\n1 . .\n. . .\n. . .")) is None
