"""Serves the site, and builds it again whenever a source changes."""

import argparse
import contextlib
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import watchfiles

from ..tools import BUILD, PACKAGE, ROOT, STATIC
from .server import DevServer

SITE = BUILD / "dev"
PORT = 8764
"""Not that of `make run`, whose service worker and kept work belong to the real site."""
WRITTEN_BY_THE_BUILD = (PACKAGE / "native" / "built", PACKAGE / "notebook" / "widget.js")


def watch(folder: Path, recursive: bool, edited: threading.Event) -> None:
    is_source = watchfiles.DefaultFilter(
        ignore_dirs=["__pycache__"], ignore_paths=WRITTEN_BY_THE_BUILD
    )
    for changes in watchfiles.watch(folder, watch_filter=is_source, recursive=recursive):
        if recursive or any(path.endswith(".html") for _, path in changes):
            edited.set()


def build() -> str:
    """Returns what went wrong, if anything. A new process imports the edited engine afresh."""
    command = [sys.executable, "build_site.py", "--dev", "--no-widget", "--out", str(SITE)]
    done = subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, encoding="utf-8")
    return f"The build failed.\n\n{done.stderr}" if done.returncode else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=PORT)
    port = parser.parse_args().port
    try:
        server = DevServer(SITE, port)
    except OSError as error:
        sys.exit(f"Can't serve on port {port}: {error.strerror}. Try `make dev PORT={port + 1}`.")
    shutil.rmtree(SITE, ignore_errors=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(f"t-SNE Lab is at http://127.0.0.1:{server.server_port}/", flush=True)

    edited = threading.Event()
    # The root has the pages. Below it are also node_modules and .venv, too large to watch.
    for folder, recursive in ((STATIC, True), (ROOT / "py", True), (ROOT, False)):
        threading.Thread(target=watch, args=(folder, recursive, edited), daemon=True).start()
    while True:
        began = time.perf_counter()
        failure = build()
        server.announce(failure)
        print(failure or f"That took {time.perf_counter() - began:.1f} s.", flush=True)
        edited.wait()
        edited.clear()


with contextlib.suppress(KeyboardInterrupt):
    main()
