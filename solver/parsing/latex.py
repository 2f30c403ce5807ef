"""A LaTeX array, tabular or matrix, as rows of fields separated by &."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from constructions.errors import MAX_ORDER
from solver.parsing.limits import MAX_LINES, MAX_NESTING
from solver.parsing.lines import Line, LineError, check_general_length

_LONGEST_COLUMNS = 20 * MAX_ORDER
_TABLE = r" *\{(array|tabular|[a-zA-Z]{0,5}matrix)\*?\}"
_BEGIN = re.compile(r"\\begin" + _TABLE + r"(?:\[[tbc]\])?")
_END = re.compile(r"\\end" + _TABLE)
_NAME = re.compile(r"\b[A-Z] ?= ?(?=(?:\\left\W)? ?$)")
_ARGUMENT = r"\{[^{}]{0,200}\}"
_ROW_END = re.compile(r"\\(?:\\(?:\[[^\]]{0,20}(?:pt|mm|cm|e[mx])\])?|cr\b|tabularnewline\b)")
_RULES = re.compile(rf"\\(?:hline|toprule|midrule|bottomrule|cline{_ARGUMENT})")
_FRAME = re.compile(
    r"\\(?:documentclass|usepackage|begin|end|label|pagestyle|renewcommand|setlength)"
    rf"(?: *{_ARGUMENT}|\[[^\]]{{0,80}}\])*|\\[a-zA-Z]+\*?|\\.|[{{}}$()\[\]|]"
)
_PLAIN_CELLS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\{,\}", ","),
        (r"\\noalign *\{[^{}]*\}|\\null(?![a-zA-Z])", ""),
        (r"\\(?:left|right|displaystyle|quad|qquad|bf|it|rm|[lL]arge)(?![a-zA-Z])|\$|\\[()]", ""),
        (r"\\[,;:! ]|~(?=\w)|(?<=\w)~", " "),
        (rf"\\(?:cellcolor|textcolor|color|hspace\*?|[hv]?phantom|rule{_ARGUMENT}){_ARGUMENT}", ""),
        (r"\\(?:square|Box|[lc]?dots|bullet|ast|_)(?![a-zA-Z])", "."),
        (r"\\div(?![a-zA-Z]) *", "/"),
        (r"_\{([0-9]+)\}", r"_\1"),
        (r"\\(?:cdot|times)(?![a-zA-Z]) *", "*"),
        (r"\\(?:text[a-z]{0,6}|math[a-z]{2,3}|emph|boxed|[fm]box|underline) *\{([^{}]*)\}", r"\1"),
        (r"\\[dtc]?frac *([0-9]) *([0-9])", r" \1/\2"),
        (r"\\[dtc]?frac *\{ *([0-9]+) *\} *\{ *([0-9]+) *\}", r" \1/\2"),
        (r"(?<![0-9])\\[dtc]?frac *\{ *-([0-9]+) *\} *\{ *([0-9]+) *\}", r"-\1/\2"),
        (r"(?<![0-9])\\[dtc]?frac *\{([^{}]*)\} *\{([^{}]*)\}", r"(\1)/(\2)"),
    )
]


def in_tables(lines: list[Line]) -> Iterator[bool]:
    """For each line, whether it is part of a table's environment."""
    inside = False
    for _, text in lines:
        yield (inside := inside or bool(_BEGIN.search(text)))
        inside = inside and not _END.search(text)


def is_latex(lines: list[Line]) -> bool:
    """Whether there is a table's \\begin, or else rows with & that end in two backslashes."""
    marked = [line.text for line in lines if "\\" in line.text]
    return any(_BEGIN.search(text) or ("&" in text and "\\\\" in text) for text in marked)


def latex_rows(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The prose round the table, and its rows."""
    lines = [Line(number, text.partition("%")[0]) for number, text in lines]
    outside, inside = _cut(lines)
    rows, marked_up = [], sum(len(line.text) for line in outside)
    for row in islice(_rows(inside), MAX_LINES):
        marked_up += len(row.text) * _has_markup(row.text)
        check_general_length(marked_up)
        if row.text.lstrip().startswith("\\multicolumn") and "&" not in row.text:
            outside.append(Line(row.number, row.text.split("}", 2)[-1]))
        else:
            rows.append(Line(row.number, _plain(row.text)))
    prose = [Line(number, " ".join(_FRAME.sub(" ", text).split())) for number, text in outside]
    return [line for line in prose if any(map(str.isalnum, line.text))], rows


def _cut(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """What is outside the table's environment, and what is inside."""
    begins = [(i, m) for i, line in enumerate(lines) if (m := _BEGIN.search(line.text))]
    if not begins:
        first = next((i for i, line in enumerate(lines) if "&" in line.text), 0)
        return lines[:first], lines[first:]
    first, begin = begins[0]
    number, text = lines[first]
    rest = text[begin.end() :]
    inside = [Line(number, rest if "matrix" in begin[1] else _after_columns(rest))]
    inside += lines[first + 1 :]
    ends = [(i, m) for i, line in enumerate(inside) if (m := _END.search(line.text))]
    if len(begins) > 1 or not ends or _BEGIN.search(rest):
        raise LineError.say(
            "expected one LaTeX table, from its \\begin to its \\end. Keep only that.", number
        )
    last, end = ends[0]
    closing = inside[last]
    outside = [*lines[:first], Line(number, _NAME.sub("", text[: begin.start()]))]
    outside += [Line(closing.number, closing.text[end.end() :]), *inside[last + 1 :]]
    return outside, [*inside[:last], Line(closing.number, closing.text[: end.start()])]


def _after_columns(text: str) -> str:
    """Skip the argument that describes the columns, which may hold braces of its own."""
    depth = 0
    if text.lstrip().startswith("{"):
        for brace in re.finditer("[{}]", text[:_LONGEST_COLUMNS]):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                return text[brace.end() :]
    return text


def _rows(lines: list[Line]) -> Iterator[Line]:
    """A row may share a line with others, or run over several."""
    pieces: list[Line] = []
    for number, text in lines:
        for index, piece in enumerate(_ROW_END.split(_RULES.sub("", text), MAX_LINES)):
            if index and pieces:
                yield Line(pieces[0].number, " ".join(p.text for p in pieces))
                pieces = []
            if piece.strip():
                pieces.append(Line(number, piece))
    if pieces:
        yield Line(pieces[0].number, " ".join(p.text for p in pieces))


def _has_markup(row: str) -> bool:
    return any(mark in row for mark in "\\${")


def _plain(row: str) -> str:
    """Undo the markup from the inside out. What is left over is refused as a cell."""
    for _ in range(MAX_NESTING):
        if not _has_markup(row):
            return row
        before = row
        for pattern, plain in _PLAIN_CELLS:
            row = pattern.sub(plain, row)
        if row == before:
            break
    row = re.sub(r"\\([a-z]{2,8})\b", _greek, row)
    return re.sub(r"(?<![\w}^])\{([^{}]*)\}", r"\1", row)


def _greek(command: re.Match[str]) -> str:
    """The letter for \\alpha and its like."""
    with suppress(KeyError):
        return unicodedata.lookup(f"GREEK SMALL LETTER {command[1].replace('mb', 'm')}")
    return command[0]
