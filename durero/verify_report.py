"""Run `verify` on each square, and write what it found as text, JSON or a file."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import typer

from constructions.errors import InputError
from constructions.language import say, say_n
from durero.answers import Answer, verify_answer
from durero.inputs import STDIN, load, naming
from durero.saving import check_output, save_square, say_unsaved
from durero.terminal import Exit, emit, emit_comments, emit_json, has_colour, remark, show, waiting
from solver.diagnosis.repair import MOST_REPAIRS, repairs
from solver.figures.figure import COLUMN, ROW
from solver.grid import Grid
from solver.notation import Number, format_number
from solver.puzzle import Options, Puzzle
from solver.verifier import Verification, check
from solver.verifier_wording import describe_verification
from solver.wording import capital, group_name, short_list

_LARGEST_TABLE = 40
"""Above this order, only the sums that are off are shown."""
_MOST_GROUPS_SHOWN = 100


@dataclass(frozen=True)
class VerifyJob:
    """The command's options."""

    stated: Options
    repair: bool
    timeout: float
    json: bool
    output: Path | None


def run(job: VerifyJob, files: list[str]) -> Exit:
    if job.output and len(files) > 1:
        raise InputError.say("-o takes one square here. For several, redirect the output.")
    if job.output:
        check_output(job.output)
    return max(_one(job, name, len(files) > 1) for name in files or [STDIN])


def _one(job: VerifyJob, name: str, headed: bool) -> Exit:
    try:
        puzzle = load(name, complete=True, **job.stated)
        verification, answer, remarks = waiting(
            lambda: _verify(job, puzzle, name), say("Verifying")
        )
    except InputError as error:
        remark(str(error))
        if job.json:
            emit_json({"file": name, "magic": None, "status": "error", "message": str(error)})
        return Exit.BAD_INPUT
    if job.output and (squares := answer.get("repairs", [puzzle.grid])):
        whole = answer | {"square": squares[0]}
        save_square(job.output, squares[0], notation=puzzle.notation, answer=whole)
    elif job.output:
        say_unsaved(job.output)
    if job.json:
        emit_json(answer, puzzle.notation)
    else:
        table = list(_sums(verification)) if puzzle.order <= _LARGEST_TABLE else []
        emit_comments([name] * headed + table + remarks)
        if job.repair and not verification.magic:
            _show_repairs(puzzle, answer["repairs"])
        elif job.repair:
            show(puzzle.grid, puzzle.notation)
        if headed:
            emit("")
    return Exit.DONE if verification.magic else Exit.NO


def _verify(job: VerifyJob, puzzle: Puzzle, name: str) -> tuple[Verification, Answer, list[str]]:
    with naming(name):
        verification = check(puzzle)
        if job.json or job.output:
            answer = verify_answer(verification, job.repair, job.timeout)
        else:
            answer = {"repairs": repairs(puzzle, job.timeout)} if job.repair else {}
        remarks = [] if job.json else describe_verification(verification)
        return verification, {"file": name, **answer}, remarks


def _sums(verification: Verification) -> Iterator[str]:
    """The grid with each row's sum beside it and each column's below, then the other groups."""
    puzzle = verification.puzzle
    lines = {family.label: family for family in puzzle.lines()}
    rows, columns = verification.totals(lines[ROW]), verification.totals(lines[COLUMN])
    cells = [[format_number(x or 0, puzzle.notation) for x in row] for row in puzzle.grid.rows()]
    totals = [format_number(x, puzzle.notation) for x in columns]
    width = max(len(text) for row in (*cells, totals) for text in row)

    def marked(total: Number, wanted: Number | None, width: int = 0) -> str:
        text = format_number(total, puzzle.notation).rjust(width)
        return typer.style(text, fg="red") if wanted not in (None, total) and has_colour() else text

    for row, total in zip(cells, rows, strict=True):
        yield f"{'  '.join(text.rjust(width) for text in row)} | {marked(total, verification.sum)}"
    yield "-" * ((width + 2) * puzzle.order - 1) + "+"
    yield "  ".join(marked(total, verification.sum, width) for total in columns)
    others = (
        f"{capital(group_name(group))}: {format_number(total, puzzle.notation)}"
        for family in puzzle.families()
        if family.label not in (ROW, COLUMN)
        for group, total in zip(family, verification.totals(family), strict=True)
    )
    yield from islice(others, _MOST_GROUPS_SHOWN)
    yield "…" if next(others, None) else ""


def _show_repairs(puzzle: Puzzle, squares: list[Grid] | None) -> None:
    if squares is None:
        emit("# " + say("Time ran out before a repair was found."))
        return
    if not squares:
        emit("# " + say("No magic square has these numbers and rules."))
    for square in squares:
        given = puzzle.grid.over(square.denominator)
        changed = np.flatnonzero(square.over(given.denominator).values != given.values).tolist()
        numbers = {cell: format_number(square.at(cell) or 0, puzzle.notation) for cell in changed}
        changes = [f"{puzzle.figure.cell_label(cell)} = {x}" for cell, x in numbers.items()]
        heading = say_n(
            "A repair that changes {count} cell: {changes}.",
            "A repair that changes {count} cells: {changes}.",
            len(changed),
            changes=short_list(changes),
        )
        emit(f"\n# {heading}")
        show(square, puzzle.notation, puzzle.grid.without(changed))
    if len(squares) == MOST_REPAIRS:
        emit("# " + say("There may be more repairs."))
