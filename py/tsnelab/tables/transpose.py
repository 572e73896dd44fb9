"""Turns a table round, so that its columns become the points."""

import re
from dataclasses import replace

import numpy as np

from .. import limits
from ..arrays import Task
from ..errors import InputError
from ..messages import say
from ..sparse import Matrix, SparseMatrix
from .inference.orientation import is_about_genes, is_named_as_genes_by_cells
from .raw_table import RawTable, from_array
from .wording import listed

_SYMBOL = re.compile(r"(?i).*symbol|gene[ _.]?name")


def transposed(raw: RawTable, has_row_ids: bool) -> Task[RawTable]:
    """Each column of numbers becomes a point. The rows' names become the features'."""
    are_genes = is_named_as_genes_by_cells(raw)
    name_columns = [0] if has_row_ids or not raw.columns[0].numeric else []
    points = [
        index
        for index, column in enumerate(raw.columns)
        if column.numeric
        and index not in name_columns
        and not (are_genes and is_about_genes(column))
    ]
    for column in raw.columns:
        if column.has_typo and not is_about_genes(column):
            raise InputError(say("table.typo_in_point", obstacle=column.why_not_numeric))
    if not points:
        raise InputError(say("table.no_feature", reasons=[say("table.no_column")]))
    symbols = [i for i, column in enumerate(raw.columns[:10]) if _SYMBOL.fullmatch(column.title)]
    name_cells = yield from raw.read_texts(symbols[:1] or name_columns)
    titles = [cell.strip() for cells in name_cells for cell in cells]

    labels = {"name": [raw.columns[index].name for index in points]} if raw.header else {}
    for name, cells in raw.column_labels.items():
        labels[name] = [cells[index] for index in points]
    turned = yield from from_array(_turned_values(raw, points), titles, labels)
    notes = [note for note in raw.notes if note.code != "table.skipped_units"]
    notes.append(say("table.transposed"))
    if left_out := sorted(set(range(len(raw.columns))) - {*points, *name_columns, *symbols[:1]}):
        notes.append(say("table.not_points", names=listed([raw.columns[i].name for i in left_out])))
    return replace(
        turned,
        notes=notes,
        header=raw.header,
        delimiter=raw.delimiter,
        decimal=raw.decimal,
        sheets=raw.sheets,
        content="genes" if are_genes else "",
    )


def _turned_values(raw: RawTable, points: list[int]) -> Matrix:
    if isinstance(raw.values, SparseMatrix):
        return raw.values.transposed()
    limits.check_table(len(points), raw.row_count)
    return np.ascontiguousarray(raw.values.T[points])
