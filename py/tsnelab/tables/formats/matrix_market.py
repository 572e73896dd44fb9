"""Reads MatrixMarket files, sparse or dense."""

from itertools import islice

import numpy as np

from ... import limits
from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ..files import File
from ..options import ReadOptions
from ..raw_table import RawTable
from .sparse import from_entries

CHUNK_LINES = 20_000
MIRROR_FACTORS = {"general": 0, "symmetric": 1, "skew-symmetric": -1}
"""By symmetry, the factor that gives the half of the matrix that the file leaves out."""


def recognizes(file: File) -> bool:
    return b"%%matrixmarket" in file.content[:20].lower()


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    lines = file.lines()
    banner = next(lines).lower().split()[1:]
    entries = (line for line in lines if line.strip() and not line.startswith("%"))
    try:
        _, layout, field, symmetry = banner
        rows, columns, *stated_counts = map(int, next(entries, "").split())
        limits.check_size(rows, columns)
        # The numbers on a line: a row and a column if entries are listed, and then the value.
        width = {"coordinate": 2, "array": 0}[layout]
        width += {"real": 1, "double": 1, "integer": 1, "pattern": 0}[field]
        mirror = MIRROR_FACTORS[symmetry]
        parts = [np.empty((0, width))]
        while chunk := list(islice(entries, CHUNK_LINES)):
            parts.append(np.loadtxt(chunk, ndmin=2))
            expected_lines = max(1, *stated_counts, rows * columns)
            yield "stage.table", min(1, CHUNK_LINES * len(parts) / expected_lines)
        table = np.concatenate(parts)
        if layout == "array":
            j, i = np.triu_indices(rows, mirror < 0) if mirror else np.indices((columns, rows))
            i = i.ravel()
            j = j.ravel()
            stated_counts = [i.size]
        else:
            i, j = table[:, :2].T.astype(int) - 1
        [count] = stated_counts
    except InputError:
        raise
    except (KeyError, ValueError) as error:
        raise InputError(say("sparse.unreadable", file=file.name, cause=str(error))) from error
    if len(table) != count:
        raise InputError(say("sparse.cut_short", file=file.name, found=len(table), stated=count))
    values = np.ones(count) if field == "pattern" else table[:, -1]
    if mirror:
        off_diagonal = i != j
        mirrored_i = j[off_diagonal]
        mirrored_j = i[off_diagonal]
        i = np.r_[i, mirrored_i]
        j = np.r_[j, mirrored_j]
        values = np.r_[values, mirror * values[off_diagonal]]
    return (yield from from_entries(file.name, (rows, columns), i, j, values))
