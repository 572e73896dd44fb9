"""Serves the built site to this computer alone."""

import contextlib
import errno
import os
import shutil
import sys
import webbrowser
from collections.abc import Mapping
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from ..errors import InputError
from ..messages import say

DEFAULT_PORT = 8763
"""Not a common one: the browser keeps the site for offline use under this address."""


class SiteHandler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".svg": "image/svg+xml",
    }

    def __init__(self, *args: Any, files: Mapping[str, Path], **options: Any) -> None:
        self.files = files
        super().__init__(*args, **options)

    def translate_path(self, path: str) -> str:
        extra = self.files.get(unquote(urlsplit(path).path).lstrip("/"))
        return str(extra) if extra else super().translate_path(path)

    def send_head(self) -> Any:
        # Another site could point its own name at this address, and so read the user's file.
        if self.headers.get("Host", "").lower().partition(":")[0] not in ("127.0.0.1", "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN, "Open this page at 127.0.0.1.")
        try:
            return self.send_file()
        except ValueError:  # Such as a null byte in the path.
            return self.send_error(HTTPStatus.BAD_REQUEST)

    def send_file(self) -> Any:
        """Answer a request that has passed the checks. Returns the body, as an open file."""
        return super().send_head()

    def copyfile(self, source: Any, outputfile: Any) -> None:
        with contextlib.suppress(ConnectionError):  # The tab was closed.
            shutil.copyfileobj(source, outputfile)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # There it would let two servers share a port.


def serve(
    site: Path,
    port: int | None = None,
    files: Mapping[str, Path] | None = None,
    fragment: str = "",
    open_browser: bool = False,
) -> None:
    """Serve until interrupted. `files` are extra paths; the default port gives way if taken."""
    handler = partial(SiteHandler, directory=str(site), files=files or {})
    try:
        server = SiteServer(("127.0.0.1", DEFAULT_PORT if port is None else port), handler)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        if port is not None:
            raise InputError(say("command.busy_port", port=str(port))) from error
        server = SiteServer(("127.0.0.1", 0), handler)
        print(say("command.other_port", usual=str(DEFAULT_PORT)), file=sys.stderr)
    address = f"http://127.0.0.1:{server.server_port}/{fragment}"
    print(f"t-SNE Lab is at {address}\nPress Ctrl+C to stop.", flush=True)
    if open_browser:
        webbrowser.open(address)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()
