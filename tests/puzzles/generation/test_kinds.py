"""Marks, figures, products, algebra, mending and a chosen count of blanks."""

from itertools import pairwise

import pytest

from puzzles import Level, from_id, generate

EVERY = tuple(Level)
GLYPHS = {
    "parity": {"odd", "even"},
    "signs": {"less"},
    "dots": {"consecutive", "double"},
    "cages": {"cage"},
}
KINDS = [
    ({"order": 4}, EVERY),
    ({"order": 4, "marks": ["parity"]}, EVERY[:3]),
    ({"order": 4, "marks": ["signs"]}, EVERY[:2]),
    ({"order": 4, "marks": ["dots"]}, EVERY[:2]),
    ({"order": 4, "marks": ["cages"]}, EVERY),
    ({"order": 4, "marks": ["signs", "cages"], "rules": ["durero"]}, EVERY[:2]),
    ({"order": 4, "marks": ["cages", "dots"], "rules": ["multiplicative"]}, EVERY[:2]),
    ({"order": 4, "marks": ["signs", "cages"], "numbers": "fractions"}, EVERY[1:2]),
    ({"order": 5, "marks": list(GLYPHS)}, EVERY[:2]),
    ({"order": 4, "blanks": "all"}, EVERY[1:3]),
    ({"order": 5, "blanks": "all"}, EVERY[1:2]),
    ({"figure": "star 6"}, EVERY),
    ({"figure": "star 5", "numbers": "1..12", "show_sum": False}, EVERY[:2]),
    ({"figure": "triangle 4"}, EVERY[:3]),
    ({"figure": "triangle 4", "marks": ["signs", "dots"]}, EVERY[1:2]),
    ({"figure": "hexagon 3"}, EVERY[:2]),
    ({"figure": "rectangle 3x5"}, EVERY[:3]),
    ({"figure": "cube 3"}, EVERY[:2]),
    ({"order": 3, "rules": ["multiplicative"]}, EVERY[:2]),
    ({"order": 4, "rules": ["multiplicative"], "show_sum": False}, EVERY[:3]),
    ({"order": 5, "rules": ["multiplicative"]}, EVERY[:2]),
    ({"order": 3, "kind": "algebra"}, EVERY[:2]),
    ({"order": 4, "kind": "algebra", "numbers": "negatives", "show_sum": False}, EVERY[:3]),
    ({"order": 3, "kind": "mend"}, EVERY[:2]),
    ({"order": 5, "kind": "mend", "numbers": "decimals"}, EVERY[:2]),
    ({"figure": "star 6", "kind": "mend"}, EVERY[:2]),
]


@pytest.mark.parametrize(("asked", "levels"), KINDS, ids=[str(asked) for asked, _ in KINDS])
def test_each_kind_keeps_its_promises_and_rises_in_effort(asked, levels, keeps_its_promises):
    batches = [generate(level=level, count=2, seed=3, workers=1, **asked) for level in levels]
    for made in (made for batch in batches for made in batch):
        keeps_its_promises(made)
        drawn = {mark.kind for mark in made.marks}
        if "blanks" in asked:
            assert not made.puzzle.grid.known.any()
        else:
            assert [x for x in GLYPHS if GLYPHS[x] & drawn] == sorted(
                asked.get("marks", ()), key=list(GLYPHS).index
            )
        assert list(made.unknowns) == ["x"] * (asked.get("kind") == "algebra")
    for lower, higher in pairwise(batches):
        assert max(made.effort for made in lower) < min(made.effort for made in higher)


@pytest.mark.parametrize(
    ("order", "blanks", "level"), [(3, 2, "easy"), (4, 2, "easy"), (4, 11, "medium")]
)
def test_a_count_of_blanks_gets_the_lowest_level_that_has_it(order, blanks, level):
    for made in generate(order, blanks=blanks, count=5, seed=1, workers=1):
        assert (len(made.puzzle.grid.blanks), made.level) == (blanks, level)


def test_a_multiplication_square_has_small_numbers():
    batch = generate(4, rules=["multiplicative"], count=10, seed=1, workers=1)
    assert max(made.numbers.last for made in batch) <= 48


PINNED = {
    "21m18-kj33y-fskms-6zt2h-r8581-ryvce-1qxhr-yhq04-d37y": ("square 4", "fill", 34, 10),
    "21k0w-2h6q8-c7w70-29199-999eh-ch": ("square 3", "algebra", 15, 0),
    "21m28-k29jk-jr5ns-xh1j1-ymfj": ("square 4", "mend", 34, 0),
    "22m1c-g1pg1-g68k3-t": ("triangle 4", "fill", 19, 0),
    "21m7n-39g48-m9h6s-z5b9d-5x52y-q2s5w-rd1sn-p1naw-9": ("square 4", "fill", 30240, 0),
}


@pytest.mark.parametrize("id", PINNED)
def test_ids_of_format_2_never_change(id):
    made = from_id(id)
    assert (made.puzzle.figure.name, made.kind, made.sum, len(made.marks)) == PINNED[id]
    assert made.id == id
