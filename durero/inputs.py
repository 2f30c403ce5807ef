"""The puzzles that a command was given: files, or standard input."""

import sys
from typing import Unpack

from constructions.language import say
from durero.terminal import remark
from solver.puzzle import Options, Puzzle
from solver.reading import read_file, read_stream

STDIN = "-"


def load(name: str, complete: bool = False, **options: Unpack[Options]) -> Puzzle:
    if name != STDIN:
        return read_file(name, complete=complete, **options)
    if sys.stdin.isatty():
        remark(say("Type or paste the square, with a dot for each blank. End with Ctrl-D."))
    return read_stream(sys.stdin.buffer, say("input"), complete=complete, **options)
