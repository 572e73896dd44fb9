"""Statistics of every column, gathered a block of rows at a time."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Floats, Integers, Task, row_blocks
from .sparse import Matrix, SparseMatrix, entries

STAGE = "stage.columns"


@dataclass
class ColumnStats:
    """One entry for each column. Missing cells are left out."""

    low: Floats
    high: Floats
    mean: Floats
    std: Floats
    whole: np.ndarray[Any, np.dtype[np.bool_]]
    """Whether all its values are whole numbers."""

    def of(self, columns: Any) -> "ColumnStats":
        return ColumnStats(**{name: values[columns] for name, values in vars(self).items()})


def missing_counts(values: Matrix) -> Integers:
    if isinstance(values, SparseMatrix) or not np.isnan(values.min(initial=0)):
        return np.zeros(values.shape[1], int)
    return np.isnan(values).sum(axis=0)


def _extremes(part: Floats) -> tuple[Floats, Floats]:
    least = part.min(axis=0)
    if np.isnan(least).any():
        # These pass over missing cells, but take seven times as long in a browser.
        return np.fmin.reduce(part), np.fmax.reduce(part)
    return least, part.max(axis=0)


def column_stats(values: Matrix) -> Task[ColumnStats]:
    if isinstance(values, SparseMatrix):
        return (yield from _sparse_column_stats(values))
    rows, width = values.shape
    low = np.full(width, np.inf)
    high = np.full(width, -np.inf)
    whole = np.ones(width, bool)
    for block in row_blocks(rows, width):
        part = values[block]
        least, most = _extremes(part)
        low, high = np.fmin(low, least), np.fmax(high, most)
        # In a browser, one test of the whole block is much faster than a test of each column.
        if (fractional := part > np.floor(part)).any():
            whole &= ~fractional.any(axis=0)
        yield STAGE, block.stop / rows / 2

    # Sums are taken on a scale of 0 to 1, where squares neither overflow nor cancel.
    # Values are halved first, so that the range of a column can't overflow either.
    origin = np.where(low <= high, low, 0)
    scale = np.where(high > low, np.maximum(high / 2 - origin / 2, 1e-300), 1)
    counts = np.full(width, rows)
    sums = np.zeros(width)
    squares = np.zeros(width)
    for block in row_blocks(rows, width):
        with np.errstate(all="ignore"):
            part = values[block] / 2 - origin / 2
            part /= scale
            totals = part.sum(axis=0)
        if not np.isfinite(totals).all():
            counts -= missing_counts(values[block])
            part[~np.isfinite(part)] = 0
            totals = part.sum(axis=0)
        sums += totals
        squares += np.einsum("ij,ij->j", part, part)
        yield STAGE, 0.5 + block.stop / rows / 2
    mean = sums / np.maximum(counts, 1)
    mean_square = squares / np.maximum(counts, 1)
    with np.errstate(all="ignore"):
        std = np.sqrt(np.maximum(mean_square - mean**2, 0)) * 2 * scale
        return ColumnStats(low, high, (origin / 2 + mean * scale) * 2, std * (high > low), whole)


def _sparse_column_stats(matrix: SparseMatrix) -> Task[ColumnStats]:
    rows, width = matrix.shape
    low = np.full(width, np.inf)
    high = np.full(width, -np.inf)
    whole = np.ones(width, bool)
    counts, sums, squares = np.zeros((3, width))
    for _, columns, stored, done in entries(matrix):
        values = stored.astype(float)
        np.minimum.at(low, columns, values)
        np.maximum.at(high, columns, values)
        whole[columns[values > np.floor(values)]] = False
        counts += np.bincount(columns, minlength=width)
        sums += np.bincount(columns, values, width)
        with np.errstate(over="ignore"):
            squares += np.bincount(columns, values * values, width)
        yield STAGE, done
    has_zeros = counts < rows
    low[has_zeros] = np.minimum(low[has_zeros], 0)
    high[has_zeros] = np.maximum(high[has_zeros], 0)
    mean = sums / rows
    with np.errstate(all="ignore"):
        std = np.sqrt(np.fmax(squares / rows - mean**2, 0))
    return ColumnStats(low, high, mean, np.where(high > low, std, 0), whole)


def dominant_column(std: Floats) -> tuple[int, float] | None:
    """The column that holds most of the variance, and its share, if there is one."""
    if len(std) < 2 or not 0 < std.max() < np.inf:
        return None
    share = float(1 / ((std / std.max()) ** 2).sum())
    # Of two or three columns, one often holds half by chance.
    return (int(std.argmax()), share) if share > (0.5 if len(std) > 3 else 0.9) else None
