"""The solvers that the completion benchmarks compare, on puzzles of 1..n². All answers are checked.

Durero's total is its whole process, start-up included. A peer's is the sum of its puzzles' times.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from ortools.sat.python import cp_model

from solver import Puzzle
from solver.engines.portfolio import warm_up

SOLVE = Path(sys.executable).with_name("solve")
MODEL = Path(__file__).with_name("magic.mzn")

Peer = Callable[[Puzzle, float], ArrayLike | None]


@dataclass(frozen=True)
class Score:
    seconds: list[float | None]
    """For each puzzle, or None if it was not solved."""
    total: float

    @property
    def solved(self) -> list[float]:
        return sorted(seconds for seconds in self.seconds if seconds is not None)


def durero(paths: Sequence[Path], timeout: float) -> Score:
    """One process of the installed command for all the files, with its kernels cached."""
    warm_up()
    started = time.perf_counter()
    command = [SOLVE, "--json", "--timeout", str(timeout), *paths]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout
    total = time.perf_counter() - started
    answers = [json.loads(line) for line in output.splitlines()]
    seconds = [
        answer["seconds"] if _checked(Puzzle.read(path), answer.get("square")) else None
        for path, answer in zip(paths, answers, strict=True)
    ]
    return Score(seconds, total)


def score(peer: Peer, paths: Sequence[Path], timeout: float) -> Score:
    seconds: list[float | None] = []
    total = 0.0
    for path in paths:
        puzzle = Puzzle.read(path)
        started = time.perf_counter()
        square = peer(puzzle, timeout)
        took = time.perf_counter() - started
        seconds.append(took if _checked(puzzle, square) else None)
        total += min(took, timeout)
    return Score(seconds, total)


def gecode(puzzle: Puzzle, timeout: float) -> ArrayLike | None:
    """Gecode through MiniZinc, with dom_w_deg, random values and Luby restarts."""
    if puzzle.rules:
        raise ValueError("the MiniZinc model has no extra rules")
    n = puzzle.order
    data = f"n = {n}; clues = array2d(1..{n}, 1..{n}, {_clues(puzzle)});"
    options = ["--solver", "gecode", "-r", "1", "--time-limit", str(int(timeout * 1000))]
    output = subprocess.check_output(
        ["minizinc", *options, MODEL, "-D", data], text=True, stderr=subprocess.DEVNULL
    )
    return json.loads(output.splitlines()[0]) if output.startswith("[") else None


def cpsat(puzzle: Puzzle, timeout: float) -> ArrayLike | None:
    """The plain model, AllDifferent and sums, with CP-SAT's own settings on every core."""
    n, model = puzzle.order, cp_model.CpModel()
    cells = [model.new_int_var(clue or 1, clue or n * n, "") for clue in _clues(puzzle)]
    model.add_all_different(cells)
    for family in puzzle.families():
        for group in family.cells.tolist():
            model.add(2 * sum(cells[cell] for cell in group) == len(group) * (n * n + 1))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = timeout
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None
    return [solver.value(cell) for cell in cells]


def _clues(puzzle: Puzzle) -> list[int]:
    return np.where(puzzle.grid.known, puzzle.grid.values, 0).ravel().tolist()


def _checked(puzzle: Puzzle, square: ArrayLike | None) -> bool:
    """Whether there is an answer. A wrong one ends the benchmark."""
    if square is None:
        return False
    n, cells, clues = puzzle.order, np.ravel(square), np.array(_clues(puzzle))
    right = (
        np.array_equal(np.sort(cells), np.arange(1, n * n + 1))
        and ((clues == 0) | (clues == cells)).all()
        and all(
            (2 * cells[f.cells].sum(1) == f.size * (n * n + 1)).all() for f in puzzle.families()
        )
    )
    if not right:
        raise RuntimeError(f"a wrong answer: {cells.tolist()}")
    return True
