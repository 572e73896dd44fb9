"""A table with a role for each column, which the user can still change."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..arrays import Integers, Task
from ..errors import InputError
from ..messages import Message, say
from .column_stats import ColumnStats, dominant_column
from .features import incomplete_rows
from .inference.distance_matrix import why_not_distances
from .inference.roles import FEATURE, ROLES, RoleGuess
from .metadata import Metadata
from .raw_table import Column, RawTable


@dataclass(frozen=True, eq=False)
class DraftTable:
    raw: RawTable
    metadata: Metadata
    columns: list[Column]
    """The raw table's, then the metadata's. `guesses` and `roles` have an entry for each."""
    stats: ColumnStats
    guesses: list[RoleGuess]
    wants_distances: bool | None
    """The option `distances`."""

    # `with_roles` sets the rest.
    roles: list[str] = field(default_factory=list)
    is_distance_matrix: bool = False
    near_miss: Message | None = None
    """Why a square with zeros on its diagonal is not a distance matrix."""
    complete_rows: Integers = field(default_factory=lambda: np.arange(0))
    """The rows in which no feature is missing."""

    @property
    def row_count(self) -> int:
        return self.raw.row_count

    def indices_of(self, role: str) -> list[int]:
        return [index for index, given in enumerate(self.roles) if given == role]

    @property
    def missing_cell_count(self) -> int:
        """Among the features."""
        return sum(self.columns[index].missing_as_feature for index in self.indices_of(FEATURE))

    @property
    def incomplete_row_count(self) -> int:
        return self.row_count - len(self.complete_rows)

    def dominant_feature(self) -> tuple[str, float] | None:
        """The name of a feature that holds most of the variance, and its share."""
        if self.is_distance_matrix:
            return None
        features = self.indices_of(FEATURE)
        found = dominant_column(self.stats.std[features])
        if not found:
            return None
        position, share = found
        return self.columns[features[position]].name, share

    def with_roles(self, roles: list[str]) -> Task["DraftTable"]:
        self._check_roles(roles)
        features = [index for index, role in enumerate(roles) if role == FEATURE]
        is_distance_matrix, near_miss = yield from self._check_distances(features)
        with_missing = [index for index in features if self.columns[index].missing_as_feature]
        is_incomplete = yield from incomplete_rows(self.raw.values, with_missing)
        return replace(
            self,
            roles=roles,
            is_distance_matrix=is_distance_matrix,
            near_miss=near_miss,
            complete_rows=np.flatnonzero(~is_incomplete),
        )

    def _check_roles(self, roles: list[str]) -> None:
        if len(roles) != len(self.columns):
            raise InputError(say("table.role_count", columns=len(self.columns), roles=len(roles)))
        for column, role in zip(self.columns, roles, strict=True):
            if role not in ROLES:
                raise InputError(say("table.unknown_role", role=repr(role)))
            if role == FEATURE and not (column.numeric or column.is_mostly_numbers):
                raise InputError(say("table.cannot_be_feature", obstacle=column.why_not_numeric))

    def _check_distances(self, features: list[int]) -> Task[tuple[bool, Message | None]]:
        """Whether the features are a distance matrix, and why not if they nearly are."""
        if self.wants_distances is False:
            return False, None
        reason = yield from why_not_distances(self.raw, features)
        if not reason:
            return self.row_count > 1, None
        if self.wants_distances:
            raise InputError(say("matrix.refused", objection=reason))
        is_square = len(features) == self.row_count > 2
        if is_square and not self.raw.values[range(self.row_count), features].any():
            return False, reason
        return False, None
