"""What the sparse formats share: a list of entries becomes a table, or a graph's distances."""

from typing import Any

import numpy as np

from ... import limits
from ...arrays import Floats, Task
from ...errors import InputError
from ...messages import say
from ...sparse import SparseMatrix, outer_indices, select
from ..options import ReadOptions
from ..raw_table import RawTable, float_type, from_array

UNLISTED_PAIR = 2
"""In a graph, a pair with no edge is this many times as far apart as the longest edge."""


def from_entries(name: str, shape: tuple[int, int], i: Any, j: Any, entries: Any) -> SparseMatrix:
    """`i` and `j` are each entry's row and column. Entries of one cell are added up."""
    rows, columns = shape
    fits = len(i) == len(j) == len(entries) > 0 and np.isfinite(entries).all()
    if not (fits and 0 <= i.min() <= i.max() < rows and 0 <= j.min() <= j.max() < columns):
        raise InputError(say("sparse.outside", file=name, rows=rows, columns=columns))
    i = i.astype(np.int32, copy=False)
    j = j.astype(np.int32, copy=False)
    values = entries.astype(float_type(rows * columns), copy=False)
    if _are_in_order(i, j) or _are_in_order(j, i):
        return SparseMatrix(shape, i, j, values)
    cells, place = np.unique(i.astype(np.int64) * columns + j, return_inverse=True)
    i, j = (index.astype(np.int32) for index in np.divmod(cells, columns))
    return SparseMatrix(shape, i, j, np.bincount(place, values).astype(values.dtype))


def from_csr(
    name: str, shape: tuple[int, int], ends: Any, indices: Any, entries: Any
) -> SparseMatrix:
    """`ends` is SciPy's `indptr`. It is checked first, as it says how much memory to take."""
    is_whole = ends.shape == (shape[0] + 1,) and ends[0] == 0 and ends[-1] == len(entries)
    if not (is_whole and (ends[1:] >= ends[:-1]).all()):
        raise InputError(say("file.damaged", file=name))
    return from_entries(name, shape, outer_indices(ends), indices, entries)


def _are_in_order(outer: Any, inner: Any) -> bool:
    """Files list their entries in order, which shows with no sorting that none is repeated."""
    is_same_line = outer[1:] == outer[:-1]
    if not (is_same_line | (outer[1:] > outer[:-1])).all():
        return False
    rises = (inner[1:] > inner[:-1]) | ~is_same_line
    falls = (inner[1:] < inner[:-1]) | ~is_same_line
    return bool(rises.all() or falls.all())


def as_table(matrix: SparseMatrix, options: ReadOptions) -> Task[RawTable]:
    """Unlisted entries are 0, except in a graph of neighbours, where they are far."""
    rows, columns = matrix.shape
    limits.check_table(rows, columns, stored=len(matrix.values))
    # With fewer entries than this, some points would have no neighbour.
    may_be_distances = rows == columns <= 2 * len(matrix.values) and options.distances is not False
    if may_be_distances and not matrix.values[matrix.rows == matrix.columns].any():
        limits.check_table(rows, columns)
        if len(matrix.values) < rows * (rows - 1) / 2 and matrix.values.min() >= 0:
            raw = yield from from_array(_graph_distances(matrix))
            raw.notes.append(say("sparse.graph", neighbours=len(matrix.values) // rows))
            return raw
        square = yield from select(matrix, np.arange(rows), np.arange(rows))
        return (yield from from_array(square))
    return (yield from from_array(matrix))


def _graph_distances(graph: SparseMatrix) -> Floats:
    values = np.full(graph.shape, UNLISTED_PAIR * graph.values.max())
    values[graph.rows, graph.columns] = graph.values
    shorter = np.minimum(graph.values, values[graph.columns, graph.rows])
    values[graph.rows, graph.columns] = shorter
    values[graph.columns, graph.rows] = shorter
    np.fill_diagonal(values, 0)
    return values
