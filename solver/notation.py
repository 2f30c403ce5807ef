"""Exact numbers, and the forms in which people write them."""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction

Number = int | Fraction


class Notation(StrEnum):
    """How the user wrote numbers that are not whole. Answers come back the same way."""

    FRACTION = "fraction"
    MIXED = "mixed"
    DECIMAL = "decimal"
    DECIMAL_COMMA = "decimal-comma"


def tidy(number: Number) -> Number:
    """An `int` when the number is whole."""
    return int(number.numerator) if number.denominator == 1 else number


def absolute(number: Number) -> Number:
    """`abs`, typed for this union."""
    return -number if number < 0 else number


def format_number(number: Number, notation: Notation = Notation.FRACTION, over: int = 1) -> str:
    """The exact number as text, and `over` that denominator if it suits.

    One that no decimal can hold stays a fraction.
    """
    if over > 1 and number and not over % number.denominator:
        return f"{number * over}/{over}"
    if number.denominator == 1:
        return str(number.numerator)
    sign, size = "-" if number < 0 else "", absolute(number)
    if notation is Notation.MIXED and size > 1:
        return f"{sign}{size // 1} {size % 1}"
    places = number.denominator.bit_length()
    decimal = notation in (Notation.DECIMAL, Notation.DECIMAL_COMMA)
    if decimal and 10**places % number.denominator == 0:
        whole, part = divmod(int(size * 10**places), 10**places)
        point = "." if notation is Notation.DECIMAL else ","
        return f"{sign}{whole}{point}{part:0{places}}".rstrip("0")
    return str(number)


def linear_text(
    terms: Iterable[tuple[str, Number]], notation: Notation, as_clue: bool = False
) -> str:
    """Multiples of letters in their order, such as 15-a+2b. The constant's letter is "".

    A clue keeps decimal coefficients, and parts a digit from a letter that looks like one.
    """
    notation = Notation.FRACTION if notation is Notation.MIXED else notation
    text = ""
    for letter, number in terms:
        form = notation if as_clue or not letter else Notation.FRACTION
        top, slash, bottom = format_number(absolute(number), form).partition("/")
        if letter:
            top = "" if top == "1" else top + "*" * (as_clue and letter in "OoIleE")
        text += f"{'-' if number < 0 else '+'}{top}{letter}{slash}{bottom}" if number else ""
    return text.removeprefix("+") or "0"


def json_number(number: Number | None, notation: Notation = Notation.FRACTION) -> int | str | None:
    """A JSON integer when whole, else a string such as "3/8" or "0.25". A blank is null."""
    if number is None:
        return None
    if number.denominator == 1:
        return int(number)
    decimal = notation in (Notation.DECIMAL, Notation.DECIMAL_COMMA)
    return format_number(number, Notation.DECIMAL if decimal else Notation.FRACTION)
