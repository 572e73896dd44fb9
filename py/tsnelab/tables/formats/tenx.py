"""The three files of 10x Genomics: a matrix of genes by cells, the barcodes and the features."""

from ... import limits
from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ..files import File
from ..raw_table import RawTable
from . import genes, matrix_market

BARCODES = ("barcodes.tsv",)
FEATURES = ("features.tsv", "genes.tsv")


def is_part(name: str) -> bool:
    """Whether a file of a folder is one of the three."""
    return File(name, b"").is_named(*BARCODES, *FEATURES, ".mtx")


def companions(files: list[File]) -> list[File]:
    """Those of the files after the first that name its matrix's cells or genes."""
    if not matrix_market.recognizes(files[0]):
        return []
    return [file for file in files[1:] if is_part(file.name) and not matrix_market.recognizes(file)]


def read(matrix_file: File, others: list[File]) -> Task[RawTable]:
    matrix = yield from matrix_market.read_matrix(matrix_file, is_from_10x=True)
    barcodes = _rows(others, BARCODES)
    features = _rows(others, FEATURES)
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
    limits.check_table(*cells.shape, stored=len(cells.values))
    ids = [row[0] for row in barcodes]
    return (yield from genes.from_10x(matrix_file.name, cells, ids, names, kinds))


def _rows(files: list[File], endings: tuple[str, ...]) -> list[list[str]]:
    for file in files:
        if file.is_named(*endings):
            file.check_line_count()
            return [line.strip().split("\t") for line in file.lines() if line.strip()]
    return []
