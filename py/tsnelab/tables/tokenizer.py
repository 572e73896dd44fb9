"""Splits lines of text into rows of cells, with CSV quoting."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import InputError
from ..limits import MAX_COLUMNS, check_table
from ..messages import say

SEP_LINE = re.compile(r'"?sep=(.)"?[,;]*$', re.IGNORECASE)
"""Excel's way to name the delimiter, on the first line."""


class Row(NamedTuple):
    line: int
    """The number of its first line in the file, from 1."""
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in map(str.strip, self.cells) if cell]

    @property
    def is_blank(self) -> bool:
        return not any(map(str.strip, self.cells))

    @property
    def is_comment(self) -> bool:
        return self.cells[0].lstrip().startswith("#")


def split_rows(lines: Iterable[str], delimiter: str, keeps_blank: bool = True) -> Iterator[Row]:
    """A space as the delimiter stands for any run of white space."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if not keeps_blank and line.isspace() and delimiter not in line:
            continue
        if len(line) > MAX_COLUMNS:
            _check_width(line, delimiter)
        if delimiter == " ":
            # Among word vectors, a lone quotation mark is a word.
            if '"' not in line or line.count('"') % 2:
                yield Row(number, line.split())
            else:
                yield _split_quoted(number, " ".join(line.split()), iter(()), delimiter)
        elif '"' in line:
            yield _split_quoted(number, line, numbered, delimiter)
        else:
            yield Row(number, line.rstrip("\n").split(delimiter))


def _check_width(line: str, delimiter: str) -> None:
    """Before the line is split, as its cells would take far more memory than it does."""
    if len(line.split(None if delimiter == " " else delimiter, MAX_COLUMNS)) > MAX_COLUMNS:
        check_table(1, max(MAX_COLUMNS, line.count(delimiter)) + 1)


def _split_quoted(number: int, line: str, rest: Iterator[tuple[int, str]], delimiter: str) -> Row:
    """A row with quotation marks, which may go on in the lines of `rest`."""
    used = [line]

    def lines() -> Iterator[str]:
        yield line
        for _, following in rest:
            used.append(following)
            yield following

    try:
        cells = next(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True))
        if len(used) > 1:
            # A stray quotation mark would swallow the rows below it.
            next(csv.reader(used, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise InputError(say("table.open_quote", line=number)) from error
    return Row(number, cells)


def commonest_width(rows: list[Row]) -> int:
    """The commonest number of cells. Ties go to the later rows, as titles come first."""
    rows = [row for row in rows if not row.is_comment] or rows
    counts = Counter(len(row.cells) for row in reversed(rows))

    def votes(width: int) -> float:
        # A row of one cell is often a title or a footnote, so it counts for less.
        return counts[width] * (1 if width > 1 else 0.4)

    return max(counts, key=votes, default=0)
