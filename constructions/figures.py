"""Magic cubes, rectangles and triangles of the numbers from 1."""

import numpy as np

from constructions.language import later
from constructions.methods import magic
from constructions.steps import Square

_OCTANTS = np.array(
    [
        [7, 3, 6, 2, 5, 1, 4, 0],
        [3, 7, 2, 6, 1, 5, 0, 4],
        [0, 1, 3, 2, 5, 4, 6, 7],
        [0, 1, 2, 3, 4, 5, 6, 7],
        [7, 6, 5, 4, 3, 2, 1, 0],
    ]
)
"""Which eighth of the numbers each octant takes. Opposite octants add to 7. Two that face each
other add to 21 over the first three rows, and to 14 over the last two."""
_TRIES_A_ROW = 100

FIGURE_METHODS = {
    "digits": (
        later("Three Latin cubes as digits"),
        later(
            "Count layers l, rows r and columns c from 0. Take l − r + c, l − r − c − 1 and "
            "l + r + c + 1, each modulo {order}, as three digits in base {order}, and add 1."
        ),
    ),
    "complement": (
        later("Complement in a chequered pattern"),
        later(
            "Write 1 to {last} in order. Colour the cells like a chessboard that is mirrored in "
            "the three middle planes, and take each number of one colour from {next}."
        ),
    ),
    "octants": (
        later("Eight copies of an odd cube"),
        later(
            "Mirror a magic cube of half the order into the eight octants. Add 0 to 7 times its "
            "count of cells to the copies of each number, in a pattern that evens out along "
            "every line."
        ),
    ),
    "levelling": (
        later("Levelling"),
        later(
            "Deal the numbers into lines of equal sum along the short side. Then swap numbers "
            "within those lines until the lines along the long side agree too."
        ),
    ),
    "dealing": (
        later("Dealing in threes"),
        later(
            "Put three consecutive numbers in the corners. Deal each other run of three to the "
            "three sides, in turns that even out their sums."
        ),
    ),
}
"""Each one's title and explanation."""


def magic_figure(
    kind: str, rows: int, order: int, random: np.random.Generator
) -> tuple[str, Square] | None:
    """A method's name and its numbers, or None. `order` is the length of a side, or of a row."""
    if kind == "triangle":
        return "dealing", _triangle(order, random)
    if kind not in ("cube", "rectangle") or (rows + order) % 2 or rows == order == 2:
        return None
    return _cube(order) if kind == "cube" else ("levelling", _rectangle(rows, order, random))


def _cube(n: int) -> tuple[str, Square]:
    half = n // 2
    at = layer, row, column = np.indices((n, n, n))
    if n % 2:
        digits = (layer - row + column, layer - row - column - 1, layer + row + column + 1)
        return "digits", np.asarray(np.ravel_multi_index(digits, (n, n, n), mode="wrap") + 1)
    folded = np.minimum(at, n - 1 - at)
    if n % 4 == 0:
        rising = np.arange(1, n**3 + 1).reshape(n, n, n)
        return "complement", np.where(folded.sum(axis=0) % 2, rising, n**3 + 1 - rising)
    turn = (folded[0] - folded[1] + folded[2]) % half
    octant = np.ravel_multi_index(tuple(at // half), (2, 2, 2))
    eighth = _OCTANTS[np.where(turn < 3, turn, 4 - turn % 2), octant]
    return "octants", eighth * half**3 + _cube(half)[1][tuple(folded)]


def _triangle(side: int, random: np.random.Generator) -> Square:
    """In reading order. A side's two corners stand in for the first number of its column."""
    dealt = _equal_columns(side - 1, 3, random)
    right, left, top = dealt[0].min() + dealt[0].max() - dealt[0]
    return np.hstack([top, dealt[1:, :2].ravel(), left, dealt[1:, 2], right])


def _rectangle(rows: int, columns: int, random: np.random.Generator) -> Square:
    if rows >= columns:
        return magic(rows) if rows == columns else _rectangle(columns, rows, random).T
    while True:
        numbers = random.permuted(_equal_columns(rows, columns, random), axis=0)
        if _level_rows(numbers, random):
            return numbers


def _equal_columns(rows: int, columns: int, random: np.random.Generator) -> Square:
    """Each row is a run. Two rows even out by running opposite ways, and three by rotating."""
    rising = np.arange(columns)
    middle = (rising + columns // 2) % columns
    places = [rising, middle, 3 * (columns // 2) - rising - middle] if rows % 2 else []
    while len(places) < rows:
        places += [shuffled := random.permutation(columns), columns - 1 - shuffled]
    return np.asarray(np.array(places) + columns * random.permutation(rows)[:, None] + 1)


def _level_rows(numbers: Square, random: np.random.Generator) -> bool:
    """Swap within columns, which keeps their sums, until the rows agree. False if that stalls."""
    rows, columns = numbers.shape
    excess = numbers.sum(axis=1) - numbers.sum() // rows

    def swap(high: int, low: int, column: int) -> None:
        moved = numbers[high, column] - numbers[low, column]
        numbers[[high, low], column] = numbers[[low, high], column]
        excess[[high, low]] += -moved, moved

    for _ in range(_TRIES_A_ROW * rows):
        if not excess.any():
            return True
        high, low = int(excess.argmax()), int(random.choice(np.flatnonzero(excess < 0)))
        swap(high, low, int(random.integers(columns)))  # So that no two rows stay stuck.
        gaps = numbers[high] - numbers[low]
        by_gap = gaps.argsort(kind="stable")
        partners = by_gap.take(gaps[by_gap].searchsorted(excess[high] - gaps), mode="clip")
        first = int(np.abs(gaps + gaps[partners] - excess[high]).argmin())
        for column in {first, int(partners[first])}:
            swap(high, low, column)
    return False
