"""A first fill for `balance` when lines need numbers far from the mean.

A block of clues cut from a constructed square leaves whole rows and columns wanting only large
numbers, or only small ones. Rows that are dealt at random cannot supply such columns.
"""

import numpy as np
from numpy.typing import NDArray

from solver.engines.balance.swaps import Numbers, Places, Work

_ROUNDS = 40
_MOMENTUM = 0.7
_BINS = 4096


def lean(counts: Places, needs: Numbers, pool: Numbers) -> NDArray[np.float64]:
    """How far each line's mean need is from the pool's mean: 0 at it, and about 1 at either end."""
    mean = pool.mean()
    reach = np.where(needs > counts * mean, pool.max() - mean, mean - pool.min()) + 1
    leans: NDArray[np.float64] = np.abs(needs - counts * mean) / (np.maximum(counts, 1) * reach)
    return leans


def tilted(pool: Numbers, lines: list[tuple[Places, Numbers]], work: Work) -> Numbers:
    """The pool in an order that brings every line near its need.

    `lines` has, for the rows and for the columns, the line of each open cell and each line's need.
    Each cell gets a score: noise, plus a bias for its row and one for its column. The numbers go
    out in the order of the scores, and each bias is moved until its line has about enough.
    """
    rising = np.sort(pool)
    spread = 2 * float(rising.std()) + 1
    scores = work.random.normal(size=len(pool))
    counts = [np.maximum(np.bincount(of, minlength=len(needs)), 1) for of, needs in lines]
    pushes = [np.zeros(len(needs)) for _, needs in lines]
    for _ in range(_ROUNDS):
        work.spend(1)
        # Ranking by bins takes no sort, and is exact enough until the last round.
        bins = ((scores - scores.min()) * (_BINS / (np.ptp(scores) + 1))).astype(np.intp)
        sizes = np.bincount(bins)
        numbers = rising.take(sizes.cumsum() - (sizes + 1) // 2, mode="clip")[bins]
        for (of, needs), count, push in zip(lines, counts, pushes, strict=True):
            short = needs - np.bincount(of, numbers, minlength=len(needs))
            push[:] = _MOMENTUM * push + scores.std() * short / (count * spread)
            scores += push[of]
    ordered = np.empty_like(pool)
    ordered[np.argsort(scores, kind="stable")] = rising
    return ordered
