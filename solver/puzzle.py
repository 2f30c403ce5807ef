"""A puzzle: a grid, and all that was stated about it."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self, Unpack

import numpy as np
from numpy.typing import NDArray

from solver.model.posed import Expression, Options, OwnGroup, Posed, check_order
from solver.parsing import sources
from solver.rules import Family, Feature, Group

__all__ = ["Expression", "Options", "OwnGroup", "Part", "Puzzle", "check_order"]


@dataclass(frozen=True)
class Puzzle(Posed):
    """`numbers`, `sum` and `repeats` are None when they were not stated."""

    @classmethod
    def of(cls, posed: Posed) -> Self:
        return posed if isinstance(posed, cls) else cls(**vars(posed))

    @classmethod
    def read(cls, path: str | os.PathLike[str], **options: Unpack[Options]) -> Self:
        """Read a puzzle file."""
        return cls.of(sources.from_file(path, **options))

    @classmethod
    def parse(cls, text: str, **options: Unpack[Options]) -> Self:
        """Read the text of a puzzle file."""
        return cls.of(sources.from_text(text, **options))


@dataclass(frozen=True)
class Part(Puzzle):
    """A puzzle with only some of its groups, to find which ones a conflict needs.

    A blank in no group or condition is left out, since any spare number would do for it.
    """

    kept: tuple[Group, ...] = ()

    @property
    def open_cells(self) -> NDArray[np.intp]:
        cells = set(self.expressions).union(*(group.cells for group in self.kept))
        cells.update(*(condition.cells for condition in self.all_conditions))
        return np.array([c for c in sorted(cells) if not self.grid.known.flat[c]], np.intp)

    @property
    def features(self) -> Feature:
        return super().features | Feature.PART

    @property
    def has_every_line(self) -> bool:
        return False

    def families(self) -> Iterator[Family]:
        return map(Family.of, self.kept)
