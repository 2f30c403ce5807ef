"""Telling the prose above and below a grid, and the margin beside it, from its rows."""

import re

from solver.parsing.cells import DATE, is_cell
from solver.parsing.headers import is_empty
from solver.parsing.limits import MAX_TITLE_LENGTH
from solver.parsing.lines import Line

_LABEL = re.compile(r"\(?\w+[).:]|[^\W\d_]\d+|#\d+")
_NAMED = re.compile(r"[^\W\d] ?[=:] ?[-\w]|\b[rf][0-9]+c[0-9]|^\s*\(\w\)\s*$")
_MOST_TITLE_LINES = 50
_CLOCK = r"[0-9]{1,2}:[0-9]{2}"
_QUOTED = re.compile(
    rf"(?:> ?){{1,9}}|(?:\[[0-9/., ]{{0,12}}{_CLOCK}[^]]{{0,24}}\]"
    rf"|[0-9/.]{{6,10}},? {_CLOCK}[ apm.]{{0,7}} -) [^:]{{1,40}}: "
)
"""A quotation's marks, or the time and sender that a chat puts before a copied message."""
_ROW_LABEL = re.compile(
    r" *(?:(?:row|fila|line|l[ií]nea) ?([0-9]{1,4})(?: ?[:=)][ \t]|[,;\t ])|([0-9]{1,4})\)[ \t])",
    re.IGNORECASE,
)
_TOTAL_SIGN = re.compile(r"(?:=>?|->|→|\|) ?(?=-?[0-9][0-9.,/]{0,40}\s*$)")


def unquoted(lines: list[Line]) -> list[Line]:
    return [
        Line(line.number, line.text[mark.end() :]) if (mark := _QUOTED.match(line.text)) else line
        for line in lines
    ]


def without_row_labels(body: list[Line]) -> list[Line]:
    """Drop "Row 1:", "Row 2:" and so on, where they count up from 1 with no row between them."""
    drawn = [line for line in body if line.text.strip()]
    labels = {i: label for i, line in enumerate(drawn) if (label := _ROW_LABEL.match(line.text))}
    above = min(labels, default=0) - 1
    if len(labels) < 2 or any(int(x[1] or x[2]) != i - above for i, x in labels.items()):
        return body
    rows = {drawn[i]: Line(drawn[i].number, x.string[x.end() :]) for i, x in labels.items()}
    return [rows.get(line, line) for line in body]


def without_total_signs(body: list[Line]) -> list[Line]:
    """Drop the sign of "8 . 6 = 15", where several rows have one."""
    rows = {
        line: Line(line.number, text)
        for line in body
        if len(line.text) <= MAX_TITLE_LENGTH
        and (text := _TOTAL_SIGN.sub(" ", line.text)) != line.text
        and len(text.split()) > 3
        and all(map(is_cell, text.split()))
    }
    return [rows.get(line, line) for line in body] if len(rows) > 1 else body


def first_date(line: Line) -> str | None:
    """In a row whose fractions a spreadsheet made into dates, so that it looks like prose."""
    others = [word for word in _words(line) if not is_cell(word)]
    return others[0] if others and all(map(DATE.fullmatch, others)) else None


def take_footers(body: list[Line], blank: str | None) -> tuple[list[Line], list[Line]]:
    """The prose below the grid, and the rest."""
    tail = [line for line in body if not is_empty(line)][-_MOST_TITLE_LINES - 1 :]
    last_row = next((line for line in reversed(tail) if not is_prose(line, blank)), None)
    footers: list[Line] = []
    while last_row and tail[-1] != last_row and not _could_be_row(tail[-1], last_row, blank):
        footers.insert(0, tail.pop())
    return footers, [line for line in body if not footers or line.number < footers[0].number]


def _could_be_row(line: Line, row: Line, blank: str | None) -> bool:
    """Markup, or a row with a slip in it: as many fields as another row, or mostly cells."""
    text, words = line.text, _words(line)
    if re.search(r"[][{}|&$\\]|dtype", text):
        return True
    cells = sum(is_cell(word, blank) and not word.isalpha() for word in words)
    if any(0 < text.count(mark) == row.text.count(mark) for mark in ",;\t"):
        return 2 * cells > len(words) or not re.search(r"[^\W\d]{2} \w", text)
    return 2 * cells + (len(words) == len(_words(row))) > len(words)


def take_titles(body: list[Line], blank: str | None) -> tuple[list[Line], list[Line]]:
    """The prose above the grid, and the rest."""
    titles: list[Line] = []
    start = 0
    for index, line in enumerate(body):
        if is_empty(line) or re.fullmatch(r"[-=*]{3,}", line.text):
            continue
        numbering = re.fullmatch(r" *[0-9]{1,4}\.-? *", line.text) and any(
            x.text.strip() for x in body[index + 1 :]
        )
        if len(titles) == _MOST_TITLE_LINES or not (numbering or is_prose(line, blank)):
            break
        titles.append(line)
        start = index + 1
    rows = [line.text for line in body[start:] if line.text.strip(" ")]
    if titles and len(rows) > 1 and _completes(titles[-1].text, rows):
        return titles[:-1], [titles[-1], *body[start:]]
    return titles, body[start:]


def _completes(text: str, rows: list[str]) -> bool:
    """Whether this is no title, but the square's first row with a slip in it."""
    separator = next((mark for mark in "|;\t," if mark in rows[0]), None)
    if separator == "," and " " in rows[0] and "," not in text:
        separator = None
    fields = text.split(separator)
    fits = len(rows) + 1 == len(fields) == len(rows[0].split(separator, len(fields)))
    if not fits or any(is_cell(field) for field in fields if field.strip()):
        return fits
    # Its other fields are empty, as blanks are. Only words above an empty margin are a title.
    margin = all(not row.partition(separator or " ")[0].strip() for row in rows)
    return not all(map(str.strip, fields)) and not (margin and " " in fields[0].strip())


def is_prose(line: Line, blank: str | None = None) -> bool:
    """Whether a line has a real word or an equation, or only a label such as "2)"."""
    if len(line.text) > MAX_TITLE_LENGTH or line.text.lstrip().startswith("|"):
        return False
    words = _words(line)
    others = [word for word in words if not is_cell(word, blank)]
    if any(re.search(r"[^\W\d_]{2}", word) for word in others) or _NAMED.search(line.text):
        return True
    return (
        (others == words or len(words) == 1) and bool(words) and all(map(_LABEL.fullmatch, words))
    )


def _words(line: Line) -> list[str]:
    return re.findall(r"""[^\s,;|"'\[\]]+""", line.text)
