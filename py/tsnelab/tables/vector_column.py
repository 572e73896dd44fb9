"""Expands a column with a whole vector in each cell into columns of features."""

from dataclasses import replace

import numpy as np

from .. import limits
from ..arrays import Floats, Task
from ..errors import InputError
from ..messages import say
from .inference.numbers import MISSING, is_vector, parse, parse_plain, vector_items
from .raw_table import RawTable, float_type, from_array
from .wording import quoted


def expand_vector_column(raw: RawTable) -> Task[RawTable]:
    """The longest vectors are the features, so the other columns can only be labels."""
    widths = _vector_widths(raw)
    if not widths:
        return raw
    index = max(widths, key=widths.__getitem__)
    if _are_ranges(raw, widths[index]):
        return raw
    limits.check_table(raw.row_count, widths[index] + len(raw.columns))
    [cells] = yield from raw.read_texts([index])
    values = yield from _parse_vectors(cells, widths[index], raw.columns[index].name)
    return (yield from with_vectors(raw, index, values))


def _are_ranges(raw: RawTable, width: int) -> bool:
    """Short vectors beside measurements are ranges or coordinates."""
    return width < 5 and width < sum(column.numeric for column in raw.columns)


def with_vectors(raw: RawTable, index: int, values: Floats) -> Task[RawTable]:
    """The table with one column replaced by the numbers of its vectors."""
    name = raw.columns[index].name
    width = values.shape[1]
    if _are_ranges(raw, width):
        return raw
    expanded = yield from from_array(values, [f"{name}[{i}]" for i in range(width)])
    kept = [i for i in range(len(raw.columns)) if i != index]
    others = [raw.columns[i] for i in kept]
    labels = [replace(column, declared_role=column.declared_role or "label") for column in others]

    def read_texts(wanted: list[int]) -> Task[list[list[str]]]:
        from_labels = [kept[i] for i in wanted if i < len(kept)]
        from_vectors = [i - len(kept) for i in wanted if i >= len(kept)]
        label_texts = yield from raw.read_texts(from_labels)
        vector_texts = yield from expanded.read_texts(from_vectors)
        return label_texts + vector_texts

    return replace(
        raw,
        columns=labels + expanded.columns,
        values=np.hstack([raw.dense[:, kept], values], dtype=values.dtype),
        read_texts=read_texts,
        content="vectors",
        notes=[*raw.notes, say("vector.spread", column=quoted(name), count=width)],
    )


def _vector_widths(raw: RawTable) -> dict[int, int]:
    """For each column whose first cells are mostly vectors, the length of the longest."""
    widths = {}
    for index, column in enumerate(raw.columns):
        if column.numeric:
            continue
        vectors = list(filter(is_vector, column.sample))
        if vectors and 2 * len(vectors) >= sum(map(bool, column.sample)):
            widths[index] = max(len(vector_items(cell)) for cell in vectors)
    return widths


def _parse_vectors(cells: list[str], width: int, name: str) -> Task[Floats]:
    rows = len(cells)
    values = np.full((rows, width), np.nan, float_type(rows * width))
    for row, cell in enumerate(cells):
        items = vector_items(cell)
        if not items or parse(cell[:20], ".")[1] == MISSING:
            continue
        where = say("vector.place", row=row + 1, column=quoted(name))
        if "..." in items:
            raise InputError(say("vector.cut_short", place=where))
        if len(items) != width:
            raise InputError(say("vector.other_length", place=where, found=len(items), usual=width))
        with np.errstate(over="ignore"):
            values[row] = parse_plain(items, ".")
        for position in np.flatnonzero(~np.isfinite(values[row])):
            if parse(items[position], ".")[1] != MISSING:
                raise InputError(
                    say("vector.not_a_number", place=where, item=quoted(items[position]))
                )
        if row % 100 == 0:
            yield "stage.table", row / rows
    return values
