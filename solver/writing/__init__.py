"""Grids and puzzles as text. Whatever is written here, `solver.reading` reads back."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain

import numpy as np

from constructions.errors import InputError
from solver.grid import Grid
from solver.maths.integers import Integers, magnitude
from solver.notation import Notation, Number, format_number, json_number, linear_text
from solver.numbers import Listed, numbers_spec
from solver.parsing.forms import doubtful, without_doubt
from solver.puzzle import Expression, OwnGroup, Puzzle

TEXT_FORMATS = ("txt", "csv", "json", "md", "tex")

_CELLS_AT_ONCE = 1 << 16
_NO_PADDING = "\0"

Spelling = Callable[[Number], str]


def grid_lines(grid: Grid, notation: Notation = Notation.FRACTION) -> Iterator[str]:
    """The rows, aligned, with a dot for a blank and no line ends."""
    return _rows(grid, _spelling(grid, notation), ".", _gap(notation), aligned=True)


def json_rows(grid: Grid, notation: Notation = Notation.FRACTION) -> Iterator[str]:
    """The pieces of a JSON array of rows, on one line."""
    rows = _rows(grid, lambda number: json.dumps(json_number(number, notation)), "null", ", ")
    for index, row in enumerate(rows):
        yield f", [{row}]" if index else f"[[{row}]"
    yield "]"


def write_grid(
    grid: Grid, extension: str, notation: Notation = Notation.FRACTION, remarks: Iterable[str] = ()
) -> Iterator[str]:
    """The pieces of a file. Remarks become comments; CSV and JSON have none."""
    notes = [line for remark in remarks for line in remark.splitlines()]
    match extension.lower().removeprefix("."):
        case "txt":
            return _file(grid_lines(grid, notation), (f"# {note}".rstrip() for note in notes))
        case "csv":
            return _file(_csv(grid, notation))
        case "json":
            return chain(['{"square": '], json_rows(grid, notation), ["}\n"])
        case "md":
            comments = [f"<!-- {note.replace('>', '&gt;')} -->" for note in notes]
            return _file(_markdown(grid, notation), ["", *comments] if notes else [])
        case "tex":
            return _file(_latex(grid, notation), (f"% {note}" for note in notes))
    raise InputError.say(
        "“{extension}” is not a text format. Use one of: {known}.",
        extension=extension,
        known=", ".join(TEXT_FORMATS),
    )


def puzzle_text(puzzle: Puzzle) -> str:
    """A puzzle file, with all that the puzzle states."""
    lines = [*_headers(puzzle)]
    lines += [""] if lines else []
    notation = puzzle.notation
    letters = {cell: expression_text(x, notation) for cell, x in puzzle.expressions.items()}
    spell = partial(format_number, notation=notation)
    lines += _rows(puzzle.grid, spell, ".", _gap(notation), aligned=True, letters=letters)
    if doubtful((word for line in lines for word in line.split()), puzzle.grid):
        lines = [without_doubt(line) for line in lines]
    title = [f"# {' '.join(puzzle.title.split())}"] if puzzle.title else []
    return "".join(_file(title, lines))


def expression_text(expression: Expression, notation: Notation = Notation.FRACTION) -> str:
    """A cell such as 2x-1, without spaces."""
    return linear_text([*expression.terms, ("", expression.constant)], notation, as_clue=True)


def group_text(group: OwnGroup, puzzle: Puzzle) -> str:
    total = "" if group.total is None else f" = {format_number(group.total, puzzle.notation)}"
    return " ".join(map(puzzle.figure.cell_name, group.cells)) + total


def _file(*parts: Iterable[str]) -> Iterator[str]:
    return (f"{line}\n" for part in parts for line in part)


def _gap(notation: Notation) -> str:
    """A mixed number has one space inside, so cells need two between them."""
    return "  " if notation is Notation.MIXED else " "


def _spelling(grid: Grid, notation: Notation) -> Spelling:
    """How to write this grid's numbers so that no decimal can be taken for thousands."""
    plain = partial(format_number, notation=notation)
    if grid.denominator == 1 or notation in (Notation.FRACTION, Notation.MIXED):
        return plain
    if doubtful((plain(grid.number(x)) for x in grid.values.flat), grid):
        return lambda number: without_doubt(plain(number))
    return plain


def _csv(grid: Grid, notation: Notation) -> Iterator[str]:
    """Blanks are dots, since a spreadsheet drops empty rows and columns at the edge."""
    spell = _spelling(grid, notation)

    def field(number: Number) -> str:
        # A spreadsheet makes a date of 3/8, and a formula of -3/8, unless a space comes first.
        text = spell(number)
        return f'" {text}"' if "/" in text else text

    return _rows(grid, field, ".", ";" if notation is Notation.DECIMAL_COMMA else ",")


