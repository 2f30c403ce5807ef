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
    figure: options.Figure = None,
    lines: options.Lines = None,
    groups: options.Groups = None,
    where: options.Where = None,
    maximize: Annotated[
        str | None,
        Option("--maximize", "--maximise", metavar="FORMULA", help="Make this greatest, as sum."),
    ] = None,
    minimize: Annotated[
        str | None, Option("--minimize", "--minimise", metavar="FORMULA", help="Make this least.")
    ] = None,
    find: Annotated[
        str | None, Option(metavar="FORMULA", help="Give every value of this, such as 'a + b'.")
    ] = None,
    count: Annotated[bool, Option("--count", help="Count the answers, mirror images too.")] = False,
    every: Annotated[bool, Option("--all", help="List the answers.")] = False,
    limit: Annotated[int | None, Option(metavar="K", min=1, help="Stop at K answers.")] = None,
    sample: Annotated[
        int | None, Option(metavar="K", min=1, help="Draw K answers at random.")
    ] = None,
    distinct: Annotated[
        bool, Option("--distinct", help="Leave out rotations and reflections.")
    ] = False,
    explain: Annotated[
        bool, Option("--explain", help="Show the deductions, step by step.")
    ] = False,
    hint: Annotated[
        bool, Option("--hint", help="Show where to look, the deduction, and the next number.")
    ] = False,
    stage: Annotated[
        int | None, Option(metavar="K", min=1, max=3, help="Show only a hint's first K stages.")
    ] = None,
    engine: Annotated[
        str | None,
        Option(
            metavar="NAME", help="Force linear, construct, cpsat, exact, beam, balance or series."
        ),
    ] = None,
    timeout: options.Timeout = 60,
    seed: options.Seed = None,
    json: options.Json = False,
    lang: options.Lang = options.Language.EN,
    output: options.Output = None,
) -> None:
    """Complete a magic square or figure, or say why it cannot be done.

    With no file, --order and --figure stand for an empty grid.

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
                "figure": figure,
                "lines": lines,
                "groups": groups,
                "where": where,
                "maximize": maximize,
                "minimize": minimize,
                "find": find,
            },
            count=count,
            every=every or (not count and (distinct or limit is not None)),
            sample=sample,
            search=partial(
                solver.solve,
                limit=limit,
                distinct=distinct,
                engine=engine,
                timeout=timeout,
                seed=seed,
            ),
            explain=explain,
            hint=hint or stage is not None,
            stages=stage,
            json=json,
            output=output,
        )
        raise typer.Exit(run(job, files or [], order))
