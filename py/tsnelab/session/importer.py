"""The page's side of reading a table: preview it, change roles, take the result."""

from typing import Any

import numpy as np

from ..arrays import Task, flat
from ..errors import InputError
from ..messages import say
from ..tables.distances import square_columns
from ..tables.files import check_file_size, open_file
from ..tables.metadata import vectors_first
from ..tables.review import Review, read_review
from ..tables.roles import FEATURE, NOT_ALL_NUMBERS
from ..tables.sheet import Column
from . import handover

OPTIONS = ("header", "delimiter", "decimal", "distances", "transpose")


class Importer:
    """Holds the table last read. A call that fails or is cancelled changes nothing."""

    def __init__(self) -> None:
        self._name = ""
        self._review: Review | None = None

    def read(self, files: list[dict[str, Any]], options: dict[str, Any]) -> Task[dict[str, Any]]:
        """One table, or vectors and their metadata in either order."""
        if len(files) not in (1, 2):
            raise InputError(say("table.file_count", count=len(files)))
        for given in files:
            check_file_size(given["name"], memoryview(given["content"]).nbytes)
        opened = [open_file(given["name"], bytes(given["content"])) for given in files]
        if len(opened) == 2:
            opened = vectors_first(opened)
        chosen = [options.get(key) for key in OPTIONS]
        self._review = yield from read_review(opened, *chosen)
        self._name = opened[0].name
        return self._preview()

    def assign(self, roles: list[str]) -> Task[dict[str, Any]]:
        self._review = yield from self._current().with_roles(list(roles))
        return self._preview()

    def take(self, missing: str = "keep", standardize: bool = False) -> Task[dict[str, Any]]:
        review = self._current()
        if missing == "keep" and review.missing()[0]:
            raise InputError(say("table.missing_refused", missing=review.missing_note()))
        accepted = yield from review.accept(missing, standardize)
        table = accepted.table
        taken = {
            "name": self._name,
            "points": len(table.features),
            "features": table.features.ravel(),
            "columns": [
                {"name": name, "values": values}
                | ({"texts": accepted.written[name]} if name in accepted.written else {})
                for name, values in table.annotations.items()
            ],
            "featureNames": table.feature_names,
            "distances": table.is_distance_matrix,
            "notes": [note.plain() for note in accepted.notes],
            "doubtful": {
                column.name: role
                for column, role in zip(review.columns, review.roles, strict=True)
                if column.has_typo
            },
        }
        if len(table.features) < review.rows:
            taken["sourceRows"] = flat(table.source_rows, np.int32)
        if ticket := handover.leave(table.features):
            taken["ticket"] = ticket
        if accepted.units:
            taken["units"] = dict(zip(("means", "spreads"), accepted.units, strict=True))
        return taken

    def _current(self) -> Review:
        if not self._review:
            raise InputError(say("table.none_read"))
        return self._review

    def _preview(self) -> dict[str, Any]:
        review = self._current()
        features, (cells, rows) = len(review.having(FEATURE)), review.missing()
        columns = zip(review.columns, review.roles, review.guesses, strict=True)
        preview = {
            "name": self._name,
            "rows": review.rows,
            "header": review.sheet.header,
            "delimiter": review.sheet.delimiter,
            "decimal": review.sheet.decimal,
            "distances": review.is_distance_matrix,
            "square": features == review.rows or bool(square_columns(review.sheet)),
            "columns": [_describe(column, role, guess.why) for column, role, guess in columns],
            "features": features,
            "missing": {"cells": cells, "rows": rows},
            "notes": [note.plain() for note in review.notes()],
        }
        if found := review.dominant():
            preview["dominant"] = {"name": found[0], "share": found[1]}
        return preview


def _describe(column: Column, role: str, why: str) -> dict[str, Any]:
    if column.is_mostly_numbers:
        why = NOT_ALL_NUMBERS
    return {
        "name": column.name,
        "role": role,
        "numeric": column.numeric or column.is_mostly_numbers,
        "why": say(why).plain() if why and role != FEATURE else None,
        "missing": column.gaps if role == FEATURE else column.missing,
        "sample": column.sample,
    }
