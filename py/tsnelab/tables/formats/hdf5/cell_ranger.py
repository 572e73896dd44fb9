"""The .h5 that 10x Genomics' Cell Ranger writes: a CSC matrix of genes by cells."""

from typing import Any

from .... import limits
from ....arrays import Task
from ....sparse import outer_indices
from ...files import File
from ...raw_table import RawTable, as_texts
from .. import sparse
from ..tenx import cells_by_genes


def find_matrix(root: Any) -> Any:
    """Version 3 calls its group "matrix", and version 2 names it after the genome."""
    groups = (root[name] for name in root if not hasattr(root[name], "shape"))
    return next((group for group in groups if "barcodes" in group and "indptr" in group), None)


def read(group: Any, file: File) -> Task[RawTable]:
    genes, cells = map(int, group["shape"][()])
    limits.check_table(cells, genes, stored=group["data"].shape[0])
    rows = outer_indices(group["indptr"][()])
    columns = group["indices"][()]
    matrix = sparse.from_entries(file.name, (cells, genes), rows, columns, group["data"][()])
    if "features" in group:
        names = as_texts(group["features/name"][()])
        kinds = as_texts(group["features/feature_type"][()])
    else:
        names = as_texts(group["gene_names"][()])
        kinds = []
    return (yield from cells_by_genes(matrix, as_texts(group["barcodes"][()]), names, kinds))
