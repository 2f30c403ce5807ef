"""Leave out the answers that are rotations and reflections of others."""

from dataclasses import replace

from constructions.errors import InputError
from solver.figures import Figure, Measure
from solver.figures.plot import DRAWN
from solver.grid import Grid
from solver.maths.integers import exact_array
from solver.maths.symmetry import least
from solver.numbers import Run
from solver.puzzle import Puzzle
from solver.result import Found
from solver.rules import SYMMETRIC


def image_count(figure: Figure) -> int:
    if figure.name == DRAWN:
        raise InputError.say("a drawn figure has no known rotations, so none can be left out.")
    return len(figure.images(figure.indices)) if figure.size > 1 else 1


def has_whole_orbits(puzzle: Puzzle) -> bool:
    """Whether all the images of an answer are different answers, so that a count can divide."""
    distinct = puzzle.numbers is None or isinstance(puzzle.numbers, Run)
    plain = puzzle.measure is Measure.SUM and not (puzzle.maximize or puzzle.minimize)
    return plain and distinct and not puzzle.repeats and puzzle.features in SYMMETRIC


def without_images(puzzle: Puzzle, found: Found) -> Found:
    """One of each set of rotations and reflections: Frénicle's form if it is a completion."""
    symmetric, chosen = puzzle.features in SYMMETRIC, {}
    for grid in map(Grid.reduced, found.grids):
        key = key_of(grid, distinct=True)
        if key not in chosen or key == key_of(grid):
            chosen[key] = (
                replace(grid, values=exact_array(key[1:]), on=puzzle.figure) if symmetric else grid
            )
    return replace(found, grids=list(chosen.values()), count=len(chosen))


def key_of(grid: Grid, distinct: bool = False) -> tuple[int, ...]:
    """The same for equal grids and, with `distinct`, for their images."""
    grid = grid.reduced()
    values = least(grid.figure.images(grid.values)) if distinct else grid.values
    return grid.denominator, *values.ravel().tolist()
