"""Reads CSV, TSV and space-separated text."""

from collections import Counter, defaultdict
from functools import partial
from itertools import chain, islice

import numpy as np

from .. import limits
from ..arrays import Floats, Task
from ..errors import InputError
from ..messages import Message, say
from . import numbers
from .files import File
from .layout import find_layout
from .records import Record, find_delimiter, first_lines, split
from .rows import MAX_FOOTER_LINES, DataRows
from .sheet import SAMPLE_ROWS, Column, Sheet, float_type, unique_names
from .wording import listed, quoted

STAGE = "stage.table"
TYPO_SHARE = 0.05
COUNTED_BYTES = 2_000_000


def read_text(
    file: File, header: bool | None, delimiter: str | None, decimal: str | None
) -> Task[Sheet]:
    lines = first_lines(file)
    delimiter = delimiter or find_delimiter(lines)
    yield STAGE, 0
    head = [row for row in islice(split(file.lines(), delimiter), len(lines)) if not row.is_blank]
    if not head:
        raise InputError(say("file.empty", file=file.name))
    layout = find_layout(head, delimiter, header)
    yield STAGE, 0
    data_rows = DataRows(file, delimiter, layout)
    capacity = yield from _most_rows(data_rows)
    names = unique_names(layout.names)
    decimal = decimal or (yield from _find_decimal(data_rows, names))

    values = np.empty((capacity, data_rows.width), float_type(capacity * data_rows.width))
    cells = CellParser(names, decimal)
    sample: list[Record] = []
    rows = 0
    for chunk in data_rows.chunks():
        limits.check_size(rows + len(chunk), data_rows.width)
        with np.errstate(over="ignore"):
            values[rows : rows + len(chunk)] = cells.parse(chunk)
        rows += len(chunk)
        sample += chunk[: SAMPLE_ROWS - len(sample)]
        yield STAGE, rows / capacity
    if not rows:
        raise InputError(say("file.no_rows", file=file.name))

    columns = []
    for index, (title, name) in enumerate(zip(layout.names, names, strict=True)):
        columns.append(Column(title, [row.cells[index].strip() for row in sample], name))
        cells.judge(index, columns[-1], rows)
        if index % 1000 == 999:
            yield STAGE, 1
    while len(columns) > layout.needed and columns[-1].missing == rows:
        columns.pop()
    notes = layout.notes + data_rows.notes + cells.notes(columns)
    values, texts = values[:rows, : len(columns)], partial(_texts, data_rows, rows)
    return Sheet(columns, values, texts, notes, layout.header, delimiter, decimal)


