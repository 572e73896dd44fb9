"""Reads the archives of `numpy.savez`, and of `scipy.sparse.save_npz`."""

import contextlib
from typing import Any

from ... import limits
from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ...sparse import SparseMatrix
from ..files import ARCHIVE_ERRORS, File
from ..options import ReadOptions
from ..raw_table import RawTable, as_texts
from ..wording import listed, quoted
from . import layers, npy, sparse
from .library import choose_sheet


def recognizes(file: File) -> bool:
    return bool(file.zip_names) and all(name.endswith(".npy") for name in file.zip_names)


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    """The largest table is the features, and each list of its length is a label.

    For a map, all the tables of that length are its layers.
    """
    archive = file.archive()
    members = {}
    arrays = {}
    for member in archive.namelist():
        name = member.removesuffix(".npy")
        try:
            members[name] = File(f"{file.name} ({name})", archive.read(member))
        except (*ARCHIVE_ERRORS, ValueError) as error:
            raise InputError(say("file.damaged", file=file.name)) from error
        with contextlib.suppress(InputError):
            arrays[name] = npy.view_array(members[name], is_table=False)
        yield npy.STAGE, len(members) / len(archive.namelist())
    if {"format", "shape", "data"} <= arrays.keys():
        return (yield from sparse.as_table(_sparse_matrix(file, arrays), options))

    def table_score(name: str) -> tuple[bool, int]:
        is_table = name in arrays and arrays[name].ndim > 1 and arrays[name].dtype.kind in "biuf"
        return is_table, len(members[name].content)

    ranked = sorted(members, key=table_score, reverse=True)
    sheets = [name for name in ranked if table_score(name)[0]] or ranked[:1]
    rows = len(npy.view_array(members[sheets[0]]))
    alike = [
        name for name, array in arrays.items() if layers.is_layer(array) and len(array) == rows
    ]
    if len(alike) > 1 and options.prepare != "none":
        sheets.insert(0, " + ".join(alike))
    chosen, *others = choose_sheet(sheets, options.sheet, file.name)
    used = [chosen] if chosen in members else alike
    rows = len(npy.view_array(members[used[0]]))
    labels = {
        name: as_texts(array.ravel())
        for name, array in arrays.items()
        if array.shape in ((rows,), (rows, 1)) and name not in used
    }
    if chosen in members:
        raw = yield from npy.read_array(File(file.name, members[chosen].content), labels)
    else:
        raw = yield from layers.as_table({name: arrays[name] for name in used}, file.name, labels)
    raw.obeys = ("sheet",)
    raw.sheets = [chosen, *others] if others else []
    if left_out := [name for name in members if name not in (*labels, *used)]:
        raw.notes.append(say("npy.left_out", name=quoted(chosen), names=listed(left_out)))
    return raw


def _sparse_matrix(file: File, arrays: dict[str, Any]) -> SparseMatrix:
    try:
        [layout] = as_texts(arrays["format"].ravel())
        rows, columns = map(int, arrays["shape"])
        values = arrays["data"]
        limits.check_table(rows, columns, stored=values.size)
        if layout == "coo":
            i, j = arrays["coords"] if "coords" in arrays else [arrays["row"], arrays["col"]]
            return sparse.from_entries(file.name, (rows, columns), i, j, values)
        shape = {"csr": (rows, columns), "csc": (columns, rows)}[layout]
        matrix = sparse.from_csr(file.name, shape, arrays["indptr"], arrays["indices"], values)
    except InputError:
        raise
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(say("npy.sparse_layout", file=file.name)) from error
    return matrix.transposed() if layout == "csc" else matrix
