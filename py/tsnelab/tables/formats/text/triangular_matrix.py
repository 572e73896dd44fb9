"""Reads one half of a distance matrix, as PHYLIP, mothur and R write it."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .... import limits
from ....arrays import Task
from ....errors import InputError
from ....messages import say
from ...files import File
from ...inference.delimiter import DELIMITERS
from ...inference.numbers import MISSING, is_number, parse_any_decimal, parse_plain
from ...options import ReadOptions
from ...raw_table import RawTable, float_type, from_array
from ...tokenizer import Row, split_rows

MIN_ROWS = 4


class TriangleRow(NamedTuple):
    line: int
    name: str
    cells: list[str]


def _triangle_row(row: Row, is_named: bool = False) -> TriangleRow:
    cells = row.filled
    name = cells.pop(0) if is_named or not is_number(cells[0]) else ""
    placeholders = {
        cell for cell in {*cells[:1], *cells[-1:]} if parse_any_decimal(cell)[1] == MISSING
    }
    return TriangleRow(row.line, name, [cell for cell in cells if cell not in placeholders])


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    rows = split_rows(lines, delimiter, keeps_blank=False)
    return [row for row in rows if not (row.is_blank or row.is_comment)]


def _slope(rows: list[Row]) -> int:
    """1 if each row has a number more than the last, −1 if one fewer, and else 0."""
    triangle = [_triangle_row(row).cells for row in rows]
    steps = {len(after) - len(before) for before, after in pairwise(triangle)}
    is_triangle = len(rows) >= MIN_ROWS and steps in ({1}, {-1})
    are_numbers = all(is_number(cells[0]) for cells in triangle if cells)
    return steps.pop() if is_triangle and are_numbers else 0


def read_triangular_matrix(file: File, options: ReadOptions) -> Task[RawTable | None]:
    """None if the rows don't grow, or shrink, by one."""
    lines = [line.replace('"', "") for line in file.first_lines()]
    for separator in options.delimiter or DELIMITERS:
        head = _rows(lines, separator)[:8] if separator in "".join(lines) else []
        for start in range(3):  # Past a count of the rows, a header or a title.
            if slope := _slope(head[start:]):
                above, first = head[:start], head[start]
                return (yield from _read(file, separator, options.decimal, above, first, slope))
    return None


def _read(
    file: File, separator: str, decimal: str | None, above: list[Row], first: Row, slope: int
) -> Task[RawTable]:
    rows = [row for row in _rows(list(file.lines()), separator) if row.line >= first.line]
    has_commas = any("," in cell for row in rows[:9] for cell in row.cells[1:])
    decimal = decimal or ("," if has_commas else ".")
    # Whole numbers in front name the rows, if they are one cell more than a triangle needs.
    shortest = rows[0 if slope > 0 else -1]
    first_cells = [row.filled[0] for row in rows]
    is_counted = bool(above) and above[-1].filled == [str(len(rows))]
    are_ids = all(map(str.isdecimal, first_cells)) and len(set(first_cells)) == len(first_cells)
    is_named = are_ids and (len(_triangle_row(shortest).cells) > 1 or is_counted)
    triangle = [_triangle_row(row, is_named) for row in rows]
    diagonal_cells = [row.cells[-1 if slope > 0 else 0] for row in triangle if row.cells]
    has_diagonal = not parse_plain(diagonal_cells, decimal).any()
    if not has_diagonal and all(row.cells for row in triangle):
        # With no diagonal, one point has no distances of its own, and its row was left out.
        titles = above[-1].filled if above else []
        row_names = {row.name for row in triangle}
        name = next((title for title in titles[::slope] if title not in row_names), "")
        empty_row = TriangleRow(0, name if any(row_names) else "", [])
        triangle.insert(0 if slope > 0 else len(triangle), empty_row)
    n = len(triangle)
    limits.check_table(n, n)
    values = np.zeros((n, n), float_type(n * n))
    diagonal_width = 1 if has_diagonal else 0
    for index, (line, _, cells) in enumerate(triangle):
        if slope > 0:
            target = values[index, : index + diagonal_width]
        else:
            target = values[index, index + 1 - diagonal_width :]
        found = parse_plain(cells, decimal) if cells else target[:0]
        if len(found) != len(target) or not np.isfinite(found).all():
            raise InputError(say("matrix.triangle_row", line=line, count=len(target)))
        target[:] = found
        yield "stage.table", index / n
    names = [row.name for row in triangle]
    raw = yield from from_array(values + values.T, labels={"name": names} if any(names) else None)
    raw.obeys = ("delimiter", "decimal")
    raw.notes.append(say("matrix.mirrored"))
    return raw
