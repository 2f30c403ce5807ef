"""From a recipe to a PDF: check what can be checked at once, draw the puzzles, set the pages."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import groupby, islice
from typing import Literal

from constructions.language import current_language, say, speaking
from puzzles.book import phrases
from puzzles.book.content import Filled, book_data, front_data
from puzzles.book.layout import choose_layouts
from puzzles.book.paper import PAPERS
from puzzles.book.recipe import Chapter, Recipe, check_among
from puzzles.book.selection import LeftOut, Progress, Selector
from puzzles.generation.generator import Generated
from puzzles.generation.plan import CannotGenerate, make_plan
from puzzles.printing.typesetting import Data, Document, check_printable, printed
from puzzles.steps import Level
from solver.grid import Grid
from solver.numbers import Listed, Run, normal
from solver.parsing.lines import in_source
from solver.puzzle import Puzzle

Part = Literal["all", "puzzles", "key"]
_USUAL_ANSWERS_A_PAGE = 12
_FRESH_SEEDS = 10**6
"""Short enough to copy from a page."""


@dataclass(frozen=True)
class Volume:
    pdf: bytes = field(repr=False)
    pages: int


@dataclass(frozen=True)
class Book:
    """A recipe with its puzzles drawn and its layouts chosen."""

    recipe: Recipe
    seed: int
    puzzles: tuple[Generated, ...] = field(repr=False)
    """In the order of their numbers."""
    left_out: tuple[LeftOut, ...]
    _data: Data = field(repr=False)

    def typeset(self, part: Part = "all") -> Volume:
        """The whole, the puzzles without their answers, or the answers alone."""
        with in_source("part"):
            check_among(part, ("all", "puzzles", "key"))
        paper = PAPERS[self.recipe.paper]
        data: Data = self._data | {"puzzles": part != "key", "answers": part != "puzzles"}

        def with_margins(margins: dict[str, float]) -> Document:
            return Document("book", data | {"page": data["page"] | {"margins": margins}})

        assumed = paper.margins(None if self.recipe.worksheet else _likely_pages(data))
        document = with_margins(assumed)
        pages = document.report()
        if not self.recipe.worksheet and paper.margins(pages) != assumed:
            document = with_margins(paper.margins(pages))
        return Volume(document.export(), pages)

    def remarks(self, volume: Volume) -> list[str]:
        """What the author should know: levels that were left out, and a page count off limits."""
        remarks = []
        for (chapter, order), pairs in groupby(self.left_out, lambda x: (x.chapter, x.order)):
            remark = phrases.describe_left_out(order, (pair.level for pair in pairs))
            remarks.append(": ".join(filter(None, [_place(self.recipe, chapter), remark])))
        off_limits = phrases.describe_page_count(volume.pages, PAPERS[self.recipe.paper])
        return remarks if self.recipe.worksheet or off_limits is None else [*remarks, off_limits]


def make_book(
    recipe: Recipe,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Book:
    """Draw a recipe's puzzles. The same seed gives the same book on any number of workers."""
    seed = secrets.randbelow(_FRESH_SEEDS) if recipe.seed is None else recipe.seed
    _check_characters(recipe)
    _try_layout(recipe, seed)
    selector = Selector(seed, recipe.count, workers, scheduler, progress)
    filled: list[Filled] = []
    for number, chapter in enumerate(recipe.chapters, 1):
        with in_source(_place(recipe, number)):
            filled.append((chapter, selector.select(number, chapter)))
    puzzles = [made for _, drawn in filled for made in drawn]
    data = _laid_out(recipe, filled, seed)
    if not recipe.worksheet:
        with speaking(data["language"]):
            data |= front_data(puzzles)
    return Book(recipe, seed, tuple(puzzles), tuple(selector.left_out), data)


def book_pdf(
    recipe: Recipe, part: Part = "all", *, workers: int | None = None, scheduler: str | None = None
) -> bytes:
    """The PDF of a recipe. Give the recipe a seed if its parts are made by separate calls."""
    return make_book(recipe, workers=workers, scheduler=scheduler).typeset(part).pdf


def _likely_pages(data: Data) -> int:
    """A guess that usually picks the right margins, and so saves setting the pages twice."""
    pages = 0.0
    for chapter in data["chapters"]:
        layout, count = chapter["layout"], len(chapter["cards"])
        pages += data["puzzles"] * (1 + count / (layout["columns"] * layout["rows"]))
        pages += data["answers"] * count / _USUAL_ANSWERS_A_PAGE
    return round(pages)


def _laid_out(recipe: Recipe, filled: list[Filled], seed: int) -> Data:
    with speaking(recipe.language or current_language()):
        data = book_data(recipe, filled, seed)
    for chapter, layout in zip(data["chapters"], choose_layouts(recipe, data), strict=True):
        chapter["layout"] = asdict(layout)
    return data


def _try_layout(recipe: Recipe, seed: int) -> None:
    """Refuse, before the work, numbers that do not suit an order and pages that cannot be set."""
    filled: list[Filled] = []
    for number, chapter in enumerate(recipe.chapters, 1):
        with in_source(_place(recipe, number)):
            if cards := _stand_ins(chapter):
                filled.append((chapter, cards))
    _laid_out(recipe, filled, seed)


def _stand_ins(chapter: Chapter) -> list[Generated]:
    """Puzzles that take no more room than the real ones will."""
    cards = []
    for order in chapter.orders:
        level = Level(chapter.levels[0])
        with suppress(CannotGenerate):  # Such an order is left out, or refused, when it is drawn.
            plan = make_plan(order, chapter.rules, level, chapter.numbers, chapter.show_sum)
            stated = plan.numbers if isinstance(plan.numbers, Run | Listed) else None
            numbers = stated or normal(order)
            shortest = iter(sorted(numbers.values, key=lambda x: len(printed(x, plan.notation))))
            rows = [list(islice(shortest, length)) for length in plan.figure.rows]
            puzzle = Puzzle(Grid.of(rows), chapter.rules, stated, notation=plan.notation)
            cards.append(Generated("", puzzle, puzzle.grid, level, numbers, sum(rows[0])))
    return cards


def _place(recipe: Recipe, number: int) -> str | None:
    return say("chapter {number}", number=number) if len(recipe.chapters) > 1 else None


def _check_characters(recipe: Recipe) -> None:
    for key, text in _own_words(recipe):
        if text is not None:
            check_printable(text, key)


def _own_words(recipe: Recipe) -> Iterator[tuple[str, str | None]]:
    yield from (("title", recipe.title), ("subtitle", recipe.subtitle), ("author", recipe.author))
    for number, chapter in enumerate(recipe.chapters, 1):
        place = say("chapter {number}", number=number)
        yield from ((f"{place}: title", chapter.title), (f"{place}: text", chapter.text))
