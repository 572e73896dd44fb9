"""Runs that the real engine makes at build time, so that pages can show them before Python."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import lesson, runtime
from .tools import BUILD, PACKAGE, STATIC, STEPS, cached, node

WRITERS = ["model/settings.js", "session/session-proxy.js", "session/recorder.js", "formats/*.js"]
"""The page's own code that decides what a recording holds."""
MOST_PROCESSES = 6


def build(engine: Path) -> Path:
    """A folder of recordings, listed in its index.json, and the talks' wordless scenes."""
    figures = BUILD / "generated" / "figures.json"
    figures.write_text(json.dumps(lesson.figures()))
    decks = BUILD / "generated" / "decks.json"
    decks.write_text(json.dumps({deck: lesson.runs(deck) for deck in lesson.DECKS}))
    arguments = [figures, decks, runtime.stock_numpy(), engine]
    inputs = [
        *arguments,
        BUILD / "generated" / "catalogue.js",
        *(STEPS / "node" / name for name in ("record.js", "python.js")),
        *(file for pattern in WRITERS for file in STATIC.glob(pattern)),
        *(PACKAGE / "datasets").glob("files/*"),
    ]

    def make(out: Path) -> None:
        processes = range(min(os.cpu_count() or 1, MOST_PROCESSES))
        with ThreadPoolExecutor(len(processes)) as pool:
            list(pool.map(lambda _: node("record.js", out, *arguments), processes))

    return cached("recordings", inputs, make)
