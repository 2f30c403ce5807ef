"""What an engine is given and what it returns. Everything here is whole numbers."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from constructions.errors import InputError
from constructions.language import say
from solver.maths.integers import Integers
from solver.rules import Cells
from solver.runtime.clock import Clock


@dataclass(frozen=True, eq=False)
class Sums:
    """Groups of one size, a row of `cells` for each, that add to `target`."""

    cells: Cells
    target: int | None
    """Clues included. None means their share of a magic sum that is not known."""


@dataclass(frozen=True)
class Link:
    """An equation among cells that letters imply: Σ coefficient · cell = constant."""

    terms: tuple[tuple[int, int], ...]
    """(cell, coefficient)."""
    constant: int


@dataclass(frozen=True, eq=False)
class Problem:
    """Put numbers from `pool` in the `blanks` so that all the sums hold.

    A run of numbers arrives scaled to 0, 1, 2, ...
    """

    order: int
    values: Integers
    """The flat grid, 0 at a blank."""
    blanks: NDArray[np.intp]
    pool: Integers
    """The numbers still to be had: rising and distinct. There may be more than are needed."""
    sums: tuple[Sums, ...]
    """The rows, then the columns, then the rest."""
    stock: NDArray[np.int64] | None = None
    """How often each number of the pool may be used. None means once each."""
    links: tuple[Link, ...] = ()
    squared: tuple[Cells, ...] = ()
    """Lines whose sums of squares must all agree."""

    @property
    def is_plain(self) -> bool:
        """Distinct numbers and known sums, safe in int64: what the fast engines take."""
        return (
            self.stock is None
            and not (self.links or self.squared)
            and all(sums.target is not None for sums in self.sums)
            and self.values.dtype == self.pool.dtype == np.int64
        )


@dataclass(frozen=True)
class Request:
    clock: Clock = field(default_factory=Clock)
    seed: int = 0
    limit: int | None = 1
    """Stop at this many solutions. None asks for all."""
    keep: int | None = None
    """Store only the first so many, and just count the rest."""
    look: bool = False
    """With a limit of 1: also spend a short, fixed amount of work on looking for a second."""
    engine: str | None = None
    """The engine that the user forced."""


@dataclass
class Outcome:
    """When time runs out, an engine returns what it has, not exhausted."""

    engine: str
    solutions: list[Integers] = field(default_factory=list)
    """Distinct solutions, each the numbers of `Problem.blanks` in their order."""
    count: int = 0
    exhausted: bool = False
    """Proved: there is no solution besides those counted. Only a complete engine sets it."""


def cannot_take(engine: str, reason: str) -> InputError:
    return InputError(
        say("the engine {engine} cannot take this puzzle: {reason}.", engine=engine, reason=reason)
    )
