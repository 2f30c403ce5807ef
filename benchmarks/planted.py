"""Cut puzzles from squares of 1..n², so that each is known to have a completion.

python benchmarks/planted.py FOLDER [--orders N ...] [--clues P ...] [--constructed] [--seed K]

Each has P percent of its cells as clues.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solver import solve
from solver.engines import constructed

MIXES = 4
KEPT_IN_A_MIX = 0.2


def square(
    order: int, rng: np.random.Generator, rules: Sequence[str] = (), unmixed: bool = False
) -> NDArray[np.int64]:
    """A constructed square, or one that has then been mostly blanked and refilled a few times."""
    numbers = constructed.square(order, rules, int(rng.integers(2**31)))
    if numbers is None:
        numbers = solve([[None] * order] * order, rules=rules).square
    for _ in range(0 if unmixed else MIXES):
        clues = np.where(rng.random(numbers.shape) < KEPT_IN_A_MIX, numbers, None)
        numbers = solve(clues, rules=rules, seed=int(rng.integers(2**31)), timeout=None).square
    return numbers


def write(
    path: Path,
    numbers: NDArray[np.int64],
    percent: int,
    rng: np.random.Generator,
    rules: Sequence[str] = (),
) -> Path:
    """Keep so many percent of the cells, chosen at random, as clues."""
    kept = rng.permutation(numbers.size).reshape(numbers.shape) < numbers.size * percent // 100
    header = [f"numbers: 1..{numbers.size}", *(f"rules: {rule}" for rule in rules)]
    rows = map(" ".join, np.where(kept, numbers.astype(str), "."))
    path.write_text("\n".join([*header, *rows, ""]), encoding="utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--orders", type=int, nargs="+", default=[6, 8, 10, 12, 16, 20, 30])
    parser.add_argument("--clues", type=int, nargs="+", default=[10, 30, 40, 50, 60, 70, 80])
    parser.add_argument("--constructed", action="store_true", help="do not mix the squares")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    options.folder.mkdir(parents=True, exist_ok=True)
    for order in options.orders:
        for percent in options.clues:
            numbers = square(order, rng, unmixed=options.constructed)
            write(options.folder / f"order{order:02}-clues{percent}.txt", numbers, percent, rng)


if __name__ == "__main__":
    main()
