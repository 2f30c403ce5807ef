"""What the sums say before any number is tried: which cells force which, and the symmetries.

Take the mean from every number of a square, and each group adds to 0. So the grids that keep the
rules form a linear space. All arithmetic here is exact.
"""

from __future__ import annotations

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm

import numpy as np
from numpy.typing import NDArray

from solver.figures import square
from solver.maths.integers import Integers
from solver.maths.linear import Form, System
from solver.rules import families

Hashes = NDArray[np.uint64]
Permutation = list[int]
_ODD = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class Space:
    """The grids whose groups all add to 0."""

    cells: range
    groups: list[list[int]]
    system: System

    @classmethod
    def of(cls, order: int, rules: tuple[str, ...]) -> Space:
        groups = [cells for family in families(order, rules) for cells in family.cells.tolist()]
        system = System(_cells_only)
        for cells in sorted(groups, key=len):
            system.add(dict(Counter(cells)))
        return cls(range(square(order).size), groups, system)

    @property
    def freedom(self) -> int:
        return len(self.cells) - len(self.system.solved)

    @cached_property
    def equal_cells(self) -> tuple[int, int] | None:
        """Two cells that the sums force to hold the same number, if there are such."""
        first: dict[object, int] = {}
        for cell in self.cells:
            if (other := first.setdefault(frozenset(self.system.value(cell).items()), cell)) < cell:
                return other, cell
        return None

    @cached_property
    def choices(self) -> tuple[list[int], Integers]:
        """Free cells, which settle all the others, in an order that settles many early.

        With them comes a basis of the space: a row for each cell and a column for each free cell.
        Column k is zero at every free cell but the kth.
        """
        system = deepcopy(self.system)
        free: list[int] = []
        for _ in range(self.freedom):
            free.append(self._most_forcing(system))
            system.add({free[-1]: 1, str(free[-1]): -1})
        rows = [[system.solved[cell].get(str(key), 0) for key in free] for cell in self.cells]
        scale = lcm(*(x.denominator for row in rows for x in row))
        return free, np.array([[int(x * scale) for x in row] for row in rows], object)

    def _most_forcing(self, system: System) -> int:
        """The open cell that settles most others, and then the one whose groups are nearest done.

        Two cells settle each other when what is still open of their forms is parallel.
        """
        directions = {cell: way for cell in self.cells if (way := _direction(system.value(cell)))}
        parallel = Counter(directions.values())
        needs = [len({directions.get(c) for c in cells} - {None}) for cells in self.groups]

        def nearness(cell: int) -> list[int]:
            """How many of its groups need two more choices, how many need three, and so on."""
            mine = [need for need, cells in zip(needs, self.groups, strict=True) if cell in cells]
            return [mine.count(need) for need in range(2, max(needs) + 2)]

        return max(directions, key=lambda cell: (parallel[directions[cell]], nearness(cell)))

    def projection(self) -> Integers:
        """A whole multiple of the orthogonal projection onto the space, by Gram and Schmidt.

        A permutation of the cells maps the space to itself exactly when it leaves this as it is.
        """
        basis = self.choices[1].copy()
        for k in range(self.freedom - 1):
            column, rest = basis[:, k], basis[:, k + 1 :]
            rest[:] = rest * (column @ column) - np.outer(column, column @ rest)
            rest //= np.gcd.reduce(rest)
        lengths = (basis * basis).sum(axis=0)
        return np.asarray((basis * (lcm(*lengths) // lengths)) @ basis.T)


def _cells_only(key: int | str) -> int | None:
    """A rank. Once a free cell is chosen, its number is a variable with a text for a name."""
    return key if isinstance(key, int) else None


def _direction(form: Form) -> frozenset[tuple[int, tuple[int, int]]]:
    cells = [key for key in form if isinstance(key, int)]
    unit = form[min(cells)] if cells else 1
    return frozenset((c, Fraction(form[c], unit).as_integer_ratio()) for c in cells)


def orbits(matrices: list[Integers], base: list[int]) -> list[dict[int, Permutation]]:
    """For each cell of `base`: where the symmetries that fix the cells before it can take it, and
    one that does.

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
        ways = {p: _match(colours, fixed, _singled_out(colours, labels, p)) for p in alike}
        found.append({place: way for place, way in ways.items() if way})
        labels = fixed
    return found


def symmetries(matrices: list[Integers], base: list[int]) -> NDArray[np.intp]:
    """A row for each. Only the identity may fix all of `base`."""
    every = np.arange(len(matrices[0]))[None]
    for orbit in orbits(matrices, base):
        every = np.vstack([every[:, way] for way in orbit.values()])
    return every


def _match(colours: Hashes, before: Hashes, after: Hashes) -> Permutation | None:
    """A symmetry that takes each cell, labelled `before`, to one with that label `after`.

    The labels are hashes, but they only prune: a symmetry keeps them, and is then checked in full.
    """
    cells, places = before.argsort(), after.argsort()
    if not np.array_equal(before[cells], after[places]):
        return None
    tied = cells[:-1][np.diff(before[cells]) == 0]
    if not tied.size:
        kept = np.array_equal(colours[np.ix_(cells, cells)], colours[np.ix_(places, places)])
        return places[cells.argsort()].tolist() if kept else None
    fixed = _singled_out(colours, before, tied[0])
    alike = np.flatnonzero(after == before[tied[0]]).tolist()
    ways = (_match(colours, fixed, _singled_out(colours, after, place)) for place in alike)
    return next(filter(None, ways), None)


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
