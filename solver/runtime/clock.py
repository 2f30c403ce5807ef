"""The time limit that every long step of one solve looks at."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfTime(Exception):
    """Time ran out. `solve` turns this into the status `unknown`."""


class Clock:
    def __init__(self, seconds: float | None = None) -> None:
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def check(self) -> None:
        if not self.left:
            raise OutOfTime

    def at_most(self, seconds: float) -> "Clock":
        return Clock(min(seconds, self.left))

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Leave out work that is done only once on a machine, such as compiling a kernel."""
        left, self._end = self.left, math.inf
        try:
            yield
        finally:
            self._end = time.monotonic() + left
