"""The widget: it answers the page's requests, and keeps what the page says that it shows."""

from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from .. import settings as rules
from ..arrays import flat
from ..backend import Backend
from ..errors import InputError
from ..messages import say
from ..native import choose_backend, threads_for
from ..session.protocol import Given
from ..session.session import Session
from ..session.settings import table as all_settings
from . import table, wire


class GivenSession(Session):
    """A session that also has the notebook's data."""

    def __init__(self, lab: "Lab", backend: Backend) -> None:
        super().__init__(backend)
        self._lab = lab

    def given(self) -> Given:
        return self._lab.describe()

    def load_stored(self, id: str) -> bool:
        if id != table.GIVEN_ID:
            return super().load_stored(id)
        self.load(self._lab.features)
        return True


class Lab(anywidget.AnyWidget):  # type: ignore[misc]
    _esm = Path(__file__).with_name("loader.js").read_text("utf-8")

    positions = traitlets.Any(None, read_only=True)
    """The map when it last came to rest, with a row for each of X's. None until there is one."""
    step = traitlets.Int(0, read_only=True)
    selection = traitlets.Any(np.empty(0, int), read_only=True)
    """The selected rows of X, from 0."""
    groups = traitlets.Dict(read_only=True)
    """The rows of each named group."""

    def __init__(self, X: Any, labels: Any, settings: dict[str, Any]) -> None:
        self._backend = choose_backend(threads=threads_for(settings.pop("n_jobs", None)))
        known = all_settings()
        for name, value in settings.items():
            if name not in known:
                raise InputError(say("fit.no_parameter", owner="show", name=repr(name)))
            for item in value if isinstance(value, list | tuple) else [value]:
                rules.check(name, item, known[name])
        self.features, self._names, self._columns = table.split(X, labels)
        self._settings = settings
        self._sessions: dict[str, dict[int, Session]] = {}
        self._pieces: list[bytes] = []
        super().__init__()
        self.on_msg(self._receive)

    def describe(self) -> Given:
        shown = table.describe(self.features, self._names, self._columns)
        return {
            "table": shown,
            "settings": self._settings,
            "selection": flat(self.selection, np.int32),
        }

    def select(self, rows: Any) -> None:
        """Picks out rows of X, by their numbers or by a mask."""
        chosen = np.arange(len(self.features))[np.asarray(rows) if len(rows) else []]
        self.set_trait("selection", chosen)
        self._post({"type": "select", "rows": chosen})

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
        if "channel" in message:
            self._serve(message)
        elif message["type"] == "map":
            self.set_trait("step", message["step"])
            self.set_trait("positions", message["positions"].reshape(len(self.features), -1))
        elif message["type"] == "selection":
            self.set_trait("selection", message["rows"])
        else:
            self.set_trait("groups", {group["name"]: group["rows"] for group in message["groups"]})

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
                sessions[message["session"]] = GivenSession(self, self._backend)
            reply = sessions[message["session"]].handle(message["op"], message["args"])
            self._post({"type": "reply", "channel": channel, "id": message["id"], "reply": reply})
