"""Random changes that turn one square of 1..n² into another. Each keeps some kinds of sum."""

import numpy as np

from constructions.product import prime_powers
from constructions.steps import Square


def turn(square: Square, random: np.random.Generator) -> Square:
    """Rotate, reflect and perhaps complement. This keeps every rule."""
    square = np.rot90(square.T if random.integers(2) else square, int(random.integers(4)))
    return np.ascontiguousarray(square.size + 1 - square if random.integers(2) else square)


def mirror_shuffle(square: Square, random: np.random.Generator) -> Square:
    """Reorder rows and columns alike, with opposite ones staying opposite.

    Each line keeps its numbers, the diagonals too, and so does each opposite pair.
    """
    n = len(square)
    first = random.permutation(n // 2)
    return _reordered(square, np.where(random.random(n // 2) < 0.5, first, n - 1 - first))


def inner_shuffle(square: Square, random: np.random.Generator) -> Square:
    """A mirror shuffle that leaves the outer and middle lines, and each quarter's numbers."""
    first = np.arange(len(square) // 2)
    random.shuffle(first[1:-1])
    return _reordered(square, first)


def _reordered(square: Square, first_half: Square) -> Square:
    n = len(square)
    places = np.arange(n)
    places[: n // 2], places[::-1][: n // 2] = first_half, n - 1 - first_half
    return square[places].take(places, axis=1)


def shift(square: Square, random: np.random.Generator) -> Square:
    """Move rows and columns round the edges. This keeps the groups that wrap."""
    return np.roll(square, random.integers(len(square), size=2).tolist(), axis=(0, 1))


def rename_digits(square: Square, random: np.random.Generator) -> Square:
    """Rename the symbols of both digits in base n. This keeps groups that hold each symbol."""
    n = len(square)
    names: Square = (n * random.permutation(n)[:, None] + random.permutation(n)).ravel() + 1
    return names[square - 1]


def reorder_digits(square: Square, random: np.random.Generator) -> Square:
    """Write the numbers in prime bases, and reorder and flip the digits.

    This keeps the groups in which every digit has its fair share by itself.
    """
    bases = [prime for prime, exponent in prime_powers(len(square)) for _ in range(exponent)] * 2
    places = random.permutation(len(bases))
    names: Square = np.arange(1, square.size + 1).reshape(np.take(bases, places))
    names = np.flip(names, tuple(np.flatnonzero(random.random(len(bases)) < 0.5).tolist()))
    return names.transpose(np.argsort(places)).take(square - 1)


def trade(square: Square, random: np.random.Generator) -> Square:
    """Between two rows or two columns, swap two cells for two with the same total, many times.

    The diagonals are left alone, so this keeps the lines.
    """
    n = len(square)
    square = square.copy()
    for side, one, other in random.integers((2, n, n), size=(4 * n, 3)):
        lines = square.T if side else square
        gaps = lines[one] - lines[other]
        gaps[[one, other, -1 - one, -1 - other]] = 0
        pairs = np.argwhere((gaps[:, None] == -gaps) & (gaps > 0))
        if len(pairs):
            places = random.choice(pairs)
            lines[one, places], lines[other, places] = lines[other, places], lines[one, places]
    return square
