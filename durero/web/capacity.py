"""What the server takes on, and how it refuses the rest. docs/page.md states the same figures."""

import os
from http import HTTPStatus

from constructions.errors import InputError

BODY_BYTES = 64 * 1024
BODY_SECONDS = 10
NESTING = 8
ORDER = 25
CELLS = ORDER**2
CONDITIONS = 1000
"""With the groups of the user's own."""
BOOK_PUZZLES = 100
CLASS_PUZZLES = 400
"""In all the versions of a worksheet."""
BATCH_PUZZLES = 20
COUNT = 10**12
SQUARES = 100
"""The most that one answer lists, with `all` or `sample`."""

QUICK_WORKERS = 2
PLAY_WORKERS = 2
SEARCH_WORKERS = min(4, max(2, os.cpu_count() or 1))
QUEUE = 32
"""Requests that may wait for a worker that plays or searches."""
QUICK_QUEUE = 128

QUICK_SECONDS = 10
SOLVE_SECONDS = 10
GENERATE_SECONDS = 30
BOOK_SECONDS = 120
OVERRUN_SECONDS = 10
"""What a solve gets beyond its own time limit, to load an engine and word its answer."""


class Refusal(InputError):
    """A request that the server will not or could not serve, with its HTTP status."""

    def __init__(self, message: str, status: int = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(message)
        self.status = status
