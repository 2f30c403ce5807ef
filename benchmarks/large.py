"""Large grids, file to file: the installed `solve` beside numpy's `loadtxt` and `savetxt`.

python benchmarks/large.py [ORDER ...] [--clues PERCENT ...]

Each puzzle is cut from a random square or from the classical one, or is a fixed 3×3 block of 1..9.
Each answer is checked here, with numpy alone.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from constructions import magic
from solver import solve

SOLVE = Path(sys.executable).with_name("solve")
PEER = "import sys, numpy as np; np.savetxt(sys.argv[2], np.loadtxt(sys.argv[1], np.int64), '%d')"
# A child's peak memory counts its parent's at the fork, so a small process starts each command.
METER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""

Square = NDArray[np.int64]


def measure(*command: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of a whole process."""
    output = subprocess.check_output([sys.executable, "-c", METER, *map(str, command)])
    seconds, megabytes = map(float, output.split())
    return seconds, megabytes


def puzzles(order: int, percents: list[int]) -> Iterator[tuple[str, Square]]:
    """Each puzzle's name, and its clues with 0 for a blank."""
    random = np.random.default_rng(order)
    one_clue = np.zeros((order, order), np.int64)
    one_clue[0, 0] = order
    shuffled = solve(one_clue, blank="0", engine="balance", seed=1, timeout=None).square
    for source, square in (("random", shuffled), ("classical", magic(order))):
        for percent in percents:
            kept = random.random((order, order)) < percent / 100
            yield f"{source}, {percent}%", np.where(kept, square, 0)
    block = np.zeros((order, order), np.int64)
    row, column = random.integers(order - 2, size=2)
    block[row : row + 3, column : column + 3] = np.arange(1, 10).reshape(3, 3)
    yield "block of 1..9", block


def completes(path: Path, clues: Square) -> bool:
    if not path.exists():
        return False
    square = np.loadtxt(path, np.int64)
    sums = {*square.sum(axis=0), *square.sum(axis=1), square.trace(), square[::-1].trace()}
    normal = np.array_equal(np.sort(square, axis=None), np.arange(1, square.size + 1))
    return normal and len(sums) == 1 and bool(((clues == 0) | (clues == square)).all())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("orders", nargs="*", type=int, default=[50, 100, 316, 1000, 2600])
    parser.add_argument("--clues", nargs="+", type=int, default=[10, 30, 50], metavar="PERCENT")
    arguments = parser.parse_args()
    print("| order | puzzle | solved | seconds | ÷ numpy | MB |" + "\n" + "| --- " * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        given, answer = Path(folder, "puzzle.txt"), Path(folder, "answer.txt")
        for order in arguments.orders:
            np.savetxt(given, magic(order), "%d")
            peer, megabytes = min(measure(sys.executable, "-c", PEER, given, answer) for _ in "123")
            print(f"| {order} | loadtxt and savetxt | | {peer:.2f} | 1.0 | {megabytes:.0f} |")
            for name, clues in puzzles(order, arguments.clues):
                with given.open("w") as file:
                    for row in clues.tolist():
                        print(*(number or "." for number in row), file=file)
                answer.unlink(missing_ok=True)
                seconds, megabytes = measure(SOLVE, given, "-o", answer)
                solved = "yes" if completes(answer, clues) else "NO"
                figures = f"{seconds:.2f} | {seconds / peer:.1f} | {megabytes:.0f}"
                print(f"| {order} | {name} | {solved} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
