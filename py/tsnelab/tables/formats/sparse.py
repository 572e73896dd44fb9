"""What the sparse formats share: a list of entries becomes a table, or a graph's distances."""

from typing import Any

import numpy as np

from ... import limits
from ...arrays import Floats, Task
from ...errors import InputError
from ...messages import say
from ..raw_table import RawTable, float_type, from_array

UNLISTED_PAIR = 2
"""In a graph, a pair with no edge is this many times as far apart as the longest edge."""


def from_entries(name: str, shape: tuple[int, int], i: Any, j: Any, entries: Any) -> Task[RawTable]:
    """`i` and `j` are each entry's row and column.

    Unlisted entries are 0, except in a graph of neighbours, where they are far.
    """
    rows, columns = shape
    limits.check_size(rows, columns)
    fits = len(i) == len(j) == len(entries) > 0 and np.isfinite(entries).all()
    if not (fits and 0 <= i.min() <= i.max() < rows and 0 <= j.min() <= j.max() < columns):
        raise InputError(say("sparse.outside", file=name, rows=rows, columns=columns))
    values: Floats = np.zeros(shape, float_type(rows * columns))
    np.add.at(values, (i, j), entries)
    is_graph = rows == columns and len(i) < rows * (rows - 1) / 2 and values.min() >= 0
    if not is_graph or values.diagonal().any():
        raw = yield from from_array(values)
        if rows > columns:
            raw.orientation_hints.append(say("table.maybe_genes"))
        return raw
    values[:] = UNLISTED_PAIR * entries.max()
    values[i, j] = entries
    values = np.minimum(values, values.T)
    np.fill_diagonal(values, 0)
    raw = yield from from_array(values)
    raw.notes.append(say("sparse.graph", neighbours=len(i) // rows))
    return raw
