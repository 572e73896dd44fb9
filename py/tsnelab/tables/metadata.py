"""Reads a second file, of labels. They match the table by id, or else by row order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from .. import limits
from ..arrays import Task
from ..errors import InputError
from ..messages import Message, say
from .files import File
from .formats import find_reader, npy, text
from .inference.delimiter import find_delimiter
from .inference.numbers import is_number
from .inference.row_sample import HEADER_WORD
from .join import Key, find_key, in_order_of
from .raw_table import SAMPLE_ROWS, Column, as_texts, unique_names
from .tokenizer import Row, split_rows
from .wording import listed, quoted

_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


@dataclass
class Metadata:
    titles: list[str]
    columns: list[list[str]]
    """The cells of each column: one for each row of the table, in the table's order."""
    notes: list[Message]
    is_joined_by_id: bool = False


def read_metadata(file: File, points: int, table_name: str, keys: list[Key]) -> Task[Metadata]:
    """`keys` are the table's columns that could be ids."""
    rows: list[Row] = []
    for row in islice(_read_rows(file, points), 3 * limits.MAX_POINTS):
        rows.append(row)
        if len(rows) % 2000 == 0:
            yield "stage.labels", min(1, len(rows) / points)
    while rows and not "".join(rows[-1].cells).strip() and len(rows[-1].cells) == 1:
        rows.pop()
    if len(rows) > 1 and {len(row.cells) for row in rows[1:]} == {len(rows[0].cells) + 1}:
        rows[0].cells.insert(0, "")  # R gives its column of row names no cell in the header.
    width = len(rows[0].cells) if rows else 1
    filled = [row for row in rows if len(row.cells) > 1 or not row.is_blank]
    notes = []
    # In a single column, a blank line is an empty label, unless the counts match without it.
    if width > 1 or (len(rows) != points and len(filled) in (points, points + 1)):
        if len(filled) < len(rows) and width == 1:
            lines = say("count.lines", count=len(rows) - len(filled))
            notes.append(say("metadata.skipped_blank", lines=lines, file=file.name))
        rows = filled
    for line, cells in rows:
        cells += [""] * (width - len(cells))
        if any(map(str.strip, cells[width:])):
            raise InputError(
                say(
                    "metadata.ragged",
                    line=line,
                    file=file.name,
                    cells=say("count.cells", count=len(cells)),
                    width=width,
                )
            )
    columns = [[row.cells[index] for row in rows] for index in range(width)]

    if width > 1 and (found := find_key(keys, columns)):
        return _joined(file, columns, *found)
    has_header = bool(rows) and not file.is_npy and _has_header(columns, points)
    if len(rows) - has_header != points:
        raise _row_count_error(file, rows, has_header, table_name, points)
    titles = [column.pop(0).strip() if has_header else "" for column in columns]
    if has_header and width == 1:
        notes.append(say("metadata.header", file=file.name, title=quoted(titles[0])))
    elif width == 1 and HEADER_WORD.fullmatch(first := columns[0][0].strip()):
        notes.append(say("metadata.no_header", file=file.name, title=quoted(first)))
    return Metadata(["label"] if titles == [""] else titles, columns, notes)


def _joined(file: File, columns: list[list[str]], key: Key, id_column: int) -> Metadata:
    has_header = columns[id_column][0].strip() not in key.ids
    titles = [column.pop(0).strip() if has_header else "" for column in columns]
    del titles[id_column]
    rows = in_order_of(key, columns.pop(id_column))
    notes = [say("metadata.joined", file=file.name, name=quoted(key.name))]
    if unmatched := [own for own, row in zip(key.ids, rows, strict=True) if row is None]:
        notes.append(say("metadata.unmatched", file=file.name, names=listed(unmatched)))
    columns = [["" if row is None else column[row] for row in rows] for column in columns]
    return Metadata(titles, columns, notes, is_joined_by_id=True)


def _row_count_error(
    file: File, rows: list[Row], has_header: bool, table_name: str, points: int
) -> InputError:
    labels = say("metadata.rows", rows=say("count.rows", count=len(rows) - has_header))
    if has_header:
        labels = say("metadata.below_header", labels=labels)
    if blanks := sum(row.is_blank for row in rows):
        labels = say("metadata.some_empty", labels=labels, count=blanks)
    return InputError(
        say(
            "metadata.row_count",
            vectors=table_name,
            rows=say("count.rows", count=points),
            file=file.name,
            labels=labels,
        )
    )


def describe_columns(metadata: Metadata, table_columns: list[Column]) -> Task[list[Column]]:
    """The metadata's columns, under names that the table doesn't use."""
    taken = [column.name for column in table_columns]
    names = unique_names(taken + unique_names(metadata.titles, "label"))[len(taken) :]
    columns = []
    for name, cells in zip(names, metadata.columns, strict=True):
        missing = cells.count("")
        reason = say("metadata.only_labels", name=quoted(name))
        columns.append(Column(name, cells[:SAMPLE_ROWS], name, missing, why_not_numeric=reason))
        yield "stage.labels", 1
    return columns


def _read_rows(file: File, points: int) -> Iterator[Row]:
    if find_reader(file) not in (text, npy):
        raise InputError(say("metadata.not_text", file=file.name))
    if file.is_npy:
        array = npy.view_array(file)
        for number, row in enumerate(array.reshape(len(array), -1), 1):
            yield Row(number, as_texts(row) if row.dtype.kind == "S" else [*map(str, row.tolist())])
        return
    lines = file.first_lines()
    is_csv = file.extension == "csv"
    delimiter = find_delimiter(lines) if is_csv else "\t"
    if delimiter != " " and (is_csv or _has_quoted_line_breaks(file, points)):
        yield from split_rows(file.lines(), delimiter)
        return
    # The Projector has no quoting, and its labels are often words such as " and #.
    for number, line in enumerate(file.lines(), 1):
        yield Row(number, [_unquoted(cell) for cell in line.rstrip("\n").split("\t")])


def _has_quoted_line_breaks(file: File, points: int) -> bool:
    """Whether a spreadsheet wrote it: too many lines, but the right number of quoted rows."""
    if b'"' not in file.content or file.count_line_ends(0, len(file.content.rstrip())) <= points:
        return False
    try:
        count = sum(not row.is_blank for row in split_rows(file.lines(), "\t"))
    except InputError:
        return False
    return count in (points, points + 1)


def _unquoted(cell: str) -> str:
    match = _QUOTED.fullmatch(cell)
    return match[1].replace('""', '"') if match else cell


def _has_header(columns: list[list[str]], points: int) -> bool:
    """Counting lines is not enough: a file with a header may also be one row short."""
    first = columns[0][0].strip()
    if len(columns) > 1:
        looks_like_data = any(is_number(cells[0]) or cells[0] in cells[1:] for cells in columns)
        return len(columns[0]) != points or not looks_like_data
    cells = columns[0]
    if HEADER_WORD.fullmatch(first) and cells[0] not in cells[1:]:
        return len(cells) != points
    # An empty line or a repeated first label is as likely to be the extra line as a header is.
    is_label = cells[0] in cells[1:] or (is_number(first) and first != "0")
    return len(cells) == points + 1 and all(map(str.strip, cells)) and not is_label
