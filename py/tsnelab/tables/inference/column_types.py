"""Parses rows of text into values, and decides which columns are numeric."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

import numpy as np

from ... import limits
from ...arrays import Floats, Task
from ...messages import Message, say
from ..raw_table import SAMPLE_ROWS, Column, float_type, unique_names
from ..tokenizer import Row
from ..wording import listed, quoted
from . import numbers

STAGE = "stage.table"
TYPO_SHARE = 0.05


def parse_columns(
    titles: list[str],
    chunks: Iterable[list[Row]],
    max_rows: int,
    decimal: str,
    place: str = "cell.place",
) -> Task[tuple[list[Column], Floats, list[Message]]]:
    """The columns, a value for every cell, and notes. The message `place` points to a cell."""
    names = unique_names(titles)
    width = len(titles)
    values = np.empty((max_rows, width), float_type(max_rows * width))
    parser = CellParser(names, decimal, place)
    rows = 0
    sample: list[Row] = []
    for chunk in chunks:
        limits.check_table(rows + len(chunk), width)
        with np.errstate(over="ignore"):
            values[rows : rows + len(chunk)] = parser.parse(chunk, rows)
        rows += len(chunk)
        sample += chunk[: SAMPLE_ROWS - len(sample)]
        yield STAGE, rows / max_rows
    columns = []
    for index, (title, name) in enumerate(zip(titles, names, strict=True)):
        columns.append(Column(title, [row.cells[index].strip() for row in sample], name))
        parser.classify(index, columns[-1], values[:rows, index])
        if index % 1000 == 999:
            yield STAGE, 1
    return columns, values[:rows], parser.notes(columns)


class CellParser:
    """Turns cells into numbers, and keeps count of those that are not plain numbers."""

    def __init__(self, names: list[str], decimal: str, place: str) -> None:
        self._names = names
        self._decimal = decimal
        self._place = place
        # These are keyed by a column's index, or by that and a kind of cell.
        self._kind_counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._blanks: Counter[int] = Counter()
        self._first_cells: dict[tuple[int, str], tuple[int, str]] = {}
        self._grouped: dict[int, str] = {}
        """The first cell with a thousands separator."""
        self._rows_with_unit: defaultdict[tuple[int, str], list[int]] = defaultdict(list)

    def parse(self, chunk: list[Row], first_row: int) -> Floats:
        cells = list(chain.from_iterable(row.cells for row in chunk))
        values = numbers.parse_plain(cells, self._decimal)
        thousands = numbers.THOUSANDS_MARK[self._decimal]
        for index in np.flatnonzero(~np.isfinite(values)).tolist():
            cell = cells[index]
            row, column = divmod(index, len(self._names))
            value, kind = numbers.parse(cell, self._decimal)
            values[index] = value
            if kind == numbers.MISSING and not cell.strip():
                self._blanks[column] += 1
            if thousands in cell and kind not in numbers.NOT_NUMBERS:
                self._grouped.setdefault(column, cell)
            if kind != numbers.PLAIN:
                self._kind_counts[column][kind] += 1
                self._first_cells.setdefault((column, kind), (chunk[row].line, cell))
                if kind not in numbers.NOT_NUMBERS:
                    self._rows_with_unit[column, kind].append(first_row + row)
        return values.reshape(len(chunk), -1)

    def classify(self, index: int, column: Column, values: Floats) -> None:
        """Fill in whether the column is numeric, and if not, why. Invalid cells become NaN."""
        counts = self._kind_counts.pop(index, None)
        if not counts:
            return
        counts[numbers.PLAIN] = len(values) - counts.total()
        column.missing = counts.pop(numbers.MISSING, 0)
        counts = +counts  # Drops the kinds with a count of 0.
        if not counts:
            column.why_not_numeric = say("table.no_values", name=quoted(column.name))
            return
        usual_kind = max(counts, key=lambda kind: (counts[kind], kind not in numbers.NOT_NUMBERS))
        invalid_kinds = [
            kind for kind in counts if kind != usual_kind or kind in numbers.NOT_NUMBERS
        ]
        kinds = counts.keys() - {numbers.PLAIN}
        # Amounts of money are often written both with and without their sign.
        is_one_currency = len(kinds) == 1 and kinds <= numbers.CURRENCIES
        if not invalid_kinds or is_one_currency:
            column.unit = usual_kind
            return
        blamed = [kind for kind in invalid_kinds if kind != numbers.PLAIN] or [usual_kind]
        kind = min(blamed, key=lambda kind: self._first_cells[index, kind])
        line, cell = self._first_cells[index, kind]
        code = {
            numbers.TEXT: "cell.not_a_number",
            numbers.BOOLEAN: "cell.not_a_number",
            numbers.INFINITE: "cell.infinite",
            numbers.OTHER_MARK: "cell.other_mark",
        }.get(kind, "cell.other_unit")
        place = say(self._place, line=line, column=quoted(column.name), cell=quoted(cell))
        column.why_not_numeric = say(code, place=place, mark=self._decimal)
        filled = counts.total()
        invalid = sum(counts[kind] for kind in invalid_kinds)
        column.is_mostly_numbers = (
            counts[numbers.TEXT] <= filled / 2 and usual_kind != numbers.BOOLEAN
        )
        if not column.is_mostly_numbers:
            column.missing = self._blanks[index]  # Among words, NA and None are words too.
        column.has_typo = column.is_mostly_numbers and invalid <= max(1, TYPO_SHARE * filled)
        is_invalid = np.full(len(values), numbers.PLAIN in invalid_kinds)
        for kind in counts:
            is_invalid[self._rows_with_unit.pop((index, kind), [])] = kind in invalid_kinds
        values[is_invalid] = np.nan
        column.invalid = invalid if column.is_mostly_numbers else 0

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
