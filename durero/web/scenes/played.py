"""The Play view's scenes: which puzzles there are, one of them, and a hint."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import puzzles
from constructions.language import current_language, say
from durero.web.scenes.parts import (
    Scene,
    badge,
    cell_texts,
    clue_texts,
    mark_scenes,
    step_scene,
    texts,
)
from durero.web.scenes.plane import layout
from puzzles.book.phrases import lines_sentence
from puzzles.generation.palettes import Palette
from puzzles.printing import facts
from puzzles.wording import level_title
from solver.figures import Square
from solver.grid import Grid
from solver.notation import Notation, format_number
from solver.numbers import Run, numbers_spec
from solver.puzzle import Puzzle
from solver.rules import RULES, has_diagonals, rule_families
from solver.wording import sum_line

_LARGEST_TRIED = 9


def offers_scene(options: dict[str, Any]) -> Scene:
    return {"levels": list(puzzles.Level), "rules": list(RULES)}


def as_printed(generated: puzzles.Generated) -> puzzles.Generated:
    """Spanish writes decimals with a comma."""
    if generated.puzzle.notation is Notation.DECIMAL and current_language() == "es":
        return replace(generated, puzzle=replace(generated.puzzle, notation=Notation.DECIMAL_COMMA))
    return generated


def game_scene(generated: puzzles.Generated) -> Scene:
    puzzle = as_printed(generated).puzzle
    notation, shown = puzzle.notation, puzzle.sum is not None

    def rule(name: str) -> Scene:
        groups = [group for family in rule_families(puzzle.order, name) for group in family]
        totals = texts((group.target(generated.sum) for group in groups), notation)
        sums = [say("adds up to {sum}", sum=total) if shown else "" for total in totals]
        return badge(name, RULES[name].heading, say(RULES[name].summary), groups, sums)

    task = say("Fill in the empty cells, without repeating a number.")
    total = sum_line(puzzle, generated.sum)
    return {
        "id": generated.id,
        "wish": _wish(generated),
        "layout": layout(puzzle),
        "marks": mark_scenes(puzzle),
        "clues": cell_texts(puzzle.grid, notation),
        "expressions": {cell: clue_texts(puzzle)[cell] for cell in puzzle.expressions},
        "letters": [],
        "solution": cell_texts(generated.solution, notation),
        "swaps": puzzle.grid.is_full,
        "pool": texts(generated.numbers.values, notation),
        "sum": format_number(generated.sum, notation),
        "sumShown": shown,
        "notation": notation.value,
        "headline": total if shown else say("The sum is for you to find."),
        "task": f"{task} {lines_sentence(puzzle.rules)}",
        "facts": [level_title(generated.level), *facts.numbers_words(puzzle)],
        "legend": facts.legend([puzzle]),
        "rules": [rule(name) for name in puzzle.rules],
        "praise": f"{_praise(puzzle)} {total}",
    }


def _praise(puzzle: Puzzle) -> str:
    if not isinstance(puzzle.figure, Square):
        return say("The figure is magic.")
    if has_diagonals(puzzle.rules):
        return say("The square is magic.")
    return say("The square is semi-magic: its rows and columns agree.")


def _wish(generated: puzzles.Generated) -> dict[str, str]:
    """What the lists show for this puzzle, and so what they ask for next."""
    figure = generated.puzzle.figure
    return {
        "order": str(figure.order),
        "figure": "" if isinstance(figure, Square) else figure.name,
        "level": generated.level.value,
        "rule": ",".join(generated.rules),
        "numbers": _palette(generated),
        "type": "fill",
        "marks": "",
    }


def _palette(generated: puzzles.Generated) -> str:
    """An id holds the numbers, and not the name of their kind."""
    numbers, puzzle = generated.numbers, generated.puzzle
    if numbers == puzzle.normal:
        return ""
    if generated.solution.denominator > 1:
        return Palette.DECIMALS if puzzle.notation is Notation.DECIMAL else Palette.FRACTIONS
    if min(numbers.values) < 0:
        return Palette.NEGATIVES
    if isinstance(numbers, Run) and numbers.step > 1 and not numbers.start % numbers.step:
        return Palette.MULTIPLES
    return numbers_spec(numbers, puzzle.notation)


def hint_scene(steps: Sequence[puzzles.Step], puzzle: Puzzle, solution: Grid) -> Scene:
    told = [step_scene(step, puzzle) for step in steps]
    return {"stages": [each | {"sentences": [each["text"]]} for each in told]}
