"""Time `durero book`, as a whole process: 200 plain puzzles, beside 200 of every kind.

The plain book has orders 3 to 6 at mixed levels. Times are CPU seconds, the workers' included.

python benchmarks/book.py [--count K] [--seeds K] [--workers K]
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

KINDS = (
    "order = 4",
    "order = 5",
    'order = 4\nrules = "durero"',
    *(f'order = 4\nmarks = "{marks}"' for marks in ("parity", "signs", "dots", "cages")),
    'order = 5\nmarks = "parity, signs, dots, cages"',
    'order = 4\nblanks = "all"\nlevel = "medium..expert"',
    *(f'figure = "{name}"' for name in ("triangle 4", "star 6", "star 7", "hexagon 3", "cube 3")),
    'figure = "rectangle 3x5"',
    *(f'order = {order}\nrules = "multiplicative"' for order in (3, 4)),
    *(f'order = {order}\nkind = "algebra"' for order in (3, 4)),
    'order = 5\nkind = "mend"',
)


def recipes(count: int) -> dict[str, str]:
    shares = (len(range(turn, count, len(KINDS))) for turn in range(len(KINDS)))
    chapters = (f"[[chapter]]\ncount = {k}\n{x}\n" for x, k in zip(KINDS, shares, strict=True) if k)
    return {"plain": f'order = "3..6"\ncount = {count}', "every kind": "".join(chapters)}


def make(folder: str, recipe: str, count: int, seed: int, workers: int) -> tuple[float, int]:
    """The seconds that a book takes, and its pages."""
    Path(folder, "book.toml").write_text(recipe)
    command = [str(Path(sys.executable).with_name("durero")), "book", "book.toml", "--json"]
    command += f"-o book.pdf --seed {seed} --workers {workers}".split()
    start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start
    if done.returncode:
        sys.exit(done.stderr)
    answer = json.loads(done.stdout)
    assert len(set(answer["ids"])) == count
    return seconds, answer["pages"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    count, workers = arguments.count, arguments.workers
    times: dict[str, list[float]] = {name: [] for name in recipes(count)}
    with tempfile.TemporaryDirectory() as folder:
        make(folder, recipes(16)["plain"], 16, 0, workers)  # This compiles any kernel.
        for seed in range(1, arguments.seeds + 1):
            for name, recipe in recipes(count).items():
                seconds, pages = make(folder, recipe, count, seed, workers)
                times[name].append(seconds)
                print(f"seed {seed}, {name}: {count} puzzles, {pages} pages, {seconds:.1f} s")
    plain, every = map(statistics.median, times.values())
    print(f"medians: plain {plain:.1f} s, every kind {every:.1f} s, ratio {every / plain:.1f}")


if __name__ == "__main__":
    main()
