"""The page as a live lab, on this machine alone."""

import errno
import os
import socket
import sys
import webbrowser
from collections.abc import Iterable

import uvicorn

from akq.errors import InputError, blaming
from akq.notation.numbers import read_positive, read_whole
from akq.questions.game import GameLike
from akq.questions.solve.solution import Solution
from akq.web import pages
from akq.web.lab.app import HOSTS, application
from akq.web.lab.bounds import SECONDS
from akq.web.lab.jobs import lab_data
from akq.web.lab.pool import Pool

PORT = 8000


def serve(
    game: GameLike | Solution = "akq",
    *,
    reads: str | Iterable[str] = (),
    port: int | str | None = None,
    seconds: float | str = SECONDS,
    browser: bool = False,
) -> None:
    """Run the lab until interrupted, starting from a game and any `reads` to exploit.

    Without a `port` it takes 8000, or any free one. `seconds` bounds each solve. `browser` opens it in one.
    """
    with blaming("seconds"):
        limit = float(read_positive(seconds))
    with _listener(port) as listener:
        solution, rules = pages.solved(game), pages.listed(reads)
        page = pages.html(solution, rules, lab=lab_data(solution, rules))
        address = "http://{}:{}/".format(*listener.getsockname())
        print(f"The lab is at {address} (Ctrl-C stops it)", file=sys.stderr, flush=True)
        if browser:
            webbrowser.open(address)
        _Server(page, limit).run([listener])


class _Server(uvicorn.Server):
    """The workers stop first, so that each request under way gets an answer and none has to be cancelled."""

    def __init__(self, page: str, seconds: float) -> None:
        self._pool = Pool()
        app = application(page, self._pool, seconds)
        # Setting up uvicorn's own logging would close every log handler that the caller's program has.
        config = uvicorn.Config(
            app, log_config=None, log_level="warning", lifespan="off", timeout_graceful_shutdown=1
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._pool.start()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._pool.stop()
        await super().shutdown(sockets)


def _listener(port: int | str | None) -> socket.socket:
    with blaming("port"):
        number = PORT if port is None else read_whole(port, 0, 65535)
    try:
        listener = socket.create_server((HOSTS[0], number))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listener(0)
        reason = os.strerror(error.errno or 0)
        raise InputError(
            f"cannot listen on {number}: {reason}. Choose another, or 0 for any.", "port"
        ) from None
    # Or each answer's body would wait 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
