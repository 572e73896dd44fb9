"""The page's side of reading a table: preview it, change roles, take the result."""

from dataclasses import fields
from typing import Any

from ..arrays import Task
from ..errors import InputError
from ..messages import say
from ..tables.draft import DraftTable
from ..tables.file_order import table_first
from ..tables.files import check_file_size
from ..tables.formats import open_file
from ..tables.inference.distance_matrix import square_columns
from ..tables.inference.roles import FEATURE, NOT_ALL_NUMBERS
from ..tables.notes import draft_notes, missing_values_note, preparation_notes
from ..tables.options import ReadOptions
from ..tables.pipeline import read_draft
from ..tables.sources import MAX_FILES
from ..tables.table import build_table
from .page_table import as_data, as_page_table
from .protocol import NamedBytes, Preview, PreviewColumn, Table
from .table_store import TableStore

OPTIONS = {option.name for option in fields(ReadOptions)}


class Importer:
    """Holds the table last read. A call that fails or is cancelled changes nothing."""

    def __init__(self, tables: TableStore | None = None) -> None:
        self._tables = tables or TableStore()
        self._draft: DraftTable | None = None

    def read(self, files: list[NamedBytes], options: dict[str, Any]) -> Task[Preview]:
        """A table and the files that go with it, in any order."""
        if not 0 < len(files) <= MAX_FILES:
            raise InputError(say("table.file_count", count=len(files)))
        for given in files:
            check_file_size(given["name"], len(given["content"]))
        chosen = ReadOptions(**{key: options[key] for key in OPTIONS & options.keys()})
        opened = [
            open_file(each["name"], bytes(each["content"]), chosen.encoding) for each in files
        ]
        self._draft = yield from read_draft(table_first(opened) if opened[1:] else opened, chosen)
        return self._preview()

    def assign(self, roles: list[str]) -> Task[Preview]:
        self._draft = yield from self._current().with_roles(list(roles))
        return self._preview()

    def take(self, missing: str = "auto", standardize: bool = False) -> Task[Table]:
        draft = self._current()
        if missing == "keep" and draft.missing_cell_count:
            raise InputError(say("table.missing_refused", missing=missing_values_note(draft)))
        built = yield from build_table(draft, missing, standardize)
        return as_page_table(built, self._tables.add(as_data(built)))

    def _current(self) -> DraftTable:
        if not self._draft:
            raise InputError(say("table.none_read"))
        return self._draft

    def _preview(self) -> Preview:
        draft = self._current()
        raw = draft.raw
        features = len(draft.indices_of(FEATURE))
        is_square = features == draft.row_count and not raw.is_sparse
        return {
            "name": draft.name,
            "rows": draft.row_count,
            "header": raw.header,
            "delimiter": raw.delimiter,
            "decimal": raw.decimal,
            "distances": draft.is_distance_matrix,
            "square": is_square or bool(square_columns(raw)),
            "transposed": any(note.code == "table.transposed" for note in raw.notes),
            "sheets": raw.sheets,
            "columns": [_describe(draft, index) for index in range(len(draft.columns))],
            "features": features,
            "missing": {"cells": draft.missing_cell_count, "rows": draft.incomplete_row_count},
            "notes": [note.plain() for note in draft_notes(draft)],
            "preparation": [note.plain() for note in preparation_notes(draft)],
        }


def _describe(draft: DraftTable, index: int) -> PreviewColumn:
    column = draft.columns[index]
    role = draft.roles[index]
    why = draft.guesses[index].why or (NOT_ALL_NUMBERS if column.is_mostly_numbers else "")
    return {
        "name": column.name,
        "role": role,
        "canBeFeature": draft.can_be_feature(index),
        "why": say(why).plain() if why and role != FEATURE else None,
        "missing": column.missing_as_feature if role == FEATURE else column.missing,
        "sample": column.sample,
    }
