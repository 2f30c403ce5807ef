"""The reader's steps, in order: lines, headers, prose, markup, table, square, cells, puzzle.

The modules for sentences, markup and large grids are imported only for a text that may need them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from solver.figures import Figure
from solver.figures.plot import DRAWN
from solver.grid import Grid
from solver.model.posed import Posed
from solver.parsing.assembly import Statements, puzzle_of, with_blanks
from solver.parsing.cells import Cell, is_cell, parse_cell
from solver.parsing.headers import PADDING, Header, Sections, sort_lines
from solver.parsing.limits import MAX_TITLE_LENGTH
from solver.parsing.lines import Line, LineError, on_line, shown
from solver.parsing.outlines import centred, drawing, figure_rows
from solver.parsing.prose import is_prose, take_footers, take_titles, unquoted, without_row_labels
from solver.parsing.shape import square_rows
from solver.parsing.tables import (
    Row,
    Table,
    find_table,
    split_row,
    take_order_line,
    without_letter_heading,
)

LEAST_BULK_ORDER = 32
"""Below this, reading cell by cell is quick enough."""


@dataclass
class _Layout:
    table: Table
    titles: list[Line]
    order: Line | None = None
    """A line that holds only the order."""
    decimal_marks: str = ""
    """The marks that cannot be thousands marks in this layout."""
    as_typed: bool = False
    """Whether the table's lines are the file's own, with the empty ones."""


def read_lines(lines: list[Line], complete: bool, options: Mapping[str, object]) -> Posed:
    sections = _sections(unquoted(lines))
    statements = Statements(sections.headers, options)
    blank = statements.values.get("blank")
    footers, body = take_footers(without_row_labels(sections.body), blank)
    layout = _layout(body, blank, statements.figure)
    for line in (*layout.titles, *footers):
        _read_prose(line, statements, options)
    if layout.order:
        statements.add(Header("order", layout.order.text, layout.order.number))

    puzzle, written = _read_cells(layout, statements)
    notation = statements.notation(written, puzzle.grid, layout.decimal_marks)
    titles = [title.text[:MAX_TITLE_LENGTH].strip(PADDING) for title in layout.titles]
    puzzle = replace(puzzle, notation=notation, title=(*titles, sections.title)[0])
    puzzle = statements.applied_to(puzzle)
    with on_line(next((line.number for line in layout.table.lines), None)):
        return with_blanks(puzzle, blank, complete)


def _read_prose(line: Line, statements: Statements, options: Mapping[str, object]) -> None:
    from solver.parsing.sentences import stated_in

    for header in stated_in(line, statements.values.get("rules", ())):
        if options.get(header.key) is None:
            statements.add(header)


def _holds(lines: list[Line], marks: str) -> bool:
    return any(mark in line.text for line in lines for mark in marks)


def _sections(lines: list[Line]) -> Sections:
    if _holds(lines, "{"):
        from solver.parsing.nested import is_json_object, json_sections

        if is_json_object(lines):
            return json_sections(unquoted(lines))
    return sort_lines(lines)


def _layout(body: list[Line], blank: str | None, figure: Figure | str | None) -> _Layout:
    """Find the table under its titles and inside its markup."""
    if _holds(body, "\\") and (layout := _latex_layout(body)):
        return layout
    if _holds(body, "[{(") and (layout := _lists_layout(body, blank, figure)):
        return layout
    titles, rest = take_titles(body, blank)
    if figure == DRAWN:
        return _Layout(Table(rest, " "), titles, as_typed=True)
    if figure:
        # Alone in its row, ___ is a blank and no border.
        rest = [Line(x.number, ".") if set(x.text.strip()) == {"_"} else x for x in rest]
        return _Layout(find_table(rest), titles)
    order, rest = take_order_line(rest)
    table = without_letter_heading(find_table(rest))
    if len(table.lines) > 1 and is_prose(table.lines[-1], blank):
        _refuse_footer(table)
    return _Layout(table, titles, order, decimal_marks="," if table.separator == ";" else "")


def _latex_layout(body: list[Line]) -> _Layout | None:
    from solver.parsing.latex import is_latex, latex_rows

    if not is_latex(body):
        return None
    titles, rows = latex_rows(body)
    if stray := next((line for line in titles if not is_prose(line)), None):
        raise _stray(stray)
    return _Layout(Table(rows, "&"), titles)


def _lists_layout(
    body: list[Line], blank: str | None, figure: Figure | str | None
) -> _Layout | None:
    from solver.parsing.nested import list_rows, starts_lists

    drawn = [line for line in body if line.text.strip()]
    start = next((i for i, line in enumerate(drawn) if starts_lists(line)), len(drawn))
    titles, rest = take_titles(drawn[:start], blank)
    order, rest = take_order_line(rest + drawn[start:])
    if not rest or not starts_lists(rest[0]):
        return None
    return _Layout(
        find_table(list_rows(rest, 3 if figure else 2)), titles, order, decimal_marks="."
    )


def _refuse_footer(table: Table) -> None:
    """Prose under the grid. A last row with a slip in it is as long as the first, and has cells."""
    first, last = table.lines[0], table.lines[-1]
    separator = table.separator.strip(" ") or None
    fields = last.text.split(separator)
    same_length = len(fields) == len(first.text.split(separator, len(fields)))
    if not (same_length and any(is_cell(field) for field in fields if field.strip())):
        raise _stray(last)


def _stray(line: Line) -> LineError:
    return LineError.say(
        "“{text}” is not a row or a header. Start it with # to skip it.",
        line.number,
        text=shown(line.text.strip()),
    )


def _read_cells(layout: _Layout, statements: Statements) -> tuple[Posed, dict[str, int | None]]:
    """The cells, and the first line of each distinct text among them."""
    table, figure = layout.table, statements.figure
    order, blank = statements.values.get("order"), statements.values.get("blank")
    if not any(line.text.strip(" ") for line in table.lines):
        if isinstance(empty := statements.values.get("figure"), Figure):
            return Posed(Grid.empty(empty)), {}
        raise LineError.say("there is no grid here. Write each row on a line, like “8 . 6”.")
    if isinstance(figure, Figure):
        return _parsed(figure_rows(table, figure), figure, blank)
    if layout.as_typed:
        return _parsed(*drawing(table.lines), blank)
    if figure:
        rows = [(line.number, split_row(line, table.separator, 0)) for line in table.lines]
        return _parsed(rows, centred([len(row) for _, row in rows]), blank)
    if len(table.lines) >= LEAST_BULK_ORDER:
        from solver.parsing.bulk import read_bulk

        if grid := read_bulk(table, order, blank):
            return Posed(grid), {}
    return _parsed(square_rows(table, order), None, blank)


def _parsed(
    rows: list[Row], figure: Figure | None, blank: str | None
) -> tuple[Posed, dict[str, int | None]]:
    parsed: dict[str, Cell] = {}
    written: dict[str, int | None] = {}
    for number, texts in rows:
        with on_line(number):
            for text in texts:
                if text not in parsed:
                    parsed[text], written[text] = parse_cell(text, blank), number
    puzzle = puzzle_of([[parsed[text] for text in texts] for _, texts in rows], figure)
    return puzzle, {text: line for text, line in written.items() if parsed[text] is not None}
