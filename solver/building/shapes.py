"""Figures other than the square: cubes and rectangles are constructed, and the rest sought."""

import numpy as np

from constructions.boxes import CUBE_METHODS, cube, cube_method, rectangle
from constructions.language import later
from solver.building.built import Built, Draft, none_since, search
from solver.figures import Figure
from solver.figures.box import Box
from solver.grid import Grid
from solver.puzzle import Puzzle

_EQUAL_PAIRS = later(
    "With 2 cells in every line, a cell's neighbours along two of its lines would hold the same "
    "number. So no different numbers make this figure magic."
)
_MIXED_SIDES = later(
    "No {rows}×{columns} rectangle of 1 to {last} is magic: a line of {odd} cells would add to "
    "{odd} × {next} ÷ 2, which is not whole. The sides must be both odd or both even."
)
_LEVELLED = later(
    "Deal the numbers into lines of equal sum along the short side. Then swap numbers within "
    "those lines until the lines along the long side agree too."
)


def of_figure(puzzle: Puzzle, seed: int | None, timeout: float | None) -> Draft | Built:
    """Of the numbers from 1."""
    figure, facts = puzzle.figure, {"last": puzzle.figure.size, "next": puzzle.figure.size + 1}
    if not isinstance(figure, Box):
        return search(puzzle, seed, timeout)
    if set(figure.sides) == {2}:
        return none_since(_EQUAL_PAIRS)
    random = np.random.default_rng([abs(seed or 0), (seed or 0) < 0])
    if len(figure.sides) == 3:
        return _cube(figure, None if seed is None else random, facts)
    rows, columns = figure.sides
    if (rows + columns) % 2:
        odd = rows if rows % 2 else columns
        return none_since(_MIXED_SIDES, rows=rows, columns=columns, odd=odd, **facts)
    grid = Grid.full(rectangle(rows, columns, random), on=figure)
    return Draft(grid, method="levelling", title=later("Levelling")).explained(_LEVELLED)


def _cube(figure: Figure, random: np.random.Generator | None, facts: dict[str, int]) -> Draft:
    name, numbers = cube_method(figure.order), cube(figure.order)
    title, how = CUBE_METHODS[name]
    draft = Draft(Grid.full(numbers, on=figure), method=name, title=title)
    draft = draft.explained(how, order=figure.order, **facts)
    if random is None:
        return draft
    images = figure.images(numbers)
    turned = Grid.full(images[random.integers(len(images))], on=figure)
    return draft.then(turned, later("Turn or mirror the cube, as the seed chooses."))
