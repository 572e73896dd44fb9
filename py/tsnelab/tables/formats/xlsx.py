"""Reads a sheet of an .xlsx workbook, by way of CSV with a line for each of its rows."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from ... import limits
from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ..files import File, check_unpacked_size
from ..from_columns import from_columns
from ..options import ReadOptions
from ..raw_table import RawTable
from ..vector_column import expand_vector_column
from ..wording import listed, quoted
from .library import choose_sheet, import_reader, reading
from .text.data_rows import MAX_FOOTER_LINES
from .text.delimited import read_delimited

MAX_ROWS = 2**20
"""Of a sheet, in Excel."""
MAX_UNSTORED_CELLS = 5_000_000
BYTES_PER_CELL = 35
"""About, in a sheet's XML. It only paces the progress bar."""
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
        # An empty sheet has nothing to show in the preview.
        names = [name for name, sheet in sheets.items() if _has_values(sheet, file)]
        if not names:
            raise InputError(say("file.empty", file=file.name))
        names = choose_sheet(names, options.sheet, file.name)
        visible = [name for name in names if sheets[name].sheet_state == "visible"] or names
        contents = {}
        for name in visible if options.sheet is None else names[:1]:
            contents[name] = yield from _rows(sheets[name], file)
        name = max(contents, key=lambda name: (_count_numbers(contents[name]), len(contents[name])))
        rows = contents[name]
        source = file.archive().read(sheets[name]._worksheet_path)
        _fill_merged_cells(rows, source, openpyxl.utils.range_boundaries)

    notes = []
    has_numbers = _count_numbers(rows) > 0
    if options.sheet is None and (others := [other for other in visible if other != name]):
        code = "workbook.sheet" if has_numbers else "file.sheet"
        notes.append(say(code, name=quoted(name), names=listed(others)))
    if formula := _FORMULA_WITH_NO_VALUE.search(source):
        notes.append(say("workbook.formulas", cell=formula[1].decode()))
    as_csv = _as_csv(file.name, rows)
    options = replace(options, delimiter=",")
    try:
        raw = yield from read_delimited(as_csv, options)
    except InputError as error:
        if formula:
            raise InputError(notes[-1]) from error
        if error.code not in ("table.nothing_below", "file.no_rows", "table.header_misfit"):
            raise
        # A sheet of remarks is shown as it is, so that another can be chosen.
        lines = [" ".join(str(cell) for cell in row if cell is not None) for row in rows if row]
        raw = yield from from_columns([""], [lines])
        notes.append(error.message)
    raw = yield from expand_vector_column(raw)
    raw.notes = notes + raw.notes
    raw.sheets = choose_sheet(names, name, file.name) if len(names) > 1 else []
    raw.obeys = ("header", "decimal", "sheet")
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


def _has_values(sheet: Any, file: File) -> bool:
    return any(_each_row(sheet, file))


def _rows(sheet: Any, file: File) -> Task[list[list[Any]]]:
    rows = []
    size = file.archive().getinfo(sheet._worksheet_path).file_size
    cells = 0
    for row in _each_row(sheet, file):
        rows.append(row)
        cells += len(row)
        if row and len(rows) % 20 == 0:
            yield "stage.table", min(1, BYTES_PER_CELL * cells / size)
    return rows


def _each_row(sheet: Any, file: File) -> Iterator[list[Any]]:
    """Without the empty cells at their ends. A cell's address alone can make a sheet huge."""
    most_cells = MAX_UNSTORED_CELLS + file.archive().getinfo(sheet._worksheet_path).file_size
    filled_rows = 0
    width = 0
    characters = 0
    visited = 0
    sheet.reset_dimensions()  # Many programs state them wrongly.
    for number, cells in enumerate(sheet.iter_rows(), 1):
        row = [_displayed_value(cell) for cell in cells]
        while row and row[-1] is None:
            row.pop()
        visited += len(cells)
        if row:
            filled_rows += 1
            width = max(width, len(row))
            characters += sum(len(value) for value in row if isinstance(value, str))
            limits.check_table(filled_rows - MAX_FOOTER_LINES, width)
            check_unpacked_size(file.name, characters)
        if number > MAX_ROWS or max(visited, filled_rows * width) > most_cells:
            raise InputError(say("workbook.stray_cells", name=quoted(sheet.title)))
        yield row


def _displayed_value(cell: Any) -> Any:
    """Ids keep the zeros that their format gives them, and dates get no time of day."""
    if isinstance(cell.value, int) and set(cell.number_format) == {"0"}:
        return f"{cell.value:0{len(cell.number_format)}}" if cell.number_format[1:] else cell.value
    if isinstance(cell.value, datetime):
        return str(cell.value).removesuffix(" 00:00:00")
    return cell.value
