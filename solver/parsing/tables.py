"""The grid's lines as a table: what separates the cells, and which lines are only drawing."""

import csv
import re
from bisect import bisect
from dataclasses import dataclass
from itertools import groupby, pairwise

from solver.parsing.cells import is_blank, is_cell
from solver.parsing.limits import MAX_GENERAL_CELLS, MAX_TITLE_LENGTH
from solver.parsing.lines import Line, LineError, check_general_length, shown
from solver.parsing.values import could_be_mixed

SPACES = " "

_BORDER = re.compile(r"\s*+(?:[-=_+|:]{3,}+|(?=[-=+|\s]++$)(?=.*\+)(?=.*[-=]).*)\s*+")
_RULED_ROW = re.compile(r"[\s|]*+(?:(?::-++:?+|-++:|-{3,}+)[\s|]*+)++")
_LOOSE_COMMA = re.compile(r'(?<![0-9]),|,(?![0-9])|,[0-9]++[,./]|[./][0-9]++,|"')
_STUCK_BLANK = re.compile(r"[-+0-9.,/]*+_[-+0-9.,/_]*+")
_WIDE_GAP = "   "
_MOST_TYPED_ROWS = 30

Row = tuple[int, list[str]]
"""A line's number, and its cells."""


@dataclass(frozen=True)
class Table:
    lines: list[Line]
    separator: str
    heading: Line | None = None
    """A row of column names that stood above it."""


def find_table(lines: list[Line], height: int = 0) -> Table:
    """`height` is the number of rows, if the table need not be square."""
    drawn = [line for line in lines if line.text.strip()]
    if any("|" in line.text for line in drawn) and (table := _pipe_table(drawn, height)):
        return table
    lines = [line for line in lines if not _is_border(line)]
    drawn = [line for line in lines if line.text.strip()]
    if sum(bool(line.text.strip(" ")) for line in lines) == len(drawn) == 1:
        return _separated(_rows_of_one_line(drawn[0]))
    for end in ";,":
        if len(drawn) > 2 and all(x.text.find(end) in (-1, len(x.text) - 1) for x in drawn):
            lines = [Line(number, text.removesuffix(end)) for number, text in lines]
    return _separated(lines)


def _is_border(line: Line) -> bool:
    return _BORDER.fullmatch(line.text) is not None and bool(line.text.strip("| \t"))


def _separated(lines: list[Line]) -> Table:
    drawn = [line for line in lines if line.text.strip()]
    texts = [line.text for line in drawn]
    for separator in "&;":
        if any(separator in text for text in texts):
            return Table(drawn, separator)
    tabbed = [line for line in lines if line.text.strip(" ")]
    commas = any("," in text for text in texts)
    if _tabs_separate([line.text for line in tabbed]):
        return Table(tabbed, "\t")
    if commas and (comma := _comma_separator(texts)):
        return Table(drawn, comma)
    if len(texts) == 1 and texts[0].count('"') == 2:
        return Table(drawn, ",")
    return Table(drawn, SPACES)


def _tabs_separate(texts: list[str]) -> bool:
    """Tabs that only indent a row, or stand in for some of its spaces, make no empty fields."""
    if not any("\t" in text for text in texts) or any(",\t" in text for text in texts):
        return False
    counts = {text.count("\t") for text in texts}
    if counts == {len(texts) - 1}:
        return True
    inner = [text.strip() for text in texts]
    if not any("\t" in text for text in inner):
        return len(counts) == 1 and not any(" " in text for text in inner)
    if any("\t\t" in text or not text for text in inner):
        return True
    if len(counts) == 1 and not any(" " in text for text in inner):
        return True
    return any(len(text.split(maxsplit=len(texts))) != len(texts) for text in inner)


def _comma_separator(texts: list[str]) -> str | None:
    """None if the commas are decimal marks in cells that spaces separate."""
    sample = [text.strip()[:MAX_TITLE_LENGTH] for text in texts if "," in text][:100]
    if not any(_LOOSE_COMMA.search(text) for text in sample):
        spaced = len(texts) == 1 or any(" " in text.strip() or "\t" in text for text in texts)
        return None if spaced else ","
    if all(", " in text for text in texts) and any(re.search("[0-9],[0-9]", x) for x in sample):
        fields = [text.split(", ") for text in sample]
        if all(len(row) == len(fields[0]) and all(map(is_cell, row)) for row in fields):
            return ", "
    return ","


