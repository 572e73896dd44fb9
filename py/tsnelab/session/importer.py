"""The page's side of reading a table: preview it, change roles, take the result."""

from typing import Any

import numpy as np

from ..arrays import Task, flat
from ..errors import InputError
from ..messages import say
from ..tables.draft import DraftTable
from ..tables.file_order import table_first
from ..tables.files import check_file_size
from ..tables.formats import open_file
from ..tables.inference.distance_matrix import square_columns
from ..tables.inference.roles import FEATURE, NOT_ALL_NUMBERS
from ..tables.notes import draft_notes, missing_values_note
from ..tables.options import ReadOptions
from ..tables.pipeline import read_draft
from ..tables.raw_table import Column
from ..tables.table import build_table
from .protocol import Column as LabelColumn
from .protocol import NamedBytes, Preview, PreviewColumn, Table
from .table_store import TableStore

OPTIONS = ("header", "delimiter", "decimal", "distances", "transpose")


class Importer:
    """Holds the table last read. A call that fails or is cancelled changes nothing."""

    def __init__(self, tables: TableStore | None = None) -> None:
        self._tables = tables or TableStore()
        self._name = ""
        self._draft: DraftTable | None = None

    def read(self, files: list[NamedBytes], options: dict[str, Any]) -> Task[Preview]:
        """One table, or vectors and their metadata in either order."""
        if len(files) not in (1, 2):
            raise InputError(say("table.file_count", count=len(files)))
        for given in files:
            check_file_size(given["name"], len(given["content"]))
        opened = [open_file(given["name"], bytes(given["content"])) for given in files]
        if len(opened) == 2:
            opened = table_first(opened)
        chosen = ReadOptions(**{key: options.get(key) for key in OPTIONS})
        self._draft = yield from read_draft(opened, chosen)
        self._name = opened[0].name
        return self._preview()

    def assign(self, roles: list[str]) -> Task[Preview]:
        self._draft = yield from self._current().with_roles(list(roles))
        return self._preview()

    def take(self, missing: str = "keep", standardize: bool = False) -> Task[Table]:
        draft = self._current()
        if missing == "keep" and draft.missing_cell_count:
            raise InputError(say("table.missing_refused", missing=missing_values_note(draft)))
        built = yield from build_table(draft, missing, standardize)
        table = built.table
        taken: Table = {
            "id": self._tables.add(table.features),
            "name": self._name,
            "points": len(table.features),
            "features": table.features.ravel(),
            "columns": [
                _label_column(name, values, built.label_texts.get(name))
                for name, values in table.annotations.items()
            ],
            "featureNames": table.feature_names,
            "distances": table.is_distance_matrix,
            "notes": [note.plain() for note in built.notes],
            "doubtful": {
                column.name: role
                for column, role in zip(draft.columns, draft.roles, strict=True)
                if column.has_typo
            },
        }
        if len(table.features) < draft.row_count:
            taken["sourceRows"] = flat(table.source_rows, np.int32)
        if built.units:
            means, spreads = built.units
            taken["units"] = {"means": flat(means, float), "spreads": flat(spreads, float)}
        return taken

    def _current(self) -> DraftTable:
        if not self._draft:
            raise InputError(say("table.none_read"))
        return self._draft

    def _preview(self) -> Preview:
        draft = self._current()
        features = len(draft.indices_of(FEATURE))
        columns = zip(draft.columns, draft.roles, draft.guesses, strict=True)
        preview: Preview = {
            "name": self._name,
            "rows": draft.row_count,
            "header": draft.raw.header,
            "delimiter": draft.raw.delimiter,
            "decimal": draft.raw.decimal,
            "distances": draft.is_distance_matrix,
            "square": features == draft.row_count or bool(square_columns(draft.raw)),
            "columns": [_describe(column, role, guess.why) for column, role, guess in columns],
            "features": features,
            "missing": {"cells": draft.missing_cell_count, "rows": draft.incomplete_row_count},
            "notes": [note.plain() for note in draft_notes(draft)],
        }
        if found := draft.dominant_feature():
            preview["dominant"] = {"name": found[0], "share": found[1]}
        return preview


def _label_column(name: str, values: Any, texts: list[str] | None) -> LabelColumn:
    column: LabelColumn = {"name": name, "values": values}
    if texts:
        column["texts"] = texts
    return column


def _describe(column: Column, role: str, why: str) -> PreviewColumn:
    if column.is_mostly_numbers:
        why = NOT_ALL_NUMBERS
    return {
        "name": column.name,
        "role": role,
        "numeric": column.numeric or column.is_mostly_numbers,
        "why": say(why).plain() if why and role != FEATURE else None,
        "missing": column.missing_as_feature if role == FEATURE else column.missing,
        "sample": column.sample,
    }
