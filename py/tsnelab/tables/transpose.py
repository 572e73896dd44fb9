"""Turns a table round, so that its columns become the points."""

from dataclasses import replace

import numpy as np

from .. import limits
from ..arrays import Task
from ..errors import InputError
from ..messages import say
from .raw_table import RawTable, from_array
from .wording import listed


def transposed(raw: RawTable, has_row_ids: bool) -> Task[RawTable]:
    """Each column of numbers becomes a point. The first column's names become the features'."""
    name_columns = [0] if has_row_ids or not raw.columns[0].numeric else []
    points = [i for i, column in enumerate(raw.columns) if column.numeric and i not in name_columns]
    for column in raw.columns:
        if column.has_typo:
            raise InputError(say("table.typo_in_point", obstacle=column.why_not_numeric))
    if not points:
        raise InputError(say("table.no_feature", reasons=[say("table.no_column")]))
    limits.check_size(len(points), len(raw.values))
    name_cells = yield from raw.read_texts(name_columns)
    titles = [cell.strip() for cells in name_cells for cell in cells]
    labels = {"name": [raw.columns[index].name for index in points]} if raw.header else None
    turned = yield from from_array(np.ascontiguousarray(raw.values.T[points]), titles, labels)
    notes = [*raw.notes, say("table.transposed")]
    if left_out := sorted(set(range(len(raw.columns))) - {*points, *name_columns}):
        notes.append(say("table.not_points", names=listed([raw.columns[i].name for i in left_out])))
    return replace(
        raw,
        columns=turned.columns,
        values=turned.values,
        read_texts=turned.read_texts,
        notes=notes,
        orientation_hints=[],
    )
