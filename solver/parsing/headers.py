"""Comments and header lines, and the words that could be a header's key mistyped."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from constructions.errors import InputError
from constructions.language import unaccented
from solver.parsing.cells import is_blank
from solver.parsing.limits import MAX_GENERAL_LENGTH, MAX_TITLE_LENGTH
from solver.parsing.lines import Line, LineError
from solver.parsing.values import PARSERS

_SPELLINGS = {
    "rules": "rule rules regla reglas",
    "numbers": "number numbers numero numeros",
    "sum": "sum sums suma sumas constant constante total",
    "repeats": "repeat repeats repetir repeticion repeticiones",
    "group": "group groups grupo grupos",
}
_CONSTRAINT_KEYS = {word: key for key, words in _SPELLINGS.items() for word in words.split()}
_ONLY_WITH_A_COLON = {
    "blank": "blank blanco",
    "title": "title titulo",
    "where": "where donde",
    "maximize": "maximize maximise maximizar maximiza",
    "minimize": "minimize minimise minimizar minimiza",
    "find": "find halla hallar",
    "figure": "figure figura",
    "line": "line lines linea lineas",
}
KEYS = _CONSTRAINT_KEYS | {
    x: key for key, words in _ONLY_WITH_A_COLON.items() for x in words.split()
}

_HEADER = re.compile(
    r"""[\s,;"]{0,200}(?:[-*•][ ])?(?:magic[ ])?(?P<key>(?:[^\W\d_]|[\u0300-\u036f]){3,12})
    (?:[ ]m[aá]gica)?(?![^\W\d])"?[ ]{0,80}(?P<mark>[:=]?)"?[,;]?""",
    re.VERBOSE | re.IGNORECASE,
)
_ORDER = re.compile(
    r"""[\s"]*+(?:(?:(?:order|orden|size|n)[ :=,;]*+)?([0-9]{1,9})[ ]?[x×][ ]?\1
    |(?:order|orden|size|n[ ]?[:=])[ :=,;]*+([0-9]{1,9}))[\s,;"]*+""",
    re.VERBOSE | re.IGNORECASE,
)
_COMMENT = re.compile(r'[\s,;"]{0,200}(?:#(?![A-Z/0¡]+[!?,;\t])|%|//|<!--|```|sep=.\s*$)')
"""A spreadsheet's #N/A or #REF! is a cell that went wrong, not a comment."""
_UNKNOWN = ("unknown", "desconocida")
PADDING = ' \t,;"'


class Header(NamedTuple):
    key: str
    value: object
    line: int | None = None


@dataclass
class Sections:
    """A file's lines, sorted by what they are."""

    headers: list[Header] = field(default_factory=list)
    body: list[Line] = field(default_factory=list)
    title: str | None = None


def sort_lines(lines: list[Line]) -> Sections:
    """Take out the comments and headers. A comment on the first line serves as the title."""
    sections = Sections()
    started = False
    for line in lines:
        if is_comment(line):
            if line.number == 1 and line.text.startswith("#"):
                sections.title = line.text[:MAX_TITLE_LENGTH].lstrip("#").strip(PADDING) or None
        elif header := _header(line := _without_comment(line)):
            sections.headers += [] if header.value is None else [header]
        else:
            sections.body.append(line)
            started = started or not is_empty(line)
            continue
        if not started:
            # A spreadsheet's empty rows above a header or a comment are not part of the grid.
            sections.body.clear()
    return sections


def is_comment(line: Line) -> bool:
    return _COMMENT.match(line.text) is not None


def is_empty(line: Line) -> bool:
    return not line.text.lstrip(PADDING)


def _without_comment(line: Line) -> Line:
    if "#" not in line.text:
        return line
    start = re.search(r"\s#(?=\s|[^\W\d]|$)", line.text)
    if start is None:
        return line
    if not re.search(r"[^\W\d]", line.text[start.end() :]):
        raise LineError.say(
            "a # starts a comment, so it cannot be a blank. Mark each blank with a dot.",
            line.number,
        )
    return Line(line.number, line.text[: start.start()])


def _header(line: Line) -> Header | None:
    """A sum that is left for the pupil to find, as in "Sum: ___", has the value None."""
    if order := _ORDER.fullmatch(line.text):
        return Header("order", int(order[1] or order[2]), line.number)
    text = line.text.replace("**", "")
    match = _HEADER.match(text)
    key = KEYS.get(unaccented(match["key"])) if match else None
    if match is None or key is None or (key in _ONLY_WITH_A_COLON and match["mark"] != ":"):
        return None
    if len(line.text) > MAX_GENERAL_LENGTH:
        raise LineError.say(
            "a header may have at most {most} characters.", line.number, most=MAX_GENERAL_LENGTH
        )
    value = text[match.end() :].replace('"', "").rstrip(PADDING).strip()
    if not value:
        raise LineError.say(
            "“{key}” has no value. Write it on the same line.", line.number, key=match["key"]
        )
    if unaccented(match["key"]) in ("number", "numero") and value.isdigit():
        return None  # It may be the puzzle's number, or its sum. As a title, it is refused.
    if not match["mark"] and value[0].isalpha() and not _suits(key, value):
        return None  # Prose, such as "Sum of each row is 15" or "Rules of the game".
    if key == "sum" and (is_blank(value) or unaccented(value) in _UNKNOWN):
        return Header(key, None, line.number)
    return Header(key, value, line.number)


def _suits(key: str, words: str) -> bool:
    if key == "group":
        return re.match("[rf][0-9]", words, re.IGNORECASE) is not None
    try:
        PARSERS[key](words)
    except InputError:
        return False
    return True


def nearest_key(word: str, labels_a_value: bool) -> str | None:
    """The key that a word is one slip away from, or two if it is long and has a value after it."""
    for spelling, key in _CONSTRAINT_KEYS.items():
        slips = 2 if labels_a_value and len(spelling) > 4 else 1
        if abs(len(word) - len(spelling)) <= slips and _distance(word, spelling) <= slips:
            return key
    return None


def misspelt(word: str, key: str, line: int | None) -> LineError:
    return LineError.say(
        "“{word}” looks like a header. Write “{key}:” and its value, "
        "or start the line with # to skip it.",
        line,
        word=word,
        key=key,
    )


def _distance(first: str, second: str) -> int:
    """The fewest letters added, dropped, changed or swapped with a neighbour.

    `difflib` counts more, and would let a mistyped key such as "numbrr" pass for a title.
    """
    table = [[i + j for j in range(len(second) + 1)] for i in range(len(first) + 1)]
    for i, a in enumerate(first, 1):
        for j, b in enumerate(second, 1):
            options = [table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + (a != b)]
            if i > 1 and j > 1 and (a, b) == (second[j - 2], first[i - 2]):
                options.append(table[i - 2][j - 2] + 1)
            table[i][j] = min(options)
    return table[-1][-1]
