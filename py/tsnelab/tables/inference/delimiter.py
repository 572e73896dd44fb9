"""Guesses the character between the cells of a text file."""

import contextlib

from ...errors import InputError
from ..tokenizer import SEP_LINE, Row, commonest_width, split_rows
from .numbers import is_number, is_vector

DELIMITERS = "\t;,| "
"""A space stands for any run of white space."""


def find_delimiter(lines: list[str]) -> str:
    """The delimiter that gives rows of one width, with most of their digits in whole cells."""
    if lines and (declared := SEP_LINE.match(lines[0])):
        return declared[1]
    text = "".join(lines)
    present = [delimiter for delimiter in DELIMITERS if delimiter in text]

    # Vectors are looked for first, as the numbers inside one would outvote the true delimiter.
    visible = [delimiter for delimiter in present if delimiter != " "]
    for delimiter in visible or [","]:
        if _gives_vector_cells(lines, delimiter):
            return delimiter

    if "\t" in present and _gives_mostly_numbers(lines, "\t"):
        present = visible  # Spaces split at tabs too, and would win by any number inside a text.
    if not _is_regular(lines, " ") and any(_is_regular(lines, mark) for mark in visible):
        present = visible
    candidates = [delimiter for delimiter in DELIMITERS if delimiter in [",", *present]]
    return max(candidates, key=lambda delimiter: _score(lines, delimiter))


def _gives_vector_cells(lines: list[str], delimiter: str) -> bool:
    last_rows = _rows(lines, delimiter)[-3:]
    with_vectors = [row.cells for row in last_rows if any(map(is_vector, _end_cells(row)))]
    # Numbers alone on a line, with no brackets, are more likely a row than a vector.
    count = sum(len(cells) > 1 or cells[0].strip()[-1] in "])}" for cells in with_vectors)
    return count > len(last_rows) / 2


def _gives_mostly_numbers(lines: list[str], delimiter: str) -> bool:
    last_rows = _rows(lines, delimiter)[-3:]
    cells = [cell for row in last_rows for cell in _end_cells(row)]
    is_regular = len({len(row.cells) for row in last_rows}) == 1
    return is_regular and sum(map(is_number, cells)) > len(cells) / 2


def _is_regular(lines: list[str], delimiter: str) -> bool:
    widths = {len(row.cells) for row in _rows(lines, delimiter) if not row.is_comment}
    return len(widths) == 1 and widths != {1}


def _score(lines: list[str], delimiter: str) -> int:
    """A point for each row of the commonest width, and for each digit of its numbers."""
    rows = _rows(lines, delimiter)
    width = commonest_width(rows)
    if width < 2 and delimiter != ",":
        return 0
    regular = [row for row in rows if len(row.cells) == width]
    numbers = [cell for row in regular for cell in _end_cells(row) if is_number(cell)]
    digits = sum(map(str.isdecimal, "".join(numbers)))
    return digits + (len(regular) if width > 1 else 0)


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    rows: list[Row] = []
    with contextlib.suppress(InputError):  # The lines may end inside a quoted cell.
        rows.extend(row for row in split_rows(lines, delimiter) if not row.is_blank)
    return rows


def _end_cells(row: Row) -> list[str]:
    """The first and last cells, which are enough to judge a wide row by."""
    return row.cells[:20] + row.cells[20:][-5:]
