"""How every command talks to the terminal: output, progress, errors and exit codes."""

from __future__ import annotations

import contextvars
import logging
import os
import re
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import typer

from constructions.errors import InputError
from constructions.language import say, speaking

if TYPE_CHECKING:
    from solver.grid import Grid
    from solver.notation import Notation
    from solver.result import Status

_T = TypeVar("_T")

_QUIET_SECONDS = 2
_SECONDS_BETWEEN_LOG_LINES = 10
_MOST_COLOURED_CELLS = 10_000
_CLEAR_LINE = "\r\033[K"


class Exit(IntEnum):
    DONE = 0
    NO = 1
    BAD_INPUT = 2
    UNSETTLED = 3
    BUG = 70
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def exit_for(status: Status) -> Exit:
    return {"solved": Exit.DONE, "impossible": Exit.NO}.get(status.value, Exit.UNSETTLED)


def emit(text: str) -> None:
    """A line of the result, on standard output."""
    sys.stdout.write(text + "\n")


def comments(lines: Iterable[str]) -> Iterator[str]:
    """Remarks as `#` lines, so that text output reads back as a grid."""
    return (f"# {part}".rstrip() for line in lines for part in line.splitlines() or [""])


def emit_comments(lines: Iterable[str]) -> None:
    for line in comments(lines):
        emit(line)


def emit_json(answer: dict[str, Any], notation: Notation | None = None) -> None:
    """One line of JSON. It is flushed, so that a script gets each answer as it is found."""
    from durero.answers import json_pieces
    from solver.notation import Notation

    sys.stdout.writelines(json_pieces(answer, notation or Notation.FRACTION))
    emit("")
    sys.stdout.flush()


def remark(text: str) -> None:
    """A line of progress, a warning or an error, on standard error."""
    print(_CLEAR_LINE * sys.stderr.isatty() + text, file=sys.stderr, flush=True)


def has_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def show(grid: Grid, notation: Notation, clues: Grid | None = None) -> None:
    """A grid that reads back. On a terminal the clues are bold and the filled cells coloured."""
    from solver.writing import figure_lines, grid_lines

    coloured = has_colour() and grid.figure.size <= _MOST_COLOURED_CELLS
    styles = iter(clues.known.flat) if coloured and clues and clues.known.any() else None
    for line in figure_lines(grid.figure):
        emit(line)
    for line in grid_lines(grid, notation):
        if styles:
            # A mixed number has one space inside, and then cells have two between them.
            pieces = re.split(r"(\S+(?: \S+)?)" if notation == "mixed" else r"(\S+)", line)
            pieces[1::2] = [
                typer.style(cell, bold=True) if next(styles) else typer.style(cell, fg="cyan")
                for cell in pieces[1::2]
            ]
            line = "".join(pieces)
        emit(line)


def waiting(work: Callable[[], _T], label: str) -> _T:
    """Run a long call in a thread, so that this one can show progress and answer Ctrl-C."""
    future: Future[_T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()
    started, live = time.monotonic(), sys.stderr.isatty()
    pause = _QUIET_SECONDS
    while not wait([future], timeout=pause).done:
        status = f"{label}: {time.monotonic() - started:.0f} s"
        print(_CLEAR_LINE * live + status, end="" if live else "\n", file=sys.stderr, flush=True)
        pause = 1 if live else _SECONDS_BETWEEN_LOG_LINES
    if live:
        print(end=_CLEAR_LINE, file=sys.stderr, flush=True)
    return future.result()


class _Remarks(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        remark(record.getMessage())


@contextmanager
def session(lang: str) -> Iterator[None]:
    """Speak `lang`, and end every kind of failure with one line and its exit code."""
    logger, handler = logging.getLogger("solver"), _Remarks()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    with speaking(str(lang)):
        try:
            try:
                yield
            except (typer.Exit, InputError):
                sys.stdout.flush()
                raise
            sys.stdout.flush()
        except InputError as error:
            remark(str(error))
            raise typer.Exit(Exit.BAD_INPUT) from None
        except KeyboardInterrupt:
            _leave(say("Interrupted."), Exit.INTERRUPTED)
        except BrokenPipeError:
            _leave(say("The output was closed before its end."), Exit.PIPE_CLOSED)
        except OSError as error:
            from solver.runtime.files import reason

            place = error.filename or say("the output")
            _leave(f"{place}: {reason(error)}" if error.strerror else str(error), Exit.BAD_INPUT)
        except MemoryError:
            _leave(say("Memory ran out, and nothing is claimed."), Exit.UNSETTLED)
        except typer.Exit:
            raise
        except Exception as error:  # Python's own exit code, 1, would mean "impossible".
            if isinstance(error.__context__, KeyboardInterrupt):  # An import may wrap a Ctrl-C.
                _leave(say("Interrupted."), Exit.INTERRUPTED)
            _leave(traceback.format_exc() + say("This is a bug in Durero."), Exit.BUG)
        finally:
            logger.removeHandler(handler)


def _leave(message: str, code: Exit) -> NoReturn:
    """Exit at once: a search may still be running, and standard output may be unusable."""
    with suppress(OSError):
        remark(message)
    os._exit(code)
