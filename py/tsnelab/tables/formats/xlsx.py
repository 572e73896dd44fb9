"""Reads a sheet of an .xlsx workbook, by way of CSV with a line for each of its rows."""

import csv
import io
import re
import warnings
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any

from ... import limits
from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ..files import File
from ..options import ReadOptions
from ..raw_table import RawTable
from ..wording import listed, quoted
from . import text
from .library import choose_sheet, import_reader, reading
from .text.data_rows import MAX_FOOTER_LINES

STRICT_NAMESPACE = b"purl.oclc.org/ooxml/spreadsheetml"
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_FORMULA_WITH_NO_VALUE = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def recognizes(file: File) -> bool:
    return "xl/workbook.xml" in file.zip_names


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    """By default, of the visible sheet with the most numbers."""
    openpyxl = import_reader("openpyxl", "xlsx", file)
    with reading(file):
        if STRICT_NAMESPACE in file.archive().read("xl/workbook.xml"):
            raise InputError(say("workbook.strict", file=file.name))
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            book = openpyxl.load_workbook(io.BytesIO(file.content), read_only=True, data_only=True)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        names = choose_sheet(list(sheets), options.sheet, file)
        visible = [name for name in names if sheets[name].sheet_state == "visible"]
        contents = {}
        for name in visible if options.sheet is None else names[:1]:
            contents[name] = yield from _rows(sheets[name])
        name = max(contents, key=lambda name: _count_numbers(contents[name]))
        rows = contents[name]
        source = file.archive().read(sheets[name]._worksheet_path)
        _fill_merged_cells(rows, source, openpyxl.utils.range_boundaries)

    notes = []
    others = [other for other in visible if other != name and any(contents.get(other, [True]))]
    if others and options.sheet is None:
        notes.append(say("workbook.sheet", name=quoted(name), names=listed(others)))
    if formula := _FORMULA_WITH_NO_VALUE.search(source):
        notes.append(say("workbook.formulas", cell=formula[1].decode()))
    try:
        raw = yield from text.read(_as_csv(file.name, rows), replace(options, delimiter=","))
    except InputError as error:
        if formula:
            raise InputError(notes[-1]) from error
        raise
    raw.notes = notes + raw.notes
    raw.sheets = choose_sheet(names, name, file) if len(names) > 1 else []
    return raw


def _as_csv(name: str, rows: list[list[Any]]) -> File:
    buffer = io.StringIO()
    width = max(map(len, rows), default=0)
    limits.check_table(sum(map(bool, rows)) - MAX_FOOTER_LINES, width)
    csv.writer(buffer).writerows(row and row + [None] * (width - len(row)) for row in rows)
    return File(name, buffer.getvalue().encode())


def _fill_merged_cells(
    rows: list[list[Any]], source: bytes, boundaries: Callable[[str], tuple[int, ...]]
) -> None:
    """A label that spans several rows is that of each. openpyxl's quick mode skips merges."""
    for area in _MERGED.findall(source):
        column, first, _, last = boundaries(area.decode())
        top, *below = rows[first - 1 : last] or [[]]
        # A header of two lines spans rows too, and its second line has no numbers.
        for row in below if len(top) >= column and _count_numbers([top]) else ():
            if row:
                row += [None] * (column - len(row))
                row[column - 1] = top[column - 1]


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
        limits.check_table(filled_rows - MAX_FOOTER_LINES, len(row))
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
