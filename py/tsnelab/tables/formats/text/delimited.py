"""Reads CSV, TSV and space-separated text."""

import sys
from functools import partial
from itertools import islice

import numpy as np

from .... import limits
from ....arrays import Floats, Task
from ....errors import InputError
from ....messages import say
from ....table import Doubt
from ...files import File
from ...inference import numbers
from ...inference.column_types import STAGE, parse_columns
from ...inference.decimal_mark import find_decimal_mark
from ...inference.delimiter import find_delimiter
from ...inference.header import find_header
from ...options import ReadOptions
from ...raw_table import RawTable
from ...tokenizer import split_rows
from .data_rows import MAX_FOOTER_LINES, DataRows

SUM_TOLERANCE = 0.05
COUNTED_BYTES = 2_000_000
BIOM_CORNER = "OTU ID"
"""How the BIOM tools begin a table of taxa by samples."""


def read_delimited(file: File, options: ReadOptions) -> Task[RawTable]:
    lines = file.first_lines()
    delimiter = options.delimiter or find_delimiter(lines)
    yield STAGE, 0
    first_rows = [
        row for row in islice(split_rows(file.lines(), delimiter), len(lines)) if not row.is_blank
    ]
    if not first_rows:
        raise InputError(say("file.empty", file=file.name))
    header = find_header(first_rows, delimiter, options.header)
    yield STAGE, 0
    data_rows = DataRows(file, delimiter, header)
    capacity = yield from _max_rows(data_rows)
    limits.check_size(capacity, data_rows.width)
    decimal = options.decimal
    if not decimal:
        decimal = yield from find_decimal_mark(file, delimiter, header, data_rows.chunks())

    # A last row named "total" may be an ordinary point. If its values say so, parse again with it.
    while True:
        parsing = parse_columns(header.titles, data_rows.chunks(), capacity, decimal)
        columns, values, notes = yield from parsing
        if not (rows := len(values)):
            raise InputError(say("file.no_rows", file=file.name))
        if not data_rows.footer or not _is_ordinary_row(data_rows.footer[0].cells, values, decimal):
            break
        data_rows.data_until_line = data_rows.footer[0].line
    # Trailing delimiters leave empty columns at the end.
    while len(columns) > header.min_cells and columns[-1].missing == rows:
        columns.pop()
    for column, role in zip(columns, header.declared_roles, strict=False):
        column.declared_role = role
    notes = header.notes + data_rows.notes + notes
    values = values[:, : len(columns)]
    texts = partial(_read_texts, data_rows, rows)
    raw = RawTable(columns, values, texts, notes, delimiter=delimiter, decimal=decimal)
    raw.header = header.is_present
    raw.obeys = ("header", "delimiter", "decimal")
    if header.titles[0] == BIOM_CORNER and options.transpose is None:
        remedy = {"transpose": True}
        raw.doubts.append(Doubt(say("table.taxa"), say("table.map_samples"), remedy))
    for row in header.rows_below:
        cells = [cell.strip() for cell in row.cells] + [""] * len(columns)
        raw.column_labels[cells[0] or "label"] = cells[: len(columns)]
    return raw


def _max_rows(data_rows: DataRows) -> Task[int]:
    """A bound on the rows, from the lines. Refuses a table far past the limits."""
    # The lines above the data don't count, and the last line may have no line end.
    lines = 2 - data_rows.header.first_data_line
    size = len(data_rows.file.content)
    for start in range(0, size, COUNTED_BYTES):
        lines += data_rows.file.count_line_ends(start, start + COUNTED_BYTES)
        yield "stage.counting_rows", start / size
    allowed = min(limits.MAX_POINTS, limits.MAX_VALUES // data_rows.width)
    # However many lines are blank, each cell of a row takes a byte.
    if (most := min(lines, size // max(1, data_rows.header.min_cells) + 1)) <= allowed:
        return most
    # Blank lines, and line breaks inside quotation marks, make no rows.
    rows = 0
    quotes = 0
    data_lines = islice(data_rows.file.lines(), data_rows.header.first_data_line - 1, None)
    for number, line in enumerate(data_lines):
        if line == "\n":
            continue
        quotes += line.count('"')
        first_character = line.lstrip(data_rows.delimiter + " \n")[:1]
        if quotes % 2 == 0 and first_character not in ("", "#"):
            rows += 1
        if rows > allowed + MAX_FOOTER_LINES:
            rest = lines - number - 1 - data_rows.file.content.endswith((b"\n", b"\r"))
            limits.check_table(rows + rest, data_rows.width)
        if number % 1000 == 0:
            yield "stage.counting_rows", min(1, rows / allowed)
    return allowed


def _read_texts(data_rows: DataRows, rows: int, columns: list[int]) -> Task[list[list[str]]]:
    texts: list[list[str]] = [[] for _ in columns]
    for chunk in data_rows.chunks() if columns else ():
        for cells, column in zip(texts, columns, strict=True):
            cells += [sys.intern(row.cells[column]) for row in chunk]
        yield "stage.labels", len(texts[0]) / rows
    return texts


def _is_ordinary_row(cells: list[str], values: Floats, decimal: str) -> bool:
    """Whether a last row such as "total" has ordinary values, and not the sums or the means."""
    last = np.array([numbers.parse(cell, decimal)[0] for cell in cells])
    used = ~np.isnan(values).all(axis=0)
    if len(last) != values.shape[1] or np.isnan(last[used]).any():
        return False
    last = last[used]
    values = values[:, used].astype(float)
    with np.errstate(all="ignore"):
        mean = np.nanmean(values, axis=0)
        std = np.nanstd(values, axis=0)
        distance_from_total = np.minimum(abs(last - mean), abs(last - np.nansum(values, axis=0)))
        is_ordinary = (distance_from_total > SUM_TOLERANCE * std) & (abs(last - mean) < 4 * std)
    return bool(is_ordinary.sum() > len(last) / 2)
