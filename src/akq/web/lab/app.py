"""The lab's web application: the page, and one route for each thing that a worker can make of a form."""

import asyncio
import json
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from akq.web.lab.bounds import REQUEST_BYTES, TOO_LONG
from akq.web.lab.jobs import JOBS, Answer
from akq.web.lab.pool import Pool, StoppedError, WorkerDiedError
from akq.web.words import words

HOSTS = ("127.0.0.1", "localhost")
GRACE_SECONDS = 1.0  # for work that nobody awaits to finish, which is cheaper than a new worker
HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}


def application(page: str, pool: Pool, seconds: float) -> Starlette:
    said = words("interface")["lab"]

    async def home(_: Request) -> Response:
        return HTMLResponse(page, headers=HEADERS)

    async def work(request: Request) -> Response:
        job = request.url.path.removeprefix("/")
        try:
            async with asyncio.timeout(seconds):
                answer = await _ask_while_awaited(pool, job, request)
        except (TimeoutError, ClientDisconnect):
            too_slow = said["too_slow"].format(seconds=f"{seconds:g}")
            raise HTTPException(HTTPStatus.GATEWAY_TIMEOUT, too_slow) from None
        except WorkerDiedError:
            raise HTTPException(HTTPStatus.INTERNAL_SERVER_ERROR, said["failed"]) from None
        except StoppedError:
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, said["offline"]) from None
        media_type = JOBS[job].media_type if answer.status == HTTPStatus.OK else "application/json"
        return Response(answer.body, answer.status, HEADERS, media_type)

    return Starlette(
        routes=[Route("/", home), *(Route(f"/{job}", work, methods=["POST"]) for job in JOBS)],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=HOSTS)],
        exception_handlers={HTTPException: _refusal},
    )


async def _ask_while_awaited(pool: Pool, job: str, request: Request) -> Answer:
    form = await _form(request)
    async with asyncio.timeout(None) as abandoned:
        watcher = asyncio.create_task(_expire_on_disconnect(request, abandoned))
        try:
            return await pool.ask(job, form)
        finally:
            watcher.cancel()


async def _form(request: Request) -> object:
    own = f"http://{request.headers['host']}"
    if request.headers.get("origin", own) != own:
        raise HTTPException(HTTPStatus.FORBIDDEN, "Only the lab's own page may use it.")
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send the form as application/json.")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > REQUEST_BYTES:
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LONG)
    try:
        form = json.loads(body)
    except (ValueError, RecursionError):
        form = None
    if not isinstance(form, dict) or not all(isinstance(text, str) for text in form.values()):
        raise HTTPException(HTTPStatus.BAD_REQUEST, "A form is a JSON object with text for each field.")
    return form


async def _expire_on_disconnect(request: Request, deadline: asyncio.Timeout) -> None:
    await request.receive()  # the body has been read, so the next message is the disconnection
    deadline.reschedule(asyncio.get_running_loop().time() + GRACE_SECONDS)


async def _refusal(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return JSONResponse({"field": "", "message": error.detail}, error.status_code, HEADERS)
