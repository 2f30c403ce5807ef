"""The program that a worker process runs: read a job, do it, write what came of it, repeat.

A message is a pickle with its length in front. Only the server that started us writes to us.
"""

import os
import pickle
import struct
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import BinaryIO

LENGTH = struct.Struct("!Q")


def packed(message: object) -> bytes:
    data = pickle.dumps(message)
    return LENGTH.pack(len(data)) + data


def _listen(pipe: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    """Pass jobs on. The pipe closes when the server ends, even if it is killed: then so do we."""
    while header := pipe.read(LENGTH.size):
        jobs.put(pipe.read(*LENGTH.unpack(header)))
    os._exit(0)


def work(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    # Whatever a library prints must not land among the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    while True:
        try:
            reply = packed((pickle.loads(jobs.get())(), None))
        except Exception:
            reply = packed((None, traceback.format_exc()))
        try:
            replies.write(reply)
            replies.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    work(int(sys.argv[1]))
