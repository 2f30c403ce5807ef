"""The two programs: `durero`, and `solve`, which is the same as `durero solve`."""

import gc
import io
import os
import sys

import typer

from durero.commands import book, construct, count, generate, serve, verify
from durero.commands import solve as solve_command

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_SETTINGS = {"help_option_names": ["-h", "--help"]}

app = typer.Typer(
    help="""Build, complete, verify, count and publish magic squares.

    Example: durero construct 4 | durero verify -
    """,
    no_args_is_help=True,
    context_settings=_SETTINGS,
    pretty_exceptions_enable=False,
)
for _command in (
    solve_command.solve,
    verify.verify,
    construct.construct,
    count.count,
    generate.generate,
    book.book,
    serve.serve,
):
    app.command()(_command)

solve_app = typer.Typer(pretty_exceptions_enable=False)
solve_app.command(context_settings=_SETTINGS)(solve_command.solve)


def _run(program: typer.Typer) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # What we print, we must read back: UTF-8.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.set_int_max_str_digits(0)  # The reader limits digits; a product may have many more.
    # For a small puzzle, starting and ending are most of the time. Spare both needless work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        program()
    finally:
        gc.freeze()


def main() -> None:
    _run(app)


def solve() -> None:
    _run(solve_app)
