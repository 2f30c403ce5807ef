"""Which groups to draw, so that a few small grids show what a rule asks."""

from solver.figures.plot import Plot
from solver.puzzle import Puzzle
from solver.rules import Family, Group, rule_families

_FEW_SHAPES = 3
"""A rule with more shapes than this gets one example of each, and otherwise two."""


def line_examples(puzzle: Puzzle) -> list[Group]:
    """One line that runs each way. Of a figure of circles or hexagons, a few."""
    examples = [family.group(0) for family in puzzle.lines()]
    if isinstance(puzzle.figure, Plot):
        return examples[:: max(1, len(examples) // _FEW_SHAPES)][:_FEW_SHAPES]
    return examples


def rule_examples(order: int, rule: str) -> list[Group]:
    """All the groups of a shape that has one or two, and samples of a shape that has more."""
    shapes: dict[tuple[str, int], list[Family]] = {}
    for family in rule_families(order, rule):
        shapes.setdefault((family.label, family.size), []).append(family)
    examples = []
    for families in shapes.values():
        groups = [group for family in families for group in family]
        if len(groups) <= 2:
            examples += groups
        elif len(shapes) > _FEW_SHAPES:
            examples.append(groups[0])
        else:
            examples += [groups[0], groups[-2] if len(groups) > 3 else groups[-1]]
    return examples
