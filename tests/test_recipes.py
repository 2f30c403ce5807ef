"""The recipe for a new rule: one entry in `RULES`, and all the rest follows from its groups."""

import io
import json

import numpy as np
import pypdf
import pytest

from constructions.errors import InputError
from durero.web.fields import Fields
from durero.web.routes import ROUTES
from durero.web.site import site
from puzzles import explain, from_id, generate
from puzzles.book import make_book, recipe_from
from puzzles.wording import describe_step
from solver import Puzzle, solve
from solver.rules import RULES, Rule


def slant(at):
    """One broken diagonal alone, which a reflection moves."""
    yield "the slant", np.roll(at, -1, axis=1).diagonal()


@pytest.fixture(autouse=True)
def added(monkeypatch):
    monkeypatch.setitem(RULES, "slant", Rule("slant", "the broken diagonal from r1c2", slant))


def keeps_it(grid):
    numbers = grid.array()
    return numbers.diagonal(1).sum() + numbers[-1, 0] == numbers[0].sum()


def test_it_is_solved():
    assert keeps_it(solve(Puzzle.parse("rules: slant\n" + ". . . .\n" * 4)).grid)


@pytest.mark.parametrize(("order", "level"), [(4, "easy"), (4, "hard"), (5, "medium")])
def test_it_is_generated_brought_back_and_explained(order, level):
    for made in generate(order, rules=["slant"], level=level, count=3, seed=1, workers=1):
        assert keeps_it(made.solution)
        assert from_id(made.id) == made
        explanation = explain(made.puzzle)
        assert (explanation.finished, explanation.level) == (True, level)
        told = " ".join(describe_step(step, made.puzzle) for step in explanation.steps)
        assert "the slant" in told.lower()


def test_a_3x3_is_not_turned_against_it():
    batch = generate(3, rules=["slant", "semi-magic"], level="easy", count=20, seed=1, workers=1)
    assert all(keeps_it(made.solution) for made in batch)


def test_workers_that_lack_it_give_the_same_batch():
    asked = {"rules": ["slant"], "level": "easy", "count": 40, "seed": 1}
    assert generate(7, workers=2, **asked) == generate(7, workers=1, **asked)


def test_an_id_of_format_2_never_changes_and_names_a_missing_rule(monkeypatch):
    id = "21m7g-fpa4j-c9xat-mce7a-yj3h7-anm7"
    made = from_id(id)
    assert (made.id, made.rules, made.level) == (id, ("slant",), "medium")
    assert made.to_json()["puzzle"] == [
        [None, None, 4, None],
        [14, None, None, 3],
        [None, None, 9, 5],
        [None, None, 6, None],
    ]
    monkeypatch.delitem(RULES, "slant")
    with pytest.raises(InputError, match="there is no rule “slant”"):
        from_id(id)


def test_it_is_set_in_a_book():
    recipe = recipe_from({"order": 4, "rules": "slant", "level": "easy", "count": 2, "seed": 1})
    pdf = make_book(recipe, workers=1).typeset().pdf
    text = " ".join(
        " ".join(p.extract_text() for p in pypdf.PdfReader(io.BytesIO(pdf)).pages).split()
    )
    assert "4×4 squares · Slant" in text
    assert "The broken diagonal from r1c2." in text


def test_it_is_served():
    def ask(route, **fields):
        return json.loads(ROUTES[route](Fields(fields)).work().body)

    assert {"name": "slant", "title": "Slant"}.items() <= site("en")["rules"][-1].items()
    made = ask("generate", order=4, rules=["slant"], seed=1, page=True)
    assert ask("hint", id=made["id"], page=True)["steps"]
    solved = ask("solve", puzzle=made["puzzle"], rules=["slant"], numbers="1..16", page=True)
    assert solved["square"] == made["solution"]