def _most_rows(data_rows: DataRows) -> Task[int]:
    """A bound on the rows, from the lines. Refuses a table far past the limits."""
    lines, size = 2 - data_rows.layout.start, len(data_rows.file.content)
    for start in range(0, size, COUNTED_BYTES):
        lines += data_rows.file.line_ends(start, start + COUNTED_BYTES)
        yield "stage.counting_rows", start / size
    allowed = min(limits.MAX_POINTS, limits.MAX_VALUES // data_rows.width)
    if lines <= allowed:
        return lines
    # Blank lines, and line breaks inside quotation marks, make no rows.
    rows = quotes = 0
    for number, line in enumerate(islice(data_rows.file.lines(), data_rows.layout.start - 1, None)):
        quotes += line.count('"')
        rows += quotes % 2 == 0 and line.lstrip(data_rows.delimiter + " \n")[:1] not in ("", "#")
        if rows > allowed + MAX_FOOTER_LINES:
            rest = lines - number - 1 - data_rows.file.content.endswith((b"\n", b"\r"))
            limits.check_size(rows + rest, data_rows.width)
        if number % 1000 == 0:
            yield "stage.counting_rows", min(1, rows / allowed)
    return allowed


def _find_decimal(data_rows: DataRows, names: list[str]) -> Task[str]:
    """The decimal mark that the first telling numbers use."""
    content, delimiter = data_rows.file.content, data_rows.delimiter
    commas_in_cells = b'"' in content if delimiter == "," else b"," in content
    if not commas_in_cells and (delimiter in ", " or b"." not in content):
        return "."
    columns = [i for i in range(data_rows.width) if i not in data_rows.layout.text_columns]
    doubt = None
    for chunk in data_rows.chunks():
        cells = [row.cells[i] for row in chunk for i in columns]
        votes: Counter[str] = Counter()
        for start in range(0, len(cells), 500):
            votes += numbers.decimal_votes(cells[start : start + 500])
            if votes.total() >= 100:
                break
        if votes:
            return max(".,", key=votes.__getitem__)
        for index, cell in enumerate([] if doubt else cells):
            # Where commas or spaces part the cells, 1.234 is what it seems.
            if ("," in cell or delimiter not in ", ") and numbers.is_ambiguous(cell):
                row, column = divmod(index, len(columns))
                doubt = _place(chunk[row].line, names[columns[column]], cell)
                break
        yield STAGE, 0
    if doubt:
        raise InputError(say("cell.ambiguous", place=doubt))
    return "."


def _texts(data_rows: DataRows, rows: int, columns: list[int]) -> Task[list[list[str]]]:
    texts: list[list[str]] = [[] for _ in columns]
    for chunk in data_rows.chunks() if columns else ():
        for cells, column in zip(texts, columns, strict=True):
            cells += [row.cells[column] for row in chunk]
        yield "stage.labels", len(texts[0]) / rows
    return texts


def _place(line: int, name: str, cell: str) -> Message:
    return say("cell.place", line=line, column=quoted(name), cell=quoted(cell))


class CellParser:
    """Turns cells into numbers, and keeps count of those that are not plain numbers."""

    def __init__(self, names: list[str], decimal: str) -> None:
        self._names, self._decimal = names, decimal
        self._counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._firsts: dict[tuple[int, str], tuple[int, str]] = {}
        self._grouped: dict[int, str] = {}

    def parse(self, chunk: list[Record]) -> Floats:
        cells = list(chain.from_iterable(row.cells for row in chunk))
        values = numbers.parse_plain(cells, self._decimal)
        thousands = numbers.THOUSANDS_MARK[self._decimal]
        for index in np.flatnonzero(~np.isfinite(values)).tolist():
            cell, (row, column) = cells[index], divmod(index, len(self._names))
            value, kind = numbers.parse(cell, self._decimal)
            values[index] = value
            if thousands in cell and kind not in numbers.NOT_NUMBERS:
                self._grouped.setdefault(column, cell)
            if kind != numbers.PLAIN:
                self._counts[column][kind] += 1
                self._firsts.setdefault((column, kind), (chunk[row].line, cell))
        return values.reshape(len(chunk), -1)

    def judge(self, index: int, column: Column, rows: int) -> None:
        """Fill in whether the column is numeric, and if it is not, why."""
        counts = self._counts.pop(index, None)
        if not counts:
            return
        counts[numbers.PLAIN] = rows - counts.total()
        column.missing = counts.pop(numbers.MISSING, 0)
        counts = +counts
        if not counts:
            column.obstacle = say("table.no_values", name=quoted(column.name))
            return
        usual = max(counts, key=lambda kind: (counts[kind], kind not in numbers.NOT_NUMBERS))
        odd = [kind for kind in counts if kind != usual or kind in numbers.NOT_NUMBERS]
        kinds = counts.keys() - {numbers.PLAIN}
        if not odd or (len(kinds) == 1 and kinds <= numbers.CURRENCIES):
            column.unit = usual
            return
        blamed = [kind for kind in odd if kind != numbers.PLAIN] or [usual]
        kind = min(blamed, key=lambda kind: self._firsts[index, kind])
        line, cell = self._firsts[index, kind]
        code = {
            numbers.TEXT: "cell.not_a_number",
            numbers.BOOLEAN: "cell.not_a_number",
            numbers.INFINITE: "cell.infinite",
            numbers.OTHER_MARK: "cell.other_mark",
        }.get(kind, "cell.other_unit")
        column.obstacle = say(code, place=_place(line, column.name, cell), mark=self._decimal)
        filled, faults = counts.total(), sum(counts[kind] for kind in odd)
        column.is_mostly_numbers = counts[numbers.TEXT] <= filled / 2 and usual != numbers.BOOLEAN
        column.has_typo = column.is_mostly_numbers and faults <= max(1, TYPO_SHARE * filled)

    def notes(self, columns: list[Column]) -> list[Message]:
        notes = []
        if grouped := [cell for index, cell in self._grouped.items() if columns[index].numeric]:
            value = numbers.parse(grouped[0], self._decimal)[0]
            notes.append(say("table.grouped", cell=quoted(grouped[0]), value=format(value, ".15g")))
        if percent := [column.name for column in columns if column.unit == "%"]:
            notes.append(say("table.percentages", names=listed(percent)))
        unitless = (numbers.PLAIN, numbers.BOOLEAN, "%")
        if units := [column.name for column in columns if column.unit not in unitless]:
            notes.append(say("table.units", names=listed(units)))
        return notes
