import io
import json
import random
from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import openpyxl
import pytest

from constructions.errors import InputError
from constructions.language import speaking
from solver.figures.named import figure_named
from solver.grid import Grid
from solver.notation import Notation
from solver.numbers import Kind, Listed, Run
from solver.parsing import document
from solver.puzzle import Expression, OwnGroup, Puzzle
from solver.reading import read_all, read_text
from solver.writing import (
    TEXT_FORMATS,
    grid_lines,
    json_rows,
    puzzle_text,
    write_grid,
    write_workbook,
)
from solver.writing.workbook import workbook

GRID = Grid.of([[F(-3, 2), None], [F(1, 4), 10]])


def written(*arguments):
    return "".join(write_grid(*arguments))


def random_number(rng, denominators):
    top = rng.choice([2, 30, 3000, 10**12, 10**30])
    return F(rng.randint(-top, top), rng.choice(denominators))


def random_grid(rng):
    n, share = rng.randint(1, 5), rng.choice([0, 0.3, 0.9, 1])
    denominators = rng.choice([[1], [8], [1000], [1, 2], [1, 3, 4, 10]])
    cells = [
        None if rng.random() < share else random_number(rng, denominators) for _ in range(n * n)
    ]
    return Grid.of([cells[i * n : i * n + n] for i in range(n)])


def test_lines_are_aligned():
    assert list(grid_lines(Grid.of([[-10, None], [0, 7]]))) == ["-10   .", "  0   7"]
    assert list(grid_lines(GRID, Notation.MIXED)) == ["-1 1/2       .", "   1/4      10"]


def test_json_rows():
    assert "".join(json_rows(GRID, Notation.DECIMAL_COMMA)) == '[["-1.5", null], ["0.25", 10]]'
    rows = [[-(2**40), None], [0, 7]]
    assert "".join(json_rows(Grid.of(rows))) == json.dumps(rows)


def test_csv_keeps_a_spreadsheet_from_making_dates():
    assert written(GRID, ".csv") == '" -3/2",.\n" 1/4",10\n'
    assert written(GRID, "CSV", Notation.DECIMAL_COMMA) == "-1,5;.\n0,25;10\n"


def test_latex_sets_fractions():
    assert r"-1\frac{1}{2} &" in written(GRID, "tex", Notation.MIXED)


def test_remarks_are_comments():
    assert written(Grid.of([[1]]), "txt", Notation.FRACTION, ["a\nb"]) == "1\n# a\n# b\n"


def test_unknown_format():
    with pytest.raises(InputError, match="txt, csv"):
        write_grid(GRID, ".doc")


@pytest.mark.parametrize("extension", TEXT_FORMATS)
@pytest.mark.parametrize("notation", Notation)
def test_what_is_written_reads_back(extension, notation):
    rng = random.Random(f"{extension} {notation}")
    remarks = ["sum: 3", "a | b & c \\\\ -->\n1 2 3", '{"grid": [[1]]}']
    for _ in range(100):
        grid = random_grid(rng)
        text = written(grid, extension, notation, remarks[: rng.randint(0, 3)])
        puzzle = read_text(text, complete=True)
        assert (puzzle.grid, puzzle.sum) == (grid, None), text


@pytest.mark.parametrize("extension", TEXT_FORMATS)
def test_a_large_grid_reads_back_on_the_fast_path(extension, monkeypatch):
    monkeypatch.delattr(document, "square_rows")
    values = np.random.default_rng(1).integers(-99_999, 10**6, (300, 300))
    grid = Grid.full(values).without(np.flatnonzero(values % 4 == 0))
    assert read_text(written(grid, extension)).grid == grid


def test_a_puzzle_reads_back_with_all_that_it_states():
    rng = random.Random(4)
    for _ in range(600):
        grid = random_grid(rng)
        a, b, c = (random_number(rng, [1, 3, 8]) or 1 for _ in range(3))
        letters = [Expression(((x, 1),)) for x in "xX"] + [Expression((("e", a), ("l", b)), c)]
        open_cells = grid.blanks.tolist()[: rng.choice([0, 1, 25])]
        puzzle = Puzzle(
            grid,
            rules=rng.choice([(), ("semi-magic", "centre")]),
            numbers=rng.choice(
                [None, Kind.ANY, Run(a, 9, abs(b)), Listed(tuple(sorted([a, b]))), Listed((c,))]
            ),
            sum=rng.choice([None, 0, c]),
            repeats=rng.choice([None, True, False]),
            groups=rng.choice([(), (OwnGroup((0,), a), OwnGroup((grid.order**2 - 1,)))]),
            expressions={cell: rng.choice(letters) for cell in open_cells},
            notation=rng.choice(list(Notation)),
            title=rng.choice([None, "sum: 3"]),
        )
        text = puzzle_text(puzzle)
        assert replace(read_text(text), notation=puzzle.notation) == puzzle, text


