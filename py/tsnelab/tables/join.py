"""Finds the ids that a table and its metadata have in common."""

from typing import NamedTuple

from .inference.numbers import is_number


class Key(NamedTuple):
    """A column of the table with a different value in each row."""

    name: str
    ids: list[str]


def find_key(keys: list[Key], columns: list[list[str]]) -> tuple[Key, int] | None:
    """The key, and the column of the metadata that has most of its ids, each once."""
    best = None
    most_shared = 0
    for index, column in enumerate(columns):
        cells = {cell.strip() for cell in column}
        for key in keys if len(cells) == len(column) else ():
            # Any two columns that count the rows would match, so numbers need one name too.
            if is_number(key.ids[0]) and column[0].strip().casefold() != key.name.casefold():
                continue
            shared = len(cells.intersection(key.ids))
            if shared > max(most_shared, len(key.ids) / 2):
                best = key, index
                most_shared = shared
    return best


def in_order_of(key: Key, ids: list[str]) -> list[int | None]:
    """For each row of the table, its row among the `ids`."""
    row_of = {own.strip(): row for row, own in enumerate(ids)}
    return [row_of.get(own) for own in key.ids]
