"""A book's puzzles and words, as the data that its templates read."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from constructions import magic
from constructions.language import current_language, say, say_n
from puzzles.book import phrases
from puzzles.book.diagrams import line_examples, rule_examples
from puzzles.book.paper import LEAST_LARGE_TYPE, LEAST_TYPE, PAPERS
from puzzles.book.recipe import Chapter, Recipe
from puzzles.deduction.ladder import explain
from puzzles.generation.generator import Generated, generate
from puzzles.printing.typesetting import Data, printed, printed_cells
from puzzles.steps import Level
from puzzles.wording import describe_step, level_title
from solver.notation import Notation
from solver.rules import Group

_EXAMPLES_TO_CHOOSE_FROM = 6
_LONGEST_CAPTION_NUMBER = 8
_DECIMAL_POINT = re.compile(r"\d\.\d")
_MIXED_NUMBER = re.compile(r"(?:^|[;,.]) ?[-−]?\d+(?: \d+/\d+ ?(?:$|[;,.a-z])|[¼-¾⅐-⅞])")


Filled = tuple[Chapter, Sequence[Generated]]


def book_data(recipe: Recipe, filled: Sequence[Filled], seed: int) -> Data:
    """All but the layouts, the margins and the pages before the first chapter."""
    paper = PAPERS[recipe.paper]
    sections = [part for whole in filled for part in _sections(whole, recipe.worksheet)]
    chapters, first = [], 1
    for number, (chapter, cards) in enumerate(sections, 1):
        label = say("Chapter {number}", number=number) if len(sections) > 1 else None
        per_page = chapter.per_page or recipe.per_page
        chapters.append(_chapter(chapter, cards, first) | {"label": label, "per_page": per_page})
        first += len(cards)
    total = say_n("{count} puzzle, with its answer", "{count} puzzles, with answers", recipe.count)
    return {
        "language": current_language(),
        "title": recipe.title or say("Magic Squares"),
        "subtitle": recipe.subtitle or (None if recipe.worksheet else total),
        "author": recipe.author,
        "worksheet": recipe.worksheet,
        "least": LEAST_LARGE_TYPE if recipe.large_print else LEAST_TYPE,
        "body": LEAST_LARGE_TYPE if recipe.large_print else paper.body,
        "ranks": len(Level),
        "page": {
            "width": paper.width,
            "height": paper.height,
            "text-width": paper.text_width,
            "text-height": paper.text_height,
        },
        "words": phrases.fixed_words(seed, recipe.worksheet),
        "chapters": chapters,
    }


def front_data(cards: Sequence[Generated]) -> Data:
    """The title page's ornament, the worked example and the levels."""
    hidden = any(card.puzzle.sum is None for card in cards)
    hardest = max(card.level.rank for card in cards)
    return {
        "ornament": {"order": 4, "path": np.argsort(magic(4)[:, [0, 2, 1, 3]], None).tolist()},
        "example": _example(cards, Level.MEDIUM if hardest else Level.EASY),
        "hidden-sum": [phrases.hidden_sum_tip()] if hidden else [],
        "levels": [
            {"name": level_title(x), "rank": x.rank + 1, "tip": phrases.level_tip(x)}
            for x in Level
            if x.rank <= hardest
        ],
    }


def _sections(filled: Filled, worksheet: bool) -> list[Filled]:
    chapter, cards = filled
    if worksheet or chapter.title or chapter.text:
        return [filled]
    return [(chapter, [c for c in cards if c.puzzle.order == order]) for order in _orders(cards)]


def _orders(cards: Sequence[Generated]) -> list[int]:
    return sorted({card.puzzle.order for card in cards})


