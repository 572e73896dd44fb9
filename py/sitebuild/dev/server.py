"""Serves a development build. It adds reload.js to each page, and tells it of each new build."""

import contextlib
import json
import threading
import uuid
from functools import partial
from http import HTTPStatus
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tsnelab.command.server import SiteHandler, SiteServer

RELOAD = Path(__file__).with_name("reload.js")
FIRST_PAGE = '<!doctype html><link rel="icon" href="data:,"><p>Building the site…</p>'
IDLE_SERVICE_WORKER = "skipWaiting();"
"""It stands in for the site's own, and answers no request, so nothing is served from a cache."""


class DevServer(SiteServer):
    def __init__(self, site: Path, port: int) -> None:
        super().__init__(("127.0.0.1", port), partial(DevHandler, directory=str(site), files={}))
        self.status = {"build": "", "failure": ""}
        """The id of the last good build, and the message of a later one that failed."""
        self.changed = threading.Condition()

    def announce(self, failure: str) -> None:
        build = self.status["build"] if failure else uuid.uuid4().hex
        with self.changed:
            self.status = {"build": build, "failure": failure}
            self.changed.notify_all()

    def next_status(self, known: object) -> dict[str, str]:
        with self.changed:
            self.changed.wait_for(lambda: self.status != known)
            return self.status


class DevHandler(SiteHandler):
    server: DevServer

    def send_file(self) -> Any:
        path = urlsplit(self.path).path
        if path == "/dev/events":
            return self.send_events()
        if path == "/dev/reload.js":
            return self.send_text(RELOAD.read_text("utf-8"), "text/javascript")
        if path == "/sw.js":
            return self.send_text(IDLE_SERVICE_WORKER, "text/javascript")
        page = Path(self.translate_path("/index.html" if path == "/" else path))
        build = self.server.status["build"]
        if page.suffix != ".html" or (build and not page.is_file()):
            return super().send_file()
        html = page.read_text("utf-8") if build else FIRST_PAGE
        script = f'<script type="module" src="/dev/reload.js?build={build}"></script>'
        return self.send_text(html + script, "text/html")

    def begin(self, content_type: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def send_text(self, text: str, content_type: str) -> BytesIO:
        self.begin(content_type)
        return BytesIO(text.encode())

    def send_events(self) -> None:
        self.begin("text/event-stream")
        status = None
        with contextlib.suppress(ConnectionError):  # The tab was closed.
            while True:
                status = self.server.next_status(status)
                self.wfile.write(f"data: {json.dumps(status)}\n\n".encode())
