"""`durero construct`: a square by a classical method, with the steps that build it."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from constructions.language import say
from durero import options
from durero.terminal import emit_comments, emit_json, exit_for, session, show, waiting

if TYPE_CHECKING:
    from solver.building import Built

_LARGEST_DRAWN_ORDER = 12
"""Up to this order, each step shows the grid so far."""


def _method_names() -> list[str]:
    from constructions import METHODS

    return list(METHODS)


def construct(
    order: Annotated[int, Argument(metavar="N", help="The order: the cells on a side.")],
    method: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="siamese, bachet, lozenge, complement, strachey, lux, concentric, product, latin, "
            "pandiagonal, most-perfect, franklin, most-perfect-franklin, ultramagic or bimagic.",
            autocompletion=_method_names,
        ),
    ] = None,
    rules: options.Rules = None,
    start: Annotated[str, Option(metavar="A", help="The first number, such as -3 or 1/2.")] = "1",
    step: Annotated[str, Option(metavar="D", help="From each number to the next.")] = "1",
    steps: Annotated[
        bool, Option("--steps", help="Explain the method on this very square.")
    ] = False,
    seed: options.Seed = None,
    timeout: options.Timeout = 60,
    json: options.Json = False,
    lang: options.Lang = options.Language.EN,
    output: options.Output = None,
) -> None:
    """Build a magic square of order N. Where no construction keeps the rules, search for one.

    Exit codes: 0 built, 1 there is none, 2 bad input, 3 not settled in time.

    Example: durero construct 5 --method bachet --steps
    """
    with session(lang):
        from durero.answers import construct_answer
        from durero.saving import check_output, save_square, say_unsaved
        from solver.building import build, check_steps_order

        if output:
            check_output(output, order)
        if steps:
            check_steps_order(order)
        job = partial(
            build,
            order,
            method=method,
            rules=rules,
            start=start,
            step=step,
            seed=seed,
            timeout=timeout,
        )
        built = waiting(job, say("Building"))
        if output and built.grid is not None:
            remarks, answer = list(_remarks(built, steps)), construct_answer(built, steps)
            save_square(output, built.grid, notation=built.notation, remarks=remarks, answer=answer)
        elif output:
            say_unsaved(output)
        if json:
            emit_json(construct_answer(built, steps), built.notation)
        else:
            emit_comments(_remarks(built, steps))
            if built.grid is not None and not output:
                show(built.grid, built.notation)
        raise typer.Exit(exit_for(built.status))


def _remarks(built: Built, steps: bool) -> Iterator[str]:
    from solver.rule_wording import rules_label
    from solver.wording import sum_line

    if built.verification is None:
        yield built.reason or ""
        return
    puzzle = built.verification.puzzle
    yield say("{method}, order {order}", method=built.title, order=puzzle.order)
    if built.rules:
        yield say("It keeps: {rules}", rules=rules_label(built.rules))
    if steps:
        yield from _explanation(built, puzzle.order)
    yield sum_line(puzzle, built.verification.sum)


def _explanation(built: Built, order: int) -> Iterator[str]:
    from solver.grid import Grid
    from solver.writing import grid_lines

    so_far = Grid.empty(order)
    for number, step in enumerate(built.steps(), 1):
        label = f"{number}. "
        indent = " " * len(label)
        if order <= _LARGEST_DRAWN_ORDER or number == 1:
            yield ""
        yield from textwrap.wrap(step.text, 78, initial_indent=label, subsequent_indent=indent)
        if order <= _LARGEST_DRAWN_ORDER:
            so_far = so_far.filled(
                dict(zip(step.cells.tolist(), step.numbers.tolist(), strict=True))
            )
            yield from (indent + line for line in grid_lines(so_far, built.notation))
    yield ""
