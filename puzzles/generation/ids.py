"""A puzzle as a short code, and back. The code holds all that is printed, and nothing else.

So it does not depend on how the puzzle was made, and never changes. A code is the digit of its
format, then one integer of mixed radix in Crockford's base 32, then a check. The tables here are
part of the formats: change nothing in them. Format 1 gives each rule by its place in the table.
Format 2 is for a puzzle with any other rule, and differs only in spelling out its rules' names.
"""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from fractions import Fraction

from constructions.errors import InputError
from puzzles.generation.palettes import MOST_NUMBERS, scale
from puzzles.steps import Level
from solver.notation import Notation, Number, tidy
from solver.numbers import Listed, Run, normal

_LISTED_RULES, _SPELT_RULES = "1", "2"
_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"
_LOOKALIKES = str.maketrans("oil", "011", "- ")
_CHECK_LENGTH = 4
_BLOCK = 5
_LONGEST = 6000
_ORDERS = range(3, 35)
_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD, Level.EXPERT)
_NOTATIONS = (Notation.FRACTION, Notation.DECIMAL)
_RULES = (
    "durero",
    "associative",
    "pandiagonal",
    "corners",
    "centre",
    "quadrants",
    "sides",
    "knight",
    "most-perfect",
    "concentric",
    "franklin",
    "semi-magic",
)
_NORMAL, _RUN, _LIST = range(3)
_CHUNK = 8
_MOST_RULES = 100


@dataclass(frozen=True)
class Printed:
    """A puzzle in the places of its numbers' `Scale`."""

    order: int
    rules: tuple[str, ...]
    level: Level
    numbers: Run | Listed
    notation: Notation
    clues: tuple[int | None, ...]
    total: int | None
    """None if the sum is hidden."""


class _Writer:
    def __init__(self) -> None:
        self.value, self._weight = 0, 1

    def digit(self, digit: int, radix: int) -> None:
        self.value += digit * self._weight
        self._weight *= radix

    def natural(self, number: int) -> None:
        """In chunks, each with a flag that says whether another follows."""
        while number >= _CHUNK:
            number, chunk = divmod(number, _CHUNK)
            self.digit(_CHUNK + chunk, 2 * _CHUNK)
        self.digit(number, 2 * _CHUNK)

    def number(self, number: Number) -> None:
        self.digit(number < 0, 2)
        self.natural(abs(number.numerator))
        self.natural(number.denominator - 1)


class _Reader:
    def __init__(self, value: int) -> None:
        self.value = value

    def digit(self, radix: int) -> int:
        self.value, digit = divmod(self.value, radix)
        return digit

    def natural(self) -> int:
        number, weight, more = 0, 1, 1
        while more:
            more, chunk = divmod(self.digit(2 * _CHUNK), _CHUNK)
            number, weight = number + chunk * weight, weight * _CHUNK
        return number

    def text(self) -> str:
        return bytes(self.digit(256) for _ in range(_within(self.natural(), _LONGEST))).decode()

    def number(self) -> Number:
        sign = -1 if self.digit(2) else 1
        return tidy(Fraction(sign * self.natural(), self.natural() + 1))


def encode(printed: Printed) -> str:
    out = _Writer()
    out.digit(_ORDERS.index(printed.order), len(_ORDERS))
    out.digit(_LEVELS.index(printed.level), len(_LEVELS))
    out.natural(len(printed.rules))
    spelt = not set(printed.rules) <= set(_RULES)
    for rule in printed.rules:
        out.natural(len(rule.encode()) if spelt else _RULES.index(rule))
        for byte in rule.encode() if spelt else ():
            out.digit(byte, 256)
    _write_numbers(out, printed)
    unused = list(scale(printed.numbers).places)
    out.digit(printed.total is None, 2)
    if printed.total is not None and len(unused) > len(printed.clues):
        out.natural(printed.total)
    for clue in printed.clues:
        out.digit(clue is None, 2)
        if clue is not None:
            out.digit(unused.index(clue), len(unused))
            unused.remove(clue)
    code = _SPELT_RULES if spelt else _LISTED_RULES
    code += _spelled(out.value, -(-out.value.bit_length() // 5))
    code += _check(code)
    return "-".join(code[i : i + _BLOCK] for i in range(0, len(code), _BLOCK))


def decode(text: str) -> Printed:
    code = text.strip().lower().translate(_LOOKALIKES)
    body, check = code[:-_CHECK_LENGTH], code[-_CHECK_LENGTH:]
    if len(code) > _LONGEST or not set(code) <= set(_DIGITS) or not body or _check(body) != check:
        raise not_an_id(text)
    if body[0] not in (_LISTED_RULES, _SPELT_RULES):
        raise InputError.say("this id is from a later version of Durero. Update Durero to use it.")
    source = _Reader(sum(_DIGITS.index(digit) << 5 * i for i, digit in enumerate(body[1:])))
    try:
        printed = _read(source, spelt=body[0] == _SPELT_RULES)
    except (IndexError, ValueError):
        raise not_an_id(text) from None
    if source.value:
        raise not_an_id(text)
    return printed


def not_an_id(text: str) -> InputError:
    return InputError.say(
        "“{id}” is not the id of a puzzle. Check it for a mistyped character.", id=text[:60]
    )


def _read(source: _Reader, spelt: bool) -> Printed:
    order = _ORDERS[source.digit(len(_ORDERS))]
    level = _LEVELS[source.digit(len(_LEVELS))]
    rules = tuple(
        source.text() if spelt else _RULES[source.natural()]
        for _ in range(_within(source.natural(), _MOST_RULES))
    )
    numbers, notation = _read_numbers(source, order)
    unused = list(scale(numbers).places)
    _within(order * order, len(unused))
    total = None
    if not source.digit(2):
        total = source.natural() if len(unused) > order * order else sum(unused) // order
    clues = tuple(
        None if source.digit(2) else unused.pop(source.digit(len(unused)))
        for _ in range(order * order)
    )
    return Printed(order, rules, level, numbers, notation, clues, total)


def _write_numbers(out: _Writer, printed: Printed) -> None:
    numbers = printed.numbers
    if numbers == normal(printed.order):
        out.digit(_NORMAL, 3)
        return
    out.digit(_RUN if isinstance(numbers, Run) else _LIST, 3)
    out.digit(_NOTATIONS.index(printed.notation), len(_NOTATIONS))
    out.natural(numbers.count - printed.order**2)
    scaled = scale(numbers)
    out.number(scaled.number(0))
    out.number(scaled.number(1, terms=0))
    if isinstance(numbers, Listed):
        for before, place in zip(scaled.places, scaled.places[1:], strict=False):
            out.natural(place - before)


def _read_numbers(source: _Reader, order: int) -> tuple[Run | Listed, Notation]:
    shape = source.digit(3)
    if shape == _NORMAL:
        return normal(order), Notation.FRACTION
    notation = _NOTATIONS[source.digit(len(_NOTATIONS))]
    count = _within(order * order + source.natural(), MOST_NUMBERS)
    start, step = source.number(), source.number()
    if step <= 0:
        raise ValueError(step)
    if shape == _RUN:
        return Run(start, count, step), notation
    values = [start]
    for _ in range(count - 1):
        values.append(tidy(values[-1] + source.natural() * step))
    return Listed(tuple(values)), notation


def _within(count: int, most: int) -> int:
    if count > most:
        raise ValueError(count)
    return count


def _spelled(value: int, length: int) -> str:
    return "".join(_DIGITS[value >> 5 * i & 31] for i in range(length))


def _check(body: str) -> str:
    return _spelled(zlib.crc32(body.encode()), _CHECK_LENGTH)
