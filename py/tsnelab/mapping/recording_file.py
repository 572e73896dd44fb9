"""A finished map as a recording, and as the page that plays one. docs/formats.md describes them.

They hold what the page's Embed would publish, and never a feature.
"""

import gzip
import json
import math
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from .. import limits
from ..arrays import Integers
from ..columns import PUBLIC_STEPS, Column, column_part
from ..errors import InputError
from ..messages import say
from ..methods import METHODS
from ..session.settings import LINK_VERSION
from ..session.settings import table as all_settings
from ..table import Table
from .picture import Level
from .run import Result

PLAYER = Path(__file__).with_name("player.js")
"""The build puts it here."""
VERSION, SCENES_VERSION = 2, 4
CAMERA = {"zoom": 1, "x": 0, "y": 0, "yaw": 0.5, "pitch": 0.35}
SHADES = {1: 17, 3: 5}
"""A picture's values are divided by this, for ink and for colour."""
STYLE = "html{color-scheme:light dark;font-family:system-ui}html,body,main{height:100%;margin:0}"


def pack(
    table: Table,
    result: Result,
    columns: Sequence[Column],
    shows: dict[str, str],
    regions: Sequence[Level],
    alike: Integers,
) -> bytes:
    """It has no other labels than `columns`. `shows` are settings for how it opens.

    `alike` has the nearest of each row that a page shows, as places among those rows.
    """
    if result.positions.shape[1] not in (2, 3):
        raise InputError(say("library.not_drawable"))
    rows = limits.page_sample(len(result.positions))
    stored = {
        "name": "Your data",
        "points": len(rows),
        "dimensions": table.features.shape[1],
        "features": [],
        "columns": [_stored_column(column_part(column, rows)) for column in columns],
    }
    settings = _settings(result.settings, [column["name"] for column in columns]) | shows
    settings["look"] = "map"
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
        "regions": [_stored_level(level, rows) for level in regions],
    }
    pictures = table.pictures.values[rows] if table.pictures else np.empty((0, 0, 0, 1), np.uint8)
    _, side, _, channels = pictures.shape
    header = {
        "format": "tsne-lab-recording",
        "version": VERSION,
        "result": {
            "format": "tsne-lab-scenes",
            "version": SCENES_VERSION,
            "tables": [stored],
            "scenes": [scene],
        },
        **{part: [] for part in ("exact", "keys", "changes", "ladder")},
        "pictureArea": side * side * channels,
        "pictureChannels": channels,
        "alike": alike.ravel().tolist(),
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
This page can't show the map.</tsne-lab></main>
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


def _stored_level(level: Level, rows: Integers) -> dict[str, Any]:
    stored = {"names": level.names, "of": level.of[rows].tolist()}
    is_whole = len(rows) == len(level.of)  # A sample may lack the typical rows.
    return stored | ({"typical": level.typical} if is_whole else {})


def _stored_column(column: Column) -> dict[str, Any]:
    values = column["values"]
    return {**column, "values": values if isinstance(values, list) else _plain(values)}


def check_public(table: Table, result: Result, names: Sequence[str]) -> None:
    """Refuses a map from which readers could work out a feature that is not among `names`."""
    last = result.settings.get(METHODS[result.settings["algorithm"]].length, 0)
    settled = max(PUBLIC_STEPS["settling"], math.ceil(PUBLIC_STEPS["share"] * last))
    first = max(PUBLIC_STEPS["least"], min(last, settled))
    if last and result.settings["init"] != "random" and result.step < first:
        raise InputError(say("library.too_early", step=result.step, least=first))
    if table.exposed and table.exposed not in names:
        raise InputError(say("library.exposed", name=repr(table.exposed)))


def _plain(numbers: Any) -> list[float | None]:
    """JSON has no NaN. Nine digits give a float32 back exactly."""
    digits = 9 if numbers.dtype == np.float32 else 17
    return [None if x != x else float(f"{x:.{digits}g}") for x in numbers.tolist()]
