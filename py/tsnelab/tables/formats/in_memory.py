"""Reads what a script has in memory: an array, a sparse matrix, a data frame or AnnData."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ... import limits
from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ...sparse import Matrix, SparseMatrix, outer_indices
from ..from_columns import TypedColumn, column_texts, from_columns, typed_column
from ..options import ReadOptions
from ..raw_table import RawTable, from_array
from . import layers, npy, sparse

NAME = "X"


def read(data: Any, options: ReadOptions) -> Task[RawTable]:
    if hasattr(data, "obs") and hasattr(data, "var_names"):
        return (yield from _from_anndata(data))
    if isinstance(data, Mapping) and data:
        arrays = {str(name): _array(layer) for name, layer in data.items()}
        return (yield from layers.as_table(arrays, NAME))
    if _are_texts(data):
        raw = yield from from_columns(["text"], [column_texts(as_column(data))])
        return replace(raw, content="texts")
    if limits.is_sparse(data):
        return (yield from sparse.as_table(_sparse_matrix(data), options))
    if hasattr(data, "columns"):
        return (yield from from_columns(*_frame_columns(data)))
    return (yield from npy.as_table(_array(data), NAME))


def _are_texts(data: Any) -> bool:
    """A list, an array or a series of strings."""
    is_list = isinstance(data, list | tuple) or getattr(data, "ndim", 0) == 1
    return is_list and any(isinstance(item, str) for item in data)


def _array(data: Any) -> np.ndarray[Any, Any]:
    try:
        array = np.asarray(data)
        if array.dtype.kind == "c":
            raise ValueError("Complex data not supported.")
        if array.dtype.kind not in "biuf":
            array = array.astype(float)
    except (TypeError, ValueError) as error:
        message = say("data.not_numbers", subject=limits.THE_DATA, cause=str(error))
        raise InputError(message) from error
    if array.ndim < 2 or not array.size:
        raise InputError(say("data.not_a_matrix", subject=limits.THE_DATA, shape=str(array.shape)))
    limits.check_table(len(array), array.size // len(array))
    return array


def _sparse_matrix(data: Any) -> SparseMatrix:
    rows, columns = data.shape
    limits.check_table(rows, columns, stored=data.nnz)
    matrix = data.tocsr()
    outer = outer_indices(matrix.indptr)
    return sparse.from_entries(NAME, matrix.shape, outer, matrix.indices, matrix.data)


def _from_anndata(data: Any) -> Task[RawTable]:
    if limits.is_sparse(data.X):
        values: Matrix = _sparse_matrix(data.X)
    else:
        values = yield from npy.finite_floats(_array(data.X), NAME)
    labels = {str(name): column_texts(as_column(data.obs[name])) for name in data.obs.columns}
    labels.setdefault(data.obs_names.name or "cell", list(map(str, data.obs_names)))
    raw = yield from from_array(values, list(map(str, data.var_names)), labels)
    return replace(raw, content="genes", header=True)


def _frame_columns(frame: Any) -> tuple[list[str], list[TypedColumn]]:
    """Of pandas or Polars. An index that does more than count the rows comes first."""
    limits.check_table(*frame.shape)
    titles = list(map(str, frame.columns))
    if not hasattr(frame, "index"):
        return titles, [as_column(frame[name]) for name in frame.columns]
    columns = [as_column(column) for _, column in frame.items()]
    index = as_column(frame.index)
    if isinstance(index, list):
        return [str(frame.index.name or "index"), *titles], [index, *columns]
    return titles, columns


def as_column(column: Any) -> TypedColumn:
    """From a list, an array or a series."""
    kind = str(getattr(column, "dtype", "")).lower()
    cells = np.atleast_1d(np.asarray(column, object if isinstance(column, list) else None))
    if cells.dtype.kind in "biuf" and not kind.startswith("categor"):
        return cells
    if cells.dtype.kind in "Mm":
        cells = cells.astype(str)
    values = [None if _is_missing(cell) else cell for cell in cells.tolist()]
    if kind.startswith("categor"):
        return ["" if value is None else str(value) for value in values]
    return typed_column(values)


def _is_missing(cell: Any) -> bool:
    """Without importing pandas. The words "NA" and "None" are labels like any other."""
    if isinstance(cell, float):
        return math.isnan(cell)
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")
