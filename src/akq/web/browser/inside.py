"""What `scripts/browser/worker.js` calls. This is the one file here that runs in the browser."""

import gc
import json
import signal
import traceback
from http import HTTPStatus
from types import FrameType

from akq.web.data.packing import to_json
from akq.web.lab.bounds import REQUEST_BYTES, TOO_LONG
from akq.web.lab.jobs import answer


def start() -> None:
    signal.signal(signal.SIGINT, _stop_unless_importing)
    gc.freeze()  # all that has been imported lasts, so no collection need look at it
    gc.enable()


def _stop_unless_importing(_: int, frame: FrameType | None) -> None:
    """A compiled module cannot be imported a second time. The signal comes again until it is obeyed."""
    files = (each.f_code.co_filename for each, _ in traceback.walk_stack(frame))
    if "<frozen importlib._bootstrap>" not in files:
        raise KeyboardInterrupt


def ask(job: str, form: str) -> tuple[int, bytes]:
    """A status as in HTTP, and a body."""
    if len(form.encode()) > REQUEST_BYTES:
        return HTTPStatus.REQUEST_ENTITY_TOO_LARGE.value, to_json({"field": "", "message": TOO_LONG})
    status, body = answer(job, json.loads(form))
    return int(status), body
