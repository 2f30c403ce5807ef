"""The puzzles that a command was given: files, or standard input."""

import sys
from contextlib import AbstractContextManager
from typing import Unpack

from constructions.language import say
from durero.terminal import remark
from solver.parsing.lines import in_source
from solver.puzzle import Options, Puzzle
from solver.reading import read_file, read_stream

STDIN = "-"


def naming(name: str | None) -> AbstractContextManager[None]:
    """Put the file's name, if there is a file, before any complaint that the block raises."""
    return in_source(None if name == STDIN else name)


def load(name: str, complete: bool = False, **options: Unpack[Options]) -> Puzzle:
    if name != STDIN:
        return read_file(name, complete=complete, **options)
    if sys.stdin.isatty():
        remark(say("Type or paste the square, with a dot for each blank. End with Ctrl-D."))
    return read_stream(sys.stdin.buffer, say("input"), complete=complete, **options)
