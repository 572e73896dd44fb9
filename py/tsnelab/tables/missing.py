"""Missing values among the features: counting them, and filling them in."""

import numpy as np

from ..arrays import Floats, Integers, Task, row_blocks
from ..sparse import Matrix, SparseMatrix

CHOICES = ("auto", "keep", "drop", "fill")


def gaps_in_rows(values: Matrix, columns: list[int]) -> Task[Integers]:
    """For each row, how many of the columns it has no value in."""
    gaps = np.zeros(len(values), int)
    if isinstance(values, SparseMatrix) or not columns:
        return gaps
    for block in row_blocks(*values.shape):
        gaps[block] = np.isnan(values[block][:, columns]).sum(axis=1)
        yield "stage.counting_missing", block.stop / len(values)
    return gaps


def fill_with_medians(features: Floats, columns: list[int]) -> Task[None]:
    for done, index in enumerate(columns):
        column = features[:, index]
        is_missing = np.isnan(column)
        column[is_missing] = 0 if is_missing.all() else np.median(column[~is_missing])
        yield "stage.filling", done / len(columns)
