"""`-o FILE`: the extension picks the format, and a file is replaced only by a complete one."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from constructions.errors import InputError
from constructions.language import say
from durero.answers import Answer, json_pieces
from durero.terminal import remark
from solver.figures import Figure, square
from solver.grid import Grid
from solver.notation import Notation
from solver.puzzle import Puzzle
from solver.runtime.files import replacing
from solver.writing import TEXT_FORMATS, check_workbook, write_grid, write_workbook

PICTURES = ("svg", "png", "pdf")


def extension(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def check_output(path: Path, order: Figure | int | None = None, several: bool = False) -> None:
    """Refuse, before any work is done, a file that could not be written."""
    formats = ("txt", "json") if several else (*TEXT_FORMATS, "xlsx", *PICTURES)
    if extension(path) not in formats:
        known = ", ".join(f".{name}" for name in formats)
        raise InputError.say(
            "{path}: for this result the name must end in one of: {known}.", path=path, known=known
        )
    check_place(path)
    figure = square(order) if isinstance(order, int) else order
    if figure and extension(path) == "xlsx":
        check_workbook(figure)
    elif figure and extension(path) in PICTURES:
        from puzzles.picture import check_picture_order

        check_picture_order(figure)


def check_place(path: Path) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise InputError.say("{path}: give the name of a file in a folder that exists.", path=path)


def say_unsaved(path: Path) -> None:
    """Unless told, a user would take an older file of that name for the result."""
    remark(say("{path} was not written, since there is no square to save.", path=path))


def save_text(path: Path, pieces: Iterable[str]) -> None:
    with replacing(path) as file:
        file.writelines(piece.encode() for piece in pieces)


def _save_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def save_square(
    path: Path,
    grid: Grid | Puzzle,
    *,
    notation: Notation = Notation.FRACTION,
    clues: Grid | None = None,
    remarks: Sequence[str] = (),
    caption: str | None = None,
    answer: Answer | None = None,
) -> None:
    """A puzzle is saved with all that it states. A .json file gets the whole `answer`."""
    check_output(path, grid.figure)
    kind = extension(path)
    if kind in PICTURES:
        from puzzles.picture import picture

        _save_bytes(path, picture(grid, kind, notation=notation, clues=clues, caption=caption))
    elif kind == "xlsx":
        _save_bytes(path, write_workbook(grid, notation, remarks))
    elif kind == "json" and answer is not None:
        save_text(path, chain(json_pieces(answer, notation), "\n"))
    else:
        save_text(path, write_grid(grid, kind, notation, remarks))
