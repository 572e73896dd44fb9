"""A draft from whatever a script has: paths, an array, a sparse matrix, a data frame or AnnData."""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from .. import limits
from ..arrays import Task
from ..errors import InputError
from ..messages import say
from ..sparse import Matrix, SparseMatrix, outer_indices
from .draft import DraftTable
from .file_order import table_first
from .files import File, check_file_size
from .formats import layers, npy, open_file, sparse, tenx
from .from_columns import TypedColumn, column_texts, from_columns, typed_column
from .options import ReadOptions
from .pipeline import make_draft, read_draft
from .raw_table import RawTable, from_array

NAME = "X"
MAX_FILES = 4
"""The three of a 10x matrix, and its metadata."""
MAX_NAMED_LABELS = 9
"""Before a file is read, a longer list of texts is taken for a column of labels."""


def as_paths(data: Any) -> list[Path]:
    """Empty unless `data` is a path, or a list of a few files."""
    if isinstance(data, str | PathLike):
        return [Path(data)]
    if not (isinstance(data, list | tuple) and 0 < len(data) <= MAX_FILES):
        return []
    are_paths = all(isinstance(item, str | PathLike) for item in data)
    return list(map(Path, data)) if are_paths and os.path.exists(data[0]) else []


def open_paths(paths: Sequence[Path], encoding: str | None) -> list[File]:
    """A folder stands for the files of a 10x matrix in it."""
    files = []
    for path in paths:
        if path.is_dir():
            parts = [part for part in sorted(path.iterdir()) if tenx.is_part(part.name)]
            if not parts:
                raise InputError(say("file.folder", file=str(path)))
            files += table_first(open_paths(parts, encoding))
        else:
            check_file_size(path.name, path.stat().st_size)
            files.append(open_file(path.name, path.read_bytes(), encoding))
    return files


def draft_of(data: Any, labels: Any, options: ReadOptions) -> Task[DraftTable]:
    """`labels` has one for each row, or holds such columns, or names some of the data's."""
    if paths := as_paths(data):
        names, columns = _split_labels(labels, MAX_NAMED_LABELS + 1)
        files = open_paths(paths, options.encoding)
        draft = yield from read_draft(table_first(files) if files[1:] else files, options, columns)
    else:
        raw = yield from _in_memory(data, options)
        names, columns = _split_labels(labels, raw.row_count if raw.header else 0)
        draft = yield from make_draft(raw, NAME, options, labels=columns)
    given = [column.name for column in draft.columns[len(draft.raw.columns) :][: len(columns)]]
    draft = yield from draft.with_named_roles(dict.fromkeys(names, "label"))
    return replace(draft, asked_labels=names + given)


def given_labels(labels: Any, rows: int) -> dict[str, list[str]]:
    """For data that has no columns to name."""
    columns = _split_labels(labels, 0)[1]
    for name, cells in columns.items():
        if len(cells) != rows:
            counts = {"found": len(cells), "points": rows}
            raise InputError(say("table.label_count", name=repr(name), **counts))
    return columns


def _split_labels(labels: Any, rows: int) -> tuple[list[str], dict[str, list[str]]]:
    """The columns that are named, and those that are given. A list of `rows` texts is a column."""
    if labels is None:
        return [], {}
    if isinstance(labels, str):
        return [labels], {}
    is_texts = isinstance(labels, list) and all(isinstance(item, str) for item in labels)
    if is_texts and len(labels) < rows:
        return labels, {}
    if isinstance(labels, Mapping) or hasattr(labels, "columns"):
        names = getattr(labels, "columns", labels)
        return [], {str(name): column_texts(_typed(labels[name])) for name in names}
    return [], {str(getattr(labels, "name", None) or "label"): column_texts(_typed(labels))}


def _in_memory(data: Any, options: ReadOptions) -> Task[RawTable]:
    if hasattr(data, "obs") and hasattr(data, "var_names"):
        return (yield from _from_anndata(data))
    if isinstance(data, Mapping) and data:
        arrays = {str(name): _array(layer) for name, layer in data.items()}
        return (yield from layers.as_table(arrays, NAME))
    if _are_texts(data):
        raw = yield from from_columns(["text"], [column_texts(_typed(data))])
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
    labels = {str(name): column_texts(_typed(data.obs[name])) for name in data.obs.columns}
    labels.setdefault(data.obs_names.name or "cell", list(map(str, data.obs_names)))
    raw = yield from from_array(values, list(map(str, data.var_names)), labels)
    return replace(raw, content="genes", header=True)


def _frame_columns(frame: Any) -> tuple[list[str], list[TypedColumn]]:
    """Of pandas or Polars. An index that does more than count the rows comes first."""
    limits.check_table(*frame.shape)
    titles = list(map(str, frame.columns))
    if not hasattr(frame, "index"):
        return titles, [_typed(frame[name]) for name in frame.columns]
    columns = [_typed(column) for _, column in frame.items()]
    index = _typed(frame.index)
    if isinstance(index, list):
        return [str(frame.index.name or "index"), *titles], [index, *columns]
    return titles, columns


def _typed(column: Any) -> TypedColumn:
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
