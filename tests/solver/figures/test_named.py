import pytest

from solver import Grid, InputError, Puzzle, solve, verify
from solver.conflict_wording import describe_conflict
from solver.figures import FIGURES, NamedFigure, figure_named
from solver.figures.named import figure_with, plotted, round_the_clock
from solver.figures.plot import DRAWN, Plot


def empty(name):
    return Grid.empty(figure_named(name))


@pytest.mark.parametrize(
    ("name", "every", "distinct"),
    [
        ("triangle 3", 24, 4),
        ("triangle 4", 864, 144),
        ("star 5", 0, 0),
        ("star 6", 960, 80),
        ("star 7", 1008, 72),
        ("star 8", 1792, 112),
        ("hexagon 3", 12, 1),
        ("cube 3", 192, 4),
        ("rectangle 2x4", 48, 12),
        ("rectangle 3x5", 28_080, 7020),
    ],
)
def test_the_published_counts(name, every, distinct):
    assert solve(empty(name), count=True).count == every
    assert solve(empty(name), count=True, distinct=True).count == distinct
    if every < 1000:  # A listing uses no symmetry until it has every answer.
        assert len(solve(empty(name), distinct=True).grids) == distinct


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("star 6", (1, 4, 2, 4, 1)),
        ("estrella 7", (1, 4, 2, 2, 2, 1, 2)),
        ("Hexágono 3", (3, 4, 5, 4, 3)),
        ("triangle 4", (1, 2, 2, 4)),
        ("rectangle 3×5", (5, 5, 5)),
        ("cube 3", (3,) * 9),
    ],
)
def test_a_figure_is_known_by_its_name_and_by_its_rows(name, rows):
    assert figure_named(name).rows == rows
    assert figure_with(rows) == figure_named(name)


@pytest.mark.parametrize(
    "name", ["star", "star 4", "star 1000", "cube 3x3", "rectangle 4", "blob 3"]
)
def test_other_names_are_refused(name):
    with pytest.raises(InputError, match="figure"):
        figure_named(name)


@pytest.mark.parametrize(("name", "share"), [("rectangle 2x3", "21/2"), ("hexagon 4", "703/7")])
def test_what_cannot_exist_has_a_reason(name, share):
    result = solve(empty(name))
    assert f"must add to {share}" in describe_conflict(result.conflict, result.puzzle)


def test_the_numbers_need_not_fix_the_sum():
    assert solve(empty("triangle 3"), find="sum").find.values == (9, 10, 11, 12)


def test_shifting_the_numbers_does_not_keep_lines_of_different_lengths():
    assert solve(empty("hexagon 3"), numbers="2..20").status == "impossible"
    corner = Grid.empty(Plot.of(DRAWN, [0, 1, 2], [(0, 1), (2,)]))
    assert solve(corner, numbers="1..3", count=True).count == 2
    assert solve(corner, numbers="2..4", count=True).count == 0
    assert solve(corner, numbers="2..5", all=True).square[0][2] == 5


def test_answers_come_in_the_figures_rows():
    result = solve(Grid.of([[1], [6, None], [2, None, 3]], figure_named("triangle 3")))
    assert result.square.tolist() == [[1], [6, 5], [2, 4, 3]]
    assert verify(result.grid).properties == ("normal",)
    assert solve(empty("cube 3")).square.shape == (3, 3, 3)


def test_a_miscopied_clue_is_named():
    star = solve(empty("star 6")).grid
    result = solve(star.filled({0: star.at(1)}).without([5]), numbers="1..12")
    assert [(slip.cell, slip.number) for slip in result.slips] == [(0, star.at(0))]


def test_only_a_rule_for_any_figure_is_taken():
    with pytest.raises(InputError, match="belongs to squares"):
        solve(empty("cube 4"), rules="associative")
    products = solve(empty("triangle 3"), rules="multiplicative")
    (top,), (left, _), (corner, *_) = products.square
    assert top * left * corner == products.sum


def test_the_recipe_for_a_named_figure(monkeypatch):
    def wheel(spokes):
        for spoke in range(spokes):
            yield [
                round_the_clock(spoke, 2 * spokes),
                0j,
                round_the_clock(spoke + spokes, 2 * spokes),
            ]

    monkeypatch.setitem(FIGURES, "wheel", NamedFigure("wheel", range(2, 11), plotted(wheel)))
    result = solve(empty("wheel 3"), find="sum", count=True, distinct=True)
    # The hub holds 1, 4 or 7, and the three pairs go round it in 3! · 2³ ways, 12 of them alike.
    assert (result.find.values, result.count) == ((10, 12, 14), 3 * 48 // 12)
    assert figure_with((1, 2, 1, 2, 1)).name == "wheel 3"


@pytest.mark.parametrize(
    ("figure", "total", "count"), [("triangle 3", 9, 6), ("rectangle 2x4", 18, 48)]
)
def test_a_sum_narrows_a_wide_range_on_any_figure(figure, total, count):
    assert solve(empty(figure), numbers="1..1000000000", sum=total, count=True).count == count


@pytest.mark.filterwarnings("error")
def test_a_drawing_of_one_cell_has_one_answer():
    assert solve(Puzzle.parse("figure: drawn\nline: r1c1\n."), count=True).count == 1


@pytest.mark.parametrize(
    ("options", "total"),
    [({"numbers": "1..200000"}, 1030), ({"numbers": "positive", "rules": "multiplicative"}, 6144)],
)
def test_the_sum_does_not_bound_a_cell_that_is_on_no_line(options, total):
    loose = Grid.empty(Plot.of(DRAWN, [0, 1, 2], [(0, 1)]))
    result = solve(loose, sum=6, groups=f"r1c1 r1c2 r1c3 = {total}", count=True, **options)
    assert (result.count, result.square.flat[2]) == (4, 1024)
