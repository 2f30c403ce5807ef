"""The reader's steps, in order: lines, headers, markup, table, square, cells, puzzle."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import dropwhile

from constructions.language import say
from solver.puzzle import Puzzle
from solver.reading.assembly import Statements, puzzle_of, with_blanks
from solver.reading.bulk import read_bulk
from solver.reading.cells import Cell, is_cell, parse_cell
from solver.reading.forms import doubtful, notation_of
from solver.reading.headers import Header, check_title, is_prose, sort_lines, take_titles
from solver.reading.latex import is_latex, latex_rows
from solver.reading.limits import MAX_TITLE_LENGTH
from solver.reading.lines import Line, Refusal, on_line, shown
from solver.reading.nested import is_json_object, json_sheet, list_rows, starts_lists
from solver.reading.shape import square_rows
from solver.reading.tables import Table, find_table, take_order_line, without_letter_heading
from solver.reading.values import list_items


@dataclass
class _Layout:
    table: Table
    titles: list[Line]
    headers: list[Header] = field(default_factory=list)
    decimal_marks: str = ""
    """The marks that cannot be thousands marks in this layout."""


def read_lines(lines: list[Line], complete: bool, options: Mapping[str, object]) -> Puzzle:
    sheet = json_sheet(lines) if is_json_object(lines) else sort_lines(lines)
    statements = Statements(sheet.headers, options)
    blank, rules = statements.values.get("blank"), statements.values.get("rules", ())
    layout = _layout(sheet.body, blank)
    for title in layout.titles:
        check_title(title, rules)
    if not layout.table.lines:
        raise Refusal(say("there is no grid here. Write each row on a line, like “8 . 6”."))
    if layout.headers:
        statements = Statements(sheet.headers + layout.headers, options)

    puzzle, written = _read_table(layout.table, statements.values.get("order"), blank)
    written = _stated_numbers(statements.headers) | written
    if number := doubtful(written, puzzle.grid, layout.decimal_marks):
        raise Refusal(
            say(
                "“{text}” could be a decimal or a number in the thousands. "
                "Write {whole}, or {text}0 for the decimal.",
                text=number,
                whole=number.replace(",", "").replace(".", ""),
            ),
            next(line for text, line in written.items() if number in text),
        )
    titles = [title.text[:MAX_TITLE_LENGTH].strip(' \t,;"') for title in layout.titles]
    puzzle = replace(puzzle, notation=notation_of(written), title=(*titles, sheet.title)[0])
    puzzle = statements.applied_to(puzzle)
    with on_line(layout.table.lines[0].number):
        return with_blanks(puzzle, blank, complete)


def _layout(body: list[Line], blank: str | None) -> _Layout:
    """Find the table under its titles and inside its markup."""
    if is_latex(body):
        titles, rows = latex_rows(body)
        if stray := next((line for line in titles if not is_prose(line)), None):
            raise _stray(stray)
        return _Layout(Table(rows, "&"), titles)
    start = next((i for i, line in enumerate(body) if starts_lists(line)), len(body))
    titles, rest = take_titles(body[:start], blank)
    order, rest = take_order_line(rest + body[start:])
    rest = list(dropwhile(lambda line: not line.text.strip(" "), rest))
    if rest and starts_lists(rest[0]):
        table, marks = find_table(list_rows([x for x in rest if x.text.strip()])), "."
    else:
        table, marks = without_letter_heading(find_table(rest)), ""
        if len(table.lines) > 1 and is_prose(table.lines[-1], blank):
            _refuse_footer(table)
    headers = [Header("order", order.text, order.number)] if order else []
    return _Layout(table, titles, headers, marks + "," * (table.separator == ";"))


def _refuse_footer(table: Table) -> None:
    """Prose under the grid. A last row with a slip in it is as long as the first, and has cells."""
    first, last = table.lines[0], table.lines[-1]
    separator = table.separator.strip(" ") or None
    fields = last.text.split(separator)
    same_length = len(fields) == len(first.text.split(separator, len(fields)))
    if not (same_length and any(is_cell(field) for field in fields if field.strip())):
        check_title(last, ())
        raise _stray(last)


def _stray(line: Line) -> Refusal:
    return Refusal(
        say(
            "“{text}” is not a row or a header. Start it with # to skip it.",
            text=shown(line.text.strip()),
        ),
        line.number,
    )


def _read_table(
    table: Table, order: int | None, blank: str | None
) -> tuple[Puzzle, dict[str, int | None]]:
    """The cells, and the first line of each distinct text among them."""
    if grid := read_bulk(table, order, blank):
        return Puzzle(grid), {}
    parsed: dict[str, Cell] = {}
    written: dict[str, int | None] = {}
    rows = square_rows(table, order)
    for number, texts in rows:
        with on_line(number):
            for text in texts:
                if text not in parsed:
                    parsed[text], written[text] = parse_cell(text, blank), number
    puzzle = puzzle_of([[parsed[text] for text in texts] for _, texts in rows])
    return puzzle, {text: line for text, line in written.items() if parsed[text] is not None}


def _stated_numbers(headers: list[Header]) -> dict[str, int | None]:
    """The numbers that were written outside the grid, each with its line."""
    written: dict[str, int | None] = {}
    for key, value, line in headers:
        if key == "numbers" and isinstance(value, str):
            written |= dict.fromkeys(list_items(re.sub(r"\.\.+", " ", value)), line)
        elif key in ("sum", "group") and isinstance(value, str):
            written[value.partition("=")[2] if key == "group" else value] = line
    return written
