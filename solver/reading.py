"""Reading puzzles from files, text and Python's own grids. What is ambiguous is refused.

Every reader takes the `Options`, which override the headers, and `complete`, which says that the
grid is to be verified, so that 0 and -1 are numbers. `document` has the steps in their order.
"""

import io
import os
from functools import partial
from pathlib import Path
from typing import BinaryIO, Unpack

from constructions.errors import InputError
from constructions.language import say
from solver.parsing.arrays import as_puzzle
from solver.parsing.cells import parse_number
from solver.parsing.document import read_lines
from solver.parsing.lines import check_size, in_source, not_text, split_lines
from solver.parsing.values import parse_numbers
from solver.puzzle import Options, Puzzle
from solver.runtime.files import reason

__all__ = ["as_puzzle", "parse_number", "parse_numbers", "read_file", "read_stream", "read_text"]

_BLOCK = 1 << 20


def read_file(
    path: str | os.PathLike[str], *, complete: bool = False, **options: Unpack[Options]
) -> Puzzle:
    if not isinstance(path, str | os.PathLike):
        raise InputError(say("expected a file's name, not {kind}.", kind=type(path).__name__))
    with in_source(os.fspath(path)):
        try:
            check_size(Path(path).stat().st_size)
            file = Path(path).open("rb")  # noqa: SIM115
        except InputError:
            raise
        except (OSError, ValueError) as error:
            raise _unreadable(error) from None
    with file:
        return read_stream(file, os.fspath(path), complete=complete, **options)


def read_stream(
    file: BinaryIO, source: str | None = None, *, complete: bool = False, **options: Unpack[Options]
) -> Puzzle:
    """Read to the end of a binary file, which stays open. `source` names it in messages."""
    with in_source(source):
        text = io.TextIOWrapper(file, encoding="utf-8-sig")
        try:
            lines = split_lines(iter(partial(text.read, _BLOCK), ""))
        except UnicodeDecodeError:
            raise not_text() from None
        except OSError as error:
            raise _unreadable(error) from None
        finally:
            text.detach()
        return read_lines(lines, complete, options)


def read_text(
    text: str, source: str | None = None, *, complete: bool = False, **options: Unpack[Options]
) -> Puzzle:
    with in_source(source):
        if not isinstance(text, str):
            raise InputError(say("expected text, not {kind}.", kind=type(text).__name__))
        lines = split_lines([text.replace("\r\n", "\n").replace("\r", "\n")])
        return read_lines(lines, complete, options)


def _unreadable(error: OSError | ValueError) -> InputError:
    if isinstance(error, FileNotFoundError | NotADirectoryError | ValueError):
        return InputError(say("there is no such file. Check its name and folder."))
    if isinstance(error, IsADirectoryError):
        return InputError(say("this is a folder. Name a puzzle file in it."))
    return InputError(say("this file cannot be read ({reason}).", reason=reason(error)))
