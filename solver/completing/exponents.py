"""A multiplicative square from an ordinary one, whose digits become the exponents of primes."""

import math
from itertools import count, islice, pairwise

import numpy as np

from constructions.errors import InputError
from constructions.steps import Square
from solver.engines.constructed import keeps
from solver.grid import Grid
from solver.maths.primes import is_prime
from solver.parsing.limits import MAX_DIGITS

MOST_ORDER = 200


def check_product_order(order: int) -> None:
    if order > MOST_ORDER:
        raise InputError.say(
            "multiplicative squares are built up to order {most}.", most=MOST_ORDER
        )


def as_products(square: Square, rules: tuple[str, ...]) -> tuple[Grid, list[int]]:
    """From a square of 1..n² that keeps the rules: one that keeps them in products, and its primes.

    The more digits the numbers split into, the smaller the result.
    """
    weights = [1]
    for weight in range(2, square.size + 1):
        divides = square.size % weight == 0 and weight % weights[-1] == 0
        if divides and keeps((square - 1) % weight, rules):
            weights.append(weight)
    digits = [(square - 1) % above // weight for weight, above in pairwise(weights)]
    digits.sort(key=lambda digit: -digit.max())
    primes = list(islice(filter(is_prime, count(2)), len(digits)))
    powers = list(zip(primes, digits, strict=True))
    if sum(math.log10(prime) * digit.max() for prime, digit in powers) >= MAX_DIGITS:
        raise InputError.say(
            "this multiplicative square would need numbers of more than {most} digits. Ask "
            "for a smaller order.",
            most=MAX_DIGITS,
        )
    products = np.ones(square.shape, dtype=object)
    for prime, digit in powers:
        products *= prime ** digit.astype(object)
    return Grid.full(products), primes
