"""The three files of 10x Genomics: a matrix of genes by cells, the barcodes and the features."""

import re
from dataclasses import replace

from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ...sparse import SparseMatrix
from ..files import File
from ..raw_table import RawTable, from_array
from . import matrix_market

_BARCODES = re.compile(r"(?i)barcodes\.tsv(\.gz)?$")
_FEATURES = re.compile(r"(?i)(features|genes)\.tsv(\.gz)?$")
GENE_KIND = "Gene Expression"


def is_part(name: str) -> bool:
    """Whether a file of a folder is one of the three."""
    return bool(_BARCODES.search(name) or _FEATURES.search(name) or ".mtx" in name.lower())


def companions(files: list[File]) -> list[File]:
    """Those of the files after the first that name its matrix's cells or genes."""
    if not matrix_market.recognizes(files[0]):
        return []
    return [file for file in files[1:] if is_part(file.name) and not matrix_market.recognizes(file)]


def read(matrix_file: File, others: list[File]) -> Task[RawTable]:
    matrix = yield from matrix_market.read_matrix(matrix_file)
    barcodes = _rows(others, _BARCODES)
    features = _rows(others, _FEATURES)
    for cells in (matrix.transposed(), matrix):
        if len(barcodes) in (0, cells.shape[0]) and len(features) in (0, cells.shape[1]):
            break
    else:
        raise InputError(
            say(
                "tenx.misfit",
                file=matrix_file.name,
                rows=matrix.shape[0],
                columns=matrix.shape[1],
                genes=len(features),
                cells=len(barcodes),
            )
        )
    names = [row[:2][-1] for row in features]  # The symbol, where it follows the id.
    kinds = [row[2] for row in features if len(row) > 2]
    return (yield from cells_by_genes(cells, [row[0] for row in barcodes], names, kinds))


def cells_by_genes(
    matrix: SparseMatrix, barcodes: list[str], names: list[str], kinds: list[str]
) -> Task[RawTable]:
    """Counts of antibodies or guides are on another scale than the genes', and are ignored."""
    raw = yield from from_array(matrix, names, {"barcode": barcodes} if barcodes else None)
    if GENE_KIND in kinds:
        for column, kind in zip(raw.columns, kinds, strict=False):
            column.declared_role = "feature" if kind == GENE_KIND else "ignored"
    return replace(raw, content="genes", notes=[say("tenx.cells")])


def _rows(files: list[File], name: re.Pattern[str]) -> list[list[str]]:
    for file in files:
        if name.search(file.name):
            file.check_line_count()
            return [line.strip().split("\t") for line in file.lines() if line.strip()]
    return []
