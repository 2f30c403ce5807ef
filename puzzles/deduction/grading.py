"""The ladder without its words: how far each level's rungs get, fast, on whole numbers.

Every rung is sound, so a board that they fill has exactly one answer. Below expert they are also
monotone (a further clue never hurts), so the order in which they are tried does not matter, and
`puzzles.deduction.ladder`, which takes the easiest first, gives the same grade.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import inf

from puzzles.deduction.elimination import Recipe, isolated
from puzzles.deduction.masks import Pool, members
from puzzles.steps import MOST_SUPPOSED, Level
from solver.rules import families, has_diagonals

CENTRE_OF_THREE = 4

# A puzzle is handed out only if a person can carry it through within these limits.
_MOST_LINES_COMBINED = 6
_MOST_SWEEPS = {Level.HARD: 2, Level.EXPERT: 3}
"""How often the groups may be gone over for sets of three before a cell is settled."""
_SUPPOSITIONS = ((2, False), (3, False), (2, True))
"""How many numbers the cell has left, and whether refuting one may take the hard rungs."""
_FEW_BLANKS = 12
"""With more blanks than this, a refutation by the hard rungs is too long."""


class Layout:
    """The groups of an order under some rules. A set of cells is a bit mask."""

    def __init__(self, order: int, rules: tuple[str, ...]) -> None:
        self.order = order
        self.groups = [group.cells for family in families(order, rules) for group in family]
        self.masks = [sum(1 << cell for cell in cells) for cells in self.groups]
        self.groups_of: list[list[int]] = [[] for _ in range(order * order)]
        for index, cells in enumerate(self.groups):
            for cell in cells:
                self.groups_of[cell].append(index)
        self.rules = rules
        self.centre_is_a_third = order == 3 and has_diagonals(rules)
        self.shortest_recipe = lru_cache(1 << 13)(self._shortest_recipe)

    def alone(self, cell: int, blanks: int) -> bool:
        """Whether a cell lies in a group that has none of these other blanks."""
        return any(not self.masks[group] & blanks for group in self.groups_of[cell])

    def is_easy(self, blanks: int) -> bool:
        """Whether taking the last blank of a group, again and again, fills them all."""
        before = None
        while blanks and blanks != before:
            before = blanks
            for mask in self.masks:
                if (mask & blanks).bit_count() == 1:
                    blanks &= ~mask
        return not blanks

    def _shortest_recipe(self, blanks: int) -> tuple[int, int, Recipe] | None:
        """A cell that adding and subtracting groups isolates, its multiple, and the recipe."""
        groups = sorted(range(len(self.masks)), key=lambda g: (self.masks[g] & blanks).bit_count())
        forced = isolated(dict.fromkeys(members(self.masks[g] & blanks), 1) for g in groups)
        if not forced:
            return None
        cell = min(forced, key=lambda cell: len(forced[cell][1]))
        multiple, recipe = forced[cell]
        return cell, multiple, {groups[position]: times for position, times in recipe.items()}


layout = lru_cache(64)(Layout)


class Contradiction(Exception):
    """The board has no answer."""


class Board:
    """A puzzle being solved: what each group still needs, and each blank's pencil marks."""

    def __init__(
        self, layout: Layout, pool: Pool, total: int, square: Sequence[int], blanks: int
    ) -> None:
        """`square` is an answer. Its numbers at the `blanks` only spare the true suppositions."""
        self.layout, self.pool, self.total, self.blanks = layout, pool, total, blanks
        self.square = list(square)
        self.marks = [pool.everything] * len(square)
        self.needs = [total * len(cells) // layout.order for cells in layout.groups]
        self.unused = pool.everything
        self._most_sweeps = self._most_lines = inf
        self._sweeps, self._gave_up = 0, False
        for cell in members(~blanks & (1 << len(square)) - 1):
            self._use(cell, square[cell])

    def grade(self, limit: Level) -> Level | None:
        """The lowest level that fills the board, if that is within the limit and a person's means.

        The levels below it fail with no such bound on their effort.
        """
        if self.layout.is_easy(self.blanks):
            return Level.EASY
        if limit is Level.EASY:
            return None
        if self._settle(hard=False):
            return Level.MEDIUM
        if limit is Level.MEDIUM:
            return None
        self._most_sweeps, self._most_lines = _MOST_SWEEPS[limit], _MOST_LINES_COMBINED
        if limit is Level.EXPERT and "pandiagonal" in self.layout.rules:
            self._most_lines = inf  # At orders 5 and 7, no expert puzzle turned up with fewer.
        if self._settle(hard=True):
            return Level.HARD
        # Where the hard rungs could toil on, so will the explanation. That is put up with only
        # under added rules, some of which have no other expert puzzles.
        if limit is Level.HARD or (self._gave_up and not self.layout.rules):
            return None
        self._sweeps = 0 if self._gave_up else self._sweeps
        if not self._suppose_once():
            return None
        self._most_sweeps = self._most_lines = inf
        return None if self._gave_up and self._settle(hard=True) else Level.EXPERT

    def finishes(self, level: Level) -> bool:
        """Whether the level's rungs fill the board, however long it takes them."""
        if level is Level.EASY and not self.layout.is_easy(self.blanks):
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
        try:
            self._settle(hard=True)
        except Contradiction:
            return []
        found: list[list[int]] = []
        boards = [self]
        while boards and len(found) < 2:
            board = boards.pop()
            if not board.blanks:
                found.append(board.square)
                continue
            if not guesses:
                return None
            guesses -= 1
            marks = {cell: board.marks[cell] & board.unused for cell in members(board.blanks)}
            cell = min(marks, key=lambda cell: marks[cell].bit_count())
            bits = map(self.pool.bits.__getitem__, self.pool.listed(marks[cell]))
            boards += filter(None, (board._with(cell, only, hard=True) for only in bits))
        return found

    def _use(self, cell: int, number: int) -> None:
        bits = self.pool.bits.get(number, 0) & self.marks[cell] & self.unused
        if not bits:
            raise Contradiction
        self.unused ^= bits & -bits
        needs = self.needs
        for group in self.layout.groups_of[cell]:
            needs[group] -= number

    def _place(self, cell: int, number: int) -> None:
        self._use(cell, number)
        self.square[cell] = number
        self.blanks ^= 1 << cell
        self._sweeps = 0

    def _settle(self, hard: bool) -> bool:
        """Use the rungs until none applies. True if they fill the board."""
        if self.layout.centre_is_a_third and self.blanks >> CENTRE_OF_THREE & 1:
            self._place(CENTRE_OF_THREE, self.total // 3)
        while self._last_blanks_and_pairs() or self._singles() or (hard and self._hard_rungs()):
            pass
        return not self.blanks

    def _last_blanks_and_pairs(self) -> bool:
        marks, needs, pairs, moved = self.marks, self.needs, self.pool.pairs, False
        open_cells, unused = self.blanks, self.unused
        for group, mask in enumerate(self.layout.masks):
            blanks = mask & open_cells
            count = blanks.bit_count()
            if count > 2:
                continue
            if count == 2:
                a, b = members(blanks)
                first, second = marks[a] & unused, marks[b] & unused
                kept_first, kept_second = pairs(needs[group], first, second)
                if not kept_first:
                    raise Contradiction
                if kept_first != first or kept_second != second:
                    marks[a], marks[b], moved = kept_first, kept_second, True
            elif count:
                self._place(blanks.bit_length() - 1, needs[group])
                open_cells, unused, moved = self.blanks, self.unused, True
            elif needs[group]:
                raise Contradiction
        return moved

    def _singles(self) -> bool:
        """A cell with one number left, or a number with one place left."""
        pool, cells = self.pool, members(self.blanks)
        once = twice = 0
        for cell in cells:
            marks = self.marks[cell] & self.unused
            if not marks:
                raise Contradiction
            if (number := pool.only(marks)) is not None:
                self._place(cell, int(number))
                return True
            twice |= once & marks
            once |= marks
        if self.unused.bit_count() > len(cells):  # With numbers to spare, none needs a place.
            return False
        if once != self.unused:
            raise Contradiction
        if lonely := once & ~twice:
            index = lonely.bit_length() - 1
            cell = next(cell for cell in cells if self.marks[cell] >> index & 1)
            self._place(cell, int(pool.numbers[index]))
        return bool(lonely)

    def _hard_rungs(self) -> bool:
        if not self.blanks:
            return False
        narrowed = self._triples()
        self._sweeps += narrowed
        self._gave_up = self._sweeps > self._most_sweeps
        return (narrowed and not self._gave_up) or self._combine_lines()

    def _triples(self) -> bool:
        marks, unused, moved = self.marks, self.unused, False
        for group, mask in enumerate(self.layout.masks):
            if (blanks := mask & self.blanks).bit_count() == 3:
                a, b, c = members(blanks)
                before = marks[a] & unused, marks[b] & unused, marks[c] & unused
                after = self.pool.triples(self.needs[group], *before)
                if after != before:
                    marks[a], marks[b], marks[c] = after
                    moved = True
        return moved

    def _combine_lines(self) -> bool:
        found = self.layout.shortest_recipe(self.blanks)
        if found is None:
            return False
        cell, multiple, recipe = found
        if len(recipe) > self._most_lines:
            self._gave_up = True
            return False
        number, remainder = divmod(sum(self.needs[g] * k for g, k in recipe.items()), multiple)
        if remainder:
            raise Contradiction
        self._place(cell, number)
        return True

    def _guesses(self) -> list[tuple[int, int, int]]:
        """What may be supposed: how many numbers the cell has left, the cell, and a number's bits.

        The answer's own number is left out, since it cannot be refuted.
        """
        guesses = []
        for cell in members(self.blanks):
            numbers = self.pool.listed(self.marks[cell] & self.unused)
            if len(numbers) <= MOST_SUPPOSED:
                wrong = [self.pool.bits[x] for x in numbers if x != self.square[cell]]
                guesses += [(len(numbers), cell, bits) for bits in wrong]
        return sorted(guesses)

    def _suppose_once(self) -> bool:
        """One supposition in all: once it is refuted, the hard rungs finish the board."""
        guesses = self._guesses()
        for sort, hard in _SUPPOSITIONS:
            if hard and self.blanks.bit_count() > _FEW_BLANKS:
                break
            for cell, bits in (guess for count, *guess in guesses if count == sort):
                supposed = self._with(cell, bits, hard)
                if supposed is not None and not supposed.blanks:
                    return False  # That is a second answer.
                if supposed is None and (left := self._with(cell, ~bits, True)) and not left.blanks:
                    return True
        return False

    def _refute_any(self) -> bool:
        """Rub out every number whose supposition fails. False if none does, or all is in vain."""
        moved = False
        for _, cell, bits in self._guesses():
            supposed = self._with(cell, bits, hard=True)
            if supposed is None:
                self.marks[cell] &= ~bits
                moved = True
            elif not supposed.blanks:  # A second answer.
                return False
        return moved

    def _with(self, cell: int, marks: int, hard: bool) -> Board | None:
        """A copy with a cell held to these marks, settled. None if the rungs refute that."""
        board = Board.__new__(Board)
        vars(board).update(vars(self))
        board.square, board.marks, board.needs = self.square[:], self.marks[:], self.needs[:]
        board.marks[cell] &= marks
        try:
            board._singles()
            board._settle(hard)
        except Contradiction:
            return None
        return board
