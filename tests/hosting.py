"""A plain static host for a site with a lab, and a way to hand its worker jobs directly."""

import json
import os
import threading
import time
from contextlib import contextmanager
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import akq

SUB_PATH = "/someone/poker%20course/"
STARTED = '#solver[data-state="ready"]'


class Host(ThreadingHTTPServer):
    """What `python -m http.server` does, but under a path of its own, with a log and some mishaps."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.asked, self.sent = folder, [], 0
        self.missing = ()  # the beginnings of names that get a 404
        self.is_down = False
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.home = self.origin + SUB_PATH

    def handle_error(self, *_):
        """A tab that closes drops its connections."""


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        name = self.path.removeprefix(SUB_PATH)
        if host.is_down:
            return
        host.asked.append(name)
        if not self.path.startswith(SUB_PATH) or name.startswith(host.missing):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.directory, self.path = str(host.folder), f"/{name}"
        super().do_GET()

    def copyfile(self, source, target):
        content = source.read()
        self.server.sent += len(content)
        target.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        thread = threading.Thread(target=host.serve_forever, args=(0.05,))
        thread.start()
        try:
            yield host
        finally:
            host.shutdown()
            thread.join()


class Worker:
    """The site's own worker, with every part installed, in a tab that does nothing else."""

    def __init__(self, tab, host, megabytes=1000):
        self.tab = tab
        [script] = host.folder.glob("solver/worker-*.js")
        parts = [path.name for path in host.folder.glob("solver/*.bin") if path.name.count(".") == 1]
        tab.goto(f"{host.home}solver/licences.txt")
        start = """async ([script, names, megabytes]) => {
            const parts = await Promise.all(names.map(async (name) => (await fetch(name)).blob()));
            const worker = new Worker(script, { type: "module" });
            window.send = (message) => new Promise((resolve) => {
                worker.onmessage = ({ data }) => resolve(data);
                worker.postMessage(message);
            });
            return (await send({ parts, megabytes })).kind;
        }"""
        assert tab.evaluate(start, [script.name, parts, megabytes]) == "ready"

    def outcome(self, job, form):
        ask = """async ([job, form]) => {
            const outcome = await send({ job, form, ticket: URL.createObjectURL(new Blob()), more: [] });
            return { ...outcome, body: await outcome.body?.text() };
        }"""
        return self.tab.evaluate(ask, [job, form])

    def answer(self, job, form):
        outcome = self.outcome(job, form)
        assert outcome["kind"] == "answered"
        return outcome["status"], json.loads(outcome["body"])


def built_once(tmp_path_factory):
    """The site with its lab. Of pytest's processes, the first to ask builds it and the rest wait."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder, ended = shared / "site-with-lab", shared / "site-with-lab.ended"
    try:
        folder.mkdir()
    except FileExistsError:
        while not ended.exists():
            time.sleep(0.2)
    else:
        try:
            akq.page(path=folder, all=True, lab=True)
        finally:
            ended.touch()
    assert (folder / "offline.js").exists(), "The site could not be built."
    return folder
