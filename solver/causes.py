"""The plainest reason why a set of clues and groups is impossible, with the figures to quote."""

from collections.abc import Sequence
from dataclasses import replace
from math import gcd, lcm, prod

from solver.clock import Clock
from solver.endless import freedom_of
from solver.equations import SUM, cells_free, letter_equations
from solver.linear import ONE, Form, System, add_multiple
from solver.notation import Number, tidy
from solver.numbers import Kind, Listed, Run
from solver.obstacles import given_sum, known_sum, obstacle
from solver.placement import place
from solver.puzzle import Puzzle
from solver.result import Cause, Conflict
from solver.rules import Group, has_diagonals
from solver.tally import outsiders

_LARGEST_ALGEBRA = 300
"""Open cells. Past this, nobody would check the algebra by hand."""


def contradicting_groups(puzzle: Puzzle, groups: Sequence[Group], clock: Clock) -> dict[Group, int]:
    """Whole multiples of groups in whose total every unknown cancels, leaving a falsehood."""
    system = System(lambda key: None if isinstance(key, Group) else cells_free(key))
    if (total := given_sum(puzzle)) is not None:
        system.add({SUM: -1, ONE: total})
    for expression in letter_equations(puzzle):
        system.add(expression)
    blanks = {group: sum(puzzle.grid.at(cell) is None for cell in group.cells) for group in groups}
    for group in sorted(groups, key=blanks.__getitem__):
        clock.check()
        equation: Form = {group: 1}  # The group itself rides along, to record how it was used.
        add_multiple(equation, -group.target(1), {SUM if group.total is None else ONE: 1})
        for cell in group.cells:
            clue = puzzle.grid.at(cell)
            add_multiple(equation, 1, {cell: 1} if clue is None else {ONE: clue})
        system.add(equation)
    used = {key: x for key, x in (system.contradiction or {}).items() if key != ONE}
    scale = lcm(*(x.denominator for x in used.values()))
    common = gcd(*(int(x * scale) for x in used.values()))
    return {group: int(used[group] * scale) // common for group in groups if group in used}


def cause_of(part: Puzzle) -> Conflict:
    """The part is known to be impossible, and all of it goes into the conflict."""
    cells = tuple(sorted([*part.grid.clues.tolist(), *part.expressions]))
    groups = tuple(group for family in part.families() for group in family)
    if "multiplicative" in part.rules:
        return _products(part, groups) or Conflict(Cause.SEARCH, cells, groups)
    reason = obstacle(part) or _one_group(part, groups) or _algebra(part, groups)
    if reason is None:
        return Conflict(Cause.SEARCH, cells, groups)
    others = [group for group in groups if group not in reason.groups]
    return replace(reason, cells=cells, groups=(*reason.groups, *others))


def _products(part: Puzzle, groups: Sequence[Group]) -> Conflict | None:
    """A full line whose product is not the stated one, or not that of another."""
    lines = [g for g in groups if g.total is None and len(g.cells) == part.order]
    clues = {line: [part.grid.at(cell) for cell in line.cells] for line in lines}
    full = {line: prod(filter(None, row)) for line, row in clues.items() if None not in row}
    wanted = next(iter(full.values()), None) if part.sum is None else part.sum
    for line, found in full.items():
        if found != wanted:
            pair = (next(iter(full)), line) if part.sum is None else (line,)
            cells = tuple(sorted({cell for each in pair for cell in each.cells}))
            facts = {"totals": [full[each] for each in pair], "wanted": wanted}
            return Conflict(Cause.GROUP_OFF, cells, pair, facts)
    return None


def _one_group(part: Puzzle, groups: Sequence[Group]) -> Conflict | None:
    if part.numbers is None or isinstance(part.numbers, Kind):
        return None
    reason = place(part, part.numbers)
    return reason if isinstance(reason, Conflict) and len(reason.groups) == len(groups) else None


def _algebra(part: Puzzle, groups: Sequence[Group]) -> Conflict | None:
    if len(part.open_cells) > _LARGEST_ALGEBRA:
        return None
    part = replace(part, sum=given_sum(part))
    if freedom := freedom_of(part, Clock()):
        fixed = freedom.fixed
        if (outside := outsiders(fixed, part.numbers or Kind.ANY)).size:
            cell = int(outside[0])
            return Conflict(Cause.FORCED, facts={"cell": cell, "number": fixed.at(cell)})
        seen: dict[object, int] = {}
        for cell in sorted([*part.grid.clues.tolist(), *freedom.forms]):
            number = fixed.at(cell)
            value = frozenset(freedom.forms[cell].items()) if number is None else number
            if value in seen and not part.repeats and _each_once(part):
                facts = {"cells": (seen[value], cell), "number": number}
                return Conflict(Cause.FORCED_EQUAL, facts=facts)
            seen[value] = cell
        return None
    total, centre = known_sum(part), part.grid.at(4) if part.order == 3 else None
    only_lines = all(len(group.cells) == 3 and group.total is None for group in groups)
    few = part.grid.clues.size <= (4 if part.sum is None else 1) and not part.expressions
    plain = only_lines and few and has_diagonals(part.rules)
    if plain and centre is not None and total not in (None, 3 * centre):
        return Conflict(Cause.CENTRE, facts={"centre": centre, "sum": total})
    return _combination(part, groups)


def _each_once(part: Puzzle) -> bool:
    numbers = part.numbers
    if part.repeats is False or isinstance(numbers, Run):
        return True
    return isinstance(numbers, Listed) and len(set(numbers.values)) == numbers.count


def _combination(part: Puzzle, groups: Sequence[Group]) -> Conflict:
    """Some groups less others: what their clues give, and what their sums demand."""
    multiples = contradicting_groups(part, groups, Clock())
    if next(iter(multiples.values()), 1) < 0:
        multiples = {group: -times for group, times in multiples.items()}
    uses: Form = {}
    for group, times in multiples.items():
        add_multiple(uses, times, dict.fromkeys(group.cells, 1))
    terms: list[tuple[Number, Number]] = []
    for cell, use in sorted(uses.items()):
        clue = part.expressions[cell].constant if cell in part.expressions else part.grid.at(cell)
        terms.append((use, clue or 0))
    # With no stated sum, the multiples of it cancel, so any value does for it.
    wanted = sum(times * group.target(part.sum or 0) for group, times in multiples.items())
    facts = {"multiples": multiples, "terms": terms, "wanted": tidy(wanted)}
    return Conflict(Cause.SUMS, facts=facts)
