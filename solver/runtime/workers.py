"""One `concurrent.futures.Executor` for this process, for all the cores or for a Dask cluster.

A task is a function of an importable module, with arguments that pickle. It runs in the language
of whoever submitted it.

`ProcessPoolExecutor` does not do here. It runs the caller's script again in each worker, or forks
a process that has threads; it cannot stop a running task; and its workers outlive a killed parent.
"""

import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, Any, TypeVar, cast

from constructions.errors import InputError
from constructions.language import current_language, say, speaking
from solver.runtime.cores import cores

Item = TypeVar("Item")
Value = TypeVar("Value")

CONNECT_SECONDS = 3
MOST_WORKERS_A_CORE = 4
"""More would only use up the memory."""

_WORKER = (
    "import sys; sys.path[:] = sys.argv[1:]; from solver.runtime.workers import _serve; _serve()"
)


class WorkerLost(ChildProcessError):
    """A worker ended in the middle of a task."""


class Workers(Executor):
    """An executor that knows how many tasks it runs at once."""

    size = 1

    def finishing(
        self, function: Callable[[Item], Value], items: Iterable[Item]
    ) -> Iterator[tuple[Item, Value]]:
        """Each item with its result, as they finish. Few tasks wait, so `items` may be endless."""
        running: dict[Future[Value], Item] = {}

        def collect(timeout: float | None) -> Iterator[tuple[Item, Value]]:
            for future in wait(running, timeout, FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

        for item in items:
            running[self.submit(function, item)] = item
            yield from collect(0 if len(running) < 2 * self.size else None)
        while running:
            yield from collect(None)


@contextmanager
def executor(workers: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """Workers for the length of a block. Leaving it drops the tasks that have not finished.

    The default is one process a core, each started when there is a task for it. A single worker is
    this process. With the address of a Dask scheduler, the cluster decides how many there are.
    """
    if workers is not None and workers < 1:
        raise InputError(say("there must be at least 1 worker, not {workers}.", workers=workers))
    size = min(workers or cores(), MOST_WORKERS_A_CORE * cores())
    if scheduler is not None:
        with _cluster(scheduler) as cluster:
            yield cluster
    else:
        with _ThisProcess() if size == 1 else _Processes(size) as pool:
            yield pool


class _ThisProcess(Workers):
    """Runs a task as it is submitted, so Ctrl-C reaches it as it does any other call."""

    def submit(self, fn: Callable[..., Value], /, *args: Any, **kwargs: Any) -> Future[Value]:
        future: Future[Value] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future

    def map(self, fn: Callable[..., Value], *iterables: Iterable[Any], **_: Any) -> Iterator[Value]:
        """Lazy, so that the caller sees each result before the next task starts."""
        return map(fn, *iterables)


class _Processes(Workers):
    """Each thread of a pool hands its tasks to a child process of its own, and waits."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size, "durero-worker")
        self._children: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, fn: Callable[..., Value], /, *args: Any, **kwargs: Any) -> Future[Value]:
        return self._threads.submit(self._run, _task(fn, args, kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Whatever is asked, it waits for no task: the caller has taken what it wanted."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed = True
        for child in self._children.values():
            child.kill()
        self._threads.shutdown()
        while self._children:
            self._children.popitem()[1].communicate()

    def _run(self, task: Callable[[], Value]) -> Value:
        child = self._own_child()
        message = pickle.dumps(task)
        try:
            _send(message, cast(IO[bytes], child.stdin))
            reply = pickle.load(cast(IO[bytes], child.stdout))
        except (EOFError, OSError, pickle.UnpicklingError):
            raise _lost() from None
        value, error = pickle.loads(reply)
        if error is not None:
            raise error
        return cast(Value, value)

    def _own_child(self) -> subprocess.Popen[bytes]:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise _lost()
            if thread not in self._children:
                self._children[thread] = subprocess.Popen(
                    [sys.executable, "-c", _WORKER, *sys.path],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    # Out of the terminal's process group, so that Ctrl-C reaches only the parent.
                    process_group=0,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
            return self._children[thread]


class _Cluster(Workers):
    """Dask's executor. Closing its client drops the tasks."""

    def __init__(self, client: Any) -> None:
        self._dask = client.get_executor(pure=False)
        self.size = max(1, sum(client.nthreads().values()))

    def submit(self, fn: Callable[..., Value], /, *args: Any, **kwargs: Any) -> Future[Value]:
        return cast(Future[Value], self._dask.submit(_task(fn, args, kwargs)))


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    """A cluster that can do the work, with plain words for what goes wrong."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(
            say("a scheduler needs Dask. Install Durero with its extra: durero[dask].")
        ) from None
    try:
        _knock(address)
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            say(
                "no Dask scheduler answers at “{address}”. Check that it is running, and write its "
                "address as tcp://HOST:PORT.",
                address=address,
            )
        ) from None
    try:
        _check_workers(client, address)
        yield _Cluster(client)
    except KilledWorker:
        raise _lost() from None
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError):
            raise
        raise WorkerLost(
            say("the Dask scheduler at “{address}” was lost, or dropped the work.", address=address)
        ) from None
    finally:
        # Closing a client that has lost its scheduler logs a traceback, and we have said it better.
        log, silence = logging.getLogger("distributed.client"), logging.Filter("nothing")
        log.addFilter(silence)
        client.close()
        log.removeFilter(silence)


def _knock(address: str) -> None:
    """Raise unless a scheduler answers soon. Dask's client waits for ever on a silent port."""
    import asyncio

    from distributed import Security, rpc

    async def ask() -> None:
        security = Security().get_connection_args("client")
        async with rpc(address, connection_args=security) as server:
            identity = await asyncio.wait_for(server.identity(), CONNECT_SECONDS)
        if identity["type"] != "Scheduler":
            raise ValueError(address)

    with ThreadPoolExecutor(1) as thread:  # This thread may run a loop already, as in a notebook.
        thread.submit(asyncio.run, ask()).result()


def _check_workers(client: Any, address: str) -> None:
    """With no worker we would wait for ever, and another release might cut the work otherwise."""
    from importlib.metadata import version

    with suppress(TimeoutError):
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    ours, theirs = version("durero"), client.run(version, "durero", on_error="return")
    if set(theirs.values()) != {ours}:
        raise InputError(
            say(
                "the cluster at “{address}” needs at least one worker, and Durero {version} on "
                "every one. Start them with: dask worker {address}",
                address=address,
                version=ours,
            )
        )


def _lost() -> WorkerLost:
    return WorkerLost(
        say(
            "a worker ended in the middle of its task: it was killed, or memory ran out. "
            "Try again, with fewer workers if memory is short."
        )
    )


def _task(
    function: Callable[..., Value], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Callable[[], Value]:
    return partial(_in_language, current_language(), partial(function, *args, **kwargs))


def _in_language(language: str, call: Callable[[], Value]) -> Value:
    with speaking(language):
        return call()


def _send(message: bytes, pipe: IO[bytes]) -> None:
    """Pickled once more, so that a message that fails to load leaves the pipe in step."""
    pickle.dump(message, pipe)
    pipe.flush()


def _serve() -> None:
    """The life of a child process: tasks on stdin, and their results on stdout."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a task prints stays out of the replies.
    tasks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(tasks,), daemon=True).start()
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


def _listen(tasks: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent ends, however it ends. Then so does this process."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    os._exit(0)
