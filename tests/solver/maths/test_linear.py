import random
from fractions import Fraction
from itertools import combinations, product

import pytest

from solver.maths.lattice import lattice_of
from solver.maths.linear import ONE, Infeasible, System, constant, maximum
from solver.maths.primes import factors, is_prime, primes_to
from solver.notation import Notation, format_number
from solver.runtime.clock import Clock


def value(form, point):
    return sum(x if key == ONE else x * point[key] for key, x in form.items())


def test_elimination_solves_and_finds_contradictions():
    system = System(rank=str)
    system.add({"x": 2, "y": 3, ONE: -1})
    assert constant(system.value("x")) is None
    system.add({"x": 1, "y": -1})
    assert constant(system.value("y")) == Fraction(1, 5)
    assert system.contradiction is None
    system.add({"x": 1, ONE: -1})
    assert system.contradiction


def best_corner(objective, forms):
    """The optimum of a program in two variables lies where two of its edges cross."""
    edges, corners = [*forms, {0: 1}, {1: 1}], []
    for pair in combinations(edges, 2):
        (a, b, c), (d, e, f) = ([form.get(key, 0) for key in (0, 1, ONE)] for form in pair)
        if area := a * e - b * d:
            corners.append((Fraction(b * f - c * e, area), Fraction(c * d - a * f, area)))
    inside = [p for p in corners if all(value(edge, p) >= 0 for edge in edges)]
    return max((value(objective, p) for p in inside), default=None)


def test_simplex_agrees_with_the_corners():
    rng, kinds = random.Random(1), set()

    def form():
        return {key: x for key in (0, 1, ONE) if (x := rng.randint(-4, 4))}

    for _ in range(400):
        objective, forms = form(), [form() for _ in range(rng.randint(1, 4))]
        near, far = (best_corner(objective, [*forms, {0: -1, 1: -1, ONE: s}]) for s in (500, 900))
        if near is None:
            with pytest.raises(Infeasible):
                maximum(objective, forms, Clock())
        else:
            assert maximum(objective, forms, Clock()) == (near if near == far else None)
        kinds.add((near is None, near == far))
    assert len(kinds) == 3


def test_a_lattice_exists_exactly_when_a_whole_point_does():
    rng, outcomes = random.Random(2), set()
    for _ in range(200):
        forms = {0: {0: 1}, 1: {1: 1}}
        for cell in (2, 3):
            terms = {
                key: Fraction(rng.randint(-3, 3), rng.choice([1, 2, 3])) for key in (0, 1, ONE)
            }
            forms[cell] = {key: x for key, x in terms.items() if x}
        points = product(range(6), repeat=2)
        whole = any(all(value(f, p) % 1 == 0 for f in forms.values()) for p in points)
        lattice = lattice_of(forms, 5, Clock())
        outcomes.add(whole)
        assert (lattice is not None) == whole
        if lattice:
            lattice.separate([], 5, Clock())
            assert all(
                x % 1 == 0 and x == value(forms[c], lattice.point) for c, x in lattice.point.items()
            )
    assert outcomes == {True, False}


def test_primes():
    assert [x for x in range(-5, 3000) if is_prime(x)] == primes_to(2999).tolist()
    assert not is_prime(3_215_031_751)  # It passes the test for 2, 3, 5 and 7.
    assert factors(2**5 * 3 * 1_000_000_007) == {2: 5, 3: 1, 1_000_000_007: 1}


@pytest.mark.parametrize(
    ("number", "notation", "text"),
    [
        (Fraction(-5, 2), Notation.MIXED, "-2 1/2"),
        (Fraction(-1, 20), Notation.DECIMAL, "-0.05"),
        (Fraction(101, 2), Notation.DECIMAL_COMMA, "50,5"),
        (Fraction(1, 3), Notation.DECIMAL, "1/3"),
        (100, Notation.DECIMAL, "100"),
    ],
)
def test_numbers_come_back_as_written(number, notation, text):
    assert format_number(number, notation) == text
