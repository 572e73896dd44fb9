"""Reads text. Its formats have no signature, so each is tried in turn."""

from ....arrays import Task
from ...files import File
from ...options import ReadOptions
from ...raw_table import RawTable
from ...vector_column import expand_vector_column
from .delimited import read_delimited
from .json_table import read_json
from .lines import read_lines
from .quoted_rows import without_outer_quotes
from .triangular_matrix import read_triangular_matrix


def recognizes(file: File) -> bool:
    return True


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    raw = yield from read_json(file)
    if raw is None:
        file.check_line_count()
        is_for_a_map = options.prepare != "none" and not options.delimiter
        if is_for_a_map and (lines := (yield from read_lines(file))):
            return lines
        file = without_outer_quotes(file)
        raw = yield from read_triangular_matrix(file, options.delimiter)
    if raw is None:
        raw = yield from read_delimited(file, options)
    return (yield from expand_vector_column(raw))
