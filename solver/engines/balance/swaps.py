"""The one move of `balance`: bring a group to its exact sum by swapping some of its numbers.

Each cell of the group is offered a few others to swap with. Choosing among the swaps is a subset
sum over their gains, done greedily on the large ones and by meeting in the middle on the rest.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from solver.runtime.clock import Clock

Numbers = NDArray[np.int64]
Places = NDArray[np.intp]
Mask = NDArray[np.bool_]
Offers = Callable[[int], Places]
"""Given a width: for each cell, a row of up to that many places to swap with. No place is offered
to two cells. A cell's own place pads a short row."""

_TRIES = 12
_LONGEST_LIST = 1 << 15
_LONG_GROUP = 40
"""A longer group has gains to spare, so only its smallest ones are combined."""
_SUMS_A_TRY = 2000
"""Listing this many sums costs about as much as the rest of a try."""


class OutOfWork(Exception):
    """The attempt has used its budget."""


@dataclass
class Work:
    """What all the steps of one attempt share."""

    random: np.random.Generator
    clock: Clock
    left: float
    """The budget, in tries."""
    span: int
    """How many evenly spaced values the numbers range over. An exact hit is this rare."""

    def spend(self, tries: float) -> None:
        self.clock.check()
        self.left -= tries
        if self.left < 0:
            raise OutOfWork


def settle(
    numbers: Numbers,
    mine: Places,
    offers: Offers,
    need: int,
    work: Work,
    most_offers: int | None = None,
) -> bool:
    """Swap within `numbers` until those at `mine` add to `need`, and say whether they do.

    `most_offers` is a width at which every possible swap is on offer, if there is one.
    """
    count = len(mine)
    if not count:
        return need == 0
    # Two lists of this length have a few pairs that add to any one value of the span.
    length = 32 + 2.5 * math.sqrt(work.span * min(1, _LONG_GROUP / count))
    for _ in range(_TRIES):
        gap = need - int(numbers[mine].sum())
        if not gap:
            return True
        length = min(length, _LONGEST_LIST)
        work.spend(1 + length / _SUMS_A_TRY)
        width = math.ceil(length ** (1 / max(1, count // 2)))
        places = offers(width if count <= _LONG_GROUP else 1)
        gains = numbers[places] - numbers[mine][:, None]
        if count > _LONG_GROUP:
            taken, found = _among_many(gains[:, 0], gap, length)
            _swap(numbers, mine[taken], places[taken, 0])
        else:
            cells, options, found, saw_all = _meet(gains, gap, length)
            if not found:
                if saw_all and most_offers is not None and places.shape[1] >= most_offers:
                    return False
                cells, options = _approach(gains, gap, work.random)
            _swap(numbers, mine[cells], places[cells, options])
        if found:
            return True
        length *= 1.4
    return need == int(numbers[mine].sum())


def _swap(numbers: Numbers, these: Places, those: Places) -> None:
    numbers[these], numbers[those] = numbers[those], numbers[these]


def _leading(gains: Numbers, gap: int) -> Places:
    """The first gains of the gap's sign, as many as come nearest to it."""
    helpful = (gains > 0 if gap > 0 else gains < 0).nonzero()[0]
    sizes = np.abs(gains[helpful])
    return helpful[: (sizes.cumsum() - (sizes >> 1)).searchsorted(abs(gap))]


def _approach(gains: Numbers, gap: int, random: np.random.Generator) -> tuple[Places, Places]:
    """Swaps that bring the gap nearer to 0, where more combinations of the next offers fall."""
    cells = random.permutation(len(gains))
    options = (gains.argmax(axis=1) if gap > 0 else gains.argmin(axis=1))[cells]
    taken = _leading(gains[cells, options], gap)
    return cells[taken], options[taken]


def _among_many(gains: Numbers, gap: int, length: float) -> tuple[Mask, bool]:
    """The cells to swap, with one offer each, and whether they close the gap or only narrow it."""
    rest = gains.copy()
    rest[_leading(gains, gap)] = 0
    gap -= int((gains - rest).sum())
    if abs(gap - int(rest[nearest := np.abs(rest - gap).argmin()])) < abs(gap):
        gap -= int(rest[nearest])
        rest[nearest] = 0
    sizes = np.abs(rest)
    spare = sizes.argsort()[len(rest) - np.count_nonzero(sizes) :][: int(2 * math.log2(length))]
    first, second = spare[::2], spare[1::2]
    hit = _pair_adding_to(gap, _subset_sums(rest[first]), _subset_sums(rest[second]))
    for side, index in zip((first, second), hit or (), strict=False):
        rest[side[_bits(len(side))[index]]] = 0
    return rest != gains, hit is not None


@cache
def _bits(count: int) -> Mask:
    """Row i has the bits of i."""
    return np.asarray(np.arange(1 << count)[:, None] >> np.arange(count) & 1, np.bool_)


def _subset_sums(gains: Numbers) -> Numbers:
    """Entry i is the total of the gains at the set bits of i."""
    low, high = gains[: len(gains) // 2], gains[len(gains) // 2 :]
    return np.asarray(_bits(len(high)).dot(high)[:, None] + _bits(len(low)).dot(low)).ravel()


def _meet(gains: Numbers, gap: int, length: float) -> tuple[Places, Places, bool, bool]:
    """Look for at most one offer to each cell, with gains that add to the gap.

    Gives the cells, their options, whether it found them, and whether it tried every combination.
    """
    widths = np.count_nonzero(gains, axis=1).tolist()
    options = np.hstack([np.zeros((len(gains), 1), np.int64), gains])
    sums = [np.zeros(1, np.int64)] * 2
    members: tuple[list[tuple[int, int]], ...] = ([], [])
    saw_all = True
    for cell, width in enumerate(widths):
        side = int(len(sums[1]) < len(sums[0]))
        used = min(width + 1, math.ceil(length / len(sums[side])))
        saw_all &= used > width
        if used > 1:
            sums[side] = (options[cell, :used, None] + sums[side]).ravel()
            members[side].append((cell, used))
    hit = _pair_adding_to(gap, *sums)
    chosen = np.zeros(len(gains), np.intp)
    for index, cells_of_side in zip(hit or (), members, strict=False):
        for cell, used in cells_of_side:
            index, chosen[cell] = divmod(index, used)
    cells = np.flatnonzero(chosen)
    return cells, chosen[cells] - 1, hit is not None, saw_all


def _pair_adding_to(total: int, first: Numbers, second: Numbers) -> tuple[int, int] | None:
    """An index into each list, such that the two entries add to the total."""
    have, wanted = np.sort(first), np.sort(total - second)
    common = wanted[have.take(have.searchsorted(wanted), mode="clip") == wanted]
    if not common.size:
        return None
    value = common[len(common) // 2]
    return int((first == value).argmax()), int((second == total - value).argmax())
