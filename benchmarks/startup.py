"""Whole `solve` processes on small puzzles, as ratios to importing `cp_model` in the same run.

python benchmarks/startup.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

SOLVE = Path(sys.executable).with_name("solve")
EXAMPLES = Path(__file__).parents[1] / "puzzles" / "examples"
ROUNDS = 15
PEER = "import cp_model"
COMMANDS = {
    PEER: [sys.executable, "-c", "from ortools.sat.python import cp_model"],
    "3×3 that the sums force": [SOLVE, EXAMPLES / "fractions.txt"],
    "3×3 that needs a search": [SOLVE, EXAMPLES / "lo-shu.txt"],
    "4×4 under durero": [SOLVE, EXAMPLES / "durero.txt"],
    "4×4 birthday square": [SOLVE, EXAMPLES / "birthday.txt"],
    "count of order 4": [SOLVE, "--order", "4", "--count"],
}


def seconds(command):
    """With an empty kernel cache, as on a first run."""
    with tempfile.TemporaryDirectory() as cache:
        started = time.perf_counter()
        environment = os.environ | {"NUMBA_CACHE_DIR": cache}
        subprocess.run(command, check=True, capture_output=True, env=environment)
        return time.perf_counter() - started


if __name__ == "__main__":
    rounds = [{name: seconds(command) for name, command in COMMANDS.items()} for _ in range(ROUNDS)]
    medians = {name: median(each[name] for each in rounds) for name in COMMANDS}
    for name, taken in medians.items():
        print(f"{name:26} {taken:6.3f} s  {taken / medians[PEER]:5.2f}×")