def test_the_commands_json_lines_read_back():
    solved = {"file": "a", "status": "solved", "square": [[0, "1/2"], [2, 3]], "engine": "x"}
    assert read_text(json.dumps(solved)).grid.rows() == [[0, F(1, 2)], [2, 3]]
    made = {"id": "a", "solution": [[1, 2], [3, 4]], "puzzle": [[1, None], [None, 4]]}
    puzzle = read_text(json.dumps(made | {"rules": ["corners"], "numbers": "1..4", "sum": "0.5"}))
    assert puzzle.grid.rows() == made["puzzle"]
    assert (puzzle.rules, puzzle.numbers, puzzle.sum) == (("corners",), Run(1, 4), F(1, 2))


FIGURES = ["triangle 4", "star 7", "hexagon 3", "rectangle 3x5", "cube 3"]
DRAWING = "figure: drawn\nline: r1c1 r2c1 r3c1\nline: r1c2 r2c2 r3c1\n\n1     2\n  5 4\n   3\n"
STATED = """rules: corners
numbers: 1..20
sum: 34
group: r1c1 r1c2 = 19
where: a < 2b ≤ 30
where: |r2c2 - r2c3| = 1
where: r3c1 = 2*r3c2 or r3c2 = 2*r3c1
where: corners not in primes
maximize: a/2 - sum
find: a*b + 3

a . . b+1
. 10 . .
. . . .
4 . . 1
"""


def counting(name):
    figure = figure_named(name)
    return Grid.full(np.arange(1, figure.size + 1), on=figure)


def saved(what, extension, notation=Notation.FRACTION):
    if extension == "xlsx":
        content = write_workbook(what, notation, ["=1+1"])
    else:
        content = written(what, extension, notation, ["a remark"]).encode()
    (puzzle,) = read_all(io.BytesIO(content), f"saved.{extension}")
    assert isinstance(puzzle, Puzzle), (puzzle, content)
    return puzzle


def test_a_figure_looks_like_itself():
    assert list(grid_lines(counting("triangle 3"))) == ["  1", " 2 3", "4 5 6"]
    assert list(grid_lines(counting("hexagon 2"))) == [" 1 2", "3 4 5", " 6 7"]
    assert list(grid_lines(counting("cube 2"))) == ["1 2", "3 4", "", "5 6", "7 8"]
    assert json.loads("".join(json_rows(counting("cube 2"))))[1] == [[5, 6], [7, 8]]
    assert puzzle_text(read_text(DRAWING)) == DRAWING


@pytest.mark.parametrize("extension", [*TEXT_FORMATS, "xlsx"])
@pytest.mark.parametrize("notation", Notation)
def test_every_figure_reads_back(extension, notation):
    for whole in (read_text(DRAWING).grid, *map(counting, [*FIGURES, "square 3"])):
        for grid in (whole, whole.filled({0: F(-7, 2), 2: F(1, 4)}).without([1])):
            puzzle = saved(grid, extension, notation)
            assert (puzzle.grid, puzzle.ignored) == (grid, ())


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("extension", [*TEXT_FORMATS, "xlsx"])
def test_a_saved_puzzle_keeps_its_conditions_and_questions(extension, language):
    puzzle = read_text(STATED)
    with speaking(language):
        assert replace(saved(puzzle, extension), title=None) == puzzle


def test_conditions_outlive_their_letters():
    puzzle = replace(read_text(STATED), expressions={})
    assert read_text(puzzle_text(puzzle)) == puzzle


def test_a_printed_puzzle_shows_what_it_states():
    page = written(read_text(STATED), "tex")
    assert "\n\nSum: 34\n\n" in page
    assert "\\begin{verbatim}\nwhere: a < 2b\nwhere: 2r1c4 <= 32\n" in page


def test_a_wide_latex_table_is_set_smaller():
    assert "arraycolsep" not in written(counting("square 12"), "tex")
    assert "arraycolsep" in written(counting("square 15"), "tex")
    assert "resizebox" in written(counting("square 40"), "tex")


def test_a_workbook_holds_text_as_text():
    grid = Grid.of([[F(3, 8), 2], [10**20, None]])
    sheet = openpyxl.load_workbook(io.BytesIO(write_workbook(grid))).active
    assert list(sheet.values) == [("3/8", 2), (str(10**20), ".")]
    cell = openpyxl.load_workbook(io.BytesIO(workbook([["=1+1"]]))).active["A1"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
