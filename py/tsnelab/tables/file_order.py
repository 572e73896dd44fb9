"""Of files given in any order, tells the table from its metadata."""

import re

from ..arrays import finish
from .files import File
from .formats import find_reader, npy, parquet, text, xlsx
from .inference.numbers import is_number
from .options import ReadOptions

_METADATA_NAME = re.compile(r"(?i)meta|label")
_TABLE_NAME = re.compile(r"(?i)vec|tensor|embed|feature")
LARGEST_METADATA = 5_000_000
"""Bytes. A larger workbook or Parquet file is taken for the table, and not read twice."""


def table_first(files: list[File]) -> list[File]:
    return sorted(files, key=_table_score, reverse=True)


def _table_score(file: File) -> tuple[int, float]:
    """Higher for the likelier table: by its format, else its name, else the numbers in a row."""
    if file.is_npy:
        array = npy.view_array(file)
        is_matrix = array.ndim > 1 and array.dtype.kind not in "US"
        return (9 if is_matrix else -9), 0
    reader = find_reader(file)
    may_be_labels = reader in (xlsx, parquet) and len(file.content) <= LARGEST_METADATA
    if reader is not text and not may_be_labels:
        return 8, 0
    by_name = 0
    if _TABLE_NAME.search(file.name):
        by_name += 1
    if _METADATA_NAME.search(file.name):
        by_name -= 2
    if reader is text:
        lines = file.first_lines()[-3:]
        rows = [re.split(r"[\s,;|]+", line[:5000].strip())[:200] for line in lines]
    else:
        columns = finish(reader.read(file, ReadOptions())).columns[:200]
        rows = [[cell for column in columns for cell in column.sample[-1:]]]
    scores = [1 if is_number(cell) else -0.5 for row in rows for cell in row]
    return by_name, sum(scores) / max(1, len(rows))
