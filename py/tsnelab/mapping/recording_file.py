"""A finished map as a recording, and as the page that plays one. docs/formats.md describes them.

They hold what the page's Embed would publish, and never a feature.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import Integers
from ..errors import InputError
from ..messages import say
from ..session.page_table import as_page_column
from ..session.settings import LINK_VERSION
from ..session.settings import table as all_settings
from ..tables.table import BuiltTable
from .picture import Level
from .run import Result

PLAYER = Path(__file__).with_name("player.js")
"""The build puts it here."""
VERSION, SCENES_VERSION = 2, 3
CAMERA = {"zoom": 1, "x": 0, "y": 0, "yaw": 0.5, "pitch": 0.35}
SHADES = {1: 17, 3: 5}
"""A picture's values are divided by this, for ink and for colour."""
STYLE = "html{color-scheme:light dark;font-family:system-ui}html,body,main{height:100%;margin:0}"


def pack(
    built: BuiltTable,
    result: Result,
    rows: Integers,
    columns: Sequence[str],
    color: str,
    regions: Sequence[Level],
) -> bytes:
    """Of some `rows`, with the labels that `columns` names."""
    if result.positions.shape[1] not in (2, 3):
        raise InputError(say("library.not_drawable"))
    table = {
        "name": "Your data",
        "points": len(rows),
        "dimensions": built.table.features.shape[1],
        "features": [],
        "columns": [_column(built, name, rows) for name in columns],
    }
    settings = _settings(result.settings, columns) | {"color": color}
    used = {name: value for name, value in result.used.items() if name != "links"}
    scene = {
        "caption": "",
        "notes": "",
        "settings": settings,
        "table": 0,
        "step": result.step,
        "origin": "",
        "used": [used],
        "maps": [{"positions": _plain(result.positions[rows].ravel()), "kl": result.loss}],
        "curve": [[result.step, result.loss]],
        "camera": CAMERA,
        "point": -1,
        "map": 0,
        "regions": [{"names": level.names, "of": level.of[rows].tolist()} for level in regions],
    }
    pictures = built.pictures.values[rows] if built.pictures else np.empty((0, 0, 0, 1), np.uint8)
    _, side, _, channels = pictures.shape
    header = {
        "format": "tsne-lab-recording",
        "version": VERSION,
        "result": {
            "format": "tsne-lab-scenes",
            "version": SCENES_VERSION,
            "tables": [table],
            "scenes": [scene],
        },
        **{part: [] for part in ("exact", "keys", "changes", "ladder")},
        "pictureArea": side * side * channels,
        "pictureChannels": channels,
    }
    shades = np.round(pictures / SHADES[channels]).astype(np.uint8)
    return gzip.compress(f"{json.dumps(header)}\n".encode() + shades.tobytes(), mtime=0)


def page(recording: bytes, title: str) -> str:
    if not PLAYER.is_file():
        raise InputError(say("command.no_site"))
    address = f"data:application/gzip;base64,{b64encode(recording).decode()}"
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title or "The map")}</title><link rel="icon" href="data:,">
<style>{STYLE}</style></head><body><main>
<tsne-lab mode="file" v="{LINK_VERSION}" look="map" caption="{escape(title)}" recording="{address}">
This page can't play the t-SNE map.</tsne-lab></main>
<script type="module">{PLAYER.read_text("utf-8")}</script></body></html>
"""


def _settings(given: dict[str, Any], columns: Sequence[str]) -> dict[str, Any]:
    """Those that made the map, as far as the page knows their values."""
    settings = {
        name: given[name]
        for name, rule in all_settings().items()
        if (rule["effect"] in ("restart", "live") or name == "steps")
        and given[name] in rule.get("choices", [given[name]])
    }
    if settings["supervise"] not in ("", *columns):
        settings["supervise"] = "a label"  # The map must still say that labels had a hand in it.
    if settings["init"] == "given":
        del settings["init"]
    return settings | {"v": LINK_VERSION, "data": "own", "compare": "", "baseline": False}


def _column(built: BuiltTable, name: str, rows: Integers) -> dict[str, Any]:
    column: dict[str, Any] = dict(as_page_column(built, name))
    for key in column.keys() & {"values", "texts"}:
        cells = column[key]
        column[key] = (
            [cells[row] for row in rows] if isinstance(cells, list) else _plain(cells[rows])
        )
    return column


def _plain(numbers: Any) -> list[float | None]:
    """JSON has no NaN. Nine digits give a float32 back exactly."""
    digits = 9 if numbers.dtype == np.float32 else 17
    return [None if x != x else float(f"{x:.{digits}g}") for x in numbers.tolist()]
