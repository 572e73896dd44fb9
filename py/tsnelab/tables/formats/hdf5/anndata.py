"""How an .h5ad file stores AnnData's matrices and data frames."""

from functools import partial
from typing import Any

import numpy as np

from .... import limits, memory
from ....arrays import Task
from ....errors import InputError
from ....messages import say
from ....sparse import Matrix
from ...files import File, check_unpacked_size
from ...from_columns import column_texts
from ...options import ReadOptions
from ...raw_table import RawTable, as_texts
from .. import annotated
from ..npy import finite_floats
from .datasets import is_dataset, read_list, read_sparse


def read(root: Any, file: File, options: ReadOptions) -> Task[RawTable]:
    if is_dataset(root["obs"]):
        line = f"anndata.read_h5ad({file.name!r}).write_h5ad('new.h5ad')"
        raise InputError(say("hdf5.old_anndata", file=file.name, line=line))
    var = _frame(root["var"], file.name)
    nodes: dict[str, tuple[Any, annotated.Frame | None]] = {}
    if "X" in root:
        nodes["X"] = root["X"], var
    if "raw" in root and not is_dataset(root["raw"]) and "X" in root["raw"]:
        nodes["raw"] = root["raw/X"], _frame(root["raw/var"], file.name)
    if "layers" in root:
        nodes |= {f"layers/{name}": (root["layers"][name], var) for name in root["layers"]}
    if "obsm" in root:
        nodes |= {f"obsm/{name}": (root["obsm"][name], None) for name in root["obsm"]}
    sheets = {
        path: annotated.Sheet(_shape(node), partial(_matrix, node, file.name), frame)
        for path, (node, frame) in nodes.items()
        if is_dataset(node) or "indptr" in node
    }
    return (yield from annotated.read(file.name, _frame(root["obs"], file.name), sheets, options))


def _shape(node: Any) -> tuple[int, ...]:
    return tuple(map(int, (node.shape or ()) if is_dataset(node) else node.attrs["shape"]))


def _matrix(node: Any, name: str) -> Task[Matrix]:
    rows, columns = _shape(node)
    limits.check_count(rows)
    if is_dataset(node):
        limits.check_table(rows, columns)
        memory.check(node.nbytes + 4 * rows * columns)
        return (yield from finite_floats(node[()], name))
    limits.check_table(rows, columns, stored=0)
    if node.attrs["encoding-type"] == "csc_matrix":
        return read_sparse(node, columns, rows, name).transposed()
    return read_sparse(node, rows, columns, name)


def _frame(group: Any, name: str) -> annotated.Frame:
    [index] = as_texts(np.atleast_1d(group.attrs["_index"]))
    columns = as_texts(np.atleast_1d(group.attrs.get("column-order", [])))
    return annotated.Frame(index, columns, partial(_column, group, name))


def _column(frame: Any, name: str, column: str, count: int) -> list[str]:
    node = frame[column]
    if is_dataset(node) and "__categories" in frame and column in frame["__categories"]:
        # As anndata 0.7 wrote them.
        return _categories(frame["__categories"][column], read_list(node, count, name), name)
    if is_dataset(node):
        return column_texts(read_list(node, count, name))
    if "categories" in node:
        return _categories(node["categories"], read_list(node["codes"], count, name), name)
    values, mask = (read_list(node[part], count, name) for part in ("values", "mask"))
    return ["" if hidden else cell for cell, hidden in zip(column_texts(values), mask, strict=True)]


def _categories(levels: Any, codes: Any, name: str) -> list[str]:
    """A missing value has the code −1."""
    levels = levels if is_dataset(levels) else levels["values"]
    [count] = levels.shape
    check_unpacked_size(name, limits.BYTES_PER_LABEL * count)
    names = [*as_texts(read_list(levels, count, name)), ""]
    cells = [names[code] for code in codes.tolist()]
    check_unpacked_size(name, sum(map(len, cells)))
    return cells
