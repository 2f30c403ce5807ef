"""The `page` part of each answer: what the page draws, ready to be shown.

A cell is its flat index. Every number of a square is text in the puzzle's own notation, so that
the browser never rounds one.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

import puzzles
from constructions.errors import InputError
from constructions.language import later, say
from durero.web.words import NOTES
from puzzles.book.phrases import lines_sentence, numbers_words
from puzzles.generation.plan import make_plan
from puzzles.wording import describe_step
from solver.analysis.famous import famous_name
from solver.building import Built
from solver.conflict_wording import describe_conflict, describe_slips
from solver.figures.figure import ANTI_DIAGONAL, COLUMN, MAIN_DIAGONAL, ROW
from solver.grid import Grid
from solver.notation import Notation, Number, format_number
from solver.numbers import numbers_spec
from solver.puzzle import Puzzle
from solver.result import Result, Status
from solver.rules import RULES, SUM_RULES, Family, Group, has_diagonals, rule_families
from solver.theorems import ruled_out
from solver.verifier import Verification, certify
from solver.wording import capital, describe_assumption, form_text, group_name, sum_line, verdict
from solver.writing import expression_text, group_text, write_grid

Scene = dict[str, Any]

_SPELT_OUT = 8
"""A group of up to so many cells is shown with all its terms."""
_LARGEST_TRIED = 9
"""Above this order, asking the generator about every rule takes seconds."""
_DIAGONALS = (MAIN_DIAGONAL, ANTI_DIAGONAL)
_KINDS_OF_LINE = (
    ("rows", later("Rows"), later("every row has the magic sum"), (ROW,)),
    ("columns", later("Columns"), later("every column has the magic sum"), (COLUMN,)),
    ("diagonals", later("Diagonals"), later("both diagonals have the magic sum"), _DIAGONALS),
)


def built(made: Built) -> Scene:
    assert made.verification is not None
    steps = [
        {
            "text": step.text,
            "cells": step.cells.tolist(),
            "numbers": _texts(step.numbers.tolist(), made.notation),
        }
        for step in made.steps()
        if len(step.cells)
    ]
    name = famous_name(made.verification.puzzle.grid)
    return _verified(made.verification) | {
        "title": made.title,
        "steps": steps,
        "famous": name and say("Up to a turn or a reflection, this is {name}.", name=name),
    }


def famous(verification: Verification, title: str) -> Scene:
    """A historical square comes with no method, so its numbers appear in their own order."""
    grid = verification.puzzle.grid
    cells = np.argsort(grid.values.ravel()).tolist()
    text = say(
        "This is {name}. Watch its numbers fall into place, and then see what else adds up.",
        name=famous_name(grid),
    )
    step = {"text": text, "cells": cells, "numbers": _texts(map(grid.at, cells))}
    return _verified(verification) | {"title": title, "steps": [step], "famous": None}


def stated(puzzle: Puzzle) -> Scene:
    """A puzzle as the Solve view's boxes hold it."""
    notation = puzzle.notation
    cells = _cells(puzzle.grid, notation)
    for cell, expression in puzzle.expressions.items():
        cells[cell] = expression_text(expression, notation)
    mark = puzzle.blank_mark
    return {
        "order": puzzle.order,
        "cells": cells,
        "rules": list(puzzle.rules),
        "numbers": "" if puzzle.numbers is None else numbers_spec(puzzle.numbers, notation),
        "sum": _texts([puzzle.sum], notation)[0],
        "repeats": {None: "", True: "yes", False: "no"}[puzzle.repeats],
        "groups": [group_text(group, puzzle) for group in puzzle.groups],
        "remarks": [say("Read {mark} as the mark of a blank.", mark=mark)] if mark else [],
        "ignored": list(puzzle.ignored),
    }


