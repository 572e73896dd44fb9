"""Reads MatrixMarket files, sparse or dense."""

import io
import re
import warnings
from dataclasses import replace

import numpy as np

from ... import limits
from ...arrays import Floats, Integers, Task
from ...errors import InputError
from ...messages import say
from ...sparse import SparseMatrix
from ...table import Doubt
from ..files import File
from ..options import ReadOptions
from ..raw_table import RawTable, float_type
from . import genes, sparse

CHUNK_BYTES = 300_000
MIRROR_FACTORS = {"general": 0, "symmetric": 1, "skew-symmetric": -1}
"""By symmetry, the factor that gives the half of the matrix that the file leaves out."""
VALUES_ON_A_LINE = {"real": 1, "double": 1, "integer": 1, "unsigned-integer": 1, "pattern": 0}

_HEAD = re.compile(rb"(?P<banner>[^\r\n]*)(?:\s+|%[^\r\n]*)*+(?P<sizes>[^\r\n]*)")
_CELL_RANGER_NAME = re.compile(r"(?i)matrix\.mtx(\.gz)?$")
_LINE_END = re.compile(rb"[\r\n]|\Z")


def recognizes(file: File) -> bool:
    return b"%%matrixmarket" in file.content[:20].lower()


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    head = file.content[:300]
    is_named_so = _CELL_RANGER_NAME.search(file.name) and b"coordinate integer" in head
    is_from_10x = bool(is_named_so) or b"%metadata_json" in head
    matrix = yield from read_matrix(file, is_from_10x)
    raw = yield from sparse.as_table(matrix, options)
    rows, columns = matrix.shape
    # Counts of single cells are published so, and there are more genes than cells as a rule.
    may_be_turned = raw.is_sparse and rows > columns and options.transpose is None
    if may_be_turned and (matrix.values % 1 == 0).all():
        remedy = {"transpose": True}
        raw.doubts.append(Doubt(say("table.maybe_genes"), say("remedy.transpose"), remedy))
    return replace(raw, has_points_as_columns=is_from_10x and raw.is_sparse)


def read_matrix(file: File, is_from_10x: bool) -> Task[SparseMatrix]:
    head = _HEAD.match(file.content)
    assert head
    try:
        _, _, layout, field, symmetry = head["banner"].decode().lower().split()
        rows, columns, *stated = map(int, head["sizes"].split())
        mirror = MIRROR_FACTORS[symmetry]
        if layout == "array":
            limits.check_table(rows, columns)
            stated = [rows * (rows + mirror) // 2 if mirror else rows * columns]
        [count] = stated
        if is_from_10x:
            genes.check_barcodes(file.name, columns, count)
        # The points may be the rows or the columns. The size is checked again once that is known.
        fewer, more = sorted((rows, columns))
        limits.check_table(*((more, fewer) if more > limits.MAX_COLUMNS else (fewer, more)), count)
        index_count = {"coordinate": 2, "array": 0}[layout]
        width = index_count + VALUES_ON_A_LINE[field]
        indices, values = yield from _entries(file, head.end(), width, index_count, rows * columns)
    except InputError:
        raise
    except (KeyError, ValueError) as error:
        raise InputError(say("sparse.unreadable", file=file.name, cause=str(error))) from error
    if len(values) != count:
        raise InputError(say("sparse.cut_short", file=file.name, found=len(values), stated=count))
    if layout == "array":
        j, i = np.triu_indices(rows, mirror < 0) if mirror else np.divmod(np.arange(count), rows)
    else:
        i, j = indices
    if mirror:
        off_diagonal = i != j
        i, j = np.r_[i, j[off_diagonal]], np.r_[j, i[off_diagonal]]
        values = np.r_[values, mirror * values[off_diagonal]]
    return sparse.from_entries(file.name, (rows, columns), i, j, values)


def _entries(
    file: File, start: int, width: int, index_count: int, cells: int
) -> Task[tuple[Integers, Floats]]:
    """The rows and the columns that the lines name, from 0, and their values."""
    indices = [np.empty((index_count, 0), np.int32)]
    values = [np.empty(0, float_type(cells))]
    while start < len(file.content):
        line_end = _LINE_END.search(file.content, start + CHUNK_BYTES)
        end = line_end.end() if line_end else len(file.content)
        lines = io.TextIOWrapper(io.BytesIO(file.content[start:end]))
        with warnings.catch_warnings(action="ignore"):  # A chunk may be all blank.
            chunk = np.loadtxt(lines, comments="%", ndmin=2)
            if chunk.size and chunk.shape[1] != width:
                raise ValueError(f"{chunk.shape[1]} numbers on a line")
            chunk = chunk.reshape(-1, width)
            indices.append(chunk[:, :index_count].T.astype(np.int32) - 1)
            own = chunk[:, -1] if width > index_count else np.ones(len(chunk))
            values.append(own.astype(values[0].dtype))
        start = end
        yield "stage.table", start / len(file.content)
    return np.concatenate(indices, axis=1), np.concatenate(values)
