"""A map as CSV, with the columns that the page's download has."""

import csv
import io
import re
from pathlib import Path

from ..arrays import Floats
from ..tables.inference.numbers import is_number
from ..tables.table import BuiltTable

_STARTS_A_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def write(path: Path, positions: Floats, built: BuiltTable) -> None:
    table = built.table
    labels = [built.label_texts.get(name, cells) for name, cells in table.annotations.items()]

    def unused(name: str) -> str:
        return unused(f"map_{name}") if name in table.annotations else name

    axes = map(unused, "xyz"[: positions.shape[1]])
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(map(_as_text, [*axes, *table.annotations, unused("row")]))
    for place, row, *cells in zip(positions, table.source_rows, *labels, strict=True):
        writer.writerow([*place, *map(_as_text, cells), row + 1])
    text = buffer.getvalue()
    # Excel reads UTF-8 only after a byte-order mark, which other readers dislike.
    path.write_bytes(text.encode("utf-8" if text.isascii() else "utf-8-sig"))


def _as_text(cell: str) -> str:
    """A spreadsheet would run a label such as =A1 as a formula."""
    return f"'{cell}" if _STARTS_A_FORMULA.match(cell) and not is_number(cell) else cell
