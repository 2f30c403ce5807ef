"""An .xlsx workbook's sheets as lines of text, with semicolons between the cells."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from fractions import Fraction
from math import isclose
from typing import Any, BinaryIO

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL

from constructions.errors import InputError
from solver.parsing.cells import is_cell
from solver.parsing.forms import without_doubt
from solver.parsing.limits import MAX_GENERAL_CELLS, MAX_LINES, MAX_WORKBOOK_BYTES
from solver.parsing.lines import Line, LineError

_Cells = list[str | None]
"""None for a cell with neither a value nor a format."""

_LEAST_ORDER = 3
_DIGITS = 15
"""All that a spreadsheet keeps of a number."""
_LARGEST_DENOMINATOR = 100_000
_UNNAMED = re.compile(r"(?:Sheet|Hoja|Durero) ?[0-9]*")


def sheets(file: BinaryIO) -> dict[str, list[Line]]:
    """The sheets that hold something. A line's number is its row's, and a name is a heading."""
    data = file.read(MAX_WORKBOOK_BYTES + 1)
    try:
        _check_size(len(data))
        _check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        with warnings.catch_warnings(action="ignore"):
            books = [
                load_workbook(io.BytesIO(data), read_only=True, data_only=values).worksheets
                for values in (True, False)
            ]
            found = {sheet[0].title: _lines(*sheet) for sheet in zip(*books, strict=True)}
    except InputError:
        raise
    except Exception:  # A damaged workbook raises whatever its parts' parsers do.
        raise InputError.say(
            "this is not a workbook that can be read. Save it as .xlsx or CSV."
        ) from None
    return {name: lines for name, lines in found.items() if lines} or {"": []}


def _check_size(size: int) -> None:
    if size > MAX_WORKBOOK_BYTES:
        raise InputError.say(
            "a workbook may unpack to at most {most} MB. Save the sheet as CSV.",
            most=MAX_WORKBOOK_BYTES >> 20,
        )


def _lines(values: Any, formulas: Any) -> list[Line]:
    """Empty cells count as far as they are formatted, as a grid's blanks are by its borders."""
    rows = list(_rows(values, formulas))
    while rows and not rows[-1]:
        rows.pop()
    if not any(map(any, rows)):
        return []
    numbered = _without_offset(list(enumerate(rows, 1)))
    width = max(len(row) for _, row in numbered)
    _check_cells(len(rows), len(rows) * width)
    name = [] if _UNNAMED.fullmatch(values.title) else [Line(0, f"## {values.title}"), Line(0, "")]
    return name + [
        Line(i, ";".join(x or "" for x in row) + ";" * (width - max(1, len(row))))
        for i, row in numbered
    ]


def _without_offset(rows: list[tuple[int, _Cells]]) -> list[tuple[int, _Cells]]:
    """Unused rows above a grid that stands at B2, and columns to its left, are not blanks."""
    grid = [(i, row) for i, row in rows if row and all(is_cell(x or "") for x in row[-2:])] or rows
    left = min(next((i for i, x in enumerate(row) if x is not None), 0) for _, row in grid)
    top = grid[0][0]
    if not left or top == 1 or max(len(row) for _, row in grid) - left < _LEAST_ORDER:
        return rows
    return [(i, row if any(row[:left]) else row[left:]) for i, row in rows if row or i > top]


def _rows(values: Any, formulas: Any) -> Iterator[_Cells]:
    values.reset_dimensions()
    formulas.reset_dimensions()
    cells = 0
    for number, (row, typed) in enumerate(zip(values, formulas, strict=True), 1):
        _check_cells(number, cells := cells + len(row))
        for cell, source in zip(row, typed, strict=True):
            if cell.value is None and source.data_type == "f" and cell.data_type != "str":
                raise LineError.say(
                    "the formula in {cell} has no value yet. Open the workbook and save it.",
                    number,
                    cell=source.coordinate,
                )
        yield [None if x is EMPTY_CELL else _text(x.value, x.number_format or "") for x in row]


def _check_cells(rows: int, cells: int) -> None:
    if rows >= MAX_LINES or cells > 1.1 * MAX_GENERAL_CELLS:
        raise InputError.say(
            "a sheet may have at most {most} cells in use. Copy the grid to an empty one.",
            most=MAX_GENERAL_CELLS,
        )


def _text(value: object, number_format: str) -> str:
    if isinstance(value, date | time | timedelta):
        return f"{value:%Y-%m-%d}" if isinstance(value, date) else str(value)
    if not isinstance(value, float):
        return "" if value is None else " ".join(str(value).split())
    text = f"{value:.{_DIGITS}g}"
    # What fills all the digits, as =1/3 does, stands for a fraction.
    if "/" in number_format or (len(text) > _DIGITS and abs(value) < _LARGEST_DENOMINATOR):
        fraction = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
        if isclose(fraction, value, rel_tol=1e-14):
            return str(fraction)
    return without_doubt(text)
