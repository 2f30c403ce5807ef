"""Generated puzzles and their explanations, held to a plain CP-SAT model and a naive ladder."""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import lcm

import numpy as np
import pytest

from puzzles import Deduction, Level, explain, generate, hint
from solver.rules import families

EVERY = tuple(Level)
BATCHES = [
    # order, levels, how many of each, options
    (3, EVERY[:2], 20, {}),
    (4, EVERY, 6, {}),
    (5, EVERY, 4, {}),
    (6, EVERY, 2, {}),
    (7, EVERY, 1, {}),
    (8, EVERY, 1, {}),
    (9, EVERY, 1, {}),
    (12, EVERY[:1], 1, {}),
    (3, EVERY[:2], 3, {"rules": ["semi-magic"]}),
    (4, EVERY[:3], 3, {"rules": ["durero"]}),
    (4, EVERY[:3], 2, {"rules": ["knight"]}),
    (4, EVERY[:2], 2, {"rules": ["most-perfect"]}),
    (4, EVERY[:1], 2, {"rules": ["durero", "knight"]}),
    (5, EVERY, 2, {"rules": ["associative"]}),
    (5, EVERY[:3], 2, {"rules": ["pandiagonal"]}),
    (5, EVERY[:3], 2, {"rules": ["concentric"]}),
    (5, EVERY[:3], 1, {"rules": ["associative", "pandiagonal"]}),
    (5, EVERY, 1, {"rules": ["centre"]}),
    (6, EVERY, 1, {"rules": ["corners", "sides"]}),
    (8, EVERY[:2], 1, {"rules": ["franklin"]}),
    (8, EVERY[:2], 1, {"rules": ["quadrants"]}),
    (3, EVERY[:2], 4, {"numbers": "fractions", "show_sum": False}),
    (4, EVERY, 3, {"numbers": "negatives", "show_sum": False}),
    (4, EVERY, 2, {"numbers": "decimals"}),
    (5, EVERY, 1, {"numbers": "multiples"}),
    (4, EVERY, 2, {"numbers": "1..20", "show_sum": False}),
    (5, EVERY[:3], 1, {"numbers": "1..60"}),
    (4, EVERY[:3], 2, {"numbers": "primes"}),
    (4, EVERY[:3], 2, {"numbers": [1, 2, 3, 4, 5, 6, 7, 8] * 2}),
]
CASES = [(n, level, count, options) for n, levels, count, options in BATCHES for level in levels]
assert sum(count for _, _, count, _ in CASES) >= 200


class Contradiction(Exception):
    pass


