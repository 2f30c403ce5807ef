"""The installed `solve` beside plain CP-SAT, on puzzles with extra rules.

python benchmarks/rules.py [--orders N ...] [--clues PERCENT] [--puzzles K] [--timeout SECONDS]

The pandiagonal puzzles are cut from constructed squares, since no solver here can mix those. The
others are cut from mixed squares.
"""

import argparse
import itertools
import tempfile
from pathlib import Path

import numpy as np
import peers
import planted

RULES = ("durero", "associative", "pandiagonal")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orders", type=int, nargs="+", default=[8, 12])
    parser.add_argument("--clues", type=int, default=20)
    parser.add_argument("--puzzles", type=int, default=5)
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    print(f"solved of {options.puzzles}, and total seconds")
    print(f"{'rule':12}{'order':>6}{'Durero':>14}{'CP-SAT':>14}")
    with tempfile.TemporaryDirectory() as folder:
        for rule, order in itertools.product(RULES, options.orders):
            paths = [Path(folder, f"{number}.txt") for number in range(options.puzzles)]
            for path in paths:
                numbers = planted.square(order, rng, [rule], unmixed=rule == "pandiagonal")
                planted.write(path, numbers, options.clues, rng, [rule])
            ours = peers.durero(paths, options.timeout)
            theirs = peers.score(peers.cpsat, paths, options.timeout)
            cells = (f"{len(score.solved):>7}{score.total:>7.1f}" for score in (ours, theirs))
            print(f"{rule:12}{order:>6}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
