"""Time `magic(n)` beside Octave's, and then every method at a large order.

python benchmarks/classical.py [ORDER ...]
"""

import argparse
import shutil
import subprocess
import sys
import timeit
from functools import partial

from constructions import METHODS, magic

REPEATS = 7


def ours(order: int, method: str | None = None, repeats: int = REPEATS) -> float:
    return min(timeit.repeat(partial(magic, order, method), number=1, repeat=repeats))


def octave(order: int) -> float:
    """The best of a few calls, timed inside Octave, so that its start-up is left out."""
    script = f"for k = 1:{REPEATS}, tic; m = magic({order}); t(k) = toc; end; disp(min(t))"
    done = subprocess.run(["octave", "-q", "--eval", script], capture_output=True, text=True)
    return float(done.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("orders", nargs="*", type=int, default=[2000, 2001, 2002])
    orders = parser.parse_args().orders
    if not shutil.which("octave"):
        sys.exit("This benchmark needs Octave.")
    print("| order | Durero, ms | Octave, ms | Octave ÷ Durero |\n| --- | --- | --- | --- |")
    for order in orders:
        mine, theirs = ours(order), octave(order)
        print(f"| {order} | {mine * 1000:.1f} | {theirs * 1000:.1f} | {theirs / mine:.1f} |")
    print("\n| method | order | ms |\n| --- | --- | --- |")
    for method in METHODS.values():
        for order in [n for n in range(3, max(orders) + 1) if method.takes(n)][-1:]:
            print(f"| {method.name} | {order} | {ours(order, method.name, 2) * 1000:.1f} |")


if __name__ == "__main__":
    main()
