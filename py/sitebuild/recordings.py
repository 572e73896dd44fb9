"""Runs that the real engine makes at build time, so that pages can show them before Python.

Recording takes minutes, so it is done again only when code that it runs has changed.
"""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import engine, lesson, runtime, talks
from .tools import BUILD, PACKAGE, PYODIDE, STEPS, cached, last_cached, node

INPUTS = BUILD / "recorder"
LEFT_OUT = ("tables/", "course/", "estimator/", "session/importer.py", "session/course.py")
"""The recorder's engine lacks these. If a run comes to need one, it fails with an ImportError."""
EMPTIED = {
    "__init__.py": b"",
    "messages/files.py": b"ENGLISH = {}",
    "messages/tables.py": b"ENGLISH = {}",
    "messages/course.py": b"ENGLISH = {}",
}
"""These are imported, but serve only what is left out."""
MOST_PROCESSES = 6


def recorders_python(sources: dict[str, bytes]) -> dict[str, bytes]:
    """The part of the engine's Python that a recording can depend on."""
    return {name: code for name, code in sources.items() if not name.startswith(LEFT_OUT)} | EMPTIED


def _record(name: str, script: str, jobs: object) -> Path:
    """The folder that a script fills, with the engine and a file of its jobs."""
    files = recorders_python(engine.sources()) | engine.native_kernels()
    wheel = engine.write_wheel(INPUTS, files, engine.PYODIDE_TAG)
    listed = INPUTS / f"{name}.json"
    listed.write_text(json.dumps(jobs))
    code = INPUTS / f"{name}.js"
    code.write_text(node("reachable-code.js", STEPS / "node" / script), "utf-8")
    arguments = [listed, runtime.stock_numpy(), wheel]

    def make(out: Path) -> None:
        processes = range(min(os.cpu_count() or 1, MOST_PROCESSES))
        with ThreadPoolExecutor(len(processes)) as pool:
            list(pool.map(lambda _: node(script, out, *arguments), processes))

    data = (PACKAGE / "datasets").glob("files/*")
    return cached(name, [*arguments, code, PYODIDE / "package.json", *data], make)


def build(dev: bool = False) -> Path:
    """A folder of recordings, listed in its index.json."""
    last = dev and last_cached("recordings")
    return last or _record("recordings", "record.js", lesson.figures())


def build_scenes(dev: bool = False) -> Path:
    """A folder with a wordless scene file for each scene of the talks."""
    return (dev and last_cached("scenes")) or _record("scenes", "record-talks.js", talks.runs())
