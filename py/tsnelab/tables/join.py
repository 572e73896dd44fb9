"""Finds the ids that a table and its labels have in common, by their values."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ..errors import InputError
from ..messages import say
from .inference.roles import names_ids, words_of
from .wording import quoted


def _plain(cell: str) -> str:
    """A spreadsheet drops leading zeros, and pandas adds ".0" beside a gap."""
    cell = unicodedata.normalize("NFC", cell.strip())
    digits = cell.removesuffix(".0")
    return digits.lstrip("0") or "0" if digits.isdecimal() else cell


def _as_in_r(cell: str) -> str:
    """R writes a dot for any sign, and an X before a first digit."""
    return _plain(re.sub(r"^x(?=\d)", "", re.sub(r"[\W_]", ".", _plain(cell).casefold())))


def _shared_length(cells: list[str]) -> int:
    """Of the beginning that they all have."""
    first, last = min(cells, default=""), max(cells, default="")
    return next((k for k, sign in enumerate(first) if sign != last[k]), len(first))


@dataclass(frozen=True, eq=False)
class Ids:
    """A column that may name the rows."""

    title: str
    """Empty if the file gives it none."""
    cells: list[str]
    is_first: bool = False

    @cached_property
    def plain(self) -> list[str]:
        return list(map(_plain, self.cells))

    @cached_property
    def as_in_r(self) -> list[str]:
        return list(map(_as_in_r, self.cells))

    @cached_property
    def cores(self) -> list[str]:
        """Without what they all begin and end with."""
        start = _shared_length(self.as_in_r)
        end = _shared_length([cell[start:][::-1] for cell in self.as_in_r])
        return [_plain(cell[start : len(cell) - end]) for cell in self.as_in_r]

    @cached_property
    def distinct(self) -> set[str]:
        return set(self.plain) - {""}

    @property
    def is_varied(self) -> bool:
        return len(self.distinct) > max(1, len(self.cells) / 2)

    @cached_property
    def are_numbers(self) -> bool:
        return all(cell.lstrip("-").replace(".", "", 1).isdecimal() for cell in self.distinct)

    @cached_property
    def is_counter(self) -> bool:
        """Whether they are whole numbers so close together that any others would match them."""
        if not self.distinct or not all(cell.isdecimal() for cell in self.distinct):
            return False
        numbers = list(map(int, self.distinct))
        return max(numbers) - min(numbers) < 5 * len(numbers)

    @property
    def counts_the_rows(self) -> bool:
        rows = len(self.cells)
        return any(self.plain == list(map(str, range(first, first + rows))) for first in (0, 1))

    @property
    def is_called_id(self) -> bool:
        return names_ids(self.title) or (self.is_first and not self.title)


@dataclass(frozen=True, eq=False)
class Join:
    key: Ids
    """The table's."""
    column: Ids
    spelling: Callable[[Ids], list[str]]

    @cached_property
    def shared(self) -> int:
        return len(set(self.spelling(self.key)).intersection(self.spelling(self.column)) - {""})

    @property
    def share(self) -> float:
        return self.shared / min(len(self.key.distinct), len(self.column.distinct))

    @property
    def has_one_title(self) -> bool:
        return bool(self.key.title) and words_of(self.key.title) == words_of(self.column.title)

    @property
    def is_by_chance(self) -> bool:
        """Small whole numbers, such as ages or ranks, match any column that counts the rows."""
        if self.has_one_title or not (self.key.is_counter or self.column.is_counter):
            return False
        return not all(own.is_called_id or (own.is_first and self.is_whole) for own in self.sides)

    @property
    def is_whole(self) -> bool:
        """Whether each side has nearly all of the other's ids."""
        return self.shared > 0.9 * max(len(own.distinct) for own in self.sides)

    @property
    def sides(self) -> tuple[Ids, Ids]:
        return self.key, self.column

    def rows(self) -> list[int | None]:
        """For each row of the table, its row among the labels."""
        own, theirs = map(self.spelling, self.sides)
        if own == theirs:
            return list(range(len(own)))
        row_of = {cell: row for row, cell in enumerate(theirs) if cell}
        return [row_of.get(cell) for cell in own]


