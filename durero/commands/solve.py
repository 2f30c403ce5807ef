"""`solve`: complete puzzles."""

from functools import partial
from typing import Annotated

import typer
from typer import Option

from durero import options
from durero.terminal import session


def solve(
    files: options.Files = None,
    rules: options.Rules = None,
    numbers: options.NumbersSpec = None,
    total: options.Sum = None,
    repeats: options.Repeats = None,
    blank: Annotated[
        str | None, Option(metavar="MARK", help="What stands for a blank, such as 0 or x.")
    ] = None,
    order: Annotated[
        int | None, Option(metavar="N", help="An empty grid, in place of a file.")
    ] = None,
    count: Annotated[bool, Option("--count", help="Count the answers, mirror images too.")] = False,
    every: Annotated[bool, Option("--all", help="List the answers.")] = False,
    limit: Annotated[int | None, Option(metavar="K", min=1, help="Stop at K answers.")] = None,
    distinct: Annotated[
        bool, Option("--distinct", help="Leave out rotations and reflections.")
    ] = False,
    explain: Annotated[
        bool, Option("--explain", help="Show the deductions, step by step.")
    ] = False,
    hint: Annotated[bool, Option("--hint", help="Show only the next deduction.")] = False,
    engine: Annotated[
        str | None,
        Option(metavar="NAME", help="Force linear, construct, cpsat, exact, beam or balance."),
    ] = None,
    timeout: options.Timeout = 60,
    seed: options.Seed = None,
    json: options.Json = False,
    lang: options.Lang = options.Language.EN,
    output: options.Output = None,
) -> None:
    """Complete a magic square, or say why it cannot be done.

    Exit codes: 0 solved, 1 impossible, 2 bad input, 3 not settled in time.

    Example: echo "8 . . / . 5 . / 4 . ." | solve
    """
    with session(lang):
        import solver
        from durero.solve_report import SolveJob, run

        job = SolveJob(
            stated={
                "rules": rules,
                "numbers": numbers,
                "sum": total,
                "repeats": repeats,
                "blank": blank,
            },
            count=count,
            every=every or (not count and (distinct or limit is not None)),
            search=partial(
                solver.solve,
                limit=limit,
                distinct=distinct,
                engine=engine,
                timeout=timeout,
                seed=seed,
            ),
            explain=explain,
            hint=hint,
            json=json,
            output=output,
        )
        raise typer.Exit(run(job, files or [], order))
