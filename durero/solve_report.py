"""Run `solve` on each puzzle, and write what it found as text, JSON or a file."""

import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from io import StringIO
from pathlib import Path

from constructions.errors import InputError
from constructions.language import later, say
from durero.answers import Answer, error_answer, solve_answer
from durero.inputs import STDIN, load, naming
from durero.saving import check_output, extension, save_square, save_text, say_unsaved
from durero.terminal import Exit, emit, emit_comments, emit_json, exit_for, remark, show, waiting
from solver.grid import Grid
from solver.notation import format_number
from solver.puzzle import Options, Puzzle, check_order
from solver.reading import as_puzzle
from solver.result import Result
from solver.wording import form_text, sum_line

_TOO_LARGE = "too-large"


@dataclass(frozen=True)
class SolveJob:
    """The command's options."""

    stated: Options
    count: bool
    every: bool
    search: Callable[..., Result]
    """`solve`, with the options that change nothing in the report."""
    explain: bool
    hint: bool
    json: bool
    output: Path | None


def run(job: SolveJob, files: list[str], order: int | None) -> Exit:
    if files and order is not None:
        raise InputError.say("give either a file or --order, not both.")
    names: list[str | None] = [*files] or [STDIN if order is None else None]
    several = len(names) > 1 or job.every
    if job.output:
        check_output(job.output, order, several)
    codes, gathered = [], StringIO()
    for name in names:
        result, answer = _attempt(job, name, order)
        codes.append(exit_for(result.status) if result else Exit.BAD_INPUT)
        heading = name if len(names) > 1 else None
        if job.output and several:
            with redirect_stdout(gathered):
                as_saved = replace(job, json=extension(job.output) == "json", output=None)
                _report(as_saved, result, answer, heading)
        elif job.output and result and result.grid is not None:
            save_square(
                job.output,
                result.grid,
                notation=result.puzzle.notation,
                clues=result.puzzle.grid,
                remarks=list(_remarks(result, answer)),
                answer=answer,
            )
        _report(job, result, answer, heading)
    if job.output and several and Exit.DONE in codes:
        save_text(job.output, [gathered.getvalue()])
    elif job.output and Exit.DONE not in codes and min(codes) != Exit.BAD_INPUT:
        say_unsaved(job.output)
    return max(codes)


def _attempt(job: SolveJob, name: str | None, order: int | None) -> tuple[Result | None, Answer]:
    """Bad input has no result, and does not stop the other files."""
    try:
        puzzle = _empty(order or 0, job) if name is None else load(name, **job.stated)
        if job.output:
            check_output(job.output, puzzle.order)
        label = say("Solving {name}", name=name if name not in (None, STDIN) else "").rstrip()
        return waiting(lambda: _solve(job, puzzle, name), label)
    except InputError as error:
        remark(str(error))
        return None, {"file": name, **error_answer(str(error))}


def _report(job: SolveJob, result: Result | None, answer: Answer, heading: str | None) -> None:
    """With -o, the squares are in the file, and only the remarks are printed."""
    if job.json:
        emit_json(answer, result.puzzle.notation if result else None)
    if job.json or result is None:
        return
    puzzle = result.puzzle
    emit_comments([heading] if heading else [])
    if job.hint and result.grid is not None:
        emit_comments([*answer["assumptions"], *_hint(result.grid, puzzle, answer)])
    else:
        emit_comments(_steps(answer) if job.explain and result.grid is not None else [])
        for index, grid in enumerate(() if job.output else result.grids):
            if index:
                emit("")
            show(grid, puzzle.notation, puzzle.grid)
        emit_comments(_remarks(result, answer))
    if heading:
        emit("")
    sys.stdout.flush()


def _empty(order: int, job: SolveJob) -> Puzzle:
    check_order(order)
    return as_puzzle(Grid.empty(order), **job.stated)


def _solve(job: SolveJob, puzzle: Puzzle, name: str | None) -> tuple[Result, Answer]:
    with naming(name):
        result = job.search(puzzle, count=job.count, all=job.every)
    # As text, a hint goes on to the first cell: a sum or a pencil mark alone would come up again.
    whole = job.explain or (job.hint and not job.json)
    answer = {"file": name, **solve_answer(result, whole, job.hint and job.json, job.every)}
    return result, {"count": None, **answer} if job.count and "count" not in answer else answer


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
    if answer["ending"] == _TOO_LARGE:
        yield say("This square is too large to explain step by step.")
    elif not answer["explained"]:
        yield say("No deduction goes further from here, so search takes over.")


def _hint(square: Grid, puzzle: Puzzle, answer: Answer) -> Iterator[str]:
    for step in answer["steps"]:
        yield step["message"]
        if step["placed"]:
            return
    if puzzle.grid.is_full:
        yield say("The square is complete.")
        return
    cell = int(puzzle.open_cells[0])
    sentence = (
        later("This square is too large for deductions. One answer has {number} at {cell}.")
        if answer["ending"] == _TOO_LARGE
        else later("No deduction applies here. Search finds an answer with {number} at {cell}.")
    )
    number = format_number(square.at(cell) or 0, puzzle.notation)
    yield say(sentence, number=number, cell=puzzle.figure.cell_label(cell))
