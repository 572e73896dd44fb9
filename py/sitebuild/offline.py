"""sw.js: the service worker, with the list of what it keeps."""

import json
from collections.abc import Collection
from pathlib import Path

from .tools import STATIC

LARGE_SCRIPT = 150_000
"""The editor and the video encoder are no use without Python, and wait for it."""
FETCHED_WHEN_USED = ("parquet-", "hdf5_hl-", "encode", "ort-", "pictures.onnx", "multilingual.onnx")
"""Files that few visitors need. They are kept for use offline once they have been used."""


def service_worker(site: Path, build: str, pages: Collection[str], light: Collection[str]) -> str:
    """`light` is what the pages need before Python, apart from the small scripts."""
    sizes = {
        file.relative_to(site).as_posix(): file.stat().st_size
        for file in sorted((site / "assets").rglob("*"))
        if file.is_file()
    }
    optional = [path for path in sizes if Path(path).name.startswith(FETCHED_WHEN_USED)]
    scripts = {path for path, size in sizes.items() if path.endswith(".js") and size < LARGE_SCRIPT}
    needed = scripts - set(optional)
    shell = [path for path in sizes if path.removeprefix("assets/") in light or path in needed]
    rest = [path for path in sizes if path not in shell and path not in optional]
    kinds = {"pages": list(pages), "shell": shell, "rest": rest, "optional": optional}
    listing = json.dumps({"build": build, **kinds})
    return (
        f"self.SITE = {listing};\n{(STATIC / 'entries' / 'service-worker.js').read_text('utf-8')}"
    )
