"""The warm workers. One that runs too long, or that nobody is waiting for, is killed and replaced."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

# Two, so that a long solve never holds up a short one. The first is ready soonest. The second also loads
# the fast solver, so that compiling it, the first time ever, is not cut short by a request's time limit.
WARM_UPS = ("exact", "fast")


class Pool:
    def __init__(self) -> None:
        self._idle: asyncio.LifoQueue[Process] = asyncio.LifoQueue()
        self._living: set[Process] = set()
        self._starting: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            for warm_up in WARM_UPS:
                self._hire(warm_up)
            yield
        finally:
            for task in self._starting:
                task.cancel()
            await asyncio.gather(*self._starting, return_exceptions=True)
            await asyncio.gather(*map(self._stop, list(self._living)))

    async def ask(self, job: str, form: object) -> tuple[int, bytes]:
        """A worker's status and answer. Cancelling this stops the work."""
        request = json.dumps([job, form]).encode() + b"\n"
        worker = await self._idle.get()
        try:
            assert worker.stdin
            worker.stdin.write(request)
            answer = await _receive(worker)
        except BaseException:
            self._hire("exact", replacing=worker)
            raise
        self._idle.put_nowait(worker)
        return answer

    def _hire(self, warm_up: str, replacing: Process | None = None) -> None:
        task = asyncio.create_task(self._start(warm_up, replacing))
        self._starting.add(task)
        task.add_done_callback(self._starting.discard)

    async def _start(self, warm_up: str, replacing: Process | None) -> None:
        if replacing:
            await self._stop(replacing)
        # -P keeps the user's folder off the import path, and a session of its own keeps Ctrl-C from it.
        worker = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "akq.web.lab.worker", warm_up),
            stdin=PIPE,
            stdout=PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            start_new_session=True,
        )
        self._living.add(worker)
        await _receive(worker)
        self._idle.put_nowait(worker)

    async def _stop(self, worker: Process) -> None:
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.communicate()
        self._living.discard(worker)


async def _receive(worker: Process) -> tuple[int, bytes]:
    assert worker.stdout
    status, length = map(int, (await worker.stdout.readuntil()).split())
    return status, await worker.stdout.readexactly(length)
