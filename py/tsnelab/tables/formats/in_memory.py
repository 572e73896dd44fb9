"""Reads what a script has in memory: an array, a sparse matrix, a data frame or AnnData."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ... import limits
from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ...sparse import Matrix, SparseMatrix
from ..from_columns import TypedColumn, column_texts, from_columns, typed_column
from ..options import ReadOptions
from ..raw_table import RawTable
from . import annotated, layers, npy, sparse

NAME = "X"


def read(data: Any, options: ReadOptions) -> Task[RawTable]:
    raw = yield from _read(data, options)
    options.check_obeyed(raw, NAME)
    return raw


def _read(data: Any, options: ReadOptions) -> Task[RawTable]:
    if hasattr(data, "obs") and hasattr(data, "var_names"):
        return (yield from _from_anndata(data, options))
    if isinstance(data, Mapping) and data:
        arrays = {str(name): _array(layer) for name, layer in data.items()}
        return (yield from layers.as_table(arrays, NAME))
    if _are_texts(data):
        raw = yield from from_columns(["text"], [column_texts(as_column(data))])
        return replace(raw, content="texts")
    if limits.is_sparse(data):
        return (yield from sparse.as_table(_sparse_matrix(data), options))
    if hasattr(data, "columns"):
        return (yield from _from_frame(data))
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
    return sparse.from_csr(NAME, matrix.shape, matrix.indptr, matrix.indices, matrix.data)


def _from_anndata(data: Any, options: ReadOptions) -> Task[RawTable]:
    var = _annotations(data.var)
    tables: dict[str, tuple[Any, annotated.Frame | None]] = {"X": (data.X, var)}
    if data.raw is not None:
        tables["raw"] = data.raw.X, _annotations(data.raw.var)
    tables |= {f"layers/{name}": (table, var) for name, table in data.layers.items() if name}
    tables |= {f"obsm/{name}": (table, None) for name, table in data.obsm.items()}
    sheets = {
        path: annotated.Sheet(table.shape, partial(_matrix, table), frame)
        for path, (table, frame) in tables.items()
        if hasattr(table, "dtype")  # Not a data frame, nor a missing X.
    }
    raw = yield from annotated.read(NAME, _annotations(data.obs), sheets, options)
    return replace(raw, header=True)


def _matrix(table: Any) -> Task[Matrix]:
    if limits.is_sparse(table):
        return _sparse_matrix(table)
    return (yield from npy.finite_floats(_array(table), NAME))


def _annotations(frame: Any) -> annotated.Frame:
    index = str(frame.index.name or "_index")
    columns = {str(name): column for name, column in frame.items()}

    def read_column(name: str, count: int) -> list[str]:
        return column_texts(as_column(columns.get(name, frame.index)))

    return annotated.Frame(index, list(columns), read_column)


def _from_frame(frame: Any) -> Task[RawTable]:
    """Of pandas or Polars. An index that does more than number the rows comes first."""
    limits.check_table(*frame.shape)
    titles = list(map(str, frame.columns))
    if not hasattr(frame, "index"):
        return from_columns(titles, [as_column(frame[name]) for name in frame.columns])
    index = frame.index
    levels = [index.get_level_values(level) for level in range(index.nlevels)]
    if index.name is None and index.dtype.kind in "iuf":
        levels = []
    titles[:0] = [str(level.name or "index") for level in levels]
    columns = [*levels, *(column for _, column in frame.items())]
    return from_columns(titles, list(map(as_column, columns)), index_levels=len(levels))


def as_column(column: Any) -> TypedColumn:
    """From a list, an array or a series."""
    kind = str(getattr(column, "dtype", "")).lower()
    cells = np.atleast_1d(np.asarray(column, object if isinstance(column, list) else None))
    if cells.dtype.kind == "f" and kind.startswith(("int", "uint")):
        cells = np.array(column.to_list(), object)  # A gap made them floats, which lose digits.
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
