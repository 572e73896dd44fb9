"""The first rows of a text file, and how each compares with the data below it."""

import re
from collections import Counter

from ..tokenizer import Row, commonest_width
from .numbers import MISSING, NOT_NUMBERS, PLAIN, TEXT, is_number, parse_any_decimal

HEADER_WORD = re.compile(r"(?i)(sample.?)?(id|name|label|class|target|cluster|sample|gene|meta)s?")
UNIT = re.compile(r"[(\[].*[)\]]|[%$€£]|°[CF]?|[kcmµn]?[gm]|m[ls]|:?-+:?|units?")
ORANGE_ROLES = {"meta": "label", "class": "label", "weight": "label", "ignore": "ignored"}
"""The words of the third header line of Orange's files, which gives each column a role."""


class RowSample:
    """The first rows of a file. The lower ones show what kind of cell each column holds."""

    def __init__(self, rows: list[Row], delimiter: str) -> None:
        self.rows = rows
        self.delimiter = delimiter
        self.width = commonest_width(rows)
        full = [row for row in rows if len(row.cells) == self.width]
        full = [row for row in full if not row.is_comment] or full
        skipped = min(len(full) // 3 + 1, len(full) - 1)
        self.body = [row.cells for row in full[skipped:]]
        """The cells of the lower two thirds, which are taken to be data."""
        self.min_cells = max(map(filled_width, self.body))
        self.kinds = [_usual_kind(column) for column in zip(*self.body, strict=True)]
        self.numeric = [i for i, kind in enumerate(self.kinds) if kind not in NOT_NUMBERS]

    def fits(self, row: Row) -> bool:
        return len(row.cells) >= self.min_cells and filled_width(row.cells) <= self.width

    def count_numbers_and_texts(self, cells: list[str]) -> tuple[int, int]:
        """The numbers and the texts that a row has in the numeric columns."""
        kinds = [
            (parse_any_decimal(cells[i])[1], self.kinds[i]) for i in self.numeric if i < len(cells)
        ]
        numbers = sum(kind in (PLAIN, usual) for kind, usual in kinds)
        return numbers, sum(kind != MISSING for kind, _ in kinds) - numbers

    def first_data_index(self) -> int:
        """The index of the first row that is surely data."""
        # Numbers in most of the numeric columns, or failing that, in any.
        for least in (len(self.numeric) // 2 + 1, 1):
            for index, row in enumerate(self.rows):
                if self.fits(row) and self.count_numbers_and_texts(row.cells)[0] >= least:
                    return index
        # With no numbers, it is the row below the first that is more than a title.
        return 1 + next((i for i, row in enumerate(self.rows[:-1]) if row.filled[1:]), 0)

    def starts_with_categories(self) -> bool:
        """Whether a table of words has no header: its first words come again in their columns."""
        if self.numeric or len(self.rows[0].cells) != self.width:
            return False
        columns = zip(self.rows[0].cells, zip(*self.body, strict=True), strict=True)
        repeated = sum(bool(cell) and cell in below for cell, below in columns)
        return len(self.rows) > 2 and repeated >= self.width / 2

    def as_names(self, row: Row) -> list[str] | None:
        """A row's cells as one name for each column, if their number allows it."""
        names = [cell.strip() for cell in row.cells]
        if row.is_comment and (names[0] != "#" or self.delimiter == " "):
            first = names[0].lstrip("# ")
            names = [first, *names[1:]] if first else names[1:]
        elif self._lacks_row_names(names):
            return ["", *names][: self.width]
        if not self.fits(Row(row.line, names)):
            return None
        return (names + [""] * self.width)[: self.width]

    def _lacks_row_names(self, names: list[str]) -> bool:
        """R gives its column of row names no cell in the header."""
        if len(names) == self.min_cells and not names[-1] and not HEADER_WORD.fullmatch(names[0]):
            # Saved again by a spreadsheet, that header has an empty cell at its end.
            is_padded = all(names[:-1]) and self.kinds[0] == TEXT and self.kinds[-1] != TEXT
            names = names[:-1] if is_padded and self.min_cells == self.width else names
        trailing_delimiter = self.min_cells < self.width and names[-1]
        if len(names) != self.width - 1 or trailing_delimiter or not names[0]:
            return False
        column = [cells[0].strip() for cells in self.body]
        are_names = self.kinds[0] != PLAIN or all(map(str.isdecimal, column))
        return are_names and len(set(column)) == len(column)

    def is_units(self, row: Row) -> bool:
        numbers, texts = self.count_numbers_and_texts(row.cells)
        return not numbers and (
            texts > 1 or all(cell in ORANGE_ROLES or UNIT.fullmatch(cell) for cell in row.filled)
        )

    def is_word2vec_size(self, row: Row) -> bool:
        """Such a file starts with a line of two numbers: its words, and their dimensions."""
        return row.cells[1:] == [str(self.width - 1)] and self.width > 2

    def could_be_data(self, row: Row) -> bool:
        """Whether a row just above the data is data with a few bad cells, and not a title."""
        numbers = sum(map(is_number, row.cells))
        if row.is_comment:
            return False
        if self.fits(row):
            _, texts = self.count_numbers_and_texts(row.cells)
            return numbers > 0 or (len(row.filled) > 1 and not texts)
        return numbers >= max(2, len(row.cells) / 2) and not self.is_word2vec_size(row)


def filled_width(cells: list[str]) -> int:
    """The number of cells, without the empty ones at the end."""
    return next((i + 1 for i in reversed(range(len(cells))) if cells[i].strip()), 0)


def _usual_kind(column: tuple[str, ...]) -> str:
    kinds = Counter(parse_any_decimal(cell)[1] for cell in column[:: len(column) // 8 + 1])
    del kinds[MISSING]
    return max(kinds, key=lambda kind: (kinds[kind], kind == PLAIN), default=MISSING)
