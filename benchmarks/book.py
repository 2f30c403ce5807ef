"""Time `durero book`, as a whole process, on 200 puzzles of orders 3 to 6 at mixed levels.

python benchmarks/book.py [--count K] [--seeds K] [--workers K]
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def make(folder: str, count: int, seed: int, workers: int) -> tuple[float, int]:
    """The seconds that a book takes, and its pages."""
    command = [str(Path(sys.executable).with_name("durero")), "book", "-o", "book.pdf", "--json"]
    command += f"--order 3..6 --count {count} --seed {seed} --workers {workers}".split()
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(done.stderr)
    answer = json.loads(done.stdout)
    assert len(set(answer["ids"])) == count
    return seconds, answer["pages"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    times = []
    with tempfile.TemporaryDirectory() as folder:
        make(folder, 16, 0, arguments.workers)  # Any kernel is compiled and cached here.
        for seed in range(1, arguments.seeds + 1):
            seconds, pages = make(folder, arguments.count, seed, arguments.workers)
            times.append(seconds)
            print(f"seed {seed}: {arguments.count} puzzles, {pages} pages, {seconds:.1f} s")
    print(f"median {statistics.median(times):.1f} s, with --workers {arguments.workers}")


if __name__ == "__main__":
    main()