def _markdown(grid: Grid, notation: Notation) -> Iterator[str]:
    """The heading row is empty, so that the first row of the square is not set in bold."""
    yield "|" + "   |" * grid.order
    yield "|" + ":-:|" * grid.order
    for row in _rows(grid, _spelling(grid, notation), "", " | ", aligned=True):
        yield f"| {row} |"


def _latex(grid: Grid, notation: Notation) -> Iterator[str]:
    spell = _spelling(grid, notation)

    def cell(number: Number) -> str:
        text = spell(number)
        if "/" not in text:
            return text.replace(",", "{,}")
        whole, _, fraction = text.lstrip("-").rpartition(" ")
        top, bottom = fraction.split("/")
        return rf"{'-' * (number < 0)}{whole}\frac{{{top}}}{{{bottom}}}"

    yield rf"\[\begin{{array}}{{|{'c|' * grid.order}}} \hline"
    for row in _rows(grid, cell, "~", " & ", aligned=True):
        yield rf"{row} \\ \hline"
    yield r"\end{array}\]"


def _headers(puzzle: Puzzle) -> Iterator[str]:
    notation, numbers = puzzle.notation, puzzle.numbers
    if puzzle.rules:
        yield f"rules: {', '.join(puzzle.rules)}"
    if numbers is not None:
        # On its own, 1,5 would be a list of two.
        alone = isinstance(numbers, Listed) and numbers.count == 1
        yield f"numbers: {numbers_spec(numbers, Notation.FRACTION if alone else notation)}"
    if puzzle.sum is not None:
        yield f"sum: {format_number(puzzle.sum, notation)}"
    if puzzle.repeats is not None:
        yield f"repeats: {'yes' if puzzle.repeats else 'no'}"
    for group in puzzle.groups:
        yield f"group: {group_text(group, puzzle)}"
    if _invites_a_blank_mark(puzzle):
        yield "blank: ."


def _invites_a_blank_mark(puzzle: Puzzle) -> bool:
    """With no dot in the grid, a 0, a -1 or a repeated letter could be read as the blank."""
    grid, letters = puzzle.grid, len(puzzle.expressions)
    if grid.blanks.size > letters:
        return False
    marks = grid.known & ((grid.values == 0) | (grid.values == -grid.denominator))
    return bool(marks.any()) or (letters > 1 and len({x.lower() for x in puzzle.letters}) == 1)


def _rows(
    grid: Grid,
    spell: Spelling,
    blank: str,
    gap: str,
    aligned: bool = False,
    letters: Mapping[int, str] = {},
) -> Iterator[str]:
    """Each row's cells, joined by `gap`. Every spelling writes an integer in plain digits."""
    if grid.denominator == 1 and grid.values.dtype != object and not letters:
        yield from _integer_rows(grid, blank, gap, " " if aligned else _NO_PADDING)
        return
    packed, width = [], 0
    for parts in zip(grid.figure.indices, grid.values, grid.known, strict=True):
        cells = zip(*(part.tolist() for part in parts), strict=True)
        texts = [spell(grid.number(x)) if known else letters.get(i, blank) for i, x, known in cells]
        width = max(width, *map(len, texts)) if aligned else 0
        packed.append("\n".join(texts))
    for row in packed:
        yield gap.join(text.rjust(width) for text in row.split("\n"))


def _integer_rows(grid: Grid, blank: str, gap: str, padding: str) -> Iterator[str]:
    """Set the digits of many cells at once, as a matrix of bytes with a row for each cell."""
    extremes = (str(grid.values.min()), str(grid.values.max()), "" if grid.is_full else blank)
    width = max(map(len, extremes))
    unsigned = np.uint32 if magnitude(grid.values) < 2**32 else np.uint64
    template = np.frombuffer((padding * width + gap).encode(), np.uint8)
    step = max(1, _CELLS_AT_ONCE // grid.order)
    for first in range(0, grid.order, step):
        values, known = grid.values[first : first + step], grid.known[first : first + step]
        cells = np.tile(template, (values.size, 1))
        rest: Integers = np.abs(values).astype(unsigned).ravel()
        signed = values.ravel() < 0
        for place in reversed(range(width)):
            more = (rest > 0) | (place == width - 1)
            ahead = rest // 10
            digits = (rest - ahead * 10).astype(np.uint8) + np.uint8(ord("0"))
            filler = np.where(signed, np.uint8(ord("-")), template[0])
            cells[:, place] = np.where(more, digits, filler)
            rest, signed = ahead, signed & more
        if not known.all():
            cells[~known.ravel(), :width] = list(blank.rjust(width, padding).encode())
        for row in cells.reshape(len(values), -1):
            text = row[: -len(gap)].tobytes()
            yield (text.translate(None, b"\0") if padding == _NO_PADDING else text).decode()
