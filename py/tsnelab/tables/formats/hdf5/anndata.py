"""AnnData's layout: cells as rows, `obs` with their labels, and `var` with the genes' names."""

from typing import Any

import numpy as np

from .... import limits
from ....arrays import Task
from ....errors import InputError
from ....messages import say
from ....sparse import outer_indices
from ...files import File
from ...from_columns import column_texts
from ...options import ReadOptions
from ...raw_table import RawTable, as_texts, from_array
from ...wording import listed, quoted
from .. import sparse
from ..library import choose_sheet
from ..npy import finite_floats


def read(root: Any, file: File, options: ReadOptions) -> Task[RawTable]:
    if _is_dataset(root["obs"]):
        line = f"anndata.read_h5ad({file.name!r}).write_h5ad('new.h5ad')"
        raise InputError(say("hdf5.old_anndata", file=file.name, line=line))
    sheets = choose_sheet(_matrix_names(root), options.sheet, file)
    are_genes = not sheets[0].startswith("obsm/")
    titles = _column(root["var"], _index_name(root["var"])) if are_genes else []
    raw = yield from _matrix(root[sheets[0]], titles, file)
    raw.content = "genes" if are_genes else ""

    cells = root["obs"]
    index = _index_name(cells)
    names = [*as_texts(np.atleast_1d(cells.attrs.get("column-order", []))), index]
    for name in names:
        raw.labels["cell" if name == "_index" else name] = _column(cells, name)
        yield "stage.labels", len(raw.labels) / len(names)
    if len(sheets) > 1:
        raw.sheets = sheets
        raw.notes.append(say("npy.left_out", name=quoted(sheets[0]), names=listed(sheets[1:])))
    return raw


def _is_dataset(node: Any) -> bool:
    return hasattr(node, "shape")


def _matrix_names(root: Any) -> list[str]:
    names = ["X"] if "X" in root else []
    for group in filter(root.__contains__, ("layers", "obsm")):
        names += [f"{group}/{name}" for name in root[group]]
    return [name for name in names if _is_dataset(root[name]) or "indptr" in root[name]]


def _matrix(node: Any, titles: list[str], file: File) -> Task[RawTable]:
    if _is_dataset(node):
        limits.check_table(*node.shape)
        values = yield from finite_floats(node[()], file.name)
        return (yield from from_array(values, titles))
    rows, columns = map(int, node.attrs["shape"])
    limits.check_table(rows, columns, stored=node["data"].shape[0])
    outer = outer_indices(node["indptr"][()])
    inner = node["indices"][()]
    i, j = (inner, outer) if node.attrs["encoding-type"] == "csc_matrix" else (outer, inner)
    matrix = sparse.from_entries(file.name, (rows, columns), i, j, node["data"][()])
    return (yield from from_array(matrix, titles))


def _index_name(frame: Any) -> str:
    return as_texts(np.atleast_1d(frame.attrs["_index"]))[0]


def _column(frame: Any, name: str) -> list[str]:
    node = frame[name]
    if _is_dataset(node) and "__categories" in frame and name in frame["__categories"]:
        return _categories(frame["__categories"][name], node)  # As anndata 0.7 wrote them.
    if _is_dataset(node):
        return column_texts(node[()])
    if "categories" in node:
        return _categories(node["categories"], node["codes"])
    cells = zip(column_texts(node["values"][()]), node["mask"][()], strict=True)
    return ["" if is_missing else cell for cell, is_missing in cells]


def _categories(levels: Any, codes: Any) -> list[str]:
    """A missing value has the code −1."""
    names = [*as_texts((levels if _is_dataset(levels) else levels["values"])[()]), ""]
    return [names[code] for code in codes[()].tolist()]