def solved(result: Result) -> Scene:
    puzzle = result.puzzle
    scene: Scene = {
        "status": result.status.value,
        "blanks": puzzle.grid.blanks.tolist(),
        "remarks": [
            say(NOTES[each.note]) if each.note in NOTES else describe_assumption(each, puzzle)
            for each in result.assumptions
        ],
        "steps": [],
    }
    if conflict := result.conflict:
        sentences = (describe_conflict(conflict, puzzle), describe_slips(conflict, puzzle))
        scene["conflict"] = {
            "sentences": list(filter(None, sentences)),
            "cells": list(conflict.cells),
            "zone": _zone(conflict.groups),
            "slips": [slip.cell for slip in conflict.slips],
        }
        scene |= _line_totals(Verification(puzzle))
    if result.status is Status.SOLVED:
        scene |= _completion(result) | _explanation(puzzle)
    return scene


def _completion(result: Result) -> Scene:
    assert result.grid is not None
    puzzle, notation = result.puzzle, result.puzzle.notation
    verification = certify(puzzle, result.grid)
    unproved = say("There may be other answers: a short search did not settle it.")
    form = result.general_form
    return _square(result.grid, notation, puzzle.grid) | {
        "sum": sum_line(puzzle, verification.sum),
        "verdict": unproved if result.unique is None else verdict(result),
        "unknowns": [f"{x} = {format_number(v, notation)}" for x, v in result.unknowns.items()],
        **_line_totals(verification),
        "form": form and [form_text(cell, notation) for cell in form.cells],
    }


def _line_totals(verification: Verification) -> Scene:
    """The lines, and the sum or product of each one that is full."""
    puzzle = verification.puzzle
    every = list(puzzle.lines())
    totals = (
        total if puzzle.grid.known.flat[cells].all() else None
        for family in every
        for cells, total in zip(family.cells, verification.totals(family), strict=True)
    )
    return {"lines": _groups(every), "totals": _texts(totals, puzzle.notation)}


def _explanation(puzzle: Puzzle) -> Scene:
    explanation = puzzles.explain(puzzle)
    stuck = say("No deduction goes further from here, so search takes over.")
    return {
        "steps": [_step(step, puzzle) for step in explanation.steps],
        "ending": None if explanation.finished else stuck,
    }


def game(generated: puzzles.Generated) -> Scene:
    puzzle, n, notation = generated.puzzle, generated.puzzle.order, generated.puzzle.notation
    shown = puzzle.sum is not None

    def rule(name: str) -> Scene:
        groups = [group for family in rule_families(n, name) for group in family]
        totals = _texts((group.target(generated.sum) for group in groups), notation)
        sums = [say("adds up to {sum}", sum=total) if shown else "" for total in totals]
        return _badge(name, RULES[name].heading, say(RULES[name].summary), groups, sums)

    task = say("Fill in the empty cells, without repeating a number.")
    return {
        "id": generated.id,
        "order": n,
        "level": generated.level.value,
        "task": f"{task} {lines_sentence(puzzle.rules)}",
        "clues": _cells(puzzle.grid, notation),
        "solution": _cells(generated.solution, notation),
        "numbers": numbers_words(puzzle),
        "pool": _texts(generated.numbers.values, notation),
        "sum": format_number(generated.sum, notation),
        "sumShown": shown,
        "notation": notation.value,
        "lines": _groups(puzzle.lines()),
        "rules": [rule(name) for name in puzzle.rules],
        "otherRules": [name for name in RULES if _can_matter(name, n)],
    }


@cache
def _can_matter(rule: str, order: int) -> bool:
    """Whether the generator takes the rule at this order."""
    if order > _LARGEST_TRIED:
        about_sums = RULES[rule].features in SUM_RULES
        return about_sums and RULES[rule].orders.include(order) and not ruled_out(order, (rule,))
    try:
        make_plan(order, [rule], puzzles.Level.EASY, None, show_sum=True)
    except InputError:
        return False
    return True


