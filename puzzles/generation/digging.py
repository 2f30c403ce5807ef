"""Cutting a puzzle of one level from a square, by taking clues away while the ladder copes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random

from puzzles.deduction.grading import Grader, is_easy
from puzzles.deduction.incidence import Incidence, incidence, mask_of
from puzzles.deduction.masks import Stock
from puzzles.generation.census import Census, census
from puzzles.generation.plan import Plan
from puzzles.steps import Level
from solver.figures.figure import LINES
from solver.rules import RULES, rule_families

_BLANKS_BEFORE_AN_EXPERT_FOUR = 10


@dataclass(frozen=True)
class Digger:
    """A square, in the stock's numbers, and what is wanted from it. Blanks are a bit mask."""

    plan: Plan
    stock: Stock
    square: Sequence[int]

    def dig(self, random: Random) -> int | None:
        """The blanks of a puzzle of the plan's level, if this try finds one."""
        level, cells = self.plan.level, self._cells_to_try(random)
        if level is Level.EXPERT and (counted := self._census) is not None:
            blanks = self._unambiguous_blanks(cells, counted)
        else:
            blanks = self._easy_blanks(cells)
        if level is Level.EASY:
            return blanks if self._rules_matter(blanks) else None
        to_go = self._blanks_at_level
        for cell in [cell for cell in cells if not blanks >> cell & 1]:
            grade = self._grade(blanks | 1 << cell)
            if grade is None or (grade is not level and to_go < self._blanks_at_level):
                continue
            blanks |= 1 << cell
            to_go -= grade is level
            if to_go <= 0 and self._rules_matter(blanks):
                return blanks
        return blanks if 0 < to_go < self._blanks_at_level and self._rules_matter(blanks) else None

    def every_puzzle(self) -> Iterator[int]:
        """The blanks of each puzzle of the plan's level. Only a 3×3 has few enough to list."""
        lines = [mask_of(group.cells) for group in self._groups.groups if group.label in LINES]
        for blanks in range(1, 1 << len(self.square)):
            if self._needs_a_full_line and all(line & blanks for line in lines):
                continue
            if self._grade(blanks) is self.plan.level and self._rules_matter(blanks):
                yield blanks

    @cached_property
    def _groups(self) -> Incidence:
        return incidence(self.plan.order, self.plan.rules)

    @cached_property
    def _census(self) -> Census | None:
        return census(self.plan.order, self.plan.rules, self.stock.numbers)

    @property
    def _blanks_at_level(self) -> int:
        """How many clues go once the level is reached. More would make the solving a chore."""
        order = self.plan.order
        return {Level.MEDIUM: order - 2, Level.HARD: (order - 1) // 2}.get(self.plan.level, 1)

    @property
    def _needs_a_full_line(self) -> bool:
        """A hidden sum is also the mean of the numbers, but not at easy nor with some to spare."""
        spare = len(self.stock.numbers) > len(self.square)
        return not self.plan.show_sum and (spare or self.plan.level is Level.EASY)

    def _cells_to_try(self, random: Random) -> list[int]:
        kept = random.choice(self._groups.straight) if self._needs_a_full_line else ()
        cells = [cell for cell in range(len(self.square)) if cell not in kept]
        random.shuffle(cells)
        return cells

    def _easy_blanks(self, cells: list[int]) -> int:
        """As many as the last-blank rung can fill, but at easy no more than two cells in three."""
        groups, blanks = self._groups, 0
        most = 2 * len(self.square) // 3 if self.plan.level is Level.EASY else len(self.square)
        for cell in cells:
            alone = any(not groups.masks[group] & blanks for group in groups.groups_of[cell])
            if alone or is_easy(groups, blanks | 1 << cell):
                blanks |= 1 << cell
                if blanks.bit_count() == most:
                    break
        return blanks

    def _unambiguous_blanks(self, cells: list[int], counted: Census) -> int:
        """Skip the grading on the way down, while there are too many clues for an expert 4×4."""
        blanks = 0
        for cell in cells:
            if blanks.bit_count() == _BLANKS_BEFORE_AN_EXPERT_FOUR:
                break
            if not counted.is_ambiguous(self.square, blanks | 1 << cell):
                blanks |= 1 << cell
        return blanks

    def _grader(self, groups: Incidence, blanks: int) -> Grader:
        return Grader(groups, self.stock, groups.magic_sum(self.square), self.square, blanks)

    def _grade(self, blanks: int) -> Level | None:
        if self._census is not None and self._census.is_ambiguous(self.square, blanks):
            return None
        return self._grader(self._groups, blanks).grade(self.plan.level)

    def _rules_matter(self, blanks: int) -> bool:
        """Whether the level's rungs fail without each one of the rules."""
        lesser = _lesser(self.plan.order, self.plan.rules)
        return not any(self._grader(each, blanks).finishes(self.plan.level) for each in lesser)


@lru_cache(64)
def _lesser(order: int, rules: tuple[str, ...]) -> list[Incidence]:
    """The groups that are left without each rule."""
    found = []
    for rule in rules:
        others = tuple(name for name in rules if name != rule)
        found.append(incidence(order, others))
        # Taking away a rule such as franklin brings the diagonals back, which proves little.
        if RULES[rule].drops_diagonals and any(rule_families(order, rule)):
            found.append(incidence(order, others, diagonals=False))
    return found
