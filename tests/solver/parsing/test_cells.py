from fractions import Fraction as F

import pytest

from constructions.errors import InputError
from solver.notation import Notation
from solver.parsing.cells import parse_cell
from solver.puzzle import Expression
from solver.reading import parse_number, read_text

NUMBERS = {
    "7": 7, "-3": -3, "−3": -3, "+3": 3, "04": 4, "6/3": 2, "2.0": 2, "1" * 30: int("1" * 30),
    "3/8": F(3, 8), "3 ⁄ 8": F(3, 8), "1 1/2": F(3, 2), "-1 1/2": F(-3, 2), "2½": F(5, 2),
    "-2 ¾": F(-11, 4), "⅓": F(1, 3), "0.1": F(1, 10), "0,25": F(1, 4), "-.5": F(-1, 2),
}  # fmt: skip


@pytest.mark.parametrize(("text", "number"), NUMBERS.items())
def test_numbers_are_exact(text, number):
    assert parse_number(text) == number
    assert type(parse_number(text)) is type(number)


@pytest.mark.parametrize(
    "text", ["", "x", "1/0", "1 3/2", "1 2", "1e3", "1_000", "nan", "²", "--1"]
)
def test_not_a_number(text):
    with pytest.raises(InputError):
        parse_number(text)


@pytest.mark.parametrize(
    ("text", "terms", "constant"),
    [
        ("x", {"x": 1}, 0),
        ("2x-1", {"x": 2}, -1),
        ("3 - 2*y + x", {"x": 1, "y": -2}, 3),
        ("-(a+b)/2", {"a": F(-1, 2), "b": F(-1, 2)}, 0),
        ("2(3(n-1)+½)", {"n": 6}, -5),
        ("0,5x+1.5", {"x": F(1, 2)}, F(3, 2)),
        ("2e+15", {"e": 2}, 15),
        ("15-a+2b", {"a": -1, "b": 2}, 15),
        ("2a/3-b/2", {"a": F(2, 3), "b": F(-1, 2)}, 0),
        ("α+α", {"α": 2}, 0),
    ],
)
def test_expressions(text, terms, constant):
    assert parse_cell(text) == Expression(tuple(terms.items()), constant)


def test_letters_that_cancel_leave_a_number():
    assert parse_cell("x+4-x") == 4


@pytest.mark.parametrize(
    "text",
    [
        *(
            "xy",
            "x*x",
            "x²",
            "x^2",
            "1/x",
            "x/0",
            "x2",
            "2 x",
            "x+",
            "(x",
            "x)",
            "x/",
            "2*",
            "x/2y",
        ),
        *("1O", "5-3", "1-1/2", "(3)", "50%", "$5", "#N/A", "=A1", "2π", "__import__('os')"),
    ],
)
def test_not_a_cell(text):
    with pytest.raises(InputError):
        parse_cell(text)


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("1 .\n. 2", Notation.FRACTION),
        ("3/2 .\n. ½", Notation.FRACTION),
        ("1½ 1/4\n3/4 .", Notation.MIXED),
        ("1.5 .\n. 2", Notation.DECIMAL),
        ("1,5 .\n. 2", Notation.DECIMAL_COMMA),
        ("1.5x .\n. 2", Notation.DECIMAL),
        ("sum: 4,5\n1 .\n. 2", Notation.DECIMAL_COMMA),
        ("numbers: 0.5..2 step 0.5\n1 .\n. 2", Notation.DECIMAL),
        ("numbers: 1,2,3,4\n1 .\n. 2", Notation.FRACTION),
        ("numbers: 1...4\n1 .\n. 2", Notation.FRACTION),
    ],
)
def test_notation_is_the_users(text, notation):
    assert read_text(text).notation is notation


@pytest.mark.parametrize(
    ("row", "letters"),
    [("X2 X4", ["X2", "X4"]), ("x1 7", ["x1"]), ("2a_2 7", ["a_2"]), ("x÷2 7", ["x"])],
)
def test_names_of_unknowns(row, letters):
    assert read_text(f"1 .\n{row}").letters == letters


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((f"1 .\n{row}", "a product, a power") for row in ("x2 7", "2x3 4x5")),
        ("x1 x2\n1e3 l1", "not a cell"),
        ("4-1/2 .\n. .", "mixed number or a subtraction"),
        ("4-Mar;1-feb\n8-May;2-Jan", "looks like a date"),
        ("1,2,3\n4-Mar,,\n5-Jan,,", "looks like a date"),
    ],
)
def test_cells_that_could_be_two_things(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text)
