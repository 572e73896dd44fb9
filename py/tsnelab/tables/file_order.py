"""Of files given in any order, tells the table from its metadata."""

import re

from .files import File
from .formats import find_reader, npy, text
from .inference.numbers import is_number

_METADATA_NAME = re.compile(r"(?i)meta|label")
_TABLE_NAME = re.compile(r"(?i)vec|tensor|embed|feature")


def table_first(files: list[File]) -> list[File]:
    return sorted(files, key=_table_score, reverse=True)


def _table_score(file: File) -> tuple[int, float]:
    """Higher for the likelier table: by its format, else its name, else the numbers in a row."""
    if file.is_npy:
        array = npy.view_array(file)
        is_matrix = array.ndim > 1 and array.dtype.kind not in "US"
        return (9 if is_matrix else -9), 0
    if find_reader(file) is not text:
        return 8, 0
    by_name = 0
    if _TABLE_NAME.search(file.name):
        by_name += 1
    if _METADATA_NAME.search(file.name):
        by_name -= 2
    last_lines = file.first_lines()[-3:]
    cells = [
        cell for line in last_lines for cell in re.split(r"[\s,;|]+", line[:5000].strip())[:200]
    ]
    return by_name, sum(1 if is_number(cell) else -0.5 for cell in cells)
