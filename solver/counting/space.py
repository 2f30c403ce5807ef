"""What the sums say before any number is tried: which cells force which, and the symmetries.

Take the mean from every number of a square, and each group adds to 0. So the grids that keep the
rules form a linear space. All arithmetic here is on Python's integers, and exact.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import lcm

import numpy as np
from numpy.typing import NDArray

from solver.maths.integers import Integers
from solver.rules import Family, families

Hashes = NDArray[np.uint64]
_ODD = np.uint64(0x9E3779B97F4A7C15)


def incidence(order: int, every: Iterable[Family]) -> NDArray[np.int64]:
    """A row for each group and a column for each cell: how often the group holds the cell."""
    groups = [cells for family in every for cells in family.cells]
    return np.array([np.bincount(cells, minlength=order * order) for cells in groups], np.int64)


@dataclass(frozen=True, eq=False)
class Space:
    """The grids whose groups all add to 0."""

    groups: NDArray[np.int64]
    basis: Integers
    """A row for each cell and a column for each degree of freedom."""

    @classmethod
    def of(cls, order: int, rules: tuple[str, ...]) -> Space:
        groups = incidence(order, families(order, rules))
        basis = np.identity(order * order, dtype=object)
        for group in groups:
            cells = np.flatnonzero(group)
            totals = group[cells] @ basis[cells]
            if totals.any():
                pivot = int(np.flatnonzero(totals)[0])
                _eliminate(basis, totals, pivot)
                basis = np.delete(basis, pivot, axis=1)
        return cls(groups, basis)

    @property
    def freedom(self) -> int:
        return int(self.basis.shape[1])

    @cached_property
    def equal_cells(self) -> tuple[int, int] | None:
        """Two cells that the sums force to hold the same number, if there are such."""
        first: dict[tuple[int, ...], int] = {}
        for cell, row in enumerate(map(tuple, self.basis)):
            if first.setdefault(row, cell) != cell:
                return first[row], cell
        return None

    def free_cells(self) -> tuple[list[int], Integers]:
        """Cells that settle all the others, in an order that settles many early.

        With them comes a basis in which column k is zero at every free cell but the kth.
        """
        basis = self.basis.copy()
        free: list[int] = []
        for k in range(self.freedom):
            cell = self._most_forcing(basis[:, k:])
            pivot = k + int(np.flatnonzero(basis[cell, k:])[0])
            basis[:, [k, pivot]] = basis[:, [pivot, k]]
            _eliminate(basis, basis[cell].copy(), k)
            free.append(cell)
        return free, basis

    def _most_forcing(self, left: Integers) -> int:
        """The open cell that settles most others, and then the one whose groups are nearest done.

        Two cells settle each other when their rows in what is left of the basis are parallel.
        """
        directions = {cell: _direction(row) for cell, row in enumerate(left) if row.any()}
        parallel = Counter(directions.values())
        members = (np.flatnonzero(group).tolist() for group in self.groups)
        needs = np.array([len({directions.get(c) for c in cells} - {None}) for cells in members])

        def nearness(cell: int) -> list[int]:
            """How many of its groups need two more choices, how many need three, and so on."""
            mine = needs[self.groups[:, cell] > 0]
            return list(np.bincount(mine, minlength=needs.max() + 2)[2:])

        return max(directions, key=lambda cell: (parallel[directions[cell]], nearness(cell)))

    def projection(self) -> Integers:
        """A whole multiple of the orthogonal projection onto the space.

        A permutation of the cells maps the space to itself exactly when it leaves this as it is.
        """
        basis = self.basis.copy()
        for k in range(self.freedom):
            _eliminate(basis[:, k:], basis[:, k] @ basis[:, k:], 0)
        lengths = (basis * basis).sum(axis=0)
        return np.asarray((basis * (lcm(*lengths) // lengths)) @ basis.T)


def _eliminate(basis: Integers, totals: Integers, pivot: int) -> None:
    """Take multiples of the pivot column from the others, until their `totals` would be 0."""
    for column in np.flatnonzero(totals):
        if column != pivot:
            mixed = basis[:, column] * totals[pivot] - basis[:, pivot] * totals[column]
            basis[:, column] = mixed // np.gcd.reduce(mixed)


def _direction(row: Integers) -> tuple[int, ...]:
    unit = row // np.gcd.reduce(row)
    return max(tuple(unit), tuple(-unit))


def orbits(matrices: list[Integers], base: list[int]) -> list[list[int]]:
    """For each cell of `base`: where the symmetries that fix the cells before it can take it.

    A symmetry is a permutation of the cells that leaves each of the matrices as it is. If only the
    identity fixes all of `base`, there are as many as the product of the orbits' sizes.
    """
    size = len(matrices[0])
    identity = np.identity(size, np.bool_)
    entries = list(zip(identity.flat, *(matrix.flat for matrix in matrices), strict=True))
    names = {entry: name for name, entry in enumerate(dict.fromkeys(entries), 1)}
    colours = _scrambled(np.array([names[e] for e in entries], np.uint64).reshape(size, size))
    labels = _refined(colours, np.ones(size, np.uint64))
    found = []
    for cell in base:
        fixed = _singled_out(colours, labels, cell)
        alike = np.flatnonzero(labels == labels[cell]).tolist()
        found.append([p for p in alike if _match(colours, fixed, _singled_out(colours, labels, p))])
        labels = fixed
    return found


def _match(colours: Hashes, before: Hashes, after: Hashes) -> bool:
    """Whether a symmetry takes each cell, labelled `before`, to one with that label `after`.

    The labels are hashes, but they only prune: a symmetry keeps them, and is then checked in full.
    """
    cells, places = before.argsort(), after.argsort()
    if not np.array_equal(before[cells], after[places]):
        return False
    tied = cells[:-1][np.diff(before[cells]) == 0]
    if not tied.size:
        return np.array_equal(colours[np.ix_(cells, cells)], colours[np.ix_(places, places)])
    fixed = _singled_out(colours, before, tied[0])
    alike = np.flatnonzero(after == before[tied[0]]).tolist()
    return any(_match(colours, fixed, _singled_out(colours, after, place)) for place in alike)


def _singled_out(colours: Hashes, labels: Hashes, cell: int) -> Hashes:
    return _refined(colours, _scrambled(labels + colours[cell]))


def _refined(colours: Hashes, labels: Hashes) -> Hashes:
    """Label each cell by its own label and all the others', until that tells no more apart."""
    while True:
        finer = _scrambled(labels + colours @ labels)
        if len(set(finer.tolist())) <= len(set(labels.tolist())):
            return finer
        labels = finer


def _scrambled(words: Hashes) -> Hashes:
    """A one-to-one mixing of the bits of each word."""
    for _ in range(2):
        words = words * _ODD
        words ^= words >> np.uint64(32)
    return words