def _pipe_table(lines: list[Line], height: int) -> Table | None:
    """Pipe, Markdown and box tables. None if it is one line with pipes between its rows."""
    if len(lines) == 1 and len(_rows_of_one_line(lines[0])) > 1:
        return None
    rows = _unframed([line for line in lines if not _is_border(line)])
    if len(rows) > 1 and rows[0].text.strip() and not any("|" in row.text for row in rows):
        return _separated(rows)
    height = height or (rows[0].text.count("|") + 1 if rows else 0)
    if len(rows) > height:
        # With spaces in it, "| --- |" is a rule only where the table has rows to spare.
        if _RULED_ROW.fullmatch(rows[1].text):
            del rows[1]
        if len(rows) > height + 1:
            rows = [row for row in rows if not _RULED_ROW.fullmatch(row.text)]
    underlined = len(lines) > 2 and (_is_border(lines[1]) or _RULED_ROW.fullmatch(lines[1].text))
    if underlined and len(rows) == height + 1 and _is_heading(rows[0].text.split("|")):
        return Table(rows[1:], "|", rows[0])
    return Table(_without_headroom(rows, lines, height) if len(rows) > height else rows, "|")


def _unframed(lines: list[Line]) -> list[Line]:
    """Outer pipes are a frame, unless the square needs them to set off two blank columns."""
    rows = [Line(number, text.strip()) for number, text in lines]
    if not all(len(text) > 1 and text[0] == text[-1] == "|" for _, text in rows):
        return rows
    inner = [Line(number, text[1:-1]) for number, text in rows]
    square = all(text.count("|") + 1 == len(rows) for _, text in rows)
    if not square or any(_RULED_ROW.fullmatch(text) for _, text in inner):
        return inner
    if len(rows) == 3:
        return rows if all(is_cell(text) for _, text in inner) else inner
    return rows if all(text[0] == text[-1] == " " for _, text in lines) else inner


def _without_headroom(rows: list[Line], lines: list[Line], height: int) -> list[Line]:
    """In a box whose cells are several lines tall, the one line of each that has the numbers."""
    borders = [line.number for line in lines if _is_border(line)]
    bands = [list(band) for _, band in groupby(rows, lambda row: bisect(borders, row.number))]
    written = [[row for row in band if row.text.strip("| ")] or band[:1] for band in bands]
    if len(bands) == height > 2 and all(len(band) == 1 for band in written):
        return [band[0] for band in written]
    return rows


def _is_heading(fields: list[str]) -> bool:
    """Empty, or column names, or the columns' numbers."""
    names = [field.strip() for field in fields]
    counting = [[str(i + first) for i in range(len(names))] for first in (0, 1)]
    return names in counting or not any(is_cell(x) and not x.isalpha() for x in names if x)


def _rows_of_one_line(line: Line) -> list[Line]:
    """Split "8 1 6 / 3 5 7 / 4 9 2", if that gives a square."""
    if len(line.text) <= MAX_GENERAL_CELLS:
        for mark in (" / ", ";", "|", ", ", "/"):
            rows = [Line(line.number, text.strip()) for text in line.text.strip(mark).split(mark)]
            sizes = {len(x.text.split(",") if "," in x.text else x.text.split()) for x in rows}
            words = {len(row.text.split()) for row in rows}
            if len(rows) > (2 if mark == "/" else 1) and {len(rows)} in (sizes, words):
                return rows
    return [line]


def spacing_shows_blanks(lines: list[Line]) -> bool:
    """Rows can look complete when each lacks as many cells as there are empty rows."""
    if not 0 < len(lines) <= _MOST_TYPED_ROWS or len(lines[0].text) > MAX_TITLE_LENGTH:
        return False
    texts = [line.text[:MAX_TITLE_LENGTH].expandtabs().rstrip() for line in lines]
    words = [word for text in texts for word in text.split()]
    if len(words) == 1:
        return texts[0].startswith("  ")
    if not any(_WIDE_GAP in text.strip() for text in texts) or any(map(_mixed_pairs, texts)):
        return False
    gaps = {len(gap) for text in texts for gap in re.findall(" +", text.strip())}
    if len(lines) > 2 and len(gaps) == len({len(x) - len(x.lstrip()) for x in texts}) == 1:
        return False  # It is evenly wide.
    if len(lines) == 2:
        return not any(map(is_blank, words)) and max(map(len, texts)) > 2 * max(map(len, words)) + 2
    inked = {match.start() for text in texts for match in re.finditer(r"\S", text)}
    columns = sum(position - 1 not in inked for position in inked)
    steps = {below.number - above.number for above, below in pairwise(lines)}
    return columns > len(lines) and len(steps) > 1


