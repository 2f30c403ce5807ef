import logging
import math

from numba import njit

from solver.engines import kernels
from solver.engines.kernels import compiling, count_bits, leading_zeros, trailing_zeros
from solver.runtime.clock import Clock


def test_bit_instructions():
    counts = njit(lambda word: (count_bits(word), trailing_zeros(word), leading_zeros(word)))
    assert [counts(word) for word in (0, 40, -1)] == [(0, 64, 64), (2, 3, 58), (64, 0, 0)]


def test_a_compile_is_announced_once_and_stops_the_clock(caplog, monkeypatch):
    monkeypatch.setattr(kernels._listener, "announced", False)
    first, second, clock = njit(lambda x: x + 1), njit(lambda x: x + 2), Clock(100)
    with caplog.at_level(logging.INFO, "solver"):
        for function, compiles in (first, True), (second, True), (first, False):
            with compiling(clock):
                function(1)
                assert math.isinf(clock.left) == compiles
            assert clock.left <= 100
    assert ["Compiling" in message for message in caplog.messages] == [True]
