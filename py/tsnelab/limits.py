"""What the engine accepts, checked before any long work starts."""

import sys
from typing import Any

import numpy as np

from . import memory
from .arrays import Floats, Integers, row_blocks
from .errors import InputError, WrongTypeError
from .lazy_matrix import LazyMatrix, Rows
from .messages import Message, say

IN_PAGE = sys.platform == "emscripten"

MIN_POINTS = 3
PAGE_POINTS = 100_000
PAGE_VALUES = 60_000_000
PAGE_FILE_BYTES = 250_000_000
# A tab has little memory, and can't ask how much. Elsewhere the C's 32-bit indices set the limits.
MAX_POINTS = PAGE_POINTS if IN_PAGE else 5_000_000
MAX_VALUES = PAGE_VALUES if IN_PAGE else 2_000_000_000
MAX_FILE_BYTES = PAGE_FILE_BYTES if IN_PAGE else 4_000_000_000
MAX_LINES = 1_000_000 if IN_PAGE else 6_000_000
MAX_NEIGHBOR_PAIRS = 20_000_000 if IN_PAGE else 2_000_000_000
MAX_COLUMNS = 200_000
MAX_JSON_VALUES = 10_000_000
MAX_JSON_LISTS = 1_000_000
MAX_TEXTS = 20_000
MAX_PICTURES = 3_000
MAX_PICTURE_BYTES = 50_000_000

BYTES_PER_STORED_VALUE = 24
BYTES_PER_LABEL = 64

THE_DATA = say("subject.data")


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_POINTS:
        raise InputError(say("data.too_many_rows", rows=rows, limit=MAX_POINTS))
    if rows * columns > MAX_VALUES:
        raise InputError(
            say(
                "data.too_many_values",
                values=rows * columns,
                limit=MAX_VALUES,
                rows=MAX_VALUES // columns,
                columns=MAX_VALUES // rows,
            )
        )
    memory.check(4 * rows * columns)  # For a copy in single precision.


def check_table(rows: int, columns: int, stored: int | None = None) -> None:
    """Each column of a table has a name and a role, so they are limited too."""
    if columns > MAX_COLUMNS:
        raise InputError(say("data.too_many_columns", columns=columns, limit=MAX_COLUMNS))
    check_size(rows, columns if stored is None else 1)
    if stored is not None and stored > MAX_VALUES:
        raise InputError(say("data.too_many_stored", values=stored, limit=MAX_VALUES))
    memory.check(BYTES_PER_STORED_VALUE * (stored or 0))


def check_labels(rows: int, columns: int) -> None:
    """Each is a string, which takes far more memory than a number."""
    check_table(rows, columns)
    memory.check(BYTES_PER_LABEL * rows * columns)


def check_texts(count: int) -> None:
    if count > MAX_TEXTS:
        raise InputError(say("data.too_many_texts", count=count, limit=MAX_TEXTS))


def page_sample(points: int) -> Integers:
    """The rows that a page shows of a map: all, or as many as it takes, drawn at random."""
    return np.sort(np.random.default_rng(0).permutation(points)[:PAGE_POINTS])


def is_sparse(values: Any) -> bool:
    return hasattr(values, "tocsr")


def as_sparse(values: Any) -> Any:
    """Finite rows of floats. Only the stored values count towards the limit."""
    if len(values.shape) != 2 or not min(values.shape):
        raise InputError(say("data.not_a_matrix", subject=THE_DATA, shape=str(values.shape)))
    matrix = values.tocsr().astype(np.float64, copy=False)
    check_size(matrix.shape[0], max(1, matrix.nnz // matrix.shape[0]))
    for at in np.flatnonzero(~np.isfinite(matrix.data))[:1]:
        row = matrix.indptr.searchsorted(at, side="right") - 1
        raise _not_finite(THE_DATA, matrix.data[at], row, matrix.indices[at])
    return matrix


def _not_finite(name: Message, value: float, row: int, column: int) -> InputError:
    word = "NaN" if np.isnan(value) else say("subject.infinity")
    return InputError(
        say("data.not_finite", subject=name, value=word, row=row + 1, column=column + 1)
    )


def as_matrix(values: Any, name: Message = THE_DATA) -> Floats:
    """`values` as a finite matrix of floats, without a copy if it already is one."""
    if len(getattr(values, "shape", ())) == 2:
        check_size(*values.shape)
    if hasattr(values, "toarray"):
        values = values.toarray()
    try:
        matrix = np.asarray(values)
        if matrix.dtype.kind == "c":
            raise ValueError("Complex data not supported.")
        if matrix.dtype != np.float32:
            matrix = matrix.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        kind = WrongTypeError if isinstance(error, TypeError) else InputError
        raise kind(say("data.not_numbers", subject=name, cause=str(error))) from error
    if matrix.ndim == 2 and not matrix.shape[1]:
        raise InputError(say("data.no_features", subject=name, shape=str(matrix.shape)))
    if matrix.ndim != 2 or matrix.size == 0:
        raise InputError(say("data.not_a_matrix", subject=name, shape=str(matrix.shape)))
    check_size(*matrix.shape)
    for block in row_blocks(*matrix.shape):
        finite = np.isfinite(matrix[block])
        if not finite.all():
            row, column = np.argwhere(~finite)[0] + (block.start, 0)
            raise _not_finite(name, matrix[row, column], row, column)
    return matrix


def as_rows(values: Any) -> Rows:
    """As `as_matrix`. A lazy matrix is the engine's own work, and needs no check."""
    return values if isinstance(values, LazyMatrix) else as_matrix(values)


def check_count(points: int) -> None:
    if points < MIN_POINTS:
        raise InputError(say("data.too_few_points", least=MIN_POINTS, points=points))


def check_points(data: Rows) -> None:
    check_count(len(data))
    if all((data[block] == data[0]).all() for block in row_blocks(*data.shape)):
        raise InputError(say("data.all_equal"))


def check_distance_matrix(distances: Floats) -> None:
    rows, columns = distances.shape
    if rows != columns:
        raise InputError(say("distances.not_square", rows=rows, columns=columns))
    rounding = 1e-5 * distances.max()
    if distances.min() < -rounding:
        row, column = divmod(int(distances.argmin()), columns)
        raise InputError(say("distances.negative", row=row + 1, column=column + 1))
    row = int(distances.diagonal().argmax())
    if distances[row, row] > rounding:
        raise InputError(say("distances.diagonal", row=row + 1, distance=distances[row, row]))
