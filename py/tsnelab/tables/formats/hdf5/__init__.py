"""Reads HDF5: AnnData's .h5ad, and the .h5 of 10x Genomics.

The library opens a file with h5py. The page has no h5py, so `in_page.py` gives h5wasm its looks.
"""

import io
from typing import Any

from ....arrays import Task
from ....errors import InputError
from ....limits import IN_PAGE
from ....messages import say
from ...files import File
from ...options import ReadOptions
from ...raw_table import RawTable
from ..library import import_reader, reading
from . import anndata, cell_ranger, in_page


def recognizes(file: File) -> bool:
    return file.content.startswith(b"\x89HDF")


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    with reading(file):
        root = yield from _open(file)
        try:
            if "obs" in root:
                return (yield from anndata.read(root, file, options))
            if cell_ranger.matrix_names(root):
                return (yield from cell_ranger.read(root, file, options))
        finally:
            root.close()
    line = f"numpy.save('table.npy', h5py.File({file.name!r})['name of the table'][:])"
    raise InputError(say("hdf5.other_layout", file=file.name, line=line))


def _open(file: File) -> Task[Any]:
    if IN_PAGE:
        return (yield from in_page.open_file(file))
    return import_reader("h5py", "hdf5", file).File(io.BytesIO(file.content))
