"""The widget: it answers the page's requests, and keeps what the page says that it shows."""

from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from .. import limits
from ..arrays import Integers, flat
from ..backend import Backend
from ..errors import InputError
from ..mapping.map import Map
from ..mapping.progress import finish_aloud
from ..mapping.request import PREPARING, Request
from ..mapping.run import Result
from ..messages import say
from ..session.page_table import as_page_table
from ..session.protocol import Given
from ..session.session import Session
from ..table import Table
from . import wire

GIVEN_ID = "given"
MOST_SENT_VALUES = 2_000_000
"""More stay in the kernel. The page then can't put them in a scene file."""


def _sampled(table: Table) -> Table:
    points = len(table.features)
    if points <= limits.PAGE_POINTS:
        return table
    note = say("prepare.sample", shown=limits.PAGE_POINTS, points=points)
    return table.part(limits.page_sample(points), note)


class GivenSession(Session):
    """A session that also has the notebook's data."""

    def __init__(self, lab: "Lab", backend: Backend) -> None:
        super().__init__(backend)
        self._lab = lab

    def given(self) -> Given:
        return self._lab.describe()

    def load_stored(self, id: str) -> bool:
        if id != GIVEN_ID:
            return super().load_stored(id)
        self.load(self._lab.table)
        return True


class Lab(anywidget.AnyWidget):  # type: ignore[misc]
    _esm = Path(__file__).with_name("loader.js").read_text("utf-8")

    positions = traitlets.Any(None, read_only=True)
    """The map when it last came to rest, with a row for each of X's (NaN if it was dropped)."""
    step = traitlets.Int(0, read_only=True)
    selection = traitlets.Any(np.empty(0, int), read_only=True)
    """The selected rows of X, from 0."""
    groups = traitlets.Dict(read_only=True)
    """The rows of each named group."""

    def __init__(self, X: Any, labels: Any, settings: dict[str, Any]) -> None:
        request = Request.of("show", X, settings)
        self.table = _sampled(finish_aloud(request.table(labels)))
        request = self._request = request.suited_to(self.table)
        self.preparation = list(map(str, self.table.preparation))
        self.doubts = list(map(str, self.table.doubts))
        self._settings = {
            name: value for name, value in request.given.items() if name not in PREPARING
        }
        self._map: Map | None = None
        self._sessions: dict[str, dict[int, Session]] = {}
        self._pieces: list[bytes] = []
        super().__init__()
        self.on_msg(self._receive)

    @property
    def map(self) -> Map:
        """The map when it last came to rest, as `make_map` gives one: to plot, or to save."""
        if not self._map:
            raise InputError(say("notebook.no_map"))
        return self._map

    def describe(self) -> Given:
        shown = as_page_table(self.table, self.table.features.size <= MOST_SENT_VALUES)
        shown["id"] = GIVEN_ID
        shown["isGiven"] = True
        points = flat(self._points_of(self.selection), np.int32)
        return {"table": shown, "settings": self._settings, "selection": points}

    def select(self, rows: Any) -> None:
        """Picks out rows of X, by their numbers or by a mask."""
        chosen = np.arange(self.table.row_count)[np.asarray(rows) if len(rows) else []]
        self.set_trait("selection", chosen)
        self._post({"type": "select", "rows": self._points_of(chosen)})

    def _points_of(self, rows: Integers) -> Integers:
        """The page numbers the points, and preparing may have dropped some rows of X."""
        return np.flatnonzero(np.isin(self.table.source_rows, rows))

    def _post(self, message: dict[str, Any]) -> None:
        buffers: list[bytes] = []
        self.send(wire.packed(message, buffers), buffers)

    def _receive(self, _: object, content: dict[str, Any], buffers: list[bytes]) -> None:
        if "wantsScript" in content:
            self.send({"type": "script"}, [Path(__file__).with_name("widget.js").read_bytes()])
            return
        self._pieces += buffers
        if not content["isLast"]:
            return
        pieces, self._pieces = self._pieces, []
        message = wire.unpacked(b"".join(pieces))
        rows = self.table.source_rows
        if "channel" in message:
            self._serve(message)
        elif message["type"] == "map":
            places = message["positions"].reshape(len(rows), -1)
            positions = np.full((self.table.row_count, places.shape[1]), np.nan, places.dtype)
            positions[rows] = places
            settings = self._request.settings | message["settings"]
            result = Result(places, settings, message["step"], message["loss"], message["used"])
            self._map = Map(self.table, result, self._request)
            self.set_trait("step", message["step"])
            self.set_trait("positions", positions)
        elif message["type"] == "selection":
            self.set_trait("selection", message["rows"])  # These are rows of X already.
        else:
            groups = {group["name"]: rows[group["rows"]] for group in message["groups"]}
            self.set_trait("groups", groups)

    def _serve(self, message: dict[str, Any]) -> None:
        kind, channel = message["type"], message["channel"]
        sessions = self._sessions.setdefault(channel, {})
        if kind == "hello":
            self._post({"type": "live", "channel": channel})
        elif kind == "goodbye":
            del self._sessions[channel]
        elif kind == "close":
            sessions.pop(message["session"], None)
        else:
            if message["session"] not in sessions:
                sessions[message["session"]] = GivenSession(self, self._request.backend)
            reply = sessions[message["session"]].handle(message["op"], message["args"])
            self._post({"type": "reply", "channel": channel, "id": message["id"], "reply": reply})
