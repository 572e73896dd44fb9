"""Recognises a distance matrix: square, symmetric, not negative, and zero on its diagonal."""

import numpy as np

from ...arrays import Floats, Task, row_blocks
from ...messages import Message, say
from ..raw_table import RawTable
from ..wording import quoted


def square_columns(raw: RawTable) -> list[int]:
    """The numeric columns if there is one for each row, apart from a first one of row names."""
    if raw.is_sparse:
        return []
    numeric = [index for index, column in enumerate(raw.columns) if column.numeric]
    if len(numeric) == len(raw.values) + 1 and numeric[0] == 0:
        return numeric[1:]
    return numeric if len(numeric) == len(raw.values) else []


def mirror_triangle(raw: RawTable, columns: list[int]) -> None:
    """Fills in a half that has been left as zeros, as `numpy.tril` leaves it."""
    values = raw.dense
    if len(columns) > 3 and not (values[0, columns].any() and values[-1, columns].any()):
        square = values[:, columns]
        halves = np.count_nonzero(np.triu(square)), np.count_nonzero(np.tril(square))
        if sorted(halves) == [0, len(square) * (len(square) - 1) // 2] and square.min() >= 0:
            values[:, columns] = square + square.T
            raw.notes.append(say("matrix.mirrored"))


def why_not_distances(raw: RawTable, columns: list[int]) -> Task[Message | None]:
    """Why these columns are not a distance matrix, or nothing if they are one."""
    rows = raw.row_count
    if len(columns) != rows or raw.is_sparse:
        return say("matrix.not_square", rows=rows, columns=len(columns))
    values = raw.dense
    tolerance = 1e-5 * float(np.nan_to_num(np.abs(values[0, columns])).max())
    for block in row_blocks(rows, rows):
        part: Floats = values[block][:, columns]
        is_diagonal = np.arange(rows) == np.arange(rows)[block, None]
        with np.errstate(all="ignore"):
            faults = {
                "matrix.missing": np.isnan(part),
                "matrix.negative": part < -tolerance,
                "matrix.diagonal": is_diagonal & (part > tolerance),
                "matrix.asymmetric": abs(part - values[:, columns[block]].T) > tolerance,
            }
        for fault, where in faults.items():
            if where.any():
                row, column = np.argwhere(where)[0]
                name = quoted(raw.columns[columns[column]].name)
                return say(fault, row=block.start + row + 1, column=name)
        yield "stage.checking_distances", block.stop / rows
    return None
