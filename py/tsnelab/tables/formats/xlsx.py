"""Reads a sheet of an .xlsx workbook, by way of CSV with a line for each of its rows."""

import csv
import io
import warnings
from dataclasses import replace
from datetime import datetime
from typing import Any

from ... import limits
from ...arrays import Task
from ...errors import InputError
from ...messages import Message, say
from ..files import File
from ..options import ReadOptions
from ..raw_table import RawTable
from ..wording import SAVE_AS_CSV, listed, quoted
from . import text
from .text.data_rows import MAX_FOOTER_LINES


def recognizes(file: File) -> bool:
    return "xl/workbook.xml" in file.zip_names


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    csv_file, notes = yield from _as_csv(file)
    raw = yield from text.read(csv_file, replace(options, delimiter=","))
    raw.notes = notes + raw.notes
    return raw


def _as_csv(file: File) -> Task[tuple[File, list[Message]]]:
    """The sheet with the most numbers, and a note if others are left out."""
    try:
        import openpyxl
    except ImportError as error:
        raise InputError(say("workbook.no_reader", file=file.name, advice=SAVE_AS_CSV)) from error
    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            book = openpyxl.load_workbook(io.BytesIO(file.content), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheets[sheet.title] = yield from _rows(sheet)
        name = max(sheets, key=lambda name: _count_numbers(sheets[name]))
    except (InputError, MemoryError):
        raise
    except Exception as error:  # It passes on whatever its XML parser raises.
        raise InputError(say("file.damaged", file=file.name)) from error
    rows = sheets.pop(name)
    buffer = io.StringIO()
    width = max(map(len, rows), default=0)
    limits.check_size(sum(map(bool, rows)) - MAX_FOOTER_LINES, width)
    csv.writer(buffer).writerows(row and row + [None] * (width - len(row)) for row in rows)
    others = [other for other, other_rows in sheets.items() if any(other_rows)]
    notes = [say("workbook.sheet", name=quoted(name), names=listed(others))] if others else []
    return File(file.name, buffer.getvalue().encode()), notes


def _count_numbers(rows: list[list[Any]]) -> int:
    return sum(isinstance(value, int | float) for row in rows for value in row)


def _rows(sheet: Any) -> Task[list[list[Any]]]:
    rows: list[list[Any]] = []
    stated_rows = sheet.max_row or 1
    filled_rows = 0
    sheet.reset_dimensions()  # Many programs state them wrongly.
    for cells in sheet.iter_rows():
        row = [_displayed_value(cell) for cell in cells]
        while row and row[-1] is None:
            row.pop()
        rows.append(row)
        filled_rows += bool(row)
        limits.check_size(filled_rows - MAX_FOOTER_LINES, len(row))
        if len(rows) % 20 == 0:
            yield "stage.table", min(1, len(rows) / stated_rows)
    return rows


def _displayed_value(cell: Any) -> Any:
    """Ids keep the zeros that their format gives them, and dates get no time of day."""
    if isinstance(cell.value, int) and set(cell.number_format) == {"0"}:
        return f"{cell.value:0{len(cell.number_format)}}" if cell.number_format[1:] else cell.value
    if isinstance(cell.value, datetime):
        return str(cell.value).removesuffix(" 00:00:00")
    return cell.value
