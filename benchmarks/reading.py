"""Reading and writing a large grid, as ratios to numpy's loadtxt and savetxt in the same run.

python benchmarks/reading.py [ORDER]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from solver.grid import Grid
from solver.reading import read_file
from solver.writing import TEXT_FORMATS, write_grid


def seconds(work: Callable[[], object]) -> float:
    """The least CPU time of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def save(grid: Grid, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(write_grid(grid, path.suffix))


def main(order: int, folder: Path) -> None:
    random = np.random.default_rng(1)
    full = Grid.full(random.permutation(order**2).reshape(order, order) + 1)
    half = full.without(np.flatnonzero(random.random(order**2) < 0.5))
    savetxt = seconds(lambda: np.savetxt(folder / "numpy.txt", full.values, fmt="%d"))
    loadtxt = seconds(lambda: np.loadtxt(folder / "numpy.txt", dtype=np.int64))
    print(f"order {order}: loadtxt {loadtxt:.3f} s, savetxt {savetxt:.3f} s")
    print("format  grid        read/loadtxt  write/savetxt")
    for extension in TEXT_FORMATS:
        for name, grid in (("full", full), ("half blank", half)):
            path = folder / f"grid.{extension}"
            writing = seconds(partial(save, grid, path))
            reading = seconds(partial(read_file, path))
            if read_file(path).grid != grid:
                sys.exit(f"{path.name} did not read back as the same grid")
            print(f"{extension:7} {name:11} {reading / loadtxt:12.2f} {writing / savetxt:14.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000, Path(scratch))
