"""A picture of one square, as SVG, PNG or PDF."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from constructions.errors import InputError
from constructions.language import current_language, say
from puzzles.printing.typesetting import Document, check_printable, printed_cells
from solver.grid import Grid
from solver.notation import Notation

EXTENSIONS = ("svg", "png", "pdf")
MOST_ORDER = 100
MOST_ACROSS = 1000
"""The order times the characters of the longest number."""
MOST_CAPTION = 1000

_SMALLEST_PNG, _LARGEST_PNG = 900, 5000
"""Pixels on the longer side."""
_PIXELS_A_POINT, _POINTS_AN_INCH = 2, 72


def picture(
    grid: Grid,
    extension: str,
    *,
    notation: Notation = Notation.FRACTION,
    clues: Grid | NDArray[np.bool_] | None = None,
    caption: str | None = None,
) -> bytes:
    """Draw a square. With `clues` (the puzzle, or a mask), they are shaded and the rest is bold."""
    extension = extension.lower().removeprefix(".")
    if extension not in EXTENSIONS:
        raise InputError.say(
            "a picture is svg, png or pdf, not “{extension}”.", extension=extension
        )
    check_picture_order(grid.order)
    cells = printed_cells(grid, notation)
    longest = max(len(cell or "") for cell in cells)
    if longest * grid.order > MOST_ACROSS:
        raise InputError.say(
            "a picture of order {order} has room for numbers of {most} characters, "
            "not {longest}. Write a .txt or .csv file instead.",
            order=grid.order,
            most=MOST_ACROSS // grid.order,
            longest=longest,
        )
    if caption:
        _check_caption(caption)
    given = clues.known if isinstance(clues, Grid) else clues
    document = Document(
        "picture",
        {
            "language": current_language(),
            "order": grid.order,
            "cells": cells,
            "clues": [] if given is None or given.all() else np.flatnonzero(given).tolist(),
            "caption": caption or None,
        },
    )
    if extension != "png":
        return document.export(extension)
    points = document.report()
    pixels = min(max(points * _PIXELS_A_POINT, _SMALLEST_PNG), _LARGEST_PNG)
    return document.export("png", ppi=pixels / points * _POINTS_AN_INCH)


def check_picture_order(order: int) -> None:
    if order > MOST_ORDER:
        raise InputError.say(
            "a picture holds a square up to order {most}, not {order}. "
            "Write a .txt or .csv file instead.",
            most=MOST_ORDER,
            order=order,
        )


def _check_caption(caption: str) -> None:
    what = say("the caption")
    if len(caption) > MOST_CAPTION:
        raise InputError.say("{what}: use at most {most} characters.", what=what, most=MOST_CAPTION)
    check_printable(caption, what)
