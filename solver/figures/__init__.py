"""Geometry: the cells of a figure, their names and places, and the groups that must agree."""

from solver.figures.figure import Cells, Family, Figure, Group, Square, square
from solver.figures.measures import Measure

__all__ = ["Cells", "Family", "Figure", "Group", "Measure", "Square", "square"]
