"""Prime numbers: the test, the sieve and factors."""

from collections import Counter
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from constructions.errors import InputError
from solver.maths.integers import Integers, magnitude

_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
_WITNESSES_SUFFICE_BELOW = 3_317_044_064_679_887_385_961_981
_LARGEST_TRIAL_FACTOR = 10**6
_SIEVED_FOR_ONE_TEST, _LARGEST_SIEVE = 1000, 10**9


def is_prime(number: int) -> bool:
    """The Miller–Rabin test, only where it is a proof."""
    if number < 2 or any(number % witness == 0 for witness in _WITNESSES):
        return number in _WITNESSES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    odd = (number - 1) >> twos
    for witness in _WITNESSES:
        power = pow(witness, odd, number)
        if power != 1 and all(pow(power, 1 << i, number) != number - 1 for i in range(twos)):
            return False
    if number >= _WITNESSES_SUFFICE_BELOW:
        raise InputError.say("{number} is too large to be proved prime.", number=number)
    return True


def primes_to(last: int) -> NDArray[np.int64]:
    sieve = np.ones(max(last, 1) + 1, dtype=np.bool_)
    sieve[:2] = False
    for factor in range(2, isqrt(max(last, 1)) + 1):
        if sieve[factor]:
            sieve[factor * factor :: factor] = False
    return np.flatnonzero(sieve).astype(np.int64)


def are_prime(numbers: Integers) -> NDArray[np.bool_]:
    """For positive numbers: by the sieve when they are many for their size, else one by one."""
    last = magnitude(numbers)
    if last <= min(_SIEVED_FOR_ONE_TEST * numbers.size, _LARGEST_SIEVE):
        return np.isin(numbers.astype(np.int64), primes_to(last))
    return np.array([is_prime(number) for number in numbers.tolist()], np.bool_)


def factors(number: int) -> Counter[int]:
    """The exponent of each prime in a positive integer."""
    found: Counter[int] = Counter()
    rest, factor = number, 2
    while factor * factor <= rest and factor <= _LARGEST_TRIAL_FACTOR:
        while rest % factor == 0:
            found[factor] += 1
            rest //= factor
        factor += 1 if factor == 2 else 2
    if rest > 1:
        if not is_prime(rest):
            raise InputError.say("{number} is too large to be split into primes.", number=number)
        found[rest] += 1
    return found
