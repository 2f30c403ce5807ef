"""Bimagic squares, at the orders made of powers of primes: 8, 9, 16, 25, 27, 32, 49, 64, 72, ...

At order p^k, write the row, the column and the number in base p. Each of the number's 2k digits is
a linear form in the digits of the row and the column. If every two forms are independent along
every line, each line meets every pair of digit values equally often. That fixes its sum, and the
sum of its squares too. The product of two bimagic squares is bimagic.
"""

from itertools import pairwise

import numpy as np

from constructions.language import later
from constructions.product import compose, prime_powers
from constructions.steps import Square, Steps, cell_indices, copying

_BATCH = 2048
_DRAWS = 40
"""Forms tried for each digit before starting afresh: the first choices can leave no last one."""


def has_bimagic(n: int) -> bool:
    return all(exponent >= (3 if prime == 2 else 2) for prime, exponent in prime_powers(n))


def bimagic(n: int, random: np.random.Generator | None = None) -> Square:
    random = random or np.random.default_rng(0)
    square = np.zeros((1, 1), np.int64)
    for prime, exponent in prime_powers(n):
        eight = prime**exponent == 8
        factor = _of_order_eight(random) if eight else _of_prime_power(prime, exponent, random)
        square = compose(square, factor, factor.size)
    square += 1
    return square


def _of_order_eight(random: np.random.Generator) -> Square:
    """Order 8 has too few forms to be independent along the diagonals too.

    So draw forms, as bit masks, that suit the rows and the columns, until the diagonals' faults
    happen to cancel.
    """
    k, weights = np.arange(8), 1 << np.arange(6)
    parity = np.bitwise_count(k[:, None] & k) & 1
    numbers = np.arange(64)
    wanted = numbers.sum() // 8, (numbers**2).sum() // 8
    while True:
        down, across = random.permuted(np.tile(k[1:], (2, _BATCH, 1)), axis=2)[..., :6]
        rows = weights @ parity[down] ^ random.integers(64, size=(_BATCH, 1))
        columns = weights @ parity[across]
        diagonals = np.stack([rows ^ columns, rows ^ columns[:, ::-1]])
        right = (diagonals.sum(axis=2) == wanted[0]) & ((diagonals**2).sum(axis=2) == wanted[1])
        for draw in np.flatnonzero(right.all(axis=0)):
            square: Square = rows[draw, :, None] ^ columns[draw]
            if len(np.unique(square)) == square.size:
                return square


def _of_prime_power(p: int, k: int, random: np.random.Generator) -> Square:
    # Digits are measured from the middle one, which makes an odd order associative as well.
    digits = np.stack(np.unravel_index(np.arange(p**k), (p,) * k), axis=1) - p // 2
    square = np.zeros((p**k, p**k), np.int32)
    for form in _forms(p, k, random):
        middle = p // 2 if p % 2 else random.integers(2)
        down, across = (digits @ form[:k] + middle) % p, digits @ form[k:] % p
        square *= p
        square += ((np.arange(p)[:, None] + across) % p).astype(np.int32)[down]
    return square.astype(np.int64)


def _forms(p: int, k: int, random: np.random.Generator) -> list[Square]:
    """2k independent forms, no two of them proportional along a row, a column or a diagonal."""
    while True:
        forms: list[Square] = []
        echelon: list[Square] = []
        taken = {(line, (0,) * k) for line in range(4)}
        for form in random.integers(p, size=(_DRAWS * 2 * k, 2 * k)):
            down, across = form[:k], form[k:]
            along = enumerate((down, across, (down + across) % p, (down - across) % p))
            directions = {(line, tuple(_monic(part, p).tolist())) for line, part in along}
            rest = form
            for row in echelon:
                rest = (rest - rest[np.flatnonzero(row)[0]] * row) % p
            if rest.any() and not directions & taken:
                forms.append(form)
                echelon.append(_monic(rest, p))
                taken |= directions
                if len(forms) == 2 * k:
                    return forms


def _monic(form: Square, p: int) -> Square:
    """The multiple of a form whose first coefficient, zeros aside, is 1."""
    return form * pow(int(form[np.flatnonzero(form)[0]]), -1, p) % p if form.any() else form


def bimagic_steps(square: Square) -> Steps:
    n = len(square)
    bases = [prime for prime, exponent in prime_powers(n) for _ in range(2 * exponent)]
    weights = [n * n, *(n * n // np.cumprod(bases)).tolist()]
    opening = later(
        "Build the numbers one digit at a time. Write 1 in each cell, and add {weight} times a "
        "digit from 0 to {top}, so that every line has each digit equally often."
    )
    onward = later(
        "Add {weight} times another digit from 0 to {top}. Along every line, it meets each value "
        "of each earlier digit equally often, which keeps the sums of the squares equal too."
    )
    for above, weight in pairwise(weights):
        so_far = (square - 1) // weight * weight + 1
        message = opening if above == n * n else onward
        yield copying(so_far, cell_indices(n), message, weight=weight, top=above // weight - 1)
