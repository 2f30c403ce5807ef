import io
import zipfile
from datetime import date
from fractions import Fraction as F

import pytest
from openpyxl import Workbook
from openpyxl.styles import Border, Side

from constructions.errors import InputError
from solver import solve
from solver.parsing import workbook
from solver.reading import read_all, read_stream
from solver.result import Note

_ = None


def book_of(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return io.BytesIO(file.getvalue())


def test_numbers_are_what_was_typed():
    rows = [["sum:", 4.5], [0.1 + 0.2, 1 / 3, 1.125], ["3/8", _, 900], [2.0, "2x", -7]]
    puzzle = read_stream(saved(book_of(rows)))
    assert puzzle.grid.rows() == [[F(3, 10), F(1, 3), F(9, 8)], [F(3, 8), _, 900], [2, _, -7]]
    assert (puzzle.sum, puzzle.letters) == (F(9, 2), ["x"])


def test_borders_show_the_blanks_at_the_edge():
    book = book_of([[8], [_, 5]])
    book.worksheets[-1]["C3"].border = Border(bottom=Side("thin"))
    assert read_stream(saved(book)).grid.rows() == [[8, _, _], [_, 5, _], [_, _, _]]


def test_each_sheet_is_read():
    triangle = [["figure: triangle 3"], [_, _, 1], [_, ".", _, 2], [3, _, ".", _, 4]]
    puzzles = read_all(saved(book_of([[1, 2], [3, 4]], triangle)))
    assert [x.grid.rows() for x in puzzles] == [[[1, 2], [3, 4]], [[1], [_, 2], [3, _, 4]]]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [(date(2024, 3, 4), "date"), ("=A1+1", "B2 has no value"), (1.5e20, "rounded"), (True, "cell")],
)
def test_a_cell_that_is_no_number(cell, cause):
    with pytest.raises(InputError, match=f"^a.xlsx:2: .*{cause}"):
        read_stream(saved(book_of([[1, 2, 3], [4, cell, 6], [7, 8, 9]])), "a.xlsx")


def test_a_far_cell_is_refused():
    book = book_of([[1]])
    book.worksheets[-1]["XFD900"] = 1
    with pytest.raises(InputError, match="cells in use"):
        read_stream(saved(book))


@pytest.mark.parametrize(("size", "cause"), [(1, "not a workbook"), (2**21, "at most 1 MB")])
def test_other_archives(size, cause, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_WORKBOOK_BYTES", 2**20)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", " " * size)
    with pytest.raises(InputError, match=cause):
        read_stream(io.BytesIO(file.getvalue()))


@pytest.mark.parametrize("above", [[[]], [["Exercise 4"], []], [[], [_, "Exercise 4"]]])
def test_a_grid_away_from_the_corner(above):
    grid = [[8, _, 6], [_, 5, _], [4, _, 2]]
    puzzle = read_stream(saved(book_of([*above, *([_, *row] for row in grid), [], ["Page 3"]])))
    assert (puzzle.grid.rows(), puzzle.ignored[-1]) == (grid, "Page 3")


def test_a_sheet_name_is_prose_and_places_an_error():
    grid = [[8, ".", "."], [".", ".", "."], [4, ".", "."]]
    book = book_of([*grid, [], *grid], grid, [["No grid yet"]])
    for sheet, name in zip(book.worksheets[1:], ["Sum 18", "Monday", "Notes"], strict=True):
        sheet.title = name
    *puzzles, error = read_all(saved(book), "a.xlsx")
    assert [(x.sum, x.ignored) for x in puzzles] == [(18, ()), (18, ()), (None, ("Monday",))]
    assert str(error).startswith("a.xlsx[Notes]: there is no grid")


@pytest.mark.parametrize(
    ("file", "doubted"),
    [
        (saved(book_of([[], [_, 10, 11, 8], [_, 6, 7, 12], [_, 15, 14, 1]])), True),
        (saved(book_of([[8, _, 6], [_, 5], [4, _, 2]])), True),
        (saved(book_of([[8, ".", 6], [".", 5, "."], [4, ".", 2]])), False),
        (saved(book_of([[8, 1, 6], [3, 5, 7], [4, 9, 2]])), False),
        (io.BytesIO(b",,,\n,8,,6\n,,5,\n,4,,2"), True),
        (io.BytesIO(b"order: 4\n,,,\n,8,,6\n,,5,\n,4,,2"), False),
        (io.BytesIO(b"8,,6\n,5,\n,,"), False),
    ],
)
def test_a_size_that_empty_cells_leave_in_doubt_is_said(file, doubted):
    notes = [each.note for each in solve(read_stream(file)).assumptions]
    assert (Note.SIZE in notes) == doubted
