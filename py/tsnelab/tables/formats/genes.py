"""What the formats of single cells share: the kinds of features, and empty droplets."""

import numpy as np

from ... import limits
from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ...sparse import SparseMatrix
from ...table import Doubt
from ..raw_table import RawTable, from_array

GENE_KINDS = {"Gene Expression", "GEX"}
FEWEST_GENES_OF_A_CELL = 100


def declare_kinds(raw: RawTable, kinds: list[str]) -> None:
    """Counts of antibodies or guides are on another scale than the genes', and are ignored."""
    if kinds and GENE_KINDS.isdisjoint(kinds):
        return
    raw.content = "genes"
    for column, kind in zip(raw.columns, kinds, strict=False):
        if kind not in GENE_KINDS:
            column.declared_role = "ignored"
            column.declared_why = "why.not_genes"


def check_barcodes(name: str, barcodes: int, stored: int) -> None:
    """A sample of an unfiltered matrix, which the limit would advise, has hardly a cell."""
    if barcodes > limits.MAX_POINTS and stored < FEWEST_GENES_OF_A_CELL * barcodes:
        raise InputError(say("tenx.unfiltered", file=name, barcodes=barcodes))


def from_10x(
    name: str, matrix: SparseMatrix, barcodes: list[str], names: list[str], kinds: list[str]
) -> Task[RawTable]:
    """`matrix` has a row for each barcode."""
    raw = yield from from_array(matrix, names, {"barcode": barcodes} if barcodes else None)
    declare_kinds(raw, kinds)
    if raw.content:
        raw.notes.append(say("tenx.cells"))
    found = np.bincount(matrix.rows, minlength=len(matrix))
    if np.median(found) < found.mean() / 5:  # A few barcodes have nearly all the counts.
        raw.doubts.append(Doubt(say("tenx.unfiltered", file=name, barcodes=len(matrix))))
    return raw
