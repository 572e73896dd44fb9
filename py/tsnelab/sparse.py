"""A sparse matrix with NumPy alone, as the page has no SciPy."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from . import limits
from .arrays import Floats, Integers, Task, ranges, row_blocks
from .lazy_matrix import LazyMatrix, Rows

STAGE = "stage.features"


@dataclass(frozen=True, eq=False)
class SparseMatrix:
    """Each stored value, with its row and its column. No cell is listed twice."""

    shape: tuple[int, int]
    rows: Integers
    columns: Integers
    values: Floats

    def __len__(self) -> int:
        return self.shape[0]

    def transposed(self) -> "SparseMatrix":
        return SparseMatrix(self.shape[::-1], self.columns, self.rows, self.values)


Matrix: TypeAlias = Floats | SparseMatrix


def outer_indices(ends: Any) -> Integers:
    """The row of each value of a CSR matrix, from its `indptr`. Of a CSC matrix, the column."""
    return np.repeat(np.arange(len(ends) - 1, dtype=np.int32), np.diff(ends).astype(np.intp))


def entries(matrix: Matrix) -> Iterator[tuple[Integers, Integers, Floats, float]]:
    """Blocks of the rows, columns and values of the cells that aren't 0, and the share done."""
    if isinstance(matrix, SparseMatrix):
        count = len(matrix.values)
        for block in row_blocks(count, 1):
            yield (
                matrix.rows[block],
                matrix.columns[block],
                matrix.values[block],
                block.stop / count,
            )
        return
    for block in row_blocks(*matrix.shape):
        rows, columns = np.nonzero(matrix[block])
        yield rows + block.start, columns, matrix[block][rows, columns], block.stop / len(matrix)


def places(chosen: Any, count: int) -> Integers:
    """For each number below `count`, its place among the chosen ones, or −1."""
    found = np.full(count, -1, np.int32)
    found[chosen] = np.arange(len(chosen))
    return found


def select(matrix: Matrix, rows: Any, columns: Any) -> Task[Floats]:
    """Some rows and columns, as a new dense matrix."""
    if isinstance(matrix, SparseMatrix):
        chosen = np.zeros((len(rows), len(columns)), matrix.values.dtype)
        row_places = places(rows, matrix.shape[0])
        column_places = places(columns, matrix.shape[1])
        for i, j, values, done in entries(matrix):
            i = row_places[i]
            j = column_places[j]
            is_kept = (i >= 0) & (j >= 0)
            chosen[i[is_kept], j[is_kept]] = values[is_kept]
            yield STAGE, done
        return chosen
    if (len(rows), len(columns)) == matrix.shape:
        return matrix.copy()
    chosen = np.empty((len(rows), len(columns)), matrix.dtype)
    for block in row_blocks(len(rows), matrix.shape[1]):
        chosen[block] = matrix[rows[block]][:, columns]
        yield STAGE, block.stop / len(rows)
    return chosen


def select_lazily(matrix: Matrix, rows: Any, columns: Any) -> Task[Rows]:
    """As `select`, but of a sparse matrix larger than the page takes, only a row at a time."""
    if not isinstance(matrix, SparseMatrix) or len(rows) <= limits.PAGE_POINTS:
        limits.check_size(len(rows), len(columns))
        return (yield from select(matrix, rows, columns))
    chosen = yield from submatrix(matrix, rows, columns)
    assert isinstance(chosen, SparseMatrix)
    order = chosen.rows.argsort(kind="stable")
    starts = np.cumsum([0, *np.bincount(chosen.rows, minlength=len(rows))])
    stored = starts, chosen.columns[order], chosen.values[order]
    return LazyMatrix(chosen.shape, chosen.values.dtype, partial(_unpack, *stored, len(columns)))


def _unpack(
    starts: Integers, columns: Integers, values: Floats, width: int, rows: Integers
) -> Floats:
    """Some rows of a CSR matrix, dense."""
    counts = starts[rows + 1] - starts[rows]
    at = ranges(starts[rows], counts)
    dense = np.zeros((len(rows), width), values.dtype)
    dense[np.repeat(np.arange(len(rows)), counts), columns[at]] = values[at]
    return dense


def submatrix(matrix: Matrix, rows: Any, columns: Any) -> Task[Matrix]:
    """Some rows and columns, in order. It stays sparse, and the whole is not copied."""
    if (len(rows), len(columns)) == matrix.shape:
        return matrix
    if not isinstance(matrix, SparseMatrix):
        return (yield from select(matrix, rows, columns))
    i = places(rows, matrix.shape[0])[matrix.rows]
    j = places(columns, matrix.shape[1])[matrix.columns]
    is_kept = (i >= 0) & (j >= 0)
    return SparseMatrix((len(rows), len(columns)), i[is_kept], j[is_kept], matrix.values[is_kept])
