import random

import pytest

from solver import Grid, Puzzle, solve
from solver.conflict_wording import describe_conflict, describe_slips


@pytest.mark.parametrize(
    "text", ["x+3 x-4 x+1 / . x . / . . .", "2a . . / . a+1 . / . . .", "x+3 1 . / . x . / 4 . ."]
)
def test_algebra_that_holds_for_any_letter_is_answered_in_it(text):
    result = solve(Puzzle.parse(text))
    assert (result.unique, result.unknowns) == (False, {})
    assert any(form.keys() & set(result.puzzle.letters) for form in result.general_form.cells)


def test_letters_that_only_name_blanks_take_the_usual_numbers():
    assert solve(Puzzle.parse("8 a b / c d e / 4 f g")).unknowns["d"] == 5


@pytest.mark.parametrize("seed", range(12))
def test_one_changed_clue_never_passes_in_silence(every_square, seed):
    rng = random.Random(seed)
    answer = Grid.full(rng.choice(every_square[4]))
    clues = rng.sample(range(16), 8)
    wrong = rng.choice([x for x in range(1, 20) if x != answer.at(clues[0])])
    result = solve(
        answer.without([c for c in range(16) if c not in clues]).filled({clues[0]: wrong})
    )
    numbers = sorted(result.square.flat) if result.grid else []
    is_run = numbers and numbers == [numbers[0] + k for k in range(16)]
    assert is_run or clues[0] in [slip.cell for slip in result.slips]


@pytest.mark.parametrize(
    ("text", "sums", "slip"),
    [
        ("2x+2 x-1 2x / x+1 x+3 2x+7 / . . x", "(2x+7) + x = 3x+7", "2x+1 in place of 2x+7"),
        ("x+3 x-4 x+1 / x-2 x x+9 / . . .", "(x-2) + x + (x+9) = 3x+7", "x+2 in place of x+9"),
    ],
)
def test_a_miscopied_expression_is_named_with_its_reason(text, sums, slip):
    result = solve(Puzzle.parse(text))
    assert sums in describe_conflict(result.conflict, result.puzzle)
    assert slip in describe_slips(result.conflict, result.puzzle)