def hint(steps: Sequence[puzzles.Step], puzzle: Puzzle, solution: Grid) -> Scene:
    """The steps, the last of which fills a cell. If none does, a cell is simply given away."""
    told = [_step(step, puzzle) for step in steps]
    if not any(step.placed for step in steps) and not puzzle.grid.is_full:
        cell = int(puzzle.grid.blanks[0])
        number = _cells(solution, puzzle.notation)[cell]
        text = say("{cell} holds {number}.", cell=puzzle.figure.cell_label(cell), number=number)
        told = [{"text": text, "cells": [cell], "zone": [], "placed": {str(cell): number}}]
    return {"steps": told}


def _step(step: puzzles.Step, puzzle: Puzzle) -> Scene:
    numbers = _texts(step.placed.values(), puzzle.notation)
    return {
        "text": describe_step(step, puzzle),
        "cells": list(step.placed or step.cells),
        "zone": _zone(step.groups),
        "placed": dict(zip(map(str, step.placed), numbers, strict=True)),
    }


def _verified(verification: Verification) -> Scene:
    """A full square, with a badge for each kind of line and each property that it has."""
    grid, notation = verification.puzzle.grid, verification.puzzle.notation
    cells = _cells(grid, notation)

    def badge(id: str, name: str, summary: str, families: Iterable[Family]) -> Scene:
        groups, sums = [], []
        for family in families:
            for group, total in zip(family, verification.totals(family), strict=True):
                groups.append(group)
                sums.append(_addition([cells[cell] for cell in group.cells], total, notation))
        return _badge(id, name, summary, groups, sums)

    every = list(verification.puzzle.lines())
    badges = [
        badge(id, say(name), say(summary), kind)
        for id, name, summary, labels in _KINDS_OF_LINE
        if (kind := [family for family in every if family.label in labels])
    ]
    for name in verification.properties:
        if (rule := RULES.get(name)) is None:
            summary = say("it holds the numbers 1 to {last}, each once", last=grid.figure.size)
            badges.append(badge(name, say("Normal"), summary, []))
            continue
        added = list(rule_families(grid.order, name))
        # Next to the diagonals, a rule that only drops them says nothing new.
        if added or not (rule.drops_diagonals and has_diagonals(verification.puzzle.rules)):
            badges.append(badge(name, rule.heading, say(rule.summary), added))
    return _square(grid, notation) | {
        "sum": format_number(verification.sum or 0, notation),
        "lines": _groups(every),
        "badges": badges,
    }


def _addition(terms: Sequence[str], total: Number, notation: Notation) -> str:
    shown = format_number(total, notation)
    if 1 < len(terms) <= _SPELT_OUT:
        return f"{' + '.join(terms)} = {shown}"
    return say("adds up to {sum}", sum=shown)


def _badge(id: str, name: str, summary: str, groups: Sequence[Group], sums: list[str]) -> Scene:
    listed = [_group(group) | {"sum": total} for group, total in zip(groups, sums, strict=True)]
    return {"id": id, "name": name, "summary": summary, "groups": listed}


def _square(grid: Grid, notation: Notation, clues: Grid | None = None) -> Scene:
    """The cells, the text to copy, and the request that draws it."""
    filled = [] if clues is None else list(map(grid.figure.cell_name, clues.blanks.tolist()))
    text = "".join(write_grid(grid, "txt", notation))
    return {
        "cells": _cells(grid, notation),
        "text": text,
        "picture": {"puzzle": text, "filled": filled},
    }


def _cells(grid: Grid, notation: Notation) -> list[str]:
    return _texts((number for row in grid.rows() for number in row), notation)


def _texts(numbers: Iterable[Number | None], notation: Notation = Notation.FRACTION) -> list[str]:
    return ["" if number is None else format_number(number, notation) for number in numbers]


def _group(group: Group) -> Scene:
    return {"name": capital(group_name(group)), "cells": list(group.cells)}


def _groups(families: Iterable[Family]) -> list[Scene]:
    return [_group(group) for family in families for group in family]


def _zone(groups: Iterable[Group]) -> list[int]:
    return sorted({cell for group in groups for cell in group.cells})
