"""Ships in the site's standard library. It installs the packages, some now and some on demand."""

import marshal
import os
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

ARCHIVE_OF: dict[str, str] = {}
"""The archive that each late module is in. The build fills this."""


def unpack(download: Any, folder: str = sys.path[-1]) -> None:
    """Write out the files that the build packed."""
    files = marshal.loads(import_module("compression.zstd").decompress(download.to_bytes()))
    for parent in {os.path.dirname(name) for name in files}:
        os.makedirs(f"{folder}/{parent}", exist_ok=True)
    for name, content in files.items():
        with open(f"{folder}/{name}", "wb", buffering=0) as file:
            file.write(content)


class Finder:
    def __init__(self, fetch: Callable[[str], Any]) -> None:
        self._fetch = fetch

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in ARCHIVE_OF:
            return None
        folder = f"/lib/{ARCHIVE_OF[name]}"
        if not os.path.exists(folder):
            try:
                unpack(self._fetch(ARCHIVE_OF[name]), folder)
            except Exception as error:
                raise ImportError(f"{name} could not be downloaded. Try again online.") from error
        return PathFinder.find_spec(name, [os.path.join(folder, *name.split(".")[:-1])])


def offer(fetch: Callable[[str], Any]) -> None:
    """`fetch` gives the bytes of an archive, by its name."""
    sys.meta_path.append(Finder(fetch))
