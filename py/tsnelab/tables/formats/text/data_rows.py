"""The rows of data in a text file: all of one width, without comments and footers."""

import re
from collections.abc import Iterator
from itertools import islice

from ....errors import InputError
from ....messages import Message, say
from ...files import File
from ...inference.header import Header
from ...inference.numbers import MISSING, has_numbers, is_number, is_vector, parse_any_decimal
from ...tokenizer import Row, split_rows
from ...wording import quoted

CHUNK_CELLS = 4000
MAX_FOOTER_LINES = 30
_TOTAL_WORD = re.compile(
    r"(?i)\W*((grand |sub)?totals?|sum|mean|average|summe|gesamt|totale|totaal|итого|合计|合計)\W*"
)


class DataRows:
    """Each pass splits the file again, so that only one chunk of cells is in memory at a time."""

    def __init__(self, file: File, delimiter: str, header: Header) -> None:
        self.file = file
        self.delimiter = delimiter
        self.header = header
        self.width = len(header.titles)
        self.notes: list[Message] = []
        """What the last full pass left out."""
        self.footer: list[Row] = []
        self.data_until_line = 0
        """Rows up to this line are data, even if they look like a footer."""

    def chunks(self) -> Iterator[list[Row]]:
        rows = self._rows()
        while chunk := list(islice(rows, max(1, CHUNK_CELLS // max(self.width, 4)))):
            yield chunk

    def _rows(self) -> Iterator[Row]:
        # What looks like a footer is held back, and is data after all if more data follows.
        held: list[Row] = []
        kept_lines: dict[str, int] = {}
        empty = 0
        comments = 0
        for row in split_rows(self.file.lines(), self.delimiter, keeps_blank=False):
            if row.line < self.header.first_data_line:
                continue
            if row.is_blank:
                empty += len(row.cells) > 1
            elif row.is_comment and self._is_comment(row):
                comments += 1
            elif self._is_footer(row, kept_lines) and len(held) < MAX_FOOTER_LINES:
                held.append(row)
            else:
                for earlier in held:
                    kept_lines.setdefault(earlier.filled[0], earlier.line)
                    yield self._fit_to_width(earlier)
                held.clear()
                yield self._fit_to_width(row)
        while held and held[0].line <= self.data_until_line:
            kept_lines.setdefault(held[0].filled[0], held[0].line)
            yield self._fit_to_width(held.pop(0))
        self.footer = held
        self._write_notes(kept_lines, empty, comments)

    def _write_notes(self, kept_lines: dict[str, int], empty: int, comments: int) -> None:
        """`kept_lines` are the rows that looked like a footer but are data, by their first cell."""
        self.notes = [
            say("table.total_kept", line=line, word=quoted(word))
            for word, line in kept_lines.items()
            if "total" in word.lower()
        ]
        if empty:
            self.notes.append(say("table.skipped_empty", rows=say("count.rows", count=empty)))
        if comments:
            self.notes.append(
                say("table.skipped_comments", lines=say("count.lines", count=comments))
            )
        if self.footer:
            self.notes.append(
                say(
                    "table.skipped_footer",
                    lines=say("count.lines", count=len(self.footer)),
                    word=quoted(self.footer[0].filled[0]),
                    line=self.footer[0].line,
                )
            )

    def _is_comment(self, row: Row) -> bool:
        """A row may start with # too: #ff0000, #N/A."""
        return len(row.cells) != self.width or not any(map(has_numbers, row.cells))

    def _is_footer(self, row: Row, kept_lines: dict[str, int]) -> bool:
        cells = row.cells
        first = next(filter(None, map(str.strip, cells)))
        if _TOTAL_WORD.fullmatch(first):
            return first not in kept_lines and not any(map(is_vector, cells))
        is_short = len(cells) < self.header.min_cells
        if len(cells) == self.width and (self.width == 1 or any(map(str.strip, cells[1:]))):
            return False
        if is_number(first) or parse_any_decimal(first)[1] == MISSING:
            return False
        return not any(map(is_number, cells)) or (is_short and len(cells) <= self.width / 2)

    def _fit_to_width(self, row: Row) -> Row:
        line, cells = row
        if len(cells) == self.width:
            return row
        if len(cells) < self.header.min_cells:
            advice = say("table.add_cells")
        elif any(map(str.strip, cells[self.width :])):
            advice = say("table.quote_cells")
        else:
            return Row(line, (cells + [""] * self.width)[: self.width])
        raise InputError(
            say(
                "table.ragged",
                line=line,
                cells=say("count.cells", count=len(cells)),
                columns=say("count.columns", count=self.header.min_cells),
                advice=advice,
            )
        )