def _chapter(chapter: Chapter, cards: Sequence[Generated], first: int) -> Data:
    cards = [_as_written(card, chapter.numbers or "") for card in cards]
    orders = _orders(cards)
    drawn = [name for name in chapter.rules if rule_examples(orders[0], name)]
    lines = {
        "name": None,
        "sentence": phrases.lines_sentence(chapter.rules),
        "panels": [_panel(group, cards) for group in line_examples(orders[0], chapter.rules)],
    }
    rules = [
        {
            "name": phrases.rule_title(name),
            "sentence": phrases.rule_sentence(name),
            "panels": [_panel(g, cards) for order in orders for g in rule_examples(order, name)],
        }
        for name in drawn
    ]
    printed_cards = [_card(card, number, drawn) for number, card in enumerate(cards, first)]
    levels = [level for level in Level if any(card.level is level for card in cards)]
    title = say("{sizes} squares", sizes=phrases.size_words(orders))
    return {
        "title": chapter.title
        or " · ".join([title, *phrases.rules_words(cards[0].puzzle, drawn)[:1]]),
        "own-title": chapter.title,
        "text": chapter.text,
        "summary": phrases.chapter_summary(len(cards), orders, levels),
        "task": phrases.worksheet_task(chapter.rules),
        "rules": [lines, *rules],
        "cards": printed_cards,
        "numbers": {
            order: sorted({x for c in printed_cards if c["order"] == order for x in c["answer"]})
            for order in orders
        },
    }


def _as_written(card: Generated, numbers: str) -> Generated:
    """With decimal commas or mixed numbers, if the recipe has them. Spanish defaults to commas."""
    notation = card.puzzle.notation
    if notation is Notation.DECIMAL and not _DECIMAL_POINT.search(numbers):
        if "," in numbers or current_language() == "es":
            notation = Notation.DECIMAL_COMMA
    elif notation is Notation.FRACTION and _MIXED_NUMBER.search(numbers):
        notation = Notation.MIXED
    return replace(card, puzzle=replace(card.puzzle, notation=notation))


def _panel(group: Group, cards: Sequence[Generated]) -> Data:
    """The caption is a number only if it is the same for all, and printed with each anyway."""
    sums = {card.puzzle.sum for card in cards if card.puzzle.order == group.order}
    total = sums.pop()
    caption = phrases.share_words(group.share)
    if total is not None and not sums and len(_orders(cards)) == 1:
        number = printed(group.target(total), cards[0].puzzle.notation)
        caption = number if len(number) <= _LONGEST_CAPTION_NUMBER else caption
    return {"order": group.order, "cells": group.cells, "caption": caption}


def _card(card: Generated, number: int, drawn: Sequence[str]) -> Data:
    puzzle = card.puzzle
    facts = [*phrases.numbers_words(puzzle), " · ".join(phrases.rules_words(puzzle, drawn))]
    return {
        "number": str(number),
        "level": level_title(card.level),
        "rank": card.level.rank + 1,
        "id": card.id,
        "order": puzzle.order,
        "cells": printed_cells(puzzle.grid, puzzle.notation),
        "clues": puzzle.grid.clues.tolist(),
        "sum": phrases.sum_words(puzzle.sum, puzzle.notation),
        "facts": [fact for fact in facts if fact],
        "answer": printed_cells(card.solution, puzzle.notation),
        "answer-sum": phrases.sum_words(card.sum, puzzle.notation),
    }


def _example(cards: Sequence[Generated], level: Level) -> Data:
    """A 3×3 solved by the ladder. Its sum is no puzzle's, so it gives nothing away."""
    sums = {card.sum for card in cards}
    centre = next(middle for middle in count(5) if 3 * middle not in sums)
    numbers = f"{centre - 4}..{centre + 4}"
    batch = generate(
        3, level=level, count=_EXAMPLES_TO_CHOOSE_FROM, seed=0, numbers=numbers, workers=1
    )
    # The drawings show no pencil marks, so take an example that does without them.
    puzzle, steps = min(
        ((made.puzzle, explain(made.puzzle).steps) for made in batch),
        key=lambda each: (sum(not step.placed for step in each[1]), len(each[1])),
    )
    shown, board = [], puzzle
    for step in steps:
        board = replace(board, grid=board.grid.filled(step.placed))
        shown.append(
            {
                "cells": printed_cells(board.grid, puzzle.notation),
                "looked-at": step.groups[0].cells if len(step.groups) == 1 else step.cells,
                "placed": list(step.placed),
                "sentence": phrases.unbroken_sums(describe_step(step, puzzle)),
            }
        )
    return {
        "order": puzzle.order,
        "cells": printed_cells(puzzle.grid, puzzle.notation),
        "clues": puzzle.grid.clues.tolist(),
        "answer": printed_cells(board.grid, puzzle.notation),
        "legend": phrases.example_legend(puzzle.order),
        "task": phrases.example_task(puzzle),
        "steps": shown,
    }
