"""Geometry: the cells of a figure, their names and places, and the groups that must agree."""

from solver.figures.figure import Cells, Family, Figure, Group, Square, square
from solver.figures.measures import Measure
from solver.figures.named import FIGURES, NamedFigure, figure_named

__all__ = [
    "FIGURES",
    "Cells",
    "Family",
    "Figure",
    "Group",
    "Measure",
    "NamedFigure",
    "Square",
    "figure_named",
    "square",
]
