"""Guesses whether a text file writes its decimals with a point or a comma."""

from collections import Counter
from collections.abc import Iterable

from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ..files import File
from ..raw_table import unique_names
from ..tokenizer import Row
from ..wording import cell_place
from . import numbers
from .column_types import STAGE
from .header import Header


def find_decimal_mark(
    file: File, delimiter: str, header: Header, chunks: Iterable[list[Row]]
) -> Task[str]:
    """The first numbers that fit only one mark decide. With none, a cell like 1,234 is refused."""
    content = file.content
    names = unique_names(header.titles)
    commas_in_cells = b'"' in content if delimiter == "," else b"," in content
    if not commas_in_cells and (delimiter in ", " or b"." not in content):
        return "."
    columns = [i for i in range(len(names)) if i not in header.text_columns]
    first_ambiguous = None
    has_whole_numbers = False
    for chunk in chunks:
        cells = [row.cells[i] for row in chunk for i in columns]
        votes: Counter[str] = Counter()
        for start in range(0, len(cells), 500):
            votes += numbers.decimal_votes(cells[start : start + 500])
            if votes.total() >= 100:
                break
        if votes:
            return max(".,", key=votes.__getitem__)
        has_whole_numbers |= any(map(str.isdecimal, cells))
        for index, cell in enumerate([] if first_ambiguous else cells):
            # Where commas or spaces part the cells, 1.234 is what it seems.
            if ("," in cell or delimiter not in ", ") and numbers.is_ambiguous(cell):
                row, column = divmod(index, len(columns))
                first_ambiguous = cell_place(chunk[row].line, names[columns[column]], cell)
                break
        yield STAGE, 0
    # A program that parts its cells by commas writes decimal points, so "1,234" counts things.
    if first_ambiguous and not (delimiter == "," and has_whole_numbers):
        raise InputError(say("cell.ambiguous", place=first_ambiguous))
    return "."
