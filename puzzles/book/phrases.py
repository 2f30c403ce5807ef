"""The sentences of a book, in the language that is being spoken."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from constructions.language import later, listing, say, say_n
from puzzles.book.paper import LEAST_PAGES, Paper
from puzzles.printing.facts import numbers_words, rules_words, sum_words  # noqa: F401
from puzzles.printing.typesetting import printed
from puzzles.steps import Level
from puzzles.wording import level_name, level_title
from solver.notation import Number
from solver.puzzle import Puzzle
from solver.rules import RULES, has_diagonals
from solver.wording import capital, cell_label

_TIPS = {
    Level.EASY: later(
        "Find a line with one empty cell. Add up its numbers, and write in what is missing."
    ),
    Level.MEDIUM: later(
        "List the numbers that are left. Which pairs fit a line with two empty cells? "
        "Has a number only one place to go? "
        "In a 3×3 with diagonals, the centre is a third of the sum."
    ),
    Level.HARD: later(
        "Add and subtract whole lines, so that the cells they share cancel out. "
        "Look for the sets of three that fit a line with three empty cells."
    ),
    Level.EXPERT: later(
        "When you are stuck, suppose that a cell holds one of its two possible numbers. "
        "If that leads to something impossible, it holds the other."
    ),
}
_RULES = {
    "corners": later("The four corners make a group."),
    "centre": later("The middle of the square makes a group."),
    "quadrants": later("Each quarter of the square makes a group."),
    "sides": later(
        "The middle two cells of the top row and of the bottom row make one group. "
        "So do those of the left and right columns."
    ),
    "knight": later("Each of these two circuits of four knight’s moves makes a group."),
    "durero": later(
        "As in the square that Dürer engraved in 1514, each of these shapes makes a group."
    ),
    "associative": later(
        "Any two cells that lie opposite each other through the centre make a group."
    ),
    "pandiagonal": later(
        "Every diagonal that runs off one side and comes back on the other makes a group, "
        "whichever way it slopes."
    ),
    "most-perfect": later(
        "Every 2×2 block makes a group, even one that runs off one side and comes back on "
        "the other. So do any two cells that are half a diagonal apart."
    ),
    "concentric": later(
        "Peel off a border, and then another, down to a 3×3 or a 4×4. Each row, column and "
        "diagonal of each square that is left makes a group."
    ),
    "franklin": later(
        "Every half row, half column, bent diagonal and 2×2 block makes a group. "
        "Bent diagonals and blocks may run off one side and come back on the other."
    ),
}


def fixed_words(seed: int, worksheet: bool) -> dict[str, object]:
    """Headings, and the text that every book has."""
    return {
        "name": say("Name:"),
        "date": say("Date:"),
        "contents": say("Contents"),
        "how-to-play": say("How to play"),
        "example": say("An example"),
        "levels": say("The levels"),
        "lines": say("The lines"),
        "answers": say("Answer key") if worksheet else say("Answers"),
        "answers-legend": say("The shaded cells were given. The numbers in bold complete them."),
        "colophon": say(
            "Every puzzle in this book is proved to have exactly one answer. "
            "Made with Durero, from seed {seed}.",
            seed=seed,
        ),
        "instructions": [
            say(
                "In a magic square, every row, every column and both diagonals add up to the same "
                "number: the magic sum. The shaded cells are your clues. Fill in the rest."
            ),
            say(
                "Under each puzzle you will see which numbers to use. Use none of them twice, "
                "counting the clues. Each puzzle has exactly one answer, and you can reach it by "
                "reasoning alone. The first page of each chapter gives its rules."
            ),
        ],
    }


def level_tip(level: Level) -> str:
    return say(_TIPS[level])


def rule_title(name: str) -> str:
    return RULES[name].heading


def rule_sentence(name: str) -> str:
    """A rule that has no sentence of its own here is told by its summary."""
    groups = say(_RULES[name]) if name in _RULES else capital(say(RULES[name].summary)) + "."
    return groups + " " + say("Under each drawing is what the group adds up to.")


def lines_sentence(rules: Iterable[str]) -> str:
    if has_diagonals(rules):
        return say("Every row, every column and both diagonals add up to the magic sum.")
    return say("Every row and every column adds up to the magic sum. The diagonals need not.")


def worksheet_task(rules: Iterable[str]) -> str:
    return say("Fill in the empty cells, without repeating a number.") + " " + lines_sentence(rules)


def share_words(share: Number) -> str:
    if share == 1:
        return say("the sum")
    if share.denominator == 1:
        return say("{times} times the sum", times=share)
    return say("{share} of the sum", share=share)


def size_words(orders: Iterable[int]) -> str:
    return listing(f"{order}×{order}" for order in orders)


def chapter_summary(count: int, orders: Sequence[int], levels: Iterable[Level]) -> str:
    puzzles = say_n("{count} puzzle", "{count} puzzles", count)
    sizes = size_words(orders) if len(orders) <= 4 else say("several sizes")
    return f"{puzzles}  ·  {sizes}  ·  {', '.join(level_title(level) for level in levels)}"


def hidden_sum_tip() -> str:
    return say(
        "Where the sum is not given, work it out. A full line shows it. Or, if all the numbers "
        "are used, add them up and divide by the number of rows."
    )


def example_legend(order: int) -> str:
    return say(
        "Each step shades the cells that it looks at. "
        "The cell in row 2, column 1 is called {cell}.",
        cell=cell_label(order, order),
    )


def unbroken_sums(sentence: str) -> str:
    """Keep each piece of arithmetic on one line."""
    return re.sub(" ([-−+×÷=]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", sentence)


def example_task(puzzle: Puzzle) -> str:
    assert puzzle.sum is not None
    return say(
        "{numbers}. Each line must add up to {sum}.",
        numbers=numbers_words(puzzle)[0],
        sum=printed(puzzle.sum, puzzle.notation),
    )


def describe_left_out(order: int, levels: Iterable[Level]) -> str:
    return say(
        "left out, since none was found: {levels} puzzles of {order}×{order}.",
        order=order,
        levels=listing(level_name(level) for level in levels),
    )


def describe_page_count(pages: int, paper: Paper) -> str | None:
    """What an author should know before sending the book to print."""
    if LEAST_PAGES <= pages <= paper.most_pages:
        return None
    fault = say(
        "the book has {pages} pages, and Amazon KDP prints {least} to {most} at this size.",
        pages=pages,
        least=LEAST_PAGES,
        most=paper.most_pages,
    )
    if pages < LEAST_PAGES:
        return fault + " " + say("To publish there, add puzzles or put fewer on a page.")
    return fault + " " + say("To publish there, put more on a page or make several volumes.")
