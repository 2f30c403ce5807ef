from itertools import combinations, permutations

import numpy as np
import pytest

from constructions import methods_for
from constructions.language import speaking
from solver.engines.constructed import keeps
from solver.rules import RULES, rule_families
from solver.theorems import ruled_out


@pytest.mark.parametrize(
    ("order", "rules"),
    [
        (2, []),
        (2, ["semi-magic"]),
        (3, ["pandiagonal", "semi-magic"]),
        (4, ["franklin"]),
        (4, ["associative", "pandiagonal"]),
        (5, ["multiplicative"]),
        (6, ["associative", "semi-magic"]),
        (6, ["bimagic", "semi-magic"]),
        (7, ["bimagic"]),
        (8, ["associative", "most-perfect"]),
        (8, ["concentric", "franklin"]),
        (9, ["associative", "concentric"]),
        (10, ["pandiagonal"]),
        (10, ["franklin"]),
        (12, ["franklin"]),
        (14, ["quadrants"]),
        (4998, ["most-perfect"]),
    ],
)
def test_what_is_ruled_out_has_a_reason_in_both_languages(order, rules):
    english = ruled_out(order, rules)
    with speaking("es"):
        assert english
        assert ruled_out(order, rules) not in (None, english)


@pytest.mark.parametrize(
    ("order", "rules"),
    [
        (1, ["bimagic", "multiplicative"]),
        (6, ["durero"]),
        (7, ["bimagic", "semi-magic"]),
        (8, ["bimagic"]),
        (20, ["franklin"]),
    ],
)
def test_nothing_more_is_claimed(order, rules):
    assert ruled_out(order, rules) is None


@pytest.mark.parametrize("order", [*range(3, 13), 16])
def test_no_constructed_square_is_ruled_out(order):
    for method in methods_for(order):
        square = method.build(order, None)
        names = [rule.name for rule in RULES.values() if rule.orders.include(order)]
        kept = [name for name in names if keeps(square, (name,))]
        assert ruled_out(order, kept) is None
        assert ruled_out(order, set(kept) - {"semi-magic", "franklin"}) is None


def semi_magic_of_order_4():
    """Those with 1 in the first row, and then their rows rolled round."""
    sets = [s for s in combinations(range(1, 17), 4) if sum(s) == 34]
    rows = np.array([row for s in sets for row in permutations(s)], np.int8)
    masks = (1 << rows.astype(np.int32)).sum(axis=1)
    one, two = np.nonzero((masks[:, None] & masks == 0) & (masks[:, None] & 2 > 0))
    # Match each top half with the bottom halves that have the other numbers and column sums.
    three, four = np.nonzero((masks[:, None] & masks == 0) & ((masks[:, None] | masks) & 2 == 0))
    weights = 64 ** np.arange(4) << 17
    top = (34 - rows[one] - rows[two]) @ weights + (2**17 - 2 - masks[one] - masks[two])
    bottom = (rows[three] + rows[four]) @ weights + masks[three] + masks[four]
    order = np.argsort(bottom)
    first, last = (np.searchsorted(bottom[order], top, side) for side in ("left", "right"))
    upper = np.repeat(np.arange(len(top)), last - first)
    lower = order[np.arange(len(upper)) + np.repeat(last - (last - first).cumsum(), last - first)]
    found = rows[np.stack([one[upper], two[upper], three[lower], four[lower]], axis=1)]
    return np.concatenate([np.roll(found, shift, axis=1) for shift in range(4)]).reshape(-1, 16)


def test_order_4_is_ruled_out_exactly_where_brute_force_finds_nothing():
    squares = semi_magic_of_order_4()
    assert len(squares) == 8 * 68688
    names = ["corners", "centre", "quadrants", "sides", "knight", "durero", "associative"]
    names += ["pandiagonal", "most-perfect", "franklin"]
    held = np.zeros(len(squares), np.int32)
    for bit, name in enumerate(names):
        alive = np.arange(len(squares))
        for family in rule_families(4, name):
            for cells in family.cells:
                alive = alive[2 * squares[alive[:, None], cells].sum(axis=1) == 17 * len(cells)]
        held[alive] |= 1 << bit
    magic = (squares[:, ::5].sum(axis=1) == 34) & (squares[:, 3:13:3].sum(axis=1) == 34)
    for extra, kinds in (([], np.unique(held[magic])), (["semi-magic"], np.unique(held))):
        for wanted in range(1 << len(names)):
            rules = [name for bit, name in enumerate(names) if wanted >> bit & 1]
            exists = (kinds & wanted == wanted).any()
            assert (ruled_out(4, rules + extra) is None) == exists, rules + extra


@pytest.mark.parametrize("order", [3, 4, 5, 6])
def test_no_rows_and_columns_are_bimagic_below_7(order):
    numbers = range(1, order * order + 1)
    total, squares = sum(numbers) / order, sum(x * x for x in numbers) / order
    lines = [
        {*most, last}
        for most in combinations(numbers, order - 1)
        if most[-1] < (last := total - sum(most)) <= order * order
        and sum(x * x for x in most) + last * last == squares
    ]

    def partitions(left):
        if not left:
            yield []
        for line in lines:
            if left and min(left) in line and line <= left:
                yield from ([line, *rest] for rest in partitions(left - line))

    assert len(lines) == {3: 0, 4: 2, 5: 8, 6: 98}[order]
    for rows, columns in combinations(partitions(set(numbers)), 2):
        assert not all(row & column for row in rows for column in columns)
