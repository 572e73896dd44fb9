"""Runs that the real engine makes at build time, so that pages can show them before Python."""

import json
from pathlib import Path

from . import lesson
from .tools import BUILD, PACKAGE, STATIC, STEPS, cached, node

WRITERS = ["state/settings.js", "run/mirror.js", "run/recording-format.js", "sharing/scene-file.js"]
"""The page's own code that decides what a recording holds."""


def build(engine: Path, runtime: dict[str, Path]) -> Path:
    """A folder of recordings, listed in its index.json, and the talks' scene files."""
    figures = BUILD / "generated" / "figures.json"
    figures.write_text(json.dumps(lesson.figures()))
    decks = BUILD / "generated" / "decks.json"
    decks.write_text(
        json.dumps({k: json.loads(v.read_text("utf-8")) for k, v in lesson.DECKS.items()})
    )
    arguments = [figures, decks, runtime["numpy"], engine]
    inputs = [
        *arguments,
        BUILD / "generated" / "catalogue.js",
        *(STEPS / "node" / name for name in ("record.js", "python.js")),
        *(STATIC / "model" / name for name in WRITERS),
        *(PACKAGE / "datasets").glob("files/*"),
    ]
    return cached("recordings", inputs, lambda out: node("record.js", out, *arguments))
