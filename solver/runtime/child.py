"""A child process that runs tasks, and that can be killed without harm to any other.

`ProcessPoolExecutor` and Pebble run the caller's script again in each worker, or fork a process
that has threads. Loky cannot stop one task and spare the rest. asyncio's own subprocesses depend
on the event loop, and uvloop's take no process group.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar, cast

from constructions.language import say

Value = TypeVar("Value")

_PROGRAM = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from solver.runtime.child import _serve; _serve(int(sys.argv[1]))"
)
_BROKEN_PIPE = (EOFError, OSError, pickle.UnpicklingError)


class WorkerLost(ChildProcessError):
    """A worker ended in the middle of a task."""


def lost() -> WorkerLost:
    return WorkerLost(
        say(
            "a worker ended in the middle of its task: it was killed, or memory ran out. "
            "Try again, with fewer workers if memory is short."
        )
    )


class Child:
    """It starts with its first task, and again if it died, until `kill` ends it for good.

    `run` blocks, so call it from a thread other than the main one. Any thread may `kill`.
    """

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._killed = False

    @property
    def alive(self) -> bool:
        process = self._process
        return not self._killed and process is not None and process.poll() is None

    def run(self, task: Callable[[], Value]) -> Value:
        """Give the result of a task that pickles, or raise its error or `WorkerLost`."""
        try:
            self._ask(tuple)  # News of a death comes late, so an empty task goes first.
        except WorkerLost:
            self._start()
        return cast(Value, self._ask(task))

    def kill(self) -> None:
        with self._lock:
            self._killed = True
            if self._process:
                self._process.kill()

    def close(self) -> None:
        """Kill it, and clear up after it. No `run` may be under way."""
        self.kill()
        self._reap()

    def _start(self) -> None:
        with self._lock:
            if self._killed:
                raise lost()
            self._process = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, str(self._niceness), *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # Out of the terminal's process group, so that Ctrl-C reaches only the parent.
                process_group=0,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )

    def _ask(self, task: Callable[[], object]) -> Any:
        if (process := self._process) is None:
            raise lost()
        message = pickle.dumps(task)
        try:
            _send(message, cast(IO[bytes], process.stdin))
            reply = pickle.load(cast(IO[bytes], process.stdout))
        except _BROKEN_PIPE:
            self._reap()
            raise lost() from None
        value, error = pickle.loads(reply)
        if error is not None:
            raise error
        return value

    def _reap(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # Leaving it closes the pipes, and waits.
                process.kill()


def _send(message: bytes, pipe: IO[bytes]) -> None:
    """Pickled once more, so that a message that fails to load leaves the pipe in step."""
    pickle.dump(message, pipe)
    pipe.flush()


def _serve(niceness: int) -> None:
    """The life of a child process. It takes its pipes off stdin and stdout before any task runs.

    Whatever a task prints must stay out of the replies. And on Windows, importing numpy hangs
    while another thread reads from stdin (numpy issue 24290).
    """
    if hasattr(os, "nice"):
        os.nice(niceness)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    tasks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, tasks), daemon=True).start()
    while True:
        try:
            reply = pickle.dumps((pickle.loads(tasks.get())(), None))
        except Exception as error:
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
            reply = pickle.dumps((None, error))
        try:
            _send(reply, replies)
        except OSError:
            os._exit(0)


def _listen(requests: IO[bytes], tasks: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent ends, however it ends. Then so does this process."""
    with suppress(*_BROKEN_PIPE):
        while True:
            tasks.put(pickle.load(requests))
    os._exit(0)
