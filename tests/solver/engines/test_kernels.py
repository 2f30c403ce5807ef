import logging
import math

import pytest
from numba import config, njit
from numba.core.compiler_lock import global_compiler_lock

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


def test_waiting_for_the_compiler_stops_the_clock_unannounced(caplog, monkeypatch):
    monkeypatch.setattr(kernels._listener, "announced", False)
    caplog.set_level(logging.INFO, "solver")
    with compiling(clock := Clock(100)), global_compiler_lock:
        assert math.isinf(clock.left)
    assert not caplog.messages


@pytest.mark.parametrize("suffix", [".nbi", ".nbc"])
@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: data[:40], lambda data: b"junk"])
def test_a_spoilt_cache_file_is_written_again(tmp_path, monkeypatch, suffix, spoil):
    def double(x):
        return 2 * x

    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    assert kernels.kernel(double)(2) == 4
    (path,) = tmp_path.rglob(f"*{suffix}")
    path.write_bytes(spoil(path.read_bytes()))
    for hits in (0, 1):
        compiled = kernels.kernel(double)
        assert compiled(3) == 6
        assert sum(compiled.stats.cache_hits.values()) == hits
