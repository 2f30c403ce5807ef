"""Run `solve` on each puzzle, and write what it found as text, JSON or a file."""

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

from constructions.errors import InputError
from constructions.language import say
from durero.answers import Answer, error_answer, json_pieces, solve_answer
from durero.inputs import STDIN, load
from durero.saving import check_output, extension, save_square, save_text
from durero.terminal import Exit, comments, emit, remark, show, waiting
from solver.grid import Grid
from solver.notation import Notation, format_number
from solver.puzzle import Options, Puzzle, check_order
from solver.reading import as_puzzle
from solver.result import Result, Status
from solver.solving import solve
from solver.wording import cell_label, form_text, sum_line

_EXITS = {Status.SOLVED: Exit.DONE, Status.IMPOSSIBLE: Exit.NO, Status.UNKNOWN: Exit.UNSETTLED}


@dataclass(frozen=True)
class Job:
    """The command's options."""

    stated: Options
    count: bool
    every: bool
    limit: int | None
    distinct: bool
    explain: bool
    hint: bool
    engine: str | None
    timeout: float
    seed: int | None
    json: bool
    output: Path | None


def run(job: Job, files: list[str], order: int | None) -> Exit:
    if files and order is not None:
        raise InputError(say("give either a file or --order, not both."))
    names: list[str | None] = [*files] or [STDIN if order is None else None]
    several = len(names) > 1 or job.every
    if job.output:
        check_output(job.output, order, several)
    headed = len(names) > 1
    if not (job.output and several):
        return max(_one(job, name, order, headed, job.json, job.output) for name in names)
    as_json = extension(job.output) == "json"
    with redirect_stdout(StringIO()) as report:
        codes = [_one(job, name, order, headed, as_json, None) for name in names]
    if Exit.DONE in codes:
        save_text(job.output, [report.getvalue()])
    else:  # With no square to save, an existing file is left as it is.
        sys.stdout.write(report.getvalue())
    return max(codes)


def _one(
    job: Job, name: str | None, order: int | None, headed: bool, as_json: bool, output: Path | None
) -> Exit:
    try:
        puzzle = _empty(order or 0, job) if name is None else load(name, **job.stated)
        if output:
            check_output(output, puzzle.order)
        label = say("Solving {name}", name=name if name not in (None, STDIN) else "").rstrip()
        result, answer = waiting(lambda: _solve(job, puzzle, name), label)
    except InputError as error:
        remark(str(error))
        if as_json:
            _emit_json({"file": name, **error_answer(str(error))}, Notation.FRACTION)
        return Exit.BAD_INPUT
    notation, remarks = puzzle.notation, list(_remarks(result, answer))
    if output and result.grid is not None:
        clues = puzzle.grid
        save_square(
            output, result.grid, notation=notation, clues=clues, remarks=remarks, answer=answer
        )
    if as_json:
        _emit_json(answer, notation)
        return _EXITS[result.status]
    _emit_comments([name] if headed and name else [])
    if job.hint and result.grid is not None:
        _emit_comments([*answer["assumptions"], *_hint(result.grid, puzzle, answer)])
    else:
        _emit_comments(_steps(answer) if job.explain and result.grid is not None else [])
        for index, grid in enumerate(() if output else result.grids):
            if index:
                emit("")
            show(grid, notation, puzzle.grid)
        _emit_comments(remarks)
    if headed:
        emit("")
    sys.stdout.flush()
    return _EXITS[result.status]


def _empty(order: int, job: Job) -> Puzzle:
    check_order(order)
    return as_puzzle(Grid.empty(order), **job.stated)


def _solve(job: Job, puzzle: Puzzle, name: str | None) -> tuple[Result, Answer]:
    try:
        result = solve(
            puzzle,
            count=job.count,
            all=job.every,
            limit=job.limit,
            distinct=job.distinct,
            engine=job.engine,
            timeout=job.timeout,
            seed=job.seed,
        )
    except InputError as error:
        raise error if name in (None, STDIN) else InputError(f"{name}: {error}") from None
    # As text, a hint goes on to the first cell: a sum or a pencil mark alone would come up again.
    whole = job.explain or (job.hint and not job.json)
    answer = {"file": name, **solve_answer(result, whole, job.hint and job.json, job.every)}
    return result, {"count": None, **answer} if job.count and "count" not in answer else answer


def _emit_json(answer: Answer, notation: Notation) -> None:
    sys.stdout.writelines(json_pieces(answer, notation))
    emit("")
    sys.stdout.flush()


def _emit_comments(lines: Iterator[str] | list[str]) -> None:
    for line in comments(lines):
        emit(line)


def _remarks(result: Result, answer: Answer) -> Iterator[str]:
    notation = result.puzzle.notation
    if result.sum is not None and len(result.grids) == 1:
        yield sum_line(result.puzzle, result.sum)
        if result.unknowns:
            yield "; ".join(
                f"{k} = {format_number(x, notation)}" for k, x in result.unknowns.items()
            )
    yield answer["verdict"]
    if result.conflict:
        yield answer["conflict"]["message"]
    yield from answer["assumptions"]
    if result.general_form:
        total = form_text(result.general_form.sum, notation)
        yield say("The general form, whose sum is {sum}:", sum=total)
        rows = answer["general_form"]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        yield from ("  " + "  ".join(map(str.rjust, row, widths)) for row in rows)


def _steps(answer: Answer) -> Iterator[str]:
    for number, step in enumerate(answer["steps"], 1):
        yield f"{number}. {step['message']}"
    if not answer["explained"]:
        yield say("No deduction goes further from here, so search takes over.")


def _hint(square: Grid, puzzle: Puzzle, answer: Answer) -> Iterator[str]:
    for step in answer["steps"]:
        yield step["message"]
        if step["placed"]:
            return
    if puzzle.grid.is_full:
        yield say("The square is complete.")
    else:
        cell = int(puzzle.open_cells[0])
        yield say(
            "No deduction applies here. Search finds an answer with {number} at {cell}.",
            number=format_number(square.at(cell) or 0, puzzle.notation),
            cell=cell_label(cell, puzzle.order),
        )
