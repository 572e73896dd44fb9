"""Reads text. Its formats have no signature, so each is tried in turn."""

from ....arrays import Task
from ...files import File
from ...options import ReadOptions
from ...raw_table import RawTable
from .delimited import read_delimited
from .json_table import read_json
from .quoted_rows import without_outer_quotes
from .triangular_matrix import read_triangular_matrix
from .vector_column import expand_vector_column


def recognizes(file: File) -> bool:
    return True


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    raw = yield from read_json(file)
    if raw is None:
        file.check_line_count()
        file = without_outer_quotes(file)
        raw = yield from read_triangular_matrix(file, options.delimiter)
    if raw is None:
        raw = yield from read_delimited(file, options)
    return (yield from expand_vector_column(raw))
