"""A puzzle in, a verified result out.

>>> solve([[8, None, None], [None, 5, None], [4, None, None]]).square.tolist()
[[8, 1, 6], [3, 5, 7], [4, 9, 2]]
"""

from constructions.errors import InputError
from constructions.language import speaking
from solver.diagnosis.repair import repairs
from solver.grid import Grid
from solver.puzzle import Puzzle
from solver.result import Conflict, Result, Status
from solver.solving import sample, solutions, solve, verify
from solver.verifier import Verification

__all__ = [
    "Conflict",
    "Grid",
    "InputError",
    "Puzzle",
    "Result",
    "Status",
    "Verification",
    "repairs",
    "sample",
    "solutions",
    "solve",
    "speaking",
    "verify",
]
