"""sw.js: the service worker, with the list of what it keeps."""

import json
from collections.abc import Collection
from pathlib import Path

from .tools import STATIC

LARGE_SCRIPT = 150_000
"""The editor and the video encoder are no use without Python, and wait for it."""


def service_worker(site: Path, build: str, pages: Collection[str], light: Collection[str]) -> str:
    """`light` is what the pages need before Python, apart from the small scripts."""
    sizes = {
        file.relative_to(site).as_posix(): file.stat().st_size
        for file in sorted((site / "assets").rglob("*"))
        if file.is_file()
    }
    shell = [
        path
        for path, size in sizes.items()
        if path.removeprefix("assets/") in light or (path.endswith(".js") and size < LARGE_SCRIPT)
    ]
    rest = [path for path in sizes if path not in shell]
    listing = json.dumps({"build": build, "pages": list(pages), "shell": shell, "rest": rest})
    return (
        f"self.SITE = {listing};\n{(STATIC / 'entries' / 'service-worker.js').read_text('utf-8')}"
    )