class Pupil:
    """What is known, in whole numbers, with each deduction done by brute force."""

    def __init__(self, made, rules):
        puzzle = made.puzzle
        self.order, self.factor = puzzle.order, lcm(*(x.denominator for x in made.numbers.values))
        self.groups = [group.cells for family in families(self.order, rules) for group in family]
        self.unused = Counter(int(x * self.factor) for x in made.numbers.values)
        self.sum = None if puzzle.sum is None else int(puzzle.sum * self.factor)
        self.marks = {cell: set(self.unused) for cell in range(self.order**2)}
        self.known = {}
        for cell in puzzle.grid.clues.tolist():
            self.place(cell, puzzle.grid.at(cell) * self.factor)

    def place(self, cell, number):
        if number not in self.options(cell):
            raise Contradiction
        self.known[cell] = int(number)
        self.unused -= Counter([number])
        del self.marks[cell]
        for cells in self.groups:
            if self.sum is not None and not self.blanks(cells) and self.need(cells):
                raise Contradiction

    def options(self, cell):
        return self.marks[cell] & set(self.unused)

    def blanks(self, cells):
        return [cell for cell in cells if cell not in self.known]

    def need(self, cells):
        return self.sum * len(cells) // self.order - sum(self.known.get(c, 0) for c in cells)

    def fitting(self, cells):
        *most, last = blanks = self.blanks(cells)
        need, lasts = self.need(cells), self.options(last)
        ways = [(*way, need - sum(way)) for way in product(*map(self.options, most))]
        ways = [way for way in ways if way[-1] in lasts and Counter(way) <= self.unused]
        return {cell: {way[i] for way in ways} for i, cell in enumerate(blanks)}

    def forced(self, groups):
        """The blanks whose number these groups' sums settle."""
        blanks = list(self.marks)
        table = np.array([[cell in cells for cell in blanks] for cells in groups], float)
        inverse = np.linalg.pinv(table, rcond=1e-9)
        settled = np.isclose((inverse @ table).diagonal(), 1)
        values = inverse @ [self.need(cells) for cells in groups]
        return {
            cell: Fraction(value).limit_denominator(1000)
            for cell, value, is_settled in zip(blanks, values, settled, strict=True)
            if is_settled
        }

    def places(self, number):
        assert self.unused.total() == len(self.marks)
        return [cell for cell in self.marks if number in self.options(cell)]

    def solves(self, level):
        """Whether the rungs of a level below expert fill the square."""
        try:
            while self.marks and self.advance(level):
                pass
        except Contradiction:
            return False
        return not self.marks

    def advance(self, level):
        before = deepcopy(self.marks)
        for cells in self.groups:
            blanks = self.blanks(cells)
            if len(blanks) == 1:
                self.place(blanks[0], self.need(cells))
            elif 1 < len(blanks) <= level.rank + 1:
                self.marks |= self.fitting(cells)
        if level is Level.EASY or self.marks != before:
            return self.marks != before
        found = {c: min(self.options(c)) for c in self.marks if len(self.options(c)) == 1}
        if self.unused.total() == len(self.marks):
            found |= {self.places(x)[0]: x for x in self.unused if len(self.places(x)) == 1}
        if len(self.groups) >= 8 and self.order == 3 and 4 in self.marks:
            found[4] = self.sum // 3
        if level is Level.HARD and not found:
            found = self.forced(self.groups)
        for cell, number in list(found.items())[:1]:
            self.place(cell, number)
        return bool(found)

    def follow(self, step):
        """Check that a step follows from what is known, and then know it too."""
        groups = [group.cells for group in step.groups]
        for cells in set(groups) - set(self.groups):
            table = [[cell in g for cell in range(self.order**2)] for g in (cells, *self.groups)]
            assert np.linalg.matrix_rank(table) == np.linalg.matrix_rank(table[1:])
            self.groups.append(cells)
        if step.sum is not None:
            if step.deduction is Deduction.SUM_FROM_LINE:
                assert len(groups[0]) == self.order
                self.sum = sum(self.known[cell] for cell in groups[0])
            else:
                assert self.unused.total() == len(self.marks)
                self.sum = (sum(self.unused.elements()) + sum(self.known.values())) // self.order
            assert step.sum * self.factor == self.sum
            return
        left = self.left_by(step, groups)
        if not all(left.values()) and step.dead_end:
            raise Contradiction
        for cell, numbers in step.narrowed.items():
            self.marks[cell] = {x * self.factor for x in numbers}
            assert left[cell] <= self.marks[cell]
        for cell, number in step.placed.items():
            assert left[cell] <= {number * self.factor}
            self.place(cell, number * self.factor)

    def left_by(self, step, groups):
        match step.deduction:
            case Deduction.PAIRS | Deduction.TRIPLES:
                assert len(self.blanks(groups[0])) == 2 + (step.deduction is Deduction.TRIPLES)
                return self.fitting(groups[0])
            case Deduction.BOUNDS | Deduction.PARITY:
                return self.fitting(groups[0])
            case Deduction.ONE_NUMBER:
                return {cell: self.options(cell) for cell in step.cells}
            case Deduction.ONE_PLACE:
                places = self.places(step.number * self.factor)
                assert places == list(step.cells)
                return {places[0]: {step.number * self.factor}} if places else {None: set()}
            case Deduction.SUPPOSITION:
                (cell,), supposer = step.cells, deepcopy(self)
                supposer.place(cell, step.number * self.factor)
                for each in step.chain[:-1]:
                    assert each.level is not Level.EXPERT
                    supposer.follow(each)
                with pytest.raises(Contradiction):
                    supposer.follow(step.chain[-1])
                return {cell: self.options(cell) - {step.number * self.factor}}
        assert len(groups) == 1 or step.deduction is not Deduction.LAST_BLANK
        return {cell: {number} for cell, number in self.forced(groups).items()}


@pytest.mark.parametrize(("order", "level", "count", "options"), CASES, ids=str)
def test_one_answer_an_honest_grade_and_sound_steps(
    order, level, count, options, keeps_its_promises
):
    batch = generate(order, level=level, count=count, seed=7, workers=1, **options)
    assert len(batch) == count
    for made in batch:
        keeps_its_promises(made)

        explanation, pupil = explain(made.puzzle), Pupil(made, made.rules)
        assert (explanation.finished, explanation.level, made.level) == (True, level, level)
        assert hint(made.puzzle) == explanation.steps[0]
        assert sum(bool(step.chain) for step in explanation.steps) == (level is Level.EXPERT)
        for step in explanation.steps:
            pupil.follow(step)
            assert all(made.solution.at(c) == x for c, x in step.placed.items())
            assert all(made.solution.at(c) in xs for c, xs in step.narrowed.items())
        assert not pupil.marks

        def solves(rules, level, made=made):
            try:
                told_the_sum = Pupil(made, rules)
            except Contradiction:
                return False
            told_the_sum.sum = int(made.sum * told_the_sum.factor)
            return told_the_sum.solves(level)

        if level is not Level.EASY:
            assert not solves(made.rules, EVERY[level.rank - 1])
        for rule in made.rules:
            others = tuple(name for name in made.rules if name != rule)
            if level is Level.EXPERT:
                assert not explain(replace(made.puzzle, rules=others)).finished
            else:
                assert not solves(others, level)
