"""Finds the header of a text file, and the line where its data starts."""

from dataclasses import dataclass
from itertools import product, takewhile

from ...errors import InputError
from ...messages import Message, say
from ..tokenizer import SEP_LINE, Row
from ..wording import quoted
from .numbers import TEXT, is_number, is_vector
from .numeric_header import is_numeric_header
from .row_sample import ORANGE_ROLES, UNIT, RowSample, filled_width


@dataclass
class Header:
    """What the top of a text file says about the rows below, even if it gives no names."""

    is_present: bool
    titles: list[str]
    """One for each column, empty where the file gives none."""
    first_data_line: int
    min_cells: int
    """The cells that a row must have. Any after those come from trailing delimiters."""
    text_columns: set[int]
    declared_roles: list[str]
    """Of the first columns, where the file says what they are."""
    notes: list[Message]
    rows_below: list[Row]
    """Between the names and the data: units, or the columns' classes."""


def find_header(rows: list[Row], delimiter: str, has_header: bool | None) -> Header:
    """`rows` are a file's first, without the blank ones. `has_header` overrides the guess."""
    vector_columns = _replace_vectors(rows)
    sample = RowSample(rows, delimiter)
    header_index, data_index, notes = _locate(sample, has_header)
    notes += _skipped_title_notes(rows[: data_index if header_index is None else header_index])

    titles = [""] * sample.width
    roles = []
    units_rows = []
    if header_index is not None:
        header_row = rows[header_index]
        if not (names := sample.as_names(header_row)):
            raise _wrong_width_error(header_row, sample.min_cells)
        titles = names
        if header_row.cells[0].strip() and not titles[0]:
            notes.append(say("table.row_names"))
        units_rows = list(takewhile(sample.is_units, rows[header_index + 1 : data_index]))
        for row in units_rows:
            roles = [ORANGE_ROLES.get(cell.strip(), "") for cell in row.cells]
            notes.append(say("table.skipped_units", line=row.line))
        data_index = header_index + 1 + len(units_rows)
    if data_index >= len(rows):
        raise InputError(say("table.nothing_below", line=rows[-1].line))
    if header_index is None:
        if has_header is None:
            notes.append(say("table.no_header", line=rows[data_index].line))
        if data_index and sample.is_word2vec_size(rows[data_index - 1]):
            roles = ["label"]

    return Header(
        is_present=header_index is not None,
        titles=titles,
        first_data_line=rows[data_index].line,
        min_cells=max(sample.min_cells, filled_width(titles)),
        text_columns={i for i, kind in enumerate(sample.kinds) if kind == TEXT} | vector_columns,
        declared_roles=roles,
        notes=notes,
        rows_below=units_rows,
    )


def _replace_vectors(rows: list[Row]) -> set[int]:
    """Puts a number in place of each vector, as both mark a row of data. Gives their columns."""
    columns = {i for row in rows[-3:] for i, cell in enumerate(row.cells) if is_vector(cell)}
    for row, i in product(rows, columns):
        if i < len(row.cells) and is_vector(row.cells[i]):
            row.cells[i] = "0.5"
    return columns


def _locate(sample: RowSample, has_header: bool | None) -> tuple[int | None, int, list[Message]]:
    """The index of the header if there is one, that of the first row like data, and notes."""
    rows = sample.rows
    data_index = sample.first_data_index()
    if has_header is not False and sample.width == 2 and _is_above_an_index(rows):
        return 0, 1, []
    if has_header is None and sample.starts_with_categories():
        return None, 0, []
    header_index = _find_text_header(sample, data_index)
    if header_index is not None:
        if has_header is not False:
            return header_index, data_index, []
        # The user says that this row is data. A comment can't be.
        return None, header_index + 1 if rows[header_index].is_comment else header_index, []

    while data_index and sample.could_be_data(rows[data_index - 1]):
        data_index -= 1
    if has_header is None and data_index < len(rows) and is_numeric_header(sample, data_index):
        return data_index, data_index, [say("table.numeric_header", line=rows[data_index].line)]
    if has_header is not False and data_index:
        above = rows[data_index - 1]
        if _looks_like_names(above, sample.delimiter):
            raise _wrong_width_error(above, sample.min_cells)
    if has_header:
        return min(data_index, len(rows) - 1), data_index, []
    return None, data_index, []


def _is_above_an_index(rows: list[Row]) -> bool:
    """pandas leaves the corner blank. With one name beside it, that row would pass for a title."""
    corner, *names = (cell.strip() for cell in rows[0].cells)
    is_named = len(names) == 1 and bool(names[0]) and not is_number(names[0])
    return not corner and is_named and all(row.cells[0].strip() for row in rows[1:])


def _find_text_header(sample: RowSample, data_index: int) -> int | None:
    """Of the rows above the data, the one with the most names: not a title, nor units."""
    best = None
    most_names = 0
    for index in reversed(range(data_index)):
        row = sample.rows[index]
        # Once there is a candidate, the search stops at a comment or a blank line.
        if best is not None and (row.is_comment or row.line + 1 < sample.rows[best].line):
            break
        names = sample.as_names(row)
        numbers, texts = sample.count_numbers_and_texts(names or [])
        if not names or (sample.numeric and texts <= numbers):
            continue
        is_title = not any(names[1:]) and sample.min_cells > 1
        is_remark = row.is_comment and index < data_index - 1
        is_short = best is not None and len(row.cells) < len(sample.rows[best].cells)
        count = len({name for name in names if name and not UNIT.fullmatch(name)})
        if count >= most_names and not (is_title or is_remark or is_short):
            best = index
            most_names = count
    return best


def _skipped_title_notes(rows_above: list[Row]) -> list[Message]:
    titles = list(filter(_is_title, rows_above))
    if not titles:
        return []
    lines = say("count.lines", count=len(titles))
    return [say("table.skipped_title", lines=lines, text=quoted(" ".join(titles[0].filled)))]


def _is_title(row: Row) -> bool:
    return not row.is_comment and not SEP_LINE.match(",".join(row.cells))


def _looks_like_names(row: Row, delimiter: str) -> bool:
    """Whether it has several cells. Between spaces that says nothing, as any title has."""
    return _is_title(row) and delimiter != " " and len(row.filled) > 1


def _wrong_width_error(row: Row, width: int) -> InputError:
    return InputError(
        say(
            "table.header_misfit",
            line=row.line,
            names=say("count.names", count=filled_width(row.cells)),
            cells=say("count.cells", count=width),
        )
    )
