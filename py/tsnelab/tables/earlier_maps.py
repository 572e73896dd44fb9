"""Maps that were made elsewhere: under `obsm`, in columns such as UMAP_1 and UMAP_2, or given."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .. import limits
from ..arrays import Floats, Task
from ..errors import InputError
from ..messages import Message, say
from ..sparse import select
from ..table import Table
from .inference.numbers import parse_any_decimal
from .inference.roles import names_map_axis
from .raw_table import Column, RawTable
from .wording import listed, quoted

WIDTHS = (2, 3)
LARGEST = 1e15


def _in_columns(columns: Sequence[Column]) -> dict[str, list[str]]:
    """Axes whose names differ only in their last character make one map."""
    by_stem = defaultdict(list)
    for column in columns:
        if names_map_axis(column.name):
            by_stem[column.name[:-1]].append(column.name)
    return {",".join(sorted(own)): sorted(own) for own in by_stem.values() if len(own) in WIDTHS}


def names(raw: RawTable, columns: Sequence[Column]) -> list[str]:
    """Each is a value for `positions`."""
    return [*raw.maps, *_in_columns(columns)]


def find(
    asked: Any, raw: RawTable, columns: Sequence[Column], texts: Mapping[int, list[str]]
) -> Task[tuple[Floats, str, list[int]]]:
    """What `positions` asks for: a place for each row, the map's name, and its columns."""
    if not is_named(asked):
        return checked(asked, raw.row_count), "", []
    if isinstance(asked, str):
        key = asked.removeprefix("obsm/")
        # scanpy's plots call X_umap "umap".
        if name := next((name for name in (key, f"X_{key}") if name in raw.maps), ""):
            return checked(raw.maps[name], raw.row_count), name, []
        asked = _in_columns(columns).get(asked) or [part.strip() for part in asked.split(",")]
    name = ",".join(asked)
    index_of = {column.name: index for index, column in enumerate(columns)}
    if len(asked) not in WIDTHS or not index_of.keys() >= set(asked):
        offered = names(raw, columns)
        others = [say("positions.offered", names=listed(offered))] if offered else []
        raise InputError(say("positions.unknown", name=quoted(name), others=others))
    axes = [index_of[axis] for axis in asked]
    values = np.empty((raw.row_count, len(axes)))
    for axis, index in enumerate(axes):
        if index < len(raw.columns):
            values[:, [axis]] = yield from select(raw.values, np.arange(raw.row_count), [index])
        else:
            values[:, axis] = [parse_any_decimal(cell)[0] for cell in texts[index]]
        if np.isnan(values[:, axis]).all():
            raise InputError(say("positions.no_numbers", name=quoted(asked[axis])))
    return checked(values, raw.row_count), name, axes


def is_named(asked: Any) -> bool:
    parts = asked if isinstance(asked, list | tuple) else [asked]
    return all(isinstance(part, str) for part in parts)


def checked(given: Any, rows: int) -> Floats:
    """A copy. A row that is not finite has no place on the map."""
    try:
        positions = np.array(given, float)
    except (TypeError, ValueError) as error:
        raise InputError(say("library.bad_positions")) from error
    if positions.shape not in [(rows, width) for width in WIDTHS]:
        raise InputError(say("library.positions_shape", rows=rows, shape=str(positions.shape)))
    placed = positions[_are_placed(positions)]
    if not (len(placed) and abs(placed).max() < LARGEST and np.ptp(placed, axis=0).any()):
        raise InputError(say("positions.wrong_size"))
    return positions


def _are_placed(positions: Floats) -> Any:
    return np.isfinite(positions).all(axis=1)


def notes(positions: Floats | None) -> list[Message]:
    count = 0 if positions is None else int((~_are_placed(positions)).sum())
    return [say("prepare.no_position", rows=say("count.rows", count=count))] if count else []


def with_positions(table: Table, positions: Floats, name: str = "") -> Table:
    """`positions` has a row for each of the file's. Points with no place are left out."""
    own = positions[table.source_rows]
    table = replace(table, positions=own, positions_name=name)
    points = np.flatnonzero(_are_placed(own))
    limits.check_count(len(points))
    return table.part(points, *notes(own)) if len(points) < len(own) else table