def find_join(keys: list[Ids], columns: list[Ids], file: str) -> Join | None:
    """None if the rows go by their order. Raises if neither that nor the ids can be trusted."""
    pairs = list(_pairs(keys, columns))
    joins = [join for join in map(_best_spelling, pairs) if join.share > 0.5]
    joins = [join for join in joins if not join.is_by_chance]
    # Two columns that only count the rows say no more than the order does.
    joins = [join for join in joins if not all(own.counts_the_rows for own in join.sides)]
    if not joins:
        _check_order(pairs, columns, file)
        return None

    def strength(join: Join) -> tuple[bool, bool, int, bool]:
        return join.key.is_varied, not join.key.is_counter, join.shared, join.has_one_title

    best = max(joins, key=strength)
    for other in joins:
        if other is not best and strength(other) == strength(best) and other.rows() != best.rows():
            names = {"first": quoted(best.column.title), "second": quoted(other.column.title)}
            raise InputError(say("metadata.two_joins", file=file, **names))
    _check_join(best, columns, file)
    return best


def _pairs(keys: list[Ids], columns: list[Ids]) -> Iterator[Join]:
    for column in (own for own in columns if own.is_varied):
        for key in keys:
            join = Join(key, column, lambda ids: ids.plain)
            # Several rows of the table may share one row of labels, as a patient's samples do.
            if key.is_varied or (join.has_one_title and key.distinct):
                yield join


def _best_spelling(plain: Join) -> Join:
    if plain.share == 1:
        return plain
    loose = Join(plain.key, plain.column, lambda ids: ids.as_in_r)
    merges_ids = any(len(set(own.as_in_r)) < len(set(own.plain)) for own in plain.sides)
    return loose if loose.shared > plain.shared and not merges_ids else plain


def _check_join(join: Join, columns: list[Ids], file: str) -> None:
    own, theirs = map(join.spelling, join.sides)
    if own == theirs:
        return
    # A row that stands twice does no harm. Two rows that differ under one id do.
    counts, wanted = Counter(theirs), set(own) - {""}
    seen: dict[str, list[str]] = {}
    for row, cell in enumerate(theirs):
        if counts[cell] > 1 and cell in wanted:
            cells = [column.cells[row] for column in columns if not column.counts_the_rows]
            if seen.setdefault(cell, cells) != cells:
                repeated = quoted(join.column.cells[row])
                raise InputError(say("metadata.repeated_id", file=file, id=repeated))
    if all(side.is_counter for side in join.sides):
        ours, others = (sorted(map(int, side.distinct)) for side in join.sides)
        if any(ours == [number + shift for number in others] for shift in (-1, 1)):
            raise InputError(say("metadata.shifted", file=file, first=ours[0], second=others[0]))


def _check_order(pairs: list[Join], columns: list[Ids], file: str) -> None:
    """Raises if something speaks against matching the rows by their order."""
    telling = [join for join in pairs if not all(own.counts_the_rows for own in join.sides)]
    cores = [Join(join.key, join.column, lambda ids: ids.cores) for join in telling]
    if any(join.key.cores == join.column.cores for join in cores):
        return
    for join, core in zip(telling, cores, strict=True):
        may_be_amounts = any(own.are_numbers and not own.is_called_id for own in join.sides)
        if may_be_amounts and not (core.is_whole and join.key.is_first):
            continue
        is_respelled = core.share > 0.5 and not join.column.counts_the_rows
        overlaps = join.share > 0.1 and not any(own.is_counter for own in join.sides)
        if is_respelled or overlaps or join.has_one_title:
            own, theirs = (quoted(side.cells[0]) for side in join.sides)
            raise InputError(say("metadata.other_ids", file=file, own=own, theirs=theirs))
    index = columns[0]
    in_order = Ids("", sorted(index.plain, key=lambda cell: (len(cell), cell)))
    is_unnamed = len(columns) > 1 and words_of(index.title) in ("", "unnamed 0")
    if is_unnamed and in_order.counts_the_rows and not index.counts_the_rows:
        raise InputError(say("metadata.shuffled", file=file))
