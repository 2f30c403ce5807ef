"""Counting: order 4 beside CP-SAT, and the known counts that are too slow for the tests.

    python benchmarks/counting.py [peer] [order5] [centres] [more]

With no argument it runs the first three. It exits with 1 if any count is wrong.
"""

import argparse
import json
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from solver.counting.by_lines import ByLines
from solver.runtime.cores import cores
from solver.runtime.workers import executor

# Order, rules, and the count up to rotation and reflection.
ORDER_5 = [(5, "", 275_305_224), (5, "centre", 19_079_744)]
BY_CENTRE = {1: 4_365_792, 2: 5_464_716}
MORE = [
    (5, "semi-magic", 579_043_051_200),
    (7, "ultramagic", 20_190_684),
    (12, "most-perfect", 22_295_347_200),
]


def whole_process(order: int, rules: str = "") -> tuple[int, float]:
    command = [str(Path(sys.executable).with_name("durero")), "count", str(order), "--json"]
    command += [f"--rule={name}" for name in rules.split()]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=True)
    return json.loads(done.stdout)["distinct"], time.perf_counter() - start


def listed_by_cpsat(order: int) -> tuple[int, float]:
    """The plain model, all different and the sums. Listing needs one worker."""
    from ortools.sat.python import cp_model

    class Counter(cp_model.CpSolverSolutionCallback):
        found = 0

        def on_solution_callback(self) -> None:
            self.found += 1

    start = time.perf_counter()
    model, each = cp_model.CpModel(), range(order)
    rows = [[model.new_int_var(1, order**2, "") for _ in each] for _ in each]
    model.add_all_different(cell for row in rows for cell in row)
    diagonals = [[rows[i][i] for i in each], [rows[i][-1 - i] for i in each]]
    for line in [*rows, *zip(*rows, strict=True), *diagonals]:
        model.add(sum(line) == order * (order**2 + 1) // 2)
    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.solve(model, counter)
    return counter.found // 8, time.perf_counter() - start


def report(what: str, known: int, found: int, seconds: float) -> bool:
    verdict = "" if found == known else f"  WRONG: it is {known:,}"
    print(f"{what:34} {found:>16,} {seconds:8.2f} s{verdict}", flush=True)
    return found == known


def peer() -> list[bool]:
    ours, theirs = whole_process(4), listed_by_cpsat(4)
    right = [report("order 4, whole process", 880, *ours), report("order 4, CP-SAT", 880, *theirs)]
    print(f"CP-SAT takes {theirs[1] / ours[1]:.0f} times as long")
    return right


def known_counts(table: list[tuple[int, str, int]]) -> list[bool]:
    return [
        report(f"order {n} {rules}", known, *whole_process(n, rules)) for n, rules, known in table
    ]


def centres() -> list[bool]:
    """The complement pairs the squares that have c in the centre with those that have 26 − c."""
    right = []
    for centre, known in BY_CENTRE.items():
        start = time.perf_counter()
        plan = replace(ByLines.of(()), centres=(centre, 26 - centre))
        shards = len(plan.middle_rows())
        with executor() as pool:
            total = sum(pool.map(partial(plan.count, shards=shards), range(shards)))
        what = f"order 5, {centre} in the centre"
        right.append(report(what, known, total // 16, time.perf_counter() - start))
    return right


PARTS = {
    "peer": peer,
    "order5": partial(known_counts, ORDER_5),
    "centres": centres,
    "more": partial(known_counts, MORE),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    names = parser.parse_args().parts or list(PARTS)[:3]
    if not set(names) <= set(PARTS):
        parser.error(f"the parts are: {', '.join(PARTS)}")
    ByLines.of(()).compile()
    print(f"{cores()} cores; counts are up to rotation and reflection")
    verdicts = [right for name in names for right in PARTS[name]()]
    sys.exit(0 if all(verdicts) else 1)
