"""The .h5 that 10x Genomics' Cell Ranger writes: a CSC matrix of genes by cells."""

from typing import Any

from .... import limits
from ....arrays import Task
from ...files import File
from ...options import ReadOptions
from ...raw_table import RawTable, as_texts
from .. import genes
from ..library import choose_sheet, offer_sheets
from .datasets import is_dataset, read_list, read_sparse


def matrix_names(root: Any) -> list[str]:
    """Version 3 has one group, "matrix". Version 2 has one for each genome."""
    groups = [name for name in root if not is_dataset(root[name])]
    return [name for name in groups if "barcodes" in root[name] and "indptr" in root[name]]


def read(root: Any, file: File, options: ReadOptions) -> Task[RawTable]:
    sheets = choose_sheet(matrix_names(root), options.sheet, file.name)
    group = root[sheets[0]]

    def texts(path: str, count: int) -> list[str]:
        return as_texts(read_list(group[path], count, file.name))

    width, cells = map(int, read_list(group["shape"], 2, file.name))
    genes.check_barcodes(file.name, cells, group["data"].shape[0])
    limits.check_table(cells, width, stored=0)
    limits.check_labels(cells, 1)
    matrix = read_sparse(group, cells, width, file.name)
    is_version_3 = "features" in group
    names = texts("features/name" if is_version_3 else "gene_names", width)
    kinds = texts("features/feature_type", width) if is_version_3 else []
    raw = yield from genes.from_10x(file.name, matrix, texts("barcodes", cells), names, kinds)
    return offer_sheets(raw, sheets)
