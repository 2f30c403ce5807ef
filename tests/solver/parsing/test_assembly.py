from itertools import product

import pytest

from solver import Puzzle, verify
from solver.reading import read_text

SQUARES = [
    "7 0 5 / 2 4 6 / 3 8 1",
    "7 0 5 / 2 4 6 / 3 1 8",
    "7/2 0 5/2\n1 2 3\n3/2 4 1/2",
    "0 2 1 / 2 1 0 / 1 0 2",
    "0 0 0 / 0 0 0 / 0 0 0",
    "-1 -1 -1 / -1 -1 -1 / -1 -1 -1",
    "-1 1 -1 / 1 1 1 / -1 1 -1",
    "15 2 1 12 / 4 9 10 7 / 8 5 6 11 / 3 14 13 0",
]
STATED = [
    ["", "rules: durero", "rules: bimagic", "rules: semi-magic", "rules: multiplicative, corners"],
    ["", "sum: 12", "sum: -1", "group: r1c1 r3c3", "group: r1c1 r1c2 = 7"],
    ["", "numbers: 0..8", "numbers: 1..9", "numbers: positive", "repeats: no"],
]


@pytest.mark.parametrize("square", SQUARES)
def test_zeros_are_numbers_exactly_where_the_verifier_finds_the_square_magic(square):
    for headers in product(*STATED):
        text = "\n".join([*headers, square])
        full = read_text(text, complete=True)
        void = "multiplicative" in full.rules and (full.grid.values == 0).any()
        assert (Puzzle.parse(text) == full) == (verify(full).magic and not void), text
