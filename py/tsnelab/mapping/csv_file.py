"""A map as CSV, with the columns that the page's download has."""

import csv
import io
import re
from collections.abc import Collection, Sequence

from ..arrays import Floats, Integers
from ..columns import Column, written_cells
from ..tables.inference.numbers import is_number

_STARTS_A_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def as_csv(positions: Floats, columns: Sequence[Column], source_rows: Integers) -> bytes:
    names = [column["name"] for column in columns]
    buffer = io.StringIO()
    writer = csv.writer(buffer)  # It quotes only the signs that its own line ends have: both.
    writer.writerow(map(_as_text, [*axis_names(positions, names), *names, unused("row", names)]))
    labels = map(written_cells, columns)
    for place, row, *cells in zip(positions, source_rows, *labels, strict=True):
        writer.writerow([*place, *map(_as_text, cells), row + 1])
    text = buffer.getvalue()
    # Excel reads UTF-8 only after a byte-order mark, which other readers dislike.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")


def axis_names(positions: Floats, taken: Collection[str]) -> list[str]:
    dims = positions.shape[1]
    axes = "xyz"[:dims] if dims <= 3 else [f"x{axis + 1}" for axis in range(dims)]
    return [unused(axis, taken) for axis in axes]


def unused(name: str, taken: Collection[str]) -> str:
    """A title for a column of ours. The user's own keep theirs."""
    return unused(f"map_{name}", taken) if name in taken else name


def _as_text(cell: str) -> str:
    """A spreadsheet would run a label such as =A1 as a formula."""
    return f"'{cell}" if _STARTS_A_FORMULA.match(cell) and not is_number(cell) else cell
