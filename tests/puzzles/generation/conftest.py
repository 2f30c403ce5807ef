"""What every generated puzzle promises, held to a CP-SAT model of its JSON alone."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import chain, combinations, groupby
from math import lcm

import pytest
from ortools.sat.python import cp_model

from constructions.language import speaking
from puzzles import from_id
from puzzles.wording import step_json
from solver import Puzzle, solve
from solver.figures import figure_named
from solver.reading import parse_numbers
from solver.rules import families
from solver.writing import puzzle_text


def flat(rows):
    return [x for row in rows for x in flat(row)] if isinstance(rows, list) else [rows]


def groups_of(printed):
    figure = figure_named(printed["figure"])
    on_square = printed["figure"].startswith("square")
    return list(chain(*(families(figure.order, printed["rules"]) if on_square else figure.lines())))


def answers(printed):
    """Up to two. In a multiplicative square, the exponents of each prime are magic."""
    figure, model = figure_named(printed["figure"]), cp_model.CpModel()
    marks = printed["marks"]
    stock = Counter(parse_numbers(printed["numbers"]).values)
    unit = lcm(*(x.denominator for x in stock))
    names = [figure.cell_name(cell) for cell in range(figure.size)]
    cells = dict(zip(names, flat(printed["puzzle"]), strict=True))
    clues = {name: Fraction(x) for name, x in cells.items() if x is not None and "x" not in str(x)}
    unused = stock - Counter(clues.values())
    assert unused.total() == stock.total() - len(clues)
    holds = {
        name: {x: model.new_bool_var("") for x in ([clues[name]] if name in clues else unused)}
        for name in names
    }
    for name in names:
        model.add_exactly_one(holds[name].values())
    for x, copies in unused.items():
        model.add(sum(holds[name][x] for name in names if name not in clues) <= copies)

    @cache
    def value(name, of=lambda x: int(x * unit)):
        number = model.new_int_var(-(10**6), 10**6, "")
        model.add(number == sum(of(x) * chosen for x, chosen in holds[name].items()))
        return number

    letter = model.new_int_var(-(10**4), 10**4, "")  # In twelfths of the unit.
    for name, clue in cells.items():
        if match := re.fullmatch(r"(\d*)x(.*)", str(clue)):
            constant = int(12 * unit * Fraction(match[2] or 0))
            model.add(12 * value(name) == int(match[1] or 1) * letter + constant)
    measures = [lambda x: int(x * unit)]
    if "multiplicative" in printed["rules"]:
        measures = [
            lambda x, p=p: max(k for k in range(40) if x % p**k == 0) for p in (2, 3, 5, 7, 11, 13)
        ]
    for measure in measures:
        total = model.new_int_var(-(10**6), 10**6, "")
        if printed["show_sum"]:
            model.add(total == measure(Fraction(printed["sum"])))
        for group in groups_of(printed):
            made = sum(value(names[cell], measure) for cell in group.cells)
            model.add(group.order * made == len(group.cells) * total)
        for mark in (mark for mark in marks if mark["kind"] == "cage"):
            made = sum(value(name, measure) for name in mark["cells"])
            model.add(made == measure(Fraction(mark["total"])))
    tests = {
        "odd": lambda a, _: a % 2 == 1,
        "even": lambda a, _: a % 2 == 0,
        "less": lambda a, b: a < b,
        "consecutive": lambda a, b: abs(a - b) == 1,
        "double": lambda a, b: a == 2 * b or b == 2 * a,
    }
    for mark in (mark for mark in marks if mark["kind"] != "cage"):
        first, last = (holds[mark["cells"][i]] for i in (0, -1))
        for a in first:
            model.add_bool_or([~first[a], *(last[b] for b in last if tests[mark["kind"]](a, b))])
    found, solver = [], cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, 120
    while len(found) < 2 and (status := solver.solve(model)) != cp_model.INFEASIBLE:
        assert status == cp_model.OPTIMAL
        found.append(
            [next(x for x, on in holds[name].items() if solver.value(on)) for name in names]
        )
        model.add_bool_or(~holds[name][x] for name, x in zip(names, found[-1], strict=True))
    return found


def mended(printed):
    """What each swap that makes every sum right gives."""
    cells, groups = [*map(Fraction, flat(printed["puzzle"]))], groups_of(printed)
    found = []
    for a, b in combinations(range(len(cells)), 2):
        swapped = cells[:]
        swapped[a], swapped[b] = cells[b], cells[a]
        if all(
            sum(swapped[c] for c in g.cells) == g.target(Fraction(printed["sum"])) for g in groups
        ):
            found.append(swapped)
    return found


def check(made):
    printed = made.to_json()
    found = mended(printed) if made.kind == "mend" else answers(printed)
    assert found == [[*map(Fraction, flat(printed["solution"]))]]
    if printed["marks"]:
        assert len(printed["marks"]) >= 2
        assert solve(replace(made.puzzle, conditions=(), groups=())).unique is False
    assert from_id(made.id) == made
    read = Puzzle.parse(puzzle_text(made.puzzle))
    for field in ("grid", "rules", "sum", "groups", "conditions", "expressions"):
        assert getattr(read, field) == getattr(made.puzzle, field)
    assert read.numbers.values == made.numbers.values

    explanation = made.explanation
    assert (explanation.finished, explanation.level) == (True, made.level)
    assert explanation.effort == printed["effort"] > 0
    for language in ("en", "es"):
        with speaking(language):
            steps = [step_json(step, made.puzzle) for step in explanation.steps]
        for step in steps:
            assert step["ways"] <= 4
            assert len(step["groups"]) <= 4
            assert len(step["message"]) <= (1100 if "chain" in step else 400)
            assert len(step.get("chain", ())) <= 5
            assert "chain" not in step or (step["placed"] and "candidates" not in step)
    idle = [len([*run]) for placed, run in groupby(bool(s["placed"]) for s in steps) if not placed]
    assert max(idle, default=0) <= (5 if made.level == "expert" else 3)


@pytest.fixture
def keeps_its_promises():
    return check
