"""Seeded properties: random squares read back, junk is refused, and the two paths agree."""

import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from constructions import magic
from constructions.errors import InputError
from solver.notation import Notation, format_number
from solver.parsing import bulk, document
from solver.puzzle import Puzzle
from solver.reading import read_text
from solver.writing import puzzle_text


def laid_out(cells, rng, notation=Notation.FRACTION):
    """Rows of texts, None for a blank, in a random layout."""
    mark = rng.choice([".", "_", "?", "-", "*", "□", "___", "??", "null"])

    def rows(gap, edges="{}", between="\n", may_be_empty=True, quote=""):
        blank = rng.choice([mark, ""]) if may_be_empty else mark
        texts = ([blank if x is None else f"{quote}{x}{quote}" for x in row] for row in cells)
        return between.join(edges.format(gap.join(row)) for row in texts)

    space = "  " if notation is Notation.MIXED else rng.choice([" ", "  ", "\xa0"])
    quote = '"' if notation is Notation.DECIMAL_COMMA else rng.choice(["", '"'])
    rule = "+" + "---+" * len(cells)
    text = rng.choice(
        [
            lambda: rows(space, may_be_empty=False),
            lambda: rows(space, between="\n\n", may_be_empty=False),
            lambda: rows("\t"),
            lambda: rows(";"),
            lambda: rows(",", quote=quote),
            lambda: rows(" | ", "| {} |"),
            lambda: rows(" | "),
            lambda: rows(" | ", "| {} |").replace("\n", "\n" + "|---" * len(cells) + "|\n", 1),
            lambda: f"{rule}\n" + rows(" | ", "| {} |", f"\n{rule}\n") + f"\n{rule}",
            lambda: r"\begin{array}{ccc}" + rows(" & ", between=r" \\ ") + r"\end{array}",
            lambda: "[" + rows(", ", "[{}]", ",\n", False, quote) + "]",
            lambda: rows(";", between=";", may_be_empty=False),
        ]
    )()
    text = rng.choice(["", "\ufeff", "# note\n", "A puzzle\n\n", "repeats: no\n"]) + text + "\n"
    return text.replace("\n", rng.choice(["\n", "\r\n"]))


def test_a_scaled_and_blanked_square_reads_back_from_any_layout():
    rng = random.Random(1)
    for _ in range(1500):
        scale, shift = (Fraction(rng.randint(-9, 9), rng.choice([1, 2, 3, 4, 10])) for _ in "ab")
        square, share = magic(rng.randint(3, 6)).tolist(), rng.random()
        rows = [[x * scale + shift if rng.random() < share else None for x in r] for r in square]
        notation = rng.choice(list(Notation))
        cells = [[None if x is None else format_number(x, notation) for x in r] for r in rows]
        text = laid_out(cells, rng, notation)
        assert read_text(text, complete=True).grid.rows() == rows, text


PIECES = [
    *"0123456789  \n\n\t,;|&.-_?*x/½()[]{}#\"'=:+\\$%\r²٣",
    *(
        "sum:",
        "rules: ",
        "numbers: ",
        "group: r1c1",
        "..",
        " step ",
        "null",
        "|---|",
        "\\\\",
        "e+10",
    ),
    *(r"\begin{array}{c}", r"\end{array}", r"\frac", '{"grid": ', "[[", "]]", "blank: ", "1 1/2"),
]


def outcome(text):
    try:
        puzzle = read_text(text)
    except InputError as error:
        return str(error)
    return puzzle


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text(max_size=30))
def test_random_text_gives_a_puzzle_that_writes_back_or_our_own_error(text):
    puzzle = outcome(text)
    if isinstance(puzzle, Puzzle):
        again = read_text(puzzle_text(puzzle))
        assert (again.grid, again.expressions) == (puzzle.grid, puzzle.expressions)
    else:
        assert puzzle.isprintable()


def test_the_fast_path_gives_what_the_general_path_gives(monkeypatch):
    rng, taken, read_bulk = random.Random(2), [], bulk.read_bulk

    def noting(*arguments):
        taken.append(read_bulk(*arguments))
        return taken[-1]

    monkeypatch.setattr(bulk, "_BYTES_AT_ONCE", 60)
    monkeypatch.setattr(bulk, "read_bulk", noting)
    for _ in range(1000):
        n, top = rng.randint(2, 12), 10 ** rng.choice([0, 1, 3, 8, 9, 16, 17, 18, 19])
        form = rng.choice(["{}", "{:+}", "{:03}"])
        numbers = [[form.format(rng.randint(-top, top)) for _ in range(n)] for _ in range(n)]
        share = rng.choice([0, 0.3, 0.9])
        text = laid_out([[None if rng.random() < share else x for x in r] for r in numbers], rng)
        for _ in range(rng.choice([0, 0, 1, 2])):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.randint(0, 1) :]
        monkeypatch.setattr(document, "LEAST_BULK_ORDER", 2)
        fast = outcome(text)
        monkeypatch.setattr(document, "LEAST_BULK_ORDER", 10**9)
        assert fast == outcome(text), text
    assert sum(grid is not None for grid in taken) > 250


@pytest.mark.parametrize("gap", [" ", "\t", ",", "; "])
@pytest.mark.parametrize("end", ["", "gap"])
def test_a_large_grid_takes_the_fast_path(gap, end, monkeypatch):
    monkeypatch.delattr(document, "square_rows")
    values = np.random.default_rng(3).integers(-(10**9), 10**9, (200, 200))
    rows = (gap.join("." if x % 3 else str(x) for x in row) for row in values.tolist())
    text = "Título\r\nsum: 5\r\n# note\r\n" + "".join(f"{x}{end and gap}\r\n" for x in rows)
    grid = read_text(text).grid
    assert np.array_equal(grid.known, values % 3 == 0)
    assert np.array_equal(grid.values, values * grid.known)
