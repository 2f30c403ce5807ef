"""`durero verify`: check full squares."""

from typing import Annotated

import typer

from durero import options
from durero.terminal import session


def verify(
    files: options.Files = None,
    rules: options.Rules = None,
    numbers: options.NumbersSpec = None,
    total: options.Sum = None,
    repeats: options.Repeats = None,
    figure: options.Figure = None,
    lines: options.Lines = None,
    groups: options.Groups = None,
    where: options.Where = None,
    repair: Annotated[
        bool,
        typer.Option("--repair", help="Find the magic squares that differ in the fewest cells."),
    ] = False,
    timeout: options.Timeout = 60,
    json: options.Json = False,
    lang: options.Lang = options.Language.EN,
    output: options.Output = None,
) -> None:
    """Show every sum of a square or figure, what is wrong with it, and which rules it keeps.

    -o writes the square, or its first repair. Exit codes: 0 magic, 1 not magic, 2 bad input.

    Example: echo "2 7 6 / 9 5 1 / 4 3 8" | durero verify
    """
    with session(lang):
        from durero.verify_report import VerifyJob, run

        job = VerifyJob(
            stated={
                "rules": rules,
                "numbers": numbers,
                "sum": total,
                "repeats": repeats,
                "figure": figure,
                "lines": lines,
                "groups": groups,
                "where": where,
            },
            repair=repair,
            timeout=timeout,
            json=json,
            output=output,
        )
        raise typer.Exit(run(job, files or []))
