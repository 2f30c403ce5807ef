"""Files, streams and text as numbered lines, with bad input told where it is."""

import io
import os
from functools import partial
from pathlib import Path
from typing import BinaryIO

from constructions.errors import InputError
from solver.model.posed import Posed
from solver.parsing.document import read_lines
from solver.parsing.lines import check_size, in_source, not_text, split_lines
from solver.runtime.files import reason

_BLOCK = 1 << 20


Reading = Posed | InputError


def from_file(path: str | os.PathLike[str], complete: bool = False, **options: object) -> Posed:
    if not isinstance(path, str | os.PathLike):
        raise InputError.say("expected a file's name, not {kind}.", kind=type(path).__name__)
    with in_source(os.fspath(path)):
        try:
            check_size(Path(path).stat().st_size)
            file = Path(path).open("rb")  # noqa: SIM115
        except InputError:
            raise
        except (OSError, ValueError) as error:
            raise _unreadable(error) from None
    with file:
        return from_stream(file, os.fspath(path), complete, **options)


def from_stream(
    file: BinaryIO, source: str | None = None, complete: bool = False, **options: object
) -> Posed:
    [reading] = all_from_stream(file, source, complete, **options)
    if isinstance(reading, InputError):
        raise reading
    return reading


def all_from_stream(
    file: BinaryIO, source: str | None = None, complete: bool = False, **options: object
) -> list[Reading]:
    try:
        return [_from_stream(file, source, complete, **options)]
    except InputError as error:
        return [error]


def _from_stream(file: BinaryIO, source: str | None, complete: bool, **options: object) -> Posed:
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


def from_text(
    text: str, source: str | None = None, complete: bool = False, **options: object
) -> Posed:
    with in_source(source):
        if not isinstance(text, str):
            raise InputError.say("expected text, not {kind}.", kind=type(text).__name__)
        lines = split_lines([text.replace("\r\n", "\n").replace("\r", "\n")])
        return read_lines(lines, complete, options)


def _unreadable(error: OSError | ValueError) -> InputError:
    if isinstance(error, FileNotFoundError | NotADirectoryError | ValueError):
        return InputError.say("there is no such file. Check its name and folder.")
    if isinstance(error, IsADirectoryError):
        return InputError.say("this is a folder. Name a puzzle file in it.")
    return InputError.say("this file cannot be read ({reason}).", reason=reason(error))
