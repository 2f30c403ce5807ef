"""The lines that are not the grid: comments, headers and titles. No constraint is lost here."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from constructions.language import say
from solver.reading.cells import is_cell
from solver.reading.limits import MAX_GENERAL_LENGTH, MAX_TITLE_LENGTH
from solver.reading.lines import Line, Refusal, shown
from solver.reading.values import folded
from solver.rules import RULES

_SPELLINGS = {
    "rules": "rule rules regla reglas",
    "numbers": "number numbers numero numeros",
    "sum": "sum sums suma sumas constant constante total",
    "repeats": "repeat repeats repetir repeticion repeticiones",
    "group": "group groups grupo grupos",
}
_CONSTRAINT_KEYS = {word: key for key, words in _SPELLINGS.items() for word in words.split()}
KEYS = _CONSTRAINT_KEYS | {"blank": "blank", "blanco": "blank", "title": "title", "titulo": "title"}

_HEADER = re.compile(
    r"""[\s,;"]{0,200}(?:magic[ ])?(?P<key>(?:[^\W\d_]|[\u0300-\u036f]){3,12})(?:[ ]m[aá]gica)?
    (?![^\W\d])"?[ ]{0,80}(?P<mark>[:=]?)"?[,;]?""",
    re.VERBOSE | re.IGNORECASE,
)
_ORDER = re.compile(
    r"""[\s"]*+(?:(?:(?:order|orden|size|n)[ :=,;]*+)?([0-9]{1,9})[ ]?[x×][ ]?\1
    |(?:order|orden|size|n[ ]?[:=])[ :=,;]*+([0-9]{1,9}))[\s,;"]*+""",
    re.VERBOSE | re.IGNORECASE,
)
_COMMENT = re.compile(r'[\s,;"]{0,200}(?:#(?![A-Z/0¡]+[!?,;\t])|%|//|<!--|```|sep=.\s*$)')
"""A spreadsheet's #N/A or #REF! is a cell that went wrong, not a comment."""
_LABEL = re.compile(r"\(?\w+[).:]|[^\W\d_]\d+|#\d+")
_NAMED = re.compile(r"[^\W\d] ?[=:] ?[-\w]|^\s*\(\w\)\s*$")
_PADDING = ' \t,;"'
_ABOUT_NUMBERS = re.compile(
    r"\b(?:sum|suma|soma|somme|add|total|constant|product|target|numbers|numeros|range|rango"
    r"|magic number|numero magico|row|column|line|diagonal|fila|linea|[rf]\d+c\d+)"
    r"(?:s|n|r|e|o|a|as|es|ing|ming|ando)?\b"
)
"""Words that make a condition of a line that also has a number."""
_A_CONSTRAINT = re.compile(
    r"=|\d ?(?:\.\.+| to | al? | through | hasta ) ?-?\d|(?<![\d-])[01]-\d|\d[ ,;]+\d+[ ,;]+\d"
    r"|\b(?:repe[at]|(?:rules?|reglas?) ?:|integers|enteros|primes|primos|distint|distinct)"
)
_NAMED_NUMBER = re.compile(r"\b(\w++) ?:[ ,;]*+-?\d[-\d ,;./]*+$")
_HARMLESS_NAMES = re.compile(
    "puzzle|problema?|exercise|ejercicio|page|pagina|level|nivel|grade|curso|date|fecha|year|id"
)
_MOST_TITLE_LINES = 50
_ALSO_ORDINARY_WORDS = ("corners", "centre", "quadrants", "sides", "knight", "durero", "franklin")


class Header(NamedTuple):
    key: str
    value: object
    line: int | None = None


@dataclass
class Sheet:
    """A file's lines, sorted by what they are."""

    headers: list[Header] = field(default_factory=list)
    body: list[Line] = field(default_factory=list)
    title: str | None = None


def sort_lines(lines: list[Line]) -> Sheet:
    """Take out the comments and headers. A comment on the first line serves as the title."""
    sheet = Sheet()
    started = False
    for line in lines:
        if is_comment(line):
            if line.number == 1 and line.text.startswith("#"):
                sheet.title = line.text[:MAX_TITLE_LENGTH].lstrip("#").strip(_PADDING) or None
        elif header := _header(line := _without_comment(line)):
            sheet.headers.append(header)
        else:
            sheet.body.append(line)
            started = started or not is_empty(line)
            continue
        if not started:
            # A spreadsheet's empty rows above a header or a comment are not part of the grid.
            sheet.body.clear()
    return sheet


def is_comment(line: Line) -> bool:
    return _COMMENT.match(line.text) is not None


def is_empty(line: Line) -> bool:
    return not line.text.lstrip(_PADDING)


def _without_comment(line: Line) -> Line:
    if "#" not in line.text:
        return line
    start = re.search(r"\s#(?=\s|[^\W\d]|$)", line.text)
    if start is None:
        return line
    if not re.search(r"[^\W\d]", line.text[start.end() :]):
        raise Refusal(
            say("a # starts a comment, so it cannot be a blank. Mark each blank with a dot."),
            line.number,
        )
    return Line(line.number, line.text[: start.start()])


def _header(line: Line) -> Header | None:
    if order := _ORDER.fullmatch(line.text):
        return Header("order", int(order[1] or order[2]), line.number)
    match = _HEADER.match(line.text)
    key = KEYS.get(folded(match["key"])) if match else None
    if match is None or key is None or (key in ("blank", "title") and match["mark"] != ":"):
        return None
    if len(line.text) > MAX_GENERAL_LENGTH:
        raise Refusal(
            say("a header may have at most {most} characters.", most=MAX_GENERAL_LENGTH),
            line.number,
        )
    value = line.text[match.end() :].replace('"', "").rstrip(_PADDING).strip()
    if not value:
        raise Refusal(
            say("“{key}” has no value. Write it on the same line.", key=match["key"]), line.number
        )
    if folded(match["key"]) in ("number", "numero") and value.isdigit():
        return None  # It may be the puzzle's number, or its sum. As a title, it is refused.
    return Header(key, value, line.number)


def take_titles(body: list[Line], blank: str | None) -> tuple[list[Line], list[Line]]:
    """The prose above the grid, and the rest."""
    titles: list[Line] = []
    start = 0
    for index, line in enumerate(body):
        if is_empty(line) or re.fullmatch(r"[-=*]{3,}", line.text):
            continue
        if len(titles) == _MOST_TITLE_LINES or not is_prose(line, blank):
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
    return fits and any(is_cell(field) for field in fields if field.strip())


def is_prose(line: Line, blank: str | None = None) -> bool:
    """Whether a line has a real word or an equation, or only a label such as "2)"."""
    if len(line.text) > MAX_TITLE_LENGTH or line.text.lstrip().startswith("|"):
        return False
    words = _words(line)
    others = [word for word in words if not is_cell(word, blank)]
    if any(re.search(r"[^\W\d_]{2}", word) for word in others) or _NAMED.search(line.text):
        return True
    return bool(words) and others == words and all(map(_LABEL.fullmatch, words))


def _words(line: Line) -> list[str]:
    return re.findall(r"""[^\s,;|"'\[\]]+""", line.text)


def check_title(line: Line, rules: Collection[str]) -> None:
    """Refuse a title that seems to state something about the puzzle."""
    text = folded(line.text[:MAX_TITLE_LENGTH])
    words = re.findall(r"[^\W\d_]+", text)
    if words and (key := nearest_key(words[0], ":" in text)):
        raise misspelt(words[0], key, line.number)
    letters = "".join(words)
    for rule in RULES.values():
        names = [name.replace("-", "") for name in (rule.name, *rule.aliases)]
        if rule.name in _ALSO_ORDINARY_WORDS:
            named = letters in names and (line.text.islower() or rule.name != "durero")
        else:
            named = any(name in letters for name in names)
        if named and rule.name not in rules:
            raise Refusal(
                say(
                    "this line names a rule. Write “rules: {rule}”, or start it with # to skip it.",
                    rule=rule.name,
                ),
                line.number,
            )
    if _states_a_condition(text):
        raise Refusal(
            say(
                "“{text}” seems to state a condition. "
                "Write a header such as “sum: 15” or “numbers: 1..9”, "
                "or start it with # to skip it.",
                text=shown(line.text.strip(_PADDING)),
            ),
            line.number,
        )


def _states_a_condition(text: str) -> bool:
    if (named := _NAMED_NUMBER.search(text)) and not _HARMLESS_NAMES.fullmatch(named[1]):
        return True
    return bool(
        _A_CONSTRAINT.search(text) or (_ABOUT_NUMBERS.search(text) and re.search(r"\d", text))
    )


def nearest_key(word: str, labels_a_value: bool) -> str | None:
    """The key that a word is one slip away from, or two if it is long and has a value after it."""
    for spelling, key in _CONSTRAINT_KEYS.items():
        slips = 2 if labels_a_value and len(spelling) > 4 else 1
        if abs(len(word) - len(spelling)) <= slips and _distance(word, spelling) <= slips:
            return key
    return None


def misspelt(word: str, key: str, line: int | None) -> Refusal:
    return Refusal(
        say(
            "“{word}” looks like a header. Write “{key}:” and its value, "
            "or start the line with # to skip it.",
            word=word,
            key=key,
        ),
        line,
    )


def _distance(first: str, second: str) -> int:
    """The fewest letters added, dropped, changed or swapped with a neighbour."""
    table = [[i + j for j in range(len(second) + 1)] for i in range(len(first) + 1)]
    for i, a in enumerate(first, 1):
        for j, b in enumerate(second, 1):
            options = [table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + (a != b)]
            if i > 1 and j > 1 and (a, b) == (second[j - 2], first[i - 2]):
                options.append(table[i - 2][j - 2] + 1)
            table[i][j] = min(options)
    return table[-1][-1]
