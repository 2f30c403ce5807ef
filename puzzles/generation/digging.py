"""Cutting a puzzle of one level from an answer, by taking clues away while the ladder copes.

The bare rungs, on small whole numbers, rule most tries out quickly. `judging` has the last word.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from puzzles.deduction.board import Board
from puzzles.deduction.incidence import Incidence, incidence, mask_of
from puzzles.deduction.ladder import steps_of
from puzzles.deduction.masks import combined, members, stock_of
from puzzles.deduction.mending import mend
from puzzles.deduction.search import fills, has_another_answer
from puzzles.deduction.ties import Tie, tie
from puzzles.generation.census import Census, census
from puzzles.generation.choices import Task
from puzzles.generation.dressing import SORTS, lettered, true_marks
from puzzles.generation.generated import Generated, publish
from puzzles.generation.judging import efforts, fair_steps, reads_well
from puzzles.generation.palettes import scale
from puzzles.generation.plan import Plan
from puzzles.generation.squares import cell_images
from puzzles.steps import Ending, Explanation, Level
from solver.conditions import Condition
from solver.figures import Figure, Group
from solver.grid import Grid
from solver.model.marks import Glyph, Mark, with_marks
from solver.notation import Number
from solver.numbers import Listed, Run
from solver.puzzle import Puzzle
from solver.rules import OWN_GROUP, RULES, Rule

_GUESSES = 150
_JUDGINGS = 4
_SWAPS_TRIED = 40
_LEAST_MARKS = 2


class Clues(NamedTuple):
    blanks: int
    marks: tuple[Mark, ...] = ()


@dataclass
class Digger:
    """An answer, and what is wanted from it. Blanks are a bit mask."""

    plan: Plan
    numbers: Run | Listed
    answer: Sequence[Number]
    random: Random
    _too_much: bool = False
    """Whether the puzzle that was last judged failed by asking too much, rather than too little."""
    _ties: dict[Mark, Tie] = field(default_factory=dict)

    def dig(self) -> Generated | None:
        """A puzzle of the plan, if this try finds one."""
        if self.plan.kind is Task.MEND:
            return self._swapped()
        cells = [cell for cell in range(len(self.answer)) if cell not in self._full_line]
        self.random.shuffle(cells)
        return self._marked(cells) if self.plan.marks else self._plain(cells)

    def every_pattern(self) -> Iterator[int]:
        """The blanks that may be of the plan's level. Only a 3×3 has few enough to list."""
        lines = [mask_of(line.cells) for line in self._groups.lines]
        for blanks in range(1, 1 << len(self.answer)):
            if self.plan.needs_a_full_line and all(line & blanks for line in lines):
                continue
            wanted = self.plan.blanks in (None, blanks.bit_count())
            if wanted and self._copes(Clues(blanks)) and self._is_at_level(Clues(blanks)):
                yield blanks

    def judged(self, clues: Clues) -> Generated | None:
        plan, (least, most) = self.plan, efforts(self.plan)
        self._too_much = False
        if not self._rules_matter(clues):
            return None
        puzzle = self._puzzle(clues)
        steps = fair_steps(steps_of(puzzle, laboured=False), plan.level, most)
        self._too_much = True
        if steps is None or sum(len(step.placed) for step in steps) < len(puzzle.open_cells):
            return None
        explanation = Explanation(tuple(steps), Ending.SOLVED)
        if explanation.level is not plan.level or explanation.effort <= least:
            self._too_much = False
            return None
        return self._published(puzzle, explanation)

    def _plain(self, cells: list[int]) -> Generated | None:
        plan, random = self.plan, self.random
        most = plan.blanks or len(cells)
        if plan.level is Level.EASY and not plan.blanks:
            most = plan.most_easy_blanks - random.randint(0, plan.order - 1)
        blanks = self._easy_blanks(cells, most)
        if plan.level is Level.EASY:
            return self.judged(Clues(blanks)) if plan.blanks in (None, blanks.bit_count()) else None
        # A few more clues go once a low level is reached, so that it is more than one step.
        to_go = {Level.MEDIUM: random.randint(1, plan.order - 1)}.get(plan.level, 1)
        judgings, reached = _JUDGINGS, False
        for cell in [cell for cell in cells if not blanks >> cell & 1]:
            if not self._copes(clues := Clues(blanks | 1 << cell)):
                continue
            reached = reached or self._is_at_level(clues)
            to_go -= reached
            if clues.blanks.bit_count() >= plan.blanks if plan.blanks else to_go <= 0:
                if not reached or plan.blanks not in (None, clues.blanks.bit_count()):
                    return None
                if (made := self.judged(clues)) or not (judgings := judgings - 1):
                    return made
                if self._too_much or plan.blanks:
                    reached = self._is_at_level(Clues(blanks))
                    continue
            blanks = clues.blanks
        return self.judged(Clues(blanks)) if reached and to_go > 0 and not plan.blanks else None

    def _marked(self, cells: list[int]) -> Generated | None:
        """From every mark that is true, take numbers away, and then the marks that can go."""
        plan, random = self.plan, self.random
        marks = true_marks(plan.figure, plan.marks, self.answer, plan.product, random)
        lines = self._groups.masks
        marks = [m for m in marks if m.kind is not Glyph.CAGE or mask_of(m.cells) not in lines]
        random.shuffle(marks)
        most = plan.blanks or len(cells) - random.randint(1, plan.order)
        clues = Clues(mask_of(cells[:most]), tuple(marks))
        if not self._copes(clues):
            if most == len(cells):
                return None
            clues = clues._replace(blanks=self._easy_blanks(cells, most))
            for cell in [cell for cell in cells if not clues.blanks >> cell & 1]:
                more = clues._replace(blanks=clues.blanks | 1 << cell)
                if clues.blanks.bit_count() < most and self._copes(more):
                    clues = more
        useful = tuple(mark for mark in marks if mask_of(mark.cells) & clues.blanks)
        stages = [clues._replace(marks=useful)]
        if plan.blanks not in (None, clues.blanks.bit_count()) or not self._is_dressed(useful):
            return None
        if not self._is_ambiguous(self._groups, Clues(clues.blanks)):
            return None
        for mark in useful:
            fewer = clues._replace(marks=tuple(m for m in stages[-1].marks if m != mark))
            if self._is_dressed(fewer.marks) and self._copes(fewer):
                stages.append(fewer)
        # The barest may be a chore, which a few marks more can mend.
        for back in range(_JUDGINGS):
            if not self._is_at_level(clues := stages[max(0, len(stages) - 2**back)]):
                break
            if (made := self.judged(clues)) or not self._too_much or 2**back >= len(stages):
                return made
        return None

    def _swapped(self) -> Generated | None:
        whole, pairs = self._puzzle(Clues(0)), list(combinations(range(len(self.answer)), 2))
        for first, second in self.random.sample(pairs, min(len(pairs), _SWAPS_TRIED)):
            swap = {first: self.answer[second], second: self.answer[first]}
            explanation = mend(puzzle := replace(whole, grid=whole.grid.filled(swap)))
            at_level = explanation.finished and explanation.level is self.plan.level
            if at_level and fair_steps(explanation.steps, self.plan.level):
                return self._published(puzzle, explanation)
        return None

    def _published(self, puzzle: Puzzle, explanation: Explanation) -> Generated | None:
        fractions = any(x % 1 for x in self.answer) and self.plan.blanks != len(self.answer)
        if fractions and puzzle.grid.reduced().denominator == 1:
            return None
        if not reads_well(explanation, puzzle):
            return None
        return publish(puzzle, self.plan.level, self.plan.kind, explanation)

    def _puzzle(self, clues: Clues) -> Puzzle:
        plan, expressions = self.plan, {}
        if plan.kind is Task.ALGEBRA:
            shown = members(~clues.blanks & (1 << len(self.answer)) - 1)
            expressions = lettered(self.answer, self._full_line, shown, self.random)
        hidden = clues.blanks | mask_of(expressions)
        cells = [None if hidden >> cell & 1 else x for cell, x in enumerate(self.answer)]
        puzzle = Puzzle(
            Grid.of([cells], plan.figure),
            plan.rules,
            self.numbers,
            self._groups.magic_sum(self.answer) if plan.show_sum else None,
            expressions=expressions,
            notation=plan.notation,
        )
        return with_marks(puzzle, sorted(clues.marks)) if clues.marks else puzzle

    @cached_property
    def _groups(self) -> Incidence:
        return incidence(self.plan.figure, self.plan.rules)

    @cached_property
    def _full_line(self) -> tuple[int, ...]:
        return self.random.choice(self._groups.straight) if self.plan.needs_a_full_line else ()

    @cached_property
    def _small(self) -> tuple[tuple[Number, ...], list[Number]]:
        """The numbers and the answer, moved and scaled to their places unless they multiply."""
        if self.plan.product:
            return self.numbers.values, list(self.answer)
        scaled = scale(self.numbers)
        return scaled.places, [scaled.place(x) for x in self.answer]

    @cached_property
    def _census(self) -> Census | None:
        plan = self.plan
        return None if plan.product else census(plan.figure, plan.rules, self._small[0])

    def _easy_blanks(self, cells: list[int], most: int) -> int:
        """As many as taking the last blank of a group can fill."""
        masks, blanks = [mask for _, mask in self._groups.stated_masks], 0
        for cell in cells:
            if blanks.bit_count() < most and _is_easy(masks, blanks | 1 << cell):
                blanks |= 1 << cell
        return blanks

    def _board(self, groups: Incidence, clues: Clues) -> Board:
        """Each group needs what its blanks make in the answer, so its total plays no part."""
        (numbers, answer), product = self._small, self.plan.product
        cages = [mark.cells for mark in clues.marks if mark.kind is Glyph.CAGE]
        groups = groups.plus(Group(OWN_GROUP, 1, cells, len(cells), 0) for cells in cages)
        if not product:
            groups = groups.knowing(0, 0 if len(numbers) == len(answer) else None)
        needs = [combined([answer[cell] for cell in g.cells], product) for g in groups.groups]
        everywhere = (1 << len(answer)) - 1
        board = Board(groups, stock_of(numbers, False, product), everywhere, needs)
        for mark in clues.marks:
            if mark not in self._ties and isinstance(meaning := mark.meaning, Condition):
                self._ties[mark] = tie(meaning, mark.cells, self.numbers.values)
            if mark in self._ties:
                board.add(self._ties[mark])
        for cell in members(everywhere & ~clues.blanks):
            board.place(cell, answer[cell])
        return board

    def _copes(self, clues: Clues) -> bool:
        counted = None if clues.marks else self._census
        if counted is not None and counted.is_ambiguous(self._small[1], clues.blanks):
            return False
        return fills(self._board(self._groups, clues), self.plan.level)

    def _is_at_level(self, clues: Clues) -> bool:
        """Whether the level below fails, however long its lists may be."""
        below = list(Level)[: self.plan.level.rank]
        return not below or not fills(self._board(self._groups, clues).within(False), below[-1])

    def _is_ambiguous(self, groups: Incidence, clues: Clues) -> bool:
        """True only if a second answer is found."""
        answer = self._small[1]
        if not clues.marks and groups is self._groups:
            if self._census is not None:
                return self._census.is_ambiguous(answer, clues.blanks)
            shown = members(~clues.blanks & (1 << len(answer)) - 1)
            for image in cell_images(self.plan.figure, self.plan.rules)[1:]:
                turned = [answer[cell] for cell in image]
                if turned != answer and all(turned[cell] == answer[cell] for cell in shown):
                    return True
        return has_another_answer(self._board(groups, clues).within(False), answer, _GUESSES)

    def _is_dressed(self, marks: Sequence[Mark]) -> bool:
        sorts = {SORTS[mark.kind] for mark in marks}
        return len(marks) >= _LEAST_MARKS and len(sorts) == len(self.plan.marks)

    def _rules_matter(self, clues: Clues) -> bool:
        """Whether the level's rungs fail without each one of the rules."""
        lesser = _lesser(self.plan.figure, self.plan.rules)
        if self.plan.level is Level.EXPERT:
            return all(self._is_ambiguous(each, clues) for each in lesser)
        boards = (self._board(each, clues).within(False) for each in lesser)
        return not any(fills(board, self.plan.level) for board in boards)


def _is_easy(masks: Sequence[int], blanks: int) -> bool:
    """Whether taking the last blank of a group, again and again, fills them all."""
    before = None
    while blanks and blanks != before:
        before = blanks
        for mask in masks:
            if (mask & blanks).bit_count() == 1:
                blanks &= ~mask
    return not blanks


@lru_cache(64)
def _lesser(figure: Figure, rules: tuple[str, ...]) -> list[Incidence]:
    """The groups that are left without each rule that adds some."""
    found = []
    for rule in rules:
        others = tuple(name for name in rules if name != rule)
        if RULES[rule].shapes is not Rule.shapes:
            # Taking away a rule such as franklin brings the diagonals back, which proves little.
            found.append(Incidence(figure, others, not RULES[rule].drops_diagonals))
    return found
