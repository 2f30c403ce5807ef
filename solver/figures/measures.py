"""What is taken of a group's numbers: their sum, the sum of their squares, or their product."""

from enum import Enum, auto
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from solver.maths.integers import Integers, exact_array, magnitude
from solver.notation import Number, tidy

_CELLS_AT_ONCE = 1 << 18


class Measure(Enum):
    """What must agree from group to group."""

    SUM = auto()
    SQUARES = auto()
    PRODUCT = auto()

    def of(self, values: Integers, cells: NDArray[np.int32]) -> Integers:
        """The measure of each row of `cells` over flat values, in slices to bound the memory."""
        step = max(1, _CELLS_AT_ONCE // cells.shape[1])
        parts = []
        for first in range(0, len(cells), step):
            part = values[cells[first : first + step]]
            if self is Measure.SQUARES:
                part = exact_array(part, headroom=magnitude(part) * cells.shape[1]) ** 2
            is_product = self is Measure.PRODUCT
            parts.append(part.astype(object).prod(axis=1) if is_product else part.sum(axis=1))
        return np.concatenate(parts)

    def degree(self, size: int) -> int:
        """Scaling `size` numbers scales their measure by this power of the factor."""
        return {Measure.SUM: 1, Measure.SQUARES: 2, Measure.PRODUCT: size}[self]


def root(number: Number, exponent: Fraction) -> Number | None:
    """`number ** exponent`, if it is rational."""
    power, degree = Fraction(number) ** exponent.numerator, exponent.denominator
    if degree == 1:
        return tidy(power)
    parts = []
    for part in (abs(power.numerator), power.denominator):
        root = 0
        for bit in reversed(range(part.bit_length() // degree + 1)):
            if (root | 1 << bit) ** degree <= part:
                root |= 1 << bit
        parts.append(root)
    candidate = Fraction(*parts) * (-1 if power < 0 else 1)
    return tidy(candidate) if candidate**degree == power else None
