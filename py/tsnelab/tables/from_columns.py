"""For sources whose columns each have a type: data frames and Parquet."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from .. import limits
from ..arrays import Task
from ..errors import InputError
from ..messages import say
from .inference.numbers import BOOLEAN
from .raw_table import SAMPLE_ROWS, Column, RawTable, as_texts, float_type, unique_names
from .vector_column import expand_vector_column, with_vectors
from .wording import quoted

TypedColumn: TypeAlias = list[str] | np.ndarray[Any, Any]
"""Text, or an array: of numbers, of booleans, or with a row of numbers for each cell."""
MAX_LABEL_ITEMS = 4
"""A list this short, such as a range, may label a row."""


def typed_column(cells: Sequence[Any]) -> TypedColumn:
    """From Python's values, with None where one is missing."""
    present = [cell for cell in cells if cell is not None]
    if present and all(isinstance(cell, list | tuple | np.ndarray) for cell in present):
        return _vectors(cells, len(present[0]))
    if present and all(isinstance(cell, int | float | np.number | np.bool_) for cell in present):
        # Beside a gap, whole numbers and booleans would turn into floats, and an id lose digits.
        is_exact = len(present) < len(cells) and all(isinstance(cell, int) for cell in present)
        filled = [np.nan if cell is None else cell for cell in cells]
        return np.array(filled, object if is_exact else None)
    return as_texts(np.fromiter(("" if cell is None else cell for cell in cells), object))


def _vectors(cells: Sequence[Any], width: int) -> TypedColumn:
    """Lists of several lengths, or of words, are text."""
    limits.check_table(len(cells), width)
    try:
        return np.array([[np.nan] * width if cell is None else cell for cell in cells], float)
    except (TypeError, ValueError):
        return ["" if cell is None else ", ".join(map(str, cell)) for cell in cells]


def column_texts(column: TypedColumn) -> list[str]:
    if isinstance(column, list):
        return column
    return ["" if text == "nan" else text for text in as_texts(column)]


def from_columns(
    titles: list[str], given: list[TypedColumn], index_levels: int = 0
) -> Task[RawTable]:
    """A column of vectors gives the features, as it does in a text file.

    The first `index_levels` columns are a data frame's index, which names the rows.
    """
    rows = len(given[0]) if given else 0
    if not rows:
        limits.check_count(rows)
    limits.check_table(rows, len(given))
    values = np.full((rows, len(given)), np.nan, float_type(rows * len(given)))
    columns = []
    vectors = {}
    for index, (title, name) in enumerate(zip(titles, unique_names(titles), strict=True)):
        cells = given[index]
        column = Column(title, column_texts(cells[:SAMPLE_ROWS]), name)
        if index < index_levels:
            column.declared_role = "label"
            column.declared_why = "why.ids"
        if isinstance(cells, list) or cells.ndim > 1:
            column.missing = cells.count("") if isinstance(cells, list) else 0
            column.why_not_numeric = say("table.only_text", name=quoted(name))
        else:
            values[:, index] = cells
            column.missing = int(np.isnan(values[:, index]).sum())
            column.unit = BOOLEAN if {"True", "False"} & set(column.sample) else ""
        if column.missing == rows:
            column.why_not_numeric = say("table.no_values", name=quoted(name))
        if not isinstance(cells, list):
            _check_finite(cells if cells.ndim > 1 else values[:, index], name)
            if cells.ndim > 1:
                vectors[index] = cells.reshape(rows, -1)
                if vectors[index].shape[1] > MAX_LABEL_ITEMS:
                    column.declared_role = "ignored"  # Unless they become the features.
        columns.append(column)
        yield "stage.columns", index / len(given)

    def read_texts(wanted: list[int]) -> Task[list[list[str]]]:
        yield "stage.labels", 0
        return [column_texts(given[index]) for index in wanted]

    raw = RawTable(columns, values, read_texts, notes=[], header=True)
    if not vectors:
        return (yield from expand_vector_column(raw))
    widest = max(vectors, key=lambda index: vectors[index].shape[1])
    features = vectors[widest].astype(float_type(vectors[widest].size), copy=False)
    return (yield from with_vectors(raw, widest, features))


def _check_finite(cells: np.ndarray[Any, Any], name: str) -> None:
    for row in np.nonzero(np.isinf(cells))[0][:1]:
        raise InputError(say("table.infinite", row=row + 1, column=quoted(name)))
