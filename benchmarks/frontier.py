"""The installed `solve` beside plain CP-SAT, on the kinds of puzzle that lie beyond the plain one.

python benchmarks/frontier.py FOLDER [--cut] [--seed K] [--timeout SECONDS] [--alone]

With --cut it first writes 36 new puzzles to the folder, four of each kind. Most are cut from a
square that is known. The clues of the pandiagonal squares, rectangles and cubes are random.
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

import completion
import numpy as np
import peers
import planted
from numpy.typing import NDArray

from solver import solve
from solver.maths.primes import primes_to

Random = np.random.Generator
Cut = tuple[list[str], NDArray[np.str_]]
"""The header's lines, and the cells."""

ORDERS = 8, 10, 12, 16
CLUES = 0.2


def spare(n: int, rng: Random) -> Cut:
    top = n * n + n * n // 10
    return [f"numbers: 1..{top}"], _clues(_square_of(np.arange(1, top + 1), n, rng), rng)


def primes(n: int, rng: Random) -> Cut:
    square = _square_of(primes_to(40 * n * n)[1 : 5 * n * n // 4], n, rng)
    return ["numbers: primes", f"sum: {square[0].sum()}"], _clues(square, rng)


def letters(n: int, rng: Random) -> Cut:
    square = planted.square(n, rng)
    cells = _clues(square, rng)
    blanks = rng.permutation(np.flatnonzero(cells == "."))
    for letter, first, second in zip("xyz", blanks[:3], blanks[3:6], strict=True):
        cells.flat[first] = letter
        cells.flat[second] = f"{letter}{square.flat[second] - square.flat[first]:+}"
    return [_normal(square.size)], cells


def parity(n: int, rng: Random) -> Cut:
    square = planted.square(n, rng)
    kinds = (("even", square % 2 == 0), ("odd", square % 2 == 1))
    where = [f"where: {_names(n, *np.flatnonzero(those))} in {kind}" for kind, those in kinds]
    return [_normal(square.size), *where], _clues(square, rng)


def signs(n: int, rng: Random) -> Cut:
    square = planted.square(n, rng)
    pairs = (sorted(pair, key=square.item) for pair in _neighbours(n, rng) if rng.random() < 0.27)
    where = [f"where: {_names(n, less)} < {_names(n, more)}" for less, more in pairs]
    return [_normal(square.size), *where], _clues(square, rng)


def cages(n: int, rng: Random) -> Cut:
    square, groups = planted.square(n, rng), []
    cells = _clues(square, rng)
    taken = set(np.flatnonzero(cells != "."))
    for pair in _neighbours(n, rng):
        if taken.isdisjoint(pair) and len(groups) < n * n // 6:
            taken.update(pair)
            groups.append(f"group: {_names(n, *pair)} = {square.take(pair).sum()}")
    return [_normal(square.size), *groups], cells


def pandiagonal(n: int, rng: Random) -> Cut:
    return ["rules: pandiagonal", _normal(n * n)], _random_clues(n, n, 3, rng)


def rectangle(rows: int, rng: Random) -> Cut:
    columns = {5: 7, 7: 9, 8: 12, 11: 15}[rows]
    header = [f"figure: rectangle {rows}x{columns}", _normal(rows * columns)]
    return header, _random_clues(rows, columns, rows * columns // 7, rng)


def cube(n: int, rng: Random) -> Cut:
    return [f"figure: cube {n}", _normal(n**3)], _random_clues(n * n, n, 2, rng)


KINDS: dict[Callable[[int, Random], Cut], tuple[int, ...]] = {
    **dict.fromkeys((spare, primes, letters, parity, signs, cages), ORDERS),
    pandiagonal: (7, 8, 11, 12),
    rectangle: (5, 7, 8, 11),
    cube: (4, 5, 6, 8),
}


def _normal(size: int) -> str:
    return f"numbers: 1..{size}"


def _names(n: int, *cells: int) -> str:
    return " ".join(f"r{cell // n + 1}c{cell % n + 1}" for cell in cells)


def _neighbours(n: int, rng: Random) -> Iterator[list[int]]:
    at = np.arange(n * n).reshape(n, n)
    pairs = [np.c_[side[:-1].ravel(), side[1:].ravel()] for side in (at, at.T)]
    yield from rng.permutation(np.vstack(pairs)).tolist()


def _square_of(numbers: NDArray[np.int64], n: int, rng: Random) -> NDArray[np.int64]:
    """A square of n² of the numbers, chosen at random."""
    while True:
        chosen = np.sort(rng.choice(numbers, n * n, replace=False))
        if chosen.sum() % n == 0:
            seed = int(rng.integers(2**31))
            found = solve([[None] * n] * n, numbers=chosen.tolist(), seed=seed, timeout=None)
            if found.square is not None:
                return np.array(found.square, np.int64)


def _clues(square: NDArray[np.int64], rng: Random) -> NDArray[np.str_]:
    return np.where(rng.random(square.shape) < CLUES, square.astype(str), ".")


def _random_clues(rows: int, columns: int, count: int, rng: Random) -> NDArray[np.str_]:
    numbers = rng.permutation(rows * columns).reshape(rows, columns) + 1
    return np.where(
        rng.permutation(numbers.size).reshape(rows, -1) < count, numbers.astype(str), "."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cut", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--timeout", type=float, default=10, help="0 to solve nothing")
    parser.add_argument("--alone", action="store_true", help="leave CP-SAT out")
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    for kind, orders in KINDS.items() if options.cut else ():
        options.folder.mkdir(parents=True, exist_ok=True)
        for n in orders:
            header, cells = kind(n, rng)
            text = "\n".join([*header, "", *map(" ".join, cells), ""])
            (options.folder / f"{kind.__name__}-{n:02}.txt").write_text(text, encoding="utf-8")
    if options.timeout:
        paths = sorted(options.folder.glob("*.txt"))
        scores = {"Durero": peers.durero(paths, options.timeout)}
        if not options.alone:
            scores["CP-SAT"] = peers.score(peers.cpsat, paths, options.timeout)
        completion.report(paths, scores)


if __name__ == "__main__":
    main()
