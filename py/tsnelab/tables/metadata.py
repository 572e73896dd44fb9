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
from .join import Ids, Join, find_join
from .options import ReadOptions
from .raw_table import SAMPLE_ROWS, Column, as_texts, unique_names
from .tokenizer import Row, split_rows
from .wording import listed, quoted

MOST_COLUMNS = 1000
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


@dataclass
class Metadata:
    titles: list[str]
    columns: list[list[str]]
    """The cells of each column: one for each row of the table, in the table's order."""
    notes: list[Message]


def read_metadata(file: File, points: int, table_name: str, keys: list[Ids]) -> Task[Metadata]:
    """`keys` are the table's columns that could be ids."""
    if find_reader(file) not in (text, npy) or file.extension in ("json", "jsonl"):
        raw = yield from find_reader(file).read(file, ReadOptions())
        limits.check_count(raw.row_count)
        if raw.is_sparse or len(raw.columns) > MOST_COLUMNS:
            raise InputError(say("metadata.not_text", file=file.name))
        columns = yield from raw.read_texts(list(range(len(raw.columns))))
        titles = [column.title for column in raw.columns]
        return _matched(Metadata(titles, columns, []), file, points, table_name, keys)

    columns, notes = yield from _read_columns(file, points, _delimiter(file, keys))
    has_header = bool(columns[0]) and not file.is_npy and _has_header(columns, points, keys)
    titles = [column.pop(0).strip() if has_header else "" for column in columns]
    if has_header and len(columns) == 1:
        notes.append(say("metadata.header", file=file.name, title=quoted(titles[0])))
    elif len(columns) == 1 and columns[0] and HEADER_WORD.fullmatch(columns[0][0].strip()):
        notes.append(say("metadata.no_header", file=file.name, title=quoted(columns[0][0])))
    return _matched(Metadata(titles, columns, notes), file, points, table_name, keys)


def _matched(
    found: Metadata, file: File, points: int, table_name: str, keys: list[Ids]
) -> Metadata:
    """With a row for each of the table's."""
    both = enumerate(zip(found.titles, found.columns, strict=True))
    columns = [Ids(title, cells, index == 0) for index, (title, cells) in both]
    if join := find_join(keys, columns, file.name):
        return _joined(file, columns, join)
    if len(found.columns[0]) != points:
        raise _row_count_error(file, found, table_name, points)
    titles = ["label"] if found.titles == [""] else found.titles
    return Metadata(titles, found.columns, [*found.notes, say("metadata.by_order", file=file.name)])


def _read_columns(
    file: File, points: int, delimiter: str
) -> Task[tuple[list[list[str]], list[Message]]]:
    """With any header as their first cells."""
    rows: list[Row] = []
    for row in islice(_read_rows(file, points, delimiter), 3 * limits.MAX_POINTS):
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
    return [[row.cells[index] for row in rows] for index in range(width)], notes


def _joined(file: File, columns: list[Ids], join: Join) -> Metadata:
    rows = join.rows()
    name = quoted(join.key.title or join.column.title or "id")
    notes = [say("metadata.joined", file=file.name, name=name)]
    if unmatched := [own for own, row in zip(join.key.cells, rows, strict=True) if row is None]:
        notes.append(say("metadata.unmatched", file=file.name, names=listed(unmatched)))
    labels = [column for column in columns if column is not join.column]
    cells = [["" if row is None else column.cells[row] for row in rows] for column in labels]
    return Metadata([column.title for column in labels], cells, notes)


def _row_count_error(file: File, found: Metadata, table_name: str, points: int) -> InputError:
    labels = say("metadata.rows", rows=say("count.rows", count=len(found.columns[0])))
    if any(found.titles):
        labels = say("metadata.below_header", labels=labels)
    if blanks := sum(not "".join(row).strip() for row in zip(*found.columns, strict=True)):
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


def _delimiter(file: File, keys: list[Ids]) -> str:
    """The Projector's labels may have commas in them, so a file is cut at one only with cause."""
    if file.is_npy:
        return "\t"
    lines = file.first_lines()
    delimiter = find_delimiter(lines)
    if file.extension == "csv":
        return "\t" if delimiter == " " else delimiter
    cells = [cell.strip('"\n ') for line in lines for cell in line.split(delimiter)]
    is_cut = all(delimiter in line for line in lines if line.strip())
    has_ids = any(_id_count(cells, key) > len(lines) / 2 for key in keys if key.is_varied)
    # In a sentence, a space follows a comma, and lines differ in their commas.
    is_regular = len({line.count(delimiter) for line in lines if line.strip()}) == 1
    is_regular &= delimiter != " " and not any(f"{delimiter} " in line for line in lines)
    is_table = has_ids or (is_regular and any(key.is_varied for key in keys))
    return delimiter if is_cut and is_table and "\t" not in lines[0] else "\t"


def _id_count(cells: list[str], key: Ids) -> int:
    return len(set(Ids("", cells).as_in_r).intersection(key.as_in_r) - {""})


def _read_rows(file: File, points: int, delimiter: str) -> Iterator[Row]:
    if file.is_npy:
        array = npy.view_array(file)
        for number, row in enumerate(array.reshape(len(array), -1), 1):
            yield Row(number, as_texts(row) if row.dtype.kind == "S" else [*map(str, row.tolist())])
        return
    if delimiter != "\t" or file.extension == "csv" or _has_quoted_line_breaks(file, points):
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


def _has_header(columns: list[list[str]], points: int, keys: list[Ids]) -> bool:
    """Counting lines is not enough: a file with a header may also be one row short."""
    first = columns[0][0].strip()
    for key in (own for own in keys if own.is_varied and not own.is_counter):
        if _id_count([cells[0] for cells in columns], key):
            return False
    if len(columns) > 1:
        looks_like_data = any(is_number(cells[0]) or cells[0] in cells[1:] for cells in columns)
        return len(columns[0]) != points or not looks_like_data
    cells = columns[0]
    if HEADER_WORD.fullmatch(first) and cells[0] not in cells[1:]:
        return len(cells) != points
    # An empty line or a repeated first label is as likely to be the extra line as a header is.
    is_label = cells[0] in cells[1:] or (is_number(first) and first != "0")
    return len(cells) == points + 1 and all(map(str.strip, cells)) and not is_label
