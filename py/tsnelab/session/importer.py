"""The page's side of reading a table: preview it, change roles, take the result."""

from dataclasses import fields
from typing import Any

import numpy as np

from ..arrays import Float32s, Task, flat
from ..backend import NUMPY, Backend
from ..columns import Column, class_count
from ..errors import InputError
from ..messages import say
from ..tables import checks, earlier_maps
from ..tables.build import build_table, refuse_gaps
from ..tables.draft import Choices, Draft
from ..tables.file_order import table_first
from ..tables.files import check_file_size
from ..tables.folders import picture_columns
from ..tables.formats import open_file
from ..tables.inference.distance_matrix import square_columns
from ..tables.inference.roles import FEATURE, NOT_ALL_NUMBERS
from ..tables.labels import default_color
from ..tables.notes import draft_notes, preparation_notes
from ..tables.options import ReadOptions
from ..tables.pipeline import read_draft
from ..tables.row_ids import row_ids
from ..tables.sketch import sketch
from ..tables.sources import MAX_FILES
from .page_table import as_page_doubt, as_page_table
from .protocol import NamedBytes, Preview, PreviewColumn, Table
from .table_store import TableStore

OPTIONS = {option.name for option in fields(ReadOptions)}


class Importer:
    """Holds the table last read. A call that fails or is cancelled changes nothing."""

    def __init__(self, tables: TableStore | None = None, backend: Backend = NUMPY) -> None:
        self._backend = backend
        self._tables = tables or TableStore()
        self._draft: Draft | None = None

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
        draft = yield from read_draft(table_first(opened) if opened[1:] else opened, chosen)
        self._draft = yield from draft.choose(Choices())
        return self._preview()

    def choose(
        self,
        roles: dict[str, str],
        labels: list[str],
        text: str | bool | None = None,
        positions: str | None = None,
    ) -> Task[Preview]:
        """These take the place of any earlier choices."""
        column = text if isinstance(text, str) else None
        choices = Choices(roles, False if text is False else column, labels, positions)
        self._draft = yield from self._current().choose(choices)
        return self._preview()

    def sketch(self) -> Task[Float32s]:
        """A flat picture to show while `take` and the whole PCA work. It may have no points."""
        positions = yield from sketch(self._current(), self._backend)
        return flat([] if positions is None else positions)

    def take(self, missing: str = "auto") -> Task[Table]:
        draft = self._current()
        refuse_gaps(draft, missing)
        table = yield from build_table(draft, missing)
        shown = as_page_table(table)
        shown["rowIds"] = (yield from row_ids(draft))[table.source_rows]
        shown["id"] = self._tables.add(table)
        return shown

    def label_pictures(self, paths: list[str]) -> list[Column]:
        return picture_columns([path.split("/") for path in paths])

    def _current(self) -> Draft:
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
            "transposed": draft.is_transposed,
            "lines": raw.content == "texts",
            "sheets": raw.sheets,
            "obeys": list(raw.obeys),
            "columns": [_describe(draft, index) for index in range(len(draft.columns))],
            "features": features,
            "missing": {"cells": int(draft.gaps.sum()), "rows": int(np.count_nonzero(draft.gaps))},
            "prose": draft.names_of(draft.prose),
            "text": "" if draft.text is None else draft.columns[draft.text].name,
            "maps": earlier_maps.names(draft.raw, draft.columns),
            "positions": draft.positions_name,
            "color": default_color(draft),
            "doubts": [as_page_doubt(doubt) for doubt in checks.of_draft(draft)],
            "notes": [
                note.plain() for note in draft_notes(draft) + earlier_maps.notes(draft.positions)
            ],
            "preparation": [note.plain() for note in preparation_notes(draft)],
        }


def _describe(draft: Draft, index: int) -> PreviewColumn:
    column = draft.columns[index]
    role = draft.roles[index]
    why = draft.guesses[index].why or (NOT_ALL_NUMBERS if column.is_mostly_numbers else "")
    return {
        "name": column.name,
        "role": role,
        "canBeFeature": draft.can_be_feature(index),
        "canColor": column.numeric or bool(class_count(draft.texts.get(index, []))),
        "why": say(why).plain() if why and role != FEATURE else None,
        "missing": column.missing_as_feature if role == FEATURE else column.missing,
        "sample": column.sample,
    }
