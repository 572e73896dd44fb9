"""One element's engine: operations in; plain values and flat arrays out."""

import time
from collections.abc import Generator
from functools import cached_property
from typing import Any, TypeAlias

from .. import datasets
from ..arrays import Bytes, Task
from ..backend import Backend
from ..errors import InputError
from ..messages import say
from ..native import choose_backend
from ..table import Table
from . import protocol
from .data import LoadedData, as_drawn, as_rows
from .edits import Edits
from .maps import Maps
from .page_table import as_page_table
from .protocol import Given, Layer, Points
from .table_store import TableStore

Reply: TypeAlias = dict[str, Any]

BUDGET = 0.012
"""Seconds of work in one reply: short enough that the next request is never kept waiting."""

OPERATIONS = {
    **dict.fromkeys(["load_gallery", "load_own", "load_stored", "given"], ""),
    **dict.fromkeys(["start", "place", "change", "advance"], "maps"),
    **dict.fromkeys(["turned", "overview", "view"], "maps"),
    **dict.fromkeys(["read", "choose", "sketch", "take", "label_pictures"], "importer"),
    **dict.fromkeys(["pose", "judge", "answer_key", "mark"], "course"),
    **dict.fromkeys(["check_code", "start_code", "advance_code"], "course"),
}
"""Each is a method of the session, or of the part of it that is named."""


class Session:
    maps: Maps

    def __init__(self, backend: Backend | None = None, tables: TableStore | None = None) -> None:
        self._tables = tables or TableStore()
        self._backend = backend or choose_backend()
        self._task: Task[Any] | None = None
        self._edits = Edits()

    @cached_property
    def importer(self) -> Any:
        from .importer import Importer  # Most visits never need it.

        return Importer(self._tables, self._backend)

    @cached_property
    def course(self) -> Any:
        from .course import Course

        return Course()

    def load_gallery(
        self, name: str, options: dict[str, Any], archive: Bytes | None = None
    ) -> protocol.Table:
        vars(self).pop("maps", None)  # Its memory is free for the new data.
        data = datasets.load(name, archive=archive, **options)
        self.maps = Maps(LoadedData(data, self._backend), self._edits)
        # Features are sent where they have names, to colour by.
        drawn = as_drawn(data, datasets.ENTRIES[name].drawn_as)
        return as_page_table(drawn, has_features=bool(data.feature_names))

    def load_own(
        self,
        features: Points,
        file_values: Points | None = None,
        layers: list[Layer] | None = None,
        positions: Points | None = None,
    ) -> None:
        self.load(
            Table(
                as_rows(features),
                file_values=as_rows(file_values) if file_values else None,
                positions=as_rows(positions).astype(float) if positions else None,
                layers={layer["name"]: layer["width"] for layer in layers or []},
            )
        )

    def load_stored(self, id: str) -> bool:
        """False if the table is no longer here, and must be sent."""
        data = self._tables.take(id)
        if data is not None:
            self.load(data)
        return data is not None

    def given(self) -> Given | None:
        """Only a notebook's session has been given anything."""
        return None

    def load(self, data: Table) -> None:
        vars(self).pop("maps", None)
        self.maps = Maps(LoadedData(data, self._backend), self._edits)

    def _operation(self, name: str) -> Any:
        part = OPERATIONS[name]
        return getattr(getattr(self, part) if part else self, name)

    def handle(self, op: str, arguments: dict[str, Any]) -> Reply:
        """Reply with a `result`, an `error`, or `progress`, after which `resume` carries on.

        Any other operation cancels unfinished work.
        """
        task, self._task = self._task, None
        try:
            result = task if op == "resume" else self._operation(op)(**arguments)
            return self._drive(result) if isinstance(result, Generator) else {"result": result}
        except BaseException as error:  # Edited code can raise anything, even SystemExit.
            if failure := self._edits.blame(error):
                return {"error": failure}
            if isinstance(error, InputError):
                message = error.message
            elif isinstance(error, MemoryError):
                message = say("engine.out_of_memory")
            else:
                message = say("engine.failed", kind=type(error).__name__, text=str(error))
            return {"error": {"message": message.plain()}}

    def _drive(self, task: Task[Any]) -> Reply:
        deadline = time.perf_counter() + BUDGET
        try:
            while True:
                stage, share = next(task)
                if time.perf_counter() > deadline:
                    self._task = task
                    return {"progress": {"stage": say(stage).plain(), "share": float(share)}}
        except StopIteration as stop:
            return {"result": stop.value}
