"""Levels, deductions and steps, as data. `puzzles.wording` turns them into sentences."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from constructions.errors import InputError
from constructions.language import folded
from solver.notation import Number
from solver.rules import Group

MOST_PENCILLED = 200
"""With more unused numbers than this, nobody lists the pairs that fit."""
MOST_SUPPOSED = 6
"""A supposition is about a cell with at most this many numbers left."""


class Level(StrEnum):
    """The rungs of the ladder. `Level("difícil")` works too; an unknown name is an InputError."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @property
    def rank(self) -> int:
        """0 for easy to 3 for expert. Compare levels by this: as strings they sort by letter."""
        return _RANKS[self]

    @classmethod
    def _missing_(cls, value: object) -> Level:
        name = folded(str(value))
        if name not in _LEVEL_NAMES:
            raise InputError.say(
                "there is no level “{name}”. Use easy, medium, hard or expert.", name=value
            )
        return _LEVEL_NAMES[name]


_RANKS = {level: rank for rank, level in enumerate(Level)}
_LEVEL_NAMES = {level.value: level for level in Level} | {
    "facil": Level.EASY,
    "medio": Level.MEDIUM,
    "intermedio": Level.MEDIUM,
    "dificil": Level.HARD,
    "experto": Level.EXPERT,
}


class Deduction(StrEnum):
    SUM_FROM_LINE = "sum-from-line"
    SUM_FROM_NUMBERS = "sum-from-numbers"
    LAST_BLANK = "last-blank"
    LETTER = "letter"
    CENTRE = "centre"
    PAIRS = "pairs"
    ONE_PLACE = "one-place"
    ONE_NUMBER = "one-number"
    COMBINE_LINES = "combine-lines"
    TRIPLES = "triples"
    SUPPOSITION = "supposition"

    @property
    def level(self) -> Level:
        match self:
            case Deduction.SUPPOSITION:
                return Level.EXPERT
            case Deduction.COMBINE_LINES | Deduction.TRIPLES:
                return Level.HARD
            case Deduction.CENTRE | Deduction.PAIRS | Deduction.ONE_PLACE | Deduction.ONE_NUMBER:
                return Level.MEDIUM
        return Level.EASY


Unknown = int | str
"""A cell, a letter, or `SUM`."""
SUM = ""


@dataclass(frozen=True)
class Equation:
    """A group as it stood when a step used it."""

    group: Group
    numbers: tuple[Number | None, ...]
    """What was known of each of its cells."""
    total: Number | None
    """None while the magic sum is not known."""
    times: int = 1
    """How often it is added, or subtracted if negative."""


class Fault(Enum):
    """The ways in which a step shows that there is no answer."""

    GROUP_OFF = auto()
    USED = auto()
    NOT_ALLOWED = auto()
    RULED_OUT = auto()
    NOTHING_FITS = auto()


@dataclass(frozen=True)
class DeadEnd:
    fault: Fault
    number: Number | None = None
    cell: int | None = None
    equation: Equation | None = None
    """The full group that is off."""


@dataclass(frozen=True)
class Step:
    """One deduction. It follows from the puzzle and the steps before it."""

    deduction: Deduction
    cells: tuple[int, ...] = ()
    """The cells that it is about."""
    groups: tuple[Group, ...] = ()
    placed: Mapping[int, Number] = field(default_factory=dict)
    narrowed: Mapping[int, tuple[Number, ...]] = field(default_factory=dict)
    """Pencil marks: the numbers that a cell can still hold."""
    sum: Number | None = None
    """The magic sum, if this step finds it."""
    letters: Mapping[str, Number] = field(default_factory=dict)
    equations: tuple[Equation, ...] = ()
    result: tuple[Unknown, Number, Number] | None = None
    """What the equations come to: an unknown, its multiple (or power), and what that equals."""
    marks: Mapping[int, tuple[Number, ...]] = field(default_factory=dict)
    """The earlier pencil marks that it leans on."""
    sets: tuple[tuple[Number, ...], ...] = ()
    """The pairs or sets of three that fit."""
    number: Number | None = None
    """The number that is supposed, or that looks for a place."""
    chain: tuple[Step, ...] = ()
    """What follows from a supposition. The last of these has a dead end."""
    dead_end: DeadEnd | None = None

    @property
    def level(self) -> Level:
        return self.deduction.level


class Ending(StrEnum):
    SOLVED = "solved"
    STUCK = "stuck"
    CONTRADICTION = "contradiction"
    TOO_LARGE = "too-large"


@dataclass(frozen=True)
class Explanation:
    steps: tuple[Step, ...]
    ending: Ending

    @property
    def finished(self) -> bool:
        """Whether the steps fill the square. If so, they prove that it is the only answer."""
        return self.ending is Ending.SOLVED

    @property
    def level(self) -> Level:
        """The highest rung that the steps use."""
        return max((step.level for step in self.steps), key=_RANKS.__getitem__, default=Level.EASY)
