"""The matrix of features: selecting it, filling its missing values, and standardising it."""

from typing import Any

import numpy as np

from ..arrays import Floats, Integers, Task, row_blocks
from .column_stats import column_stats

STAGE = "stage.features"


def incomplete_rows(values: Floats, columns: list[int]) -> Task[np.ndarray[Any, Any]]:
    """For each row, whether it lacks a value in one of the columns."""
    incomplete = np.zeros(len(values), bool)
    for block in row_blocks(*values.shape) if columns else ():
        incomplete[block] = np.isnan(values[block][:, columns]).any(axis=1)
        yield "stage.counting_missing", block.stop / len(values)
    return incomplete


def select(values: Floats, rows: Integers, columns: list[int]) -> Task[Floats]:
    if (len(rows), len(columns)) == values.shape:
        return values.copy()
    features = np.empty((len(rows), len(columns)), values.dtype)
    for block in row_blocks(len(rows), values.shape[1]):
        features[block] = values[rows[block]][:, columns]
        yield STAGE, block.stop / len(rows)
    return features


def fill_with_medians(features: Floats, columns: list[int]) -> Task[None]:
    for done, index in enumerate(columns):
        column = features[:, index]
        is_missing = np.isnan(column)
        column[is_missing] = np.median(column[~is_missing])
        yield "stage.filling", done / len(columns)


def standardize(features: Floats) -> Task[tuple[Floats, Floats]]:
    """Mean 0 and variance 1, in place. A constant column becomes 0. Gives the means and scales."""
    stats = yield from column_stats(features)
    std = np.where(stats.std > 0, stats.std, 1)
    for block in row_blocks(*features.shape):
        features[block] = (features[block] - stats.mean) / std
        yield STAGE, block.stop / len(features)
    return stats.mean, std
