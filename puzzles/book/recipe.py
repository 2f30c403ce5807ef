"""What a book is to hold and how it is to look. A recipe that exists is within the limits."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from constructions.errors import InputError
from constructions.language import LANGUAGES
from puzzles.book.paper import PAPERS, SHAPES
from puzzles.generation.palettes import PALETTE_NAMES
from puzzles.generation.plan import LARGEST_ORDER, SMALLEST_ORDER
from puzzles.steps import Level
from solver.parsing.lines import in_source, shown
from solver.reading import parse_numbers
from solver.rules import rule_names

ORDERS = range(SMALLEST_ORDER, LARGEST_ORDER + 1)
MOST_PUZZLES = 2000
MOST_CELLS = 60_000
"""In all the puzzles together. Setting this many takes Typst over a gigabyte."""
MOST_CHAPTERS = 100
MOST_TITLE = 150
MOST_TEXT = 2000
"""Characters, in a chapter's introduction or its `numbers`."""
SEEDS = range(2**63)


@dataclass(frozen=True)
class Chapter:
    """`count` puzzles, shared evenly among the orders, and then the levels, that have any.

    In a book, a chapter of several orders with no title or text becomes one for each order.
    """

    orders: tuple[int, ...] = (4,)
    levels: tuple[Level | str, ...] = tuple(Level)
    count: int = 12
    rules: tuple[str, ...] = ()
    numbers: str | None = None
    show_sum: bool = True
    title: str | None = None
    text: str | None = None
    per_page: int | None = None
    """None takes the recipe's."""

    def __post_init__(self) -> None:
        with in_source("order"):
            _check_orders(self.orders)
        with in_source("level"):
            levels = _levels(self.levels)
        with in_source("count"):
            _check_within(self.count, range(1, MOST_PUZZLES + 1))
        with in_source("rules"):
            for order in self.orders:
                rules = rule_names(self.rules, order)
        with in_source("numbers"):
            _check_length(self.numbers, MOST_TEXT)
            if self.numbers is not None and self.numbers.strip().casefold() not in PALETTE_NAMES:
                parse_numbers(self.numbers)
        with in_source("text"):
            _check_length(self.text, MOST_TEXT)
        _check_per_page(self.per_page)
        object.__setattr__(self, "orders", tuple(sorted(set(self.orders))))
        object.__setattr__(self, "levels", levels)
        object.__setattr__(self, "rules", rules)
        object.__setattr__(self, "title", _one_line(self.title, "title"))
        object.__setattr__(self, "text", (self.text or "").strip() or None)

    @property
    def cells(self) -> int:
        """In all its puzzles, if every order has its share."""
        return self.count * sum(order**2 for order in self.orders) // len(self.orders)


@dataclass(frozen=True)
class Recipe:
    chapters: tuple[Chapter, ...]
    title: str | None = None
    subtitle: str | None = None
    author: str | None = None
    paper: str = "a4"
    per_page: int | None = None
    """None takes, for each chapter, the most that leave room to write in the cells."""
    worksheet: bool = False
    large_print: bool = False
    language: str | None = None
    """None takes the language that is being spoken."""
    seed: int | None = None
    """None draws one, which the book reports."""

    def __post_init__(self) -> None:
        with in_source("paper"):
            check_among(self.paper, PAPERS)
        with in_source("lang"):
            check_among(self.language or LANGUAGES[0], LANGUAGES)
        with in_source("seed"):
            _check_within(self.seed or 0, SEEDS)
        _check_per_page(self.per_page)
        check_chapter_count(len(self.chapters))
        if self.count > MOST_PUZZLES:
            raise InputError.say(
                "the chapters add up to {count} puzzles, but a book holds at most {most}. "
                "Make several volumes.",
                count=self.count,
                most=MOST_PUZZLES,
            )
        if (cells := sum(chapter.cells for chapter in self.chapters)) > MOST_CELLS:
            raise InputError.say(
                "these puzzles have {cells} cells, but a book holds at most {most}. "
                "Make several volumes.",
                cells=cells,
                most=MOST_CELLS,
            )
        object.__setattr__(self, "chapters", tuple(self.chapters))
        for key in ("title", "subtitle", "author"):
            object.__setattr__(self, key, _one_line(getattr(self, key), key))

    @property
    def count(self) -> int:
        return sum(chapter.count for chapter in self.chapters)


def check_among(value: object, allowed: Iterable[object]) -> None:
    if value not in list(allowed):
        raise InputError.say(
            "“{value}” is not a choice. Use one of: {allowed}.",
            value=shown(value),
            allowed=", ".join(map(str, allowed)),
        )


def check_order(order: int) -> None:
    _check_within(order, ORDERS)


def check_chapter_count(count: int) -> None:
    if not 1 <= count <= MOST_CHAPTERS:
        raise InputError.say(
            "a book has 1 to {most} chapters, not {count}.", most=MOST_CHAPTERS, count=count
        )


def _check_within(value: int, allowed: range) -> None:
    if not allowed[0] <= value <= allowed[-1]:
        raise InputError.say(
            "use a number from {least} to {most}, not {value}.",
            least=allowed[0],
            most=allowed[-1],
            value=shown(value),
        )


def _check_orders(orders: tuple[int, ...]) -> None:
    if not orders:
        raise InputError.say("the list is empty. Give at least one.")
    for order in orders:
        check_order(order)


def _levels(names: tuple[Level | str, ...]) -> tuple[Level, ...]:
    if not names:
        raise InputError.say("the list is empty. Give at least one.")
    return tuple(sorted({Level(name) for name in names}, key=lambda level: level.rank))


def _check_per_page(per_page: int | None) -> None:
    if per_page is not None:
        with in_source("per_page"):
            check_among(per_page, SHAPES)


def _check_length(text: str | None, most: int) -> None:
    if text is not None and len(text) > most:
        raise InputError.say(
            "this has {count} characters. Use at most {most}.", count=len(text), most=most
        )


def _one_line(text: str | None, key: str) -> str | None:
    with in_source(key):
        _check_length(text, MOST_TITLE)
    return " ".join((text or "").split()) or None
