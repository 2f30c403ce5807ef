"""The ladder without its words: every finding is written in at once, on whole numbers.

Every rung is sound, so a board that they fill has exactly one answer. Below expert they are also
monotone (a further clue never hurts), so the order in which they are tried does not matter, and
`puzzles.deduction.ladder`, which takes the easiest first, gives the same grade.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from math import inf

from puzzles.deduction.incidence import Incidence
from puzzles.deduction.isolating import Weights, isolated
from puzzles.deduction.masks import Stock, members
from puzzles.deduction.rungs import EASY_SUPPOSITIONS, RUNGS, SUPPOSITIONS, Board, Finding
from puzzles.steps import Level
from solver.notation import Number

# A puzzle is handed out only if a person can carry it through within these limits.
_MOST_LINES_COMBINED = 6
_MOST_SWEEPS = {Level.HARD: 2, Level.EXPERT: 3}
"""How often the groups may be gone over for sets of three before a cell is settled."""
_FEW_BLANKS = 12
"""With more blanks than this, a refutation by the hard rungs is too long."""
_MEDIUM, _HARD = ([rung.find for rung in RUNGS[level]] for level in (Level.MEDIUM, Level.HARD))


def is_easy(incidence: Incidence, blanks: int) -> bool:
    """Whether taking the last blank of a group, again and again, fills them all."""
    before = None
    while blanks and blanks != before:
        before = blanks
        for mask in incidence.masks:
            if (mask & blanks).bit_count() == 1:
                blanks &= ~mask
    return not blanks


@lru_cache(1 << 14)
def _shortest_combination(incidence: Incidence, blanks: int) -> tuple[int, int, Weights] | None:
    masks = [mask & blanks for mask in incidence.masks]
    groups = sorted((g for g, mask in enumerate(masks) if mask), key=lambda g: masks[g].bit_count())
    for cell, multiple, weights in isolated(dict.fromkeys(members(masks[g]), 1) for g in groups):
        return cell, multiple, {groups[position]: times for position, times in weights.items()}
    return None


@lru_cache(256)
def _targets(incidence: Incidence, total: int) -> list[Number]:
    return [group.target(total) for group in incidence.groups]


class Contradiction(Exception):
    """The board has no answer."""


class Grader(Board):
    def __init__(
        self, incidence: Incidence, stock: Stock, total: int, square: Sequence[int], blanks: int
    ) -> None:
        """`square` is an answer. Its numbers at the `blanks` only spare the true suppositions."""
        super().__init__(incidence, stock, blanks, needs := _targets(incidence, total)[:])
        self.total, self.square = total, list(square)
        self._most_sweeps = self._most_lines = inf
        self._sweeps, self._gave_up = 0, False
        unused, groups_of = self.unused, incidence.groups_of
        for cell in members(~blanks & (1 << len(square)) - 1):
            bits = stock.bits[number := square[cell]] & unused
            unused ^= bits & -bits
            for group in groups_of[cell]:
                needs[group] -= number
        self.unused = unused

    def grade(self, limit: Level) -> Level | None:
        """The lowest level that fills the board, if that is within the limit and a person's means.

        The levels below it fail with no such bound on their effort.
        """
        if is_easy(self.incidence, self.blanks):
            return Level.EASY
        if limit is Level.EASY:
            return None
        if self._settle(hard=False):
            return Level.MEDIUM
        if limit is Level.MEDIUM:
            return None
        self._most_sweeps, self._most_lines = _MOST_SWEEPS[limit], _MOST_LINES_COMBINED
        # With four lines through every cell, no expert of order 5 or 7 turned up with fewer.
        if limit is Level.EXPERT and {4} in self.incidence.crossings:
            self._most_lines = inf
        if self._climb():
            return Level.HARD
        # Where the hard rungs could toil on, so will the explanation. That is put up with only
        # under added rules, some of which have no other expert puzzles.
        if limit is Level.HARD or (self._gave_up and not self.incidence.rules):
            return None
        self._sweeps = 0 if self._gave_up else self._sweeps
        if not self._suppose_once():
            return None
        self._most_sweeps = self._most_lines = inf
        return None if self._gave_up and self._climb() else Level.EXPERT

    def finishes(self, level: Level) -> bool:
        """Whether the level's rungs fill the board, however long it takes them."""
        if level is Level.EASY and not is_easy(self.incidence, self.blanks):
            return False
        try:
            while not self._settle(hard=level.rank >= Level.HARD.rank):
                if level is not Level.EXPERT or not self._refute_any():
                    return False
        except Contradiction:
            return False
        return True

    def answers(self, guesses: int) -> list[list[int]] | None:
        """No answer, the only one, or the first two. None if so many guesses do not settle it."""
        found: list[list[int]] = []
        boards = [first] if (first := self._with(0, -1, hard=True)) else []
        while boards and len(found) < 2:
            board = boards.pop()
            if not board.blanks:
                found.append(board.square)
                continue
            if (guesses := guesses - 1) < 0:
                return None
            cell = min(members(board.blanks), key=lambda c: board.candidates(c).bit_count())
            bits = map(self.stock.bits.__getitem__, self.stock.listed(board.candidates(cell)))
            boards += filter(None, (board._with(cell, only, hard=True) for only in bits))
        return found

    def _write(self, cell: int, number: Number) -> None:
        if not self.place(cell, number):
            raise Contradiction
        self.square[cell], self._sweeps = int(number), 0

    def _settle(self, hard: bool) -> bool:
        """Use the rungs until none applies. True if they fill the board."""
        for group in self.incidence.implied:
            if len(group.cells) == 1 and self.blanks >> group.cells[0] & 1:
                self._write(group.cells[0], group.target(self.total))
        self._last_blanks()
        while self.blanks:
            before, moved = self.blanks, False
            for find in _MEDIUM:
                moved |= self._take(find(self))
                if self.blanks != before:
                    self._last_blanks()
                    break
            if not moved:
                return hard and self._climb()
        return True

    def _climb(self) -> bool:
        """The same with the hard rungs too, once the others are spent."""
        while True:
            narrowed = any(self._take(find(self)) for find in _HARD)
            self._sweeps += narrowed
            self._gave_up = self._sweeps > self._most_sweeps
            if not ((narrowed and not self._gave_up) or self._combine_lines()):
                return False
            if self._settle(hard=False):
                return True

    def _take(self, findings: Iterable[Finding]) -> bool:
        """Write in what a rung finds. True if there was anything."""
        marks, moved = self.marks, False
        for _, cells, after in findings:
            if not cells or 0 in after:
                raise Contradiction
            if len(cells) == 1 and (number := self.stock.only(after[0])) is not None:
                self._write(cells[0], number)
                return True
            for position, cell in enumerate(cells):
                marks[cell] = after[position]
            moved = True
        return moved

    def _last_blanks(self) -> None:
        needs, before = self.needs, None
        while before != (blanks := self.blanks):
            before = blanks
            for group, mask in enumerate(self.incidence.masks):
                if not (left := mask & blanks):
                    if needs[group]:
                        raise Contradiction
                elif not left & left - 1:
                    self._write(left.bit_length() - 1, needs[group])
                    blanks = self.blanks

    def _combine_lines(self) -> bool:
        found = _shortest_combination(self.incidence, self.blanks)
        if found is None:
            return False
        cell, multiple, weights = found
        if len(weights) > self._most_lines:
            self._gave_up = True
            return False
        number, remainder = divmod(sum(self.needs[g] * k for g, k in weights.items()), multiple)
        if remainder:
            raise Contradiction
        self._write(cell, number)
        return True

    def _wrong(self, guesses: Iterable[tuple[int, Number]]) -> list[tuple[int, int]]:
        """Cells and numbers' bits. The answer's own number is left out: it cannot be refuted."""
        return [(cell, self.stock.bits[x]) for cell, x in guesses if x != self.square[cell]]

    def _suppose_once(self) -> bool:
        """One supposition in all: once it is refuted, the hard rungs finish the board."""
        guesses = self.guesses()
        for count, level in SUPPOSITIONS[:EASY_SUPPOSITIONS]:
            if (hard := level is Level.HARD) and self.blanks.bit_count() > _FEW_BLANKS:
                break
            for cell, bits in self._wrong(guesses[count]):
                supposed = self._with(cell, bits, hard)
                if supposed is not None and not supposed.blanks:
                    return False  # That is a second answer.
                if supposed is None and (left := self._with(cell, ~bits, True)) and not left.blanks:
                    return True
        return False

    def _refute_any(self) -> bool:
        """Rub out every number whose supposition fails. False if none does, or all is in vain."""
        moved = False
        for cell, bits in self._wrong(chain(*self.guesses().values())):
            supposed = self._with(cell, bits, hard=True)
            if supposed is None:
                self.marks[cell] &= ~bits
                moved = True
            elif not supposed.blanks:  # A second answer.
                return False
        return moved

    def _with(self, cell: int, marks: int, hard: bool) -> Grader | None:
        """A copy with a cell held to these marks, settled. None if the rungs refute that."""
        board = self.copy()
        board.square = self.square[:]
        board.marks[cell] &= marks
        try:
            board._settle(hard)
        except Contradiction:
            return None
        return board
