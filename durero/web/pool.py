"""A bounded pool of worker processes, each of which can be killed without harm to the others."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from durero.web import worker

T = TypeVar("T")

GRACE_SECONDS = 0.25
"""A job that nobody waits for may still end by itself: a new worker costs more than this."""
ANSWER_SECONDS = 5
"""An idle worker that stays silent for this long is replaced."""
WARM_UP_TRIES = 3
"""In case something else kills the worker."""


class QueueFull(Exception):
    """Every worker is busy, and as many jobs wait as may."""


class Overrun(Exception):
    """The job was not done in time, and its worker was killed."""


class WorkerLost(Exception):
    """The worker died during the job, or the pool was closed."""


class JobFailed(Exception):
    """The job raised, which is a bug. The argument is the worker's traceback."""


class Pool:
    """Runs picklable jobs. Workers start when they are needed, and serve until they are killed."""

    def __init__(self, size: int, queue: int, niceness: int = 0) -> None:
        self._capacity = size + queue
        self._niceness = niceness
        self._turns = asyncio.Semaphore(size)
        self._admitted = 0
        self._closed = False
        self._workers: set[Process] = set()
        self._idle: list[Process] = []
        self._jobs: set[asyncio.Task[Any]] = set()
        self._warm = asyncio.Event()
        self._warm.set()

    @property
    def load(self) -> dict[str, int]:
        running = len(self._jobs)
        return {
            "workers": sum(process.returncode is None for process in self._workers),
            "running": running,
            "waiting": max(0, self._admitted - running),
        }

    async def run(self, job: Callable[[], T], seconds: float | None) -> T:
        """Do a job within a time limit. Cancelling this call stops the job."""
        if self._admitted >= self._capacity:
            raise QueueFull
        self._admitted += 1
        try:
            await self._turns.acquire()
            stop = asyncio.Event()
            task = asyncio.create_task(self._supervise(job, seconds, stop))
            self._jobs.add(task)
            task.add_done_callback(self._end_turn)
            try:
                await asyncio.wait([task])
            finally:
                stop.set()
            return task.result()
        finally:
            self._admitted -= 1

    async def warm_up(self, job: Callable[[], object]) -> None:
        """Do work that is needed once on a machine, such as compiling kernels.

        It has no client and no time limit, so it is never killed half done. Other jobs run
        meanwhile, and may be held up by the same work, so their time starts when this ends.
        """
        self._warm.clear()
        try:
            for _ in range(WARM_UP_TRIES):
                with suppress(WorkerLost, QueueFull):
                    await self.run(job, None)
                    return
        finally:
            self._warm.set()

    async def close(self) -> None:
        """Kill every worker. Jobs that run or wait raise `WorkerLost`."""
        self._closed = True
        await asyncio.gather(*map(self._kill, list(self._workers)))
        await asyncio.gather(*self._jobs, return_exceptions=True)

    def _end_turn(self, task: asyncio.Task[Any]) -> None:
        self._jobs.discard(task)
        self._turns.release()
        if not task.cancelled():
            task.exception()  # Its caller may have left, and asyncio would report it as unseen.

    async def _supervise(
        self, job: Callable[[], T], seconds: float | None, stop: asyncio.Event
    ) -> T:
        """A task of its own, which a client's leaving cannot cancel: so no worker is mislaid."""
        message = worker.packed(job)
        process = await self._worker()
        reply = asyncio.create_task(_ask(process, message))
        waits = [reply, asyncio.create_task(_after(stop, GRACE_SECONDS))]
        if seconds is not None:
            waits.append(asyncio.create_task(_after(self._warm, seconds)))
        done, pending = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in pending:
            wait.cancel()
        if reply not in done:
            await self._kill(process)
            raise Overrun
        if reply.exception():  # Its pipes close only when it dies.
            self._workers.discard(process)
            await process.wait()
            raise WorkerLost
        self._idle.append(process)
        value: T
        value, failure = pickle.loads(reply.result())
        if failure:
            raise JobFailed(failure)
        return value

    async def _worker(self) -> Process:
        while self._idle:
            process = self._idle.pop()  # The last one used has the most already imported.
            if process.returncode is None and await self._answers(process):
                return process
            self._workers.discard(process)
        if self._closed:
            raise WorkerLost
        # -P keeps a solver.py in the user's folder from hiding ours. In a process group of its
        # own, a worker does not get the terminal's Ctrl-C: the server stops it.
        command = [sys.executable, "-P", "-m", worker.__name__, str(self._niceness)]
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, process_group=0
        )
        self._workers.add(process)
        if self._closed:
            await self._kill(process)
        return process

    async def _answers(self, process: Process) -> bool:
        """News of a death comes late, so an idle worker gets an empty job before a real one."""
        try:
            await asyncio.wait_for(_ask(process, worker.packed(tuple)), ANSWER_SECONDS)
        except TimeoutError:
            await self._kill(process)
        except (OSError, asyncio.IncompleteReadError):
            await process.wait()
        else:
            return True
        return False

    async def _kill(self, process: Process) -> None:
        """Only once: killing a dead process can reap it behind asyncio's back."""
        if process in self._workers and process.returncode is None:
            process.kill()
        self._workers.discard(process)
        await process.wait()


async def _ask(process: Process, message: bytes) -> bytes:
    assert process.stdin is not None
    assert process.stdout is not None
    process.stdin.write(message)
    await process.stdin.drain()
    header = await process.stdout.readexactly(worker.LENGTH.size)
    return await process.stdout.readexactly(*worker.LENGTH.unpack(header))


async def _after(event: asyncio.Event, seconds: float) -> None:
    await event.wait()
    await asyncio.sleep(seconds)