def split_rows(table: Table) -> list[list[str]]:
    """Each line's fields. An empty field is an empty string."""
    lines, separator = table.lines, table.separator
    if len(lines) ** 2 > 1.1 * MAX_GENERAL_CELLS:
        raise too_many_cells(None)
    check_general_length(sum(len(line.text) for line in lines))
    rows, cells = [], 0
    for line in lines:
        rows.append(split_row(line, separator, len(lines)))
        cells += len(rows[-1])
        if cells > 1.1 * MAX_GENERAL_CELLS:
            raise too_many_cells(line.number)
    return rows


def split_row(line: Line, separator: str, expected: int) -> list[str]:
    """How many cells are expected settles whether 1 1/2 is one."""
    return _words(line, expected) if separator == SPACES else _fields(line, separator)


def too_many_cells(line: int | None) -> LineError:
    return LineError.say(
        "a grid of more than {most} cells must be a square of plain integers and blanks, "
        "with one row on each line.",
        line,
        most=MAX_GENERAL_CELLS,
    )


def _fields(line: Line, separator: str) -> list[str]:
    if line.text.count(separator) > MAX_GENERAL_CELLS:
        raise too_many_cells(line.number)
    if '"' not in line.text or len(separator) > 1:
        return [field.strip() for field in line.text.split(separator)]
    try:
        reader = csv.reader([line.text.strip(" ")], delimiter=separator, skipinitialspace=True)
        return [field.strip() for field in next(reader)]
    except csv.Error:
        raise LineError.say(
            "the quotes in this row do not match. Remove them.", line.number
        ) from None


def _words(line: Line, order: int) -> list[str]:
    words = line.text.split(maxsplit=2 * MAX_GENERAL_CELLS)
    if len(words) > 2 * MAX_GENERAL_CELLS:
        raise too_many_cells(line.number)
    if len(words) > order and ("[ ]" in line.text or "( )" in line.text):
        words = line.text.replace("[ ]", ".").replace("( )", ".").split()
    if line.text.count("_") > MAX_GENERAL_CELLS:
        raise too_many_cells(line.number)
    if "_" in line.text:
        words = [part for word in words for part in _unstuck(word)]
    if len(words) == order or not (pairs := _mixed_pairs(line.text)):
        return words
    close = [pair for pair in pairs if pair.end(1) + 1 == pair.start(2)]
    readings = [[], close, pairs]
    if order == 1:
        fits = [x for x in readings if (len(words) - len(x)) ** 0.5 % 1 == 0]
    else:
        fits = [x for x in readings if len(words) - len(x) == order]
    if len({len(x) for x in fits}) != 1:
        raise LineError.say(
            "“{text}” could be one cell or two. Put a | between the cells of each row.",
            line.number,
            text=shown(f"{pairs[0][1]} {pairs[0][2]}"),
        )
    joined = {pair.start(2) for pair in fits[0]}
    cells: list[str] = []
    for word in re.finditer(r"\S+", line.text):
        cells += [f"{cells.pop()} {word[0]}"] if word.start() in joined else _unstuck(word[0])
    return cells


def _unstuck(word: str) -> list[str]:
    """A _ that is stuck to a number, as in 13_, is a cell of its own."""
    return re.findall("_+|[^_]+", word) if _STUCK_BLANK.fullmatch(word) else [word]


def _mixed_pairs(text: str) -> list[re.Match[str]]:
    """The neighbouring words that could be one mixed number."""
    if text.isascii() and "/" not in text:
        return []
    pairs = re.finditer(r"(?<!\S)([-+]?[0-9]++)(?=\s++(\S++))", text)
    return [pair for pair in pairs if could_be_mixed(pair[1], pair[2])]


def take_order_line(lines: list[Line]) -> tuple[Line | None, list[Line]]:
    """A first line such as "3" or "3 3" that gives the order, and the lines after it."""
    drawn = [line for line in lines if line.text.strip()]
    match = re.fullmatch(r" *([1-9][0-9]{0,8})( \1)? *", drawn[0].text) if len(drawn) > 1 else None
    if match is None or (match[2] and not 1 < int(match[1]) == len(drawn) - 1):
        return None, lines
    if len(drawn) > 2 and drawn[1].text.strip().isdigit():
        return None, lines
    return Line(drawn[0].number, match[1]), [x for x in lines if x.number > drawn[0].number]
