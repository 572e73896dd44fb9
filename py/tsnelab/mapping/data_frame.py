"""A map as a data frame of pandas, which joins back onto the data."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from ..arrays import Floats
from ..errors import InputError
from ..messages import say
from ..table import Table
from .csv_file import axis_names, unused
from .picture import Level

LEVEL_TITLES = ("region", "fine_region")


def index_of(data: Any, is_transposed: bool) -> Any:
    """That of the points of a data frame, a series or AnnData. None for other data."""
    names = ("var_names", "columns") if is_transposed else ("obs_names", "index")
    indexes = (getattr(data, name, None) for name in names)
    return next((index for index in indexes if hasattr(index, "is_unique")), None)


def as_frame(table: Table, positions: Floats, levels: Sequence[Level], index: Any) -> Any:
    """With no `index`, the rows are numbered as in the data."""
    try:
        pandas = import_module("pandas")
    except ImportError as error:
        raise InputError(say("library.no_pandas")) from error
    labels = table.annotations
    columns = dict(zip(axis_names(positions, labels), positions.T, strict=True))
    for name, cells in labels.items():
        columns[name] = [cell or None for cell in cells] if isinstance(cells, list) else cells
    for title, level in zip(LEVEL_TITLES, levels, strict=True):
        columns[unused(title, labels)] = pandas.Categorical.from_codes(level.of, level.names)
    rows = table.source_rows
    has_index = index is not None and len(index) == table.row_count
    return pandas.DataFrame(columns, index[rows] if has_index else rows)
