"""Puzzles a second, beside removing clues with a CP-SAT uniqueness check.

    python benchmarks/generation.py [--puzzles 400] [--peer-puzzles 20]

Both sides use one core and are timed in CPU seconds. The peer gets its squares for nothing, and
its puzzles have no grade. Ours include finding the square, grading, the verifier and the id.
Last comes the wall time of a new process that makes 200 puzzles of orders 3 to 6 at mixed levels.
"""

import argparse
import subprocess
import sys
import time
from random import Random

from ortools.sat.python import cp_model

from puzzles import Level, generate

MIXED_BATCH = """
from puzzles import Level
from puzzles import generate
pairs = [(n, level) for n in (3, 4, 5, 6) for level in Level if n > 3 or level.rank < 2]
for i, (n, level) in enumerate(pairs):
    generate(n, level=level, count=len(range(i, 200, len(pairs))), seed=1)
"""


def has_another_answer(square: list[int], order: int, clues: set[int], removed: int) -> bool:
    """The puzzle had one answer, so any other now differs at the cell just blanked."""
    model, cells = cp_model.CpModel(), order * order
    x = [
        model.new_int_var(*((square[c], square[c]) if c in clues else (1, cells)), "")
        for c in range(cells)
    ]
    model.add_all_different(x)
    rows = [x[i * order : (i + 1) * order] for i in range(order)]
    columns = [x[i::order] for i in range(order)]
    for line in (*rows, *columns, x[:: order + 1], x[order - 1 : -1 : order - 1]):
        model.add(sum(line) == order * (cells + 1) // 2)
    model.add(x[removed] != square[removed])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver.solve(model) != cp_model.INFEASIBLE


def peer_seconds(order: int, count: int) -> float:
    random = Random(1)
    batch = generate(order, level="easy", count=count, seed=0, workers=1)
    squares = [made.solution.array().ravel().tolist() for made in batch]
    started = time.process_time()
    for square in squares:
        clues = set(range(order * order))
        for cell in random.sample(sorted(clues), len(clues)):
            if not has_another_answer(square, order, clues - {cell}, cell):
                clues.remove(cell)
    return (time.process_time() - started) / count


def our_seconds(order: int, level: Level, count: int) -> float:
    started = time.process_time()
    generate(order, level=level, count=count, seed=1, workers=1)
    return (time.process_time() - started) / count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=400)
    parser.add_argument("--peer-puzzles", type=int, default=20)
    options = parser.parse_args()
    print(f"{'order':5}  {'maker':10}  {'puzzles/s':>9}  {'ratio':>6}")
    for order in (4, 5):
        peer = peer_seconds(order, options.peer_puzzles)
        ours = {level.value: our_seconds(order, level, options.puzzles) for level in Level}
        rows = {"CP-SAT": peer, **ours, "all levels": sum(ours.values()) / len(ours)}
        for name, seconds in rows.items():
            print(f"{order:5}  {name:10}  {1 / seconds:9.1f}  {peer / seconds:6.1f}", flush=True)
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", MIXED_BATCH], check=True)
    print(f"200 puzzles of orders 3 to 6, mixed levels: {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
