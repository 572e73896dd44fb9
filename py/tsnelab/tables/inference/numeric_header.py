"""Recognises a header made of numbers, such as pandas' 0, 1, 2, years or wavelengths."""

from itertools import pairwise

from .numbers import NOT_NUMBERS, TEXT, parse_any_decimal
from .row_sample import HEADER_WORD, RowSample


def is_numeric_header(sample: RowSample, index: int) -> bool:
    """Whether a row of numbers differs enough from those below it to name the columns."""
    candidate = sample.rows[index]
    below = sample.rows[index + 1 :]
    names = sample.as_names(candidate)
    data = [_numbers(sample, row.cells) for row in below[:10] if sample.fits(row)]
    if not names or not data:
        return False
    if len(candidate.cells) < sample.min_cells:
        return True  # One name short, as R writes a header.

    texts = [names[i] for i, kind in enumerate(sample.kinds) if kind == TEXT]
    cells_below = {cell.strip() for row in below for cell in row.cells}
    if any(HEADER_WORD.fullmatch(name) for name in set(texts + names[:1]) - cells_below):
        return True

    values = _numbers(sample, names)
    if len(values) < 2 or len(set(values)) < len(values):
        return False
    if (
        candidate.is_comment
        and sample.kinds[0] == TEXT
        and not any(row.is_comment for row in below)
    ):
        return True  # Only this row is marked with #, above the rows' names.
    first_column = [row.cells[0].strip() for row in below]
    are_row_names = sample.kinds[0] == TEXT or first_column[0] in ("0", "1")
    if not names[0] and all(first_column) and are_row_names:
        return True  # An empty corner, as pandas writes above its index.
    if values[0] == 0 and data[0][:2] == [values[1], 0]:
        return False  # The corner of a distance matrix.

    data_values = [value for row in data for value in row]
    if all(map(_is_year, values)):
        return sum(map(_is_year, data_values)) < len(data_values) / 2
    if len(values) >= 8 and _ascends(values) and not any(map(_ascends, data)):
        return True  # Wavelengths above spectra.

    # What is left is whole numbers above fractions.
    first = 1 if values[0] == 1 and len(values) > 2 else 0
    are_column_numbers = values == list(range(first, first + len(values)))
    are_whole = not any("." in name or "," in name for name in names)
    fractions = sum(value % 1 != 0 for value in data_values)
    is_above_fractions = fractions > len(data_values) / 2
    return (are_column_numbers or len(values) >= 8) and are_whole and is_above_fractions


def _numbers(sample: RowSample, cells: list[str]) -> list[float]:
    parsed = (parse_any_decimal(cells[i]) for i in sample.numeric if i < len(cells))
    return [value for value, kind in parsed if kind not in NOT_NUMBERS]


def _ascends(values: list[float]) -> bool:
    return all(left < right for left, right in pairwise(values))


def _is_year(value: float) -> bool:
    return 1800 <= value <= 2100 and value % 1 == 0
