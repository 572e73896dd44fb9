"""A table with a role for each column, which the user can still change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ..arrays import Integers, Task
from ..column_stats import ColumnStats, dominant_column
from ..errors import InputError
from ..messages import Message, say
from ..prepare import evidence, kinds
from ..prepare.categories import MAX_LEVELS, Categories
from ..prepare.kinds import Preparation
from .inference.distance_matrix import why_not_distances
from .inference.roles import FEATURE, LABEL, ROLES, RoleGuess
from .metadata import Metadata
from .missing import gaps_in_rows
from .options import ReadOptions
from .raw_table import Column, RawTable
from .wording import listed, quoted

UNPREPARED = Preparation("none", "kind.asked")


@dataclass(frozen=True, eq=False)
class DraftTable:
    name: str
    raw: RawTable
    metadata: Metadata
    columns: list[Column]
    """The raw table's, then the metadata's. `guesses` and `roles` have an entry for each."""
    stats: ColumnStats
    guesses: list[RoleGuess]
    texts: dict[int, list[str]]
    """The cells of some columns as they are written, by the column's index."""
    categories: dict[int, Categories]
    """The columns of text that can be features."""
    options: ReadOptions
    prose: list[int] = field(default_factory=list)
    """The columns of words or sentences, of which a model could make the features."""
    asked_labels: list[str] = field(default_factory=list)
    """The names of the labels that a script gave or named. They come before the others."""

    # `with_roles` sets the rest.
    roles: list[str] = field(default_factory=list)
    is_distance_matrix: bool = False
    near_miss: Message | None = None
    """Why a square with zeros on its diagonal is not a distance matrix."""
    gaps: Integers = field(default_factory=lambda: np.arange(0))
    """For each row, how many features it lacks."""
    preparation: Preparation = UNPREPARED

    @property
    def row_count(self) -> int:
        return self.raw.row_count

    def indices_of(self, role: str) -> list[int]:
        return [index for index, given in enumerate(self.roles) if given == role]

    @property
    def numeric_features(self) -> list[int]:
        texts = {*self.categories, *self.prose}
        return [index for index in self.indices_of(FEATURE) if index not in texts]

    @property
    def text_feature(self) -> int | None:
        """A column for a model to make the features of. The others are then labels."""
        return next((index for index in self.prose if self.roles[index] == FEATURE), None)

    @property
    def category_features(self) -> list[int]:
        return [index for index in self.categories if self.roles[index] == FEATURE]

    @property
    def missing_cell_count(self) -> int:
        return int(self.gaps.sum())

    @property
    def incomplete_row_count(self) -> int:
        return int(np.count_nonzero(self.gaps))

    def can_be_feature(self, index: int) -> bool:
        column = self.columns[index]
        return (
            column.numeric or column.is_mostly_numbers or index in (*self.categories, *self.prose)
        )

    def dominant_feature(self) -> tuple[str, float] | None:
        """The name of a feature that will hold most of the variance, and its share."""
        if self.is_distance_matrix or self.preparation is not UNPREPARED:
            return None
        features = self.numeric_features
        found = dominant_column(self.stats.std[features])
        if not found:
            return None
        position, share = found
        return self.columns[features[position]].name, share

    def with_named_roles(self, roles: Mapping[str, str]) -> Task["DraftTable"]:
        """Changes the roles of some columns."""
        names = [column.name for column in self.columns]
        if unknown := sorted(map(str, roles.keys() - set(names))):
            message = say("table.unknown_column", unknown=listed(unknown), names=listed(names))
            raise InputError(message)
        if not roles:
            return self
        chosen = [roles.get(name, role) for name, role in zip(names, self.roles, strict=True)]
        return (yield from self.with_roles(chosen))

    def with_roles(self, roles: list[str]) -> Task["DraftTable"]:
        self._check_roles(roles)
        texts = [index for index in self.prose if roles[index] == FEATURE]
        if texts:
            newest = next((i for i in texts if self.roles[i : i + 1] != [FEATURE]), texts[0])
            roles = [LABEL if role == FEATURE else role for role in roles]
            roles[newest] = FEATURE
        draft = replace(self, roles=roles)
        numbers = draft.numeric_features
        is_distance_matrix, near_miss = yield from self._check_distances(numbers)
        with_missing = [index for index in numbers if self.columns[index].missing_as_feature]
        gaps = yield from gaps_in_rows(self.raw.values, with_missing)
        preparation = UNPREPARED
        if self.options.prepare != "none" and not is_distance_matrix:
            preparation = yield from draft._choose_preparation()
        return replace(
            draft,
            is_distance_matrix=is_distance_matrix,
            near_miss=near_miss,
            gaps=gaps,
            preparation=preparation,
        )

    def _choose_preparation(self) -> Task[Preparation]:
        if not (numbers := self.numeric_features):
            return UNPREPARED
        titles = [column.title for column in self.raw.columns]
        found = yield from evidence.gather(
            self.raw.values, numbers, titles, self.stats, self.raw.content
        )
        return kinds.choose(self.options.prepare, found, titles, bool(self.category_features))

    def _check_roles(self, roles: list[str]) -> None:
        if len(roles) != len(self.columns):
            raise InputError(say("table.role_count", columns=len(self.columns), roles=len(roles)))
        for index, (column, role) in enumerate(zip(self.columns, roles, strict=True)):
            if role not in ROLES:
                raise InputError(say("table.unknown_role", role=repr(role)))
            if role == FEATURE and not self.can_be_feature(index):
                obstacle = column.why_not_numeric
                if index < len(self.raw.columns) and index in self.texts:
                    obstacle = say("table.many_levels", name=quoted(column.name), limit=MAX_LEVELS)
                raise InputError(say("table.cannot_be_feature", obstacle=obstacle))

    def _check_distances(self, features: list[int]) -> Task[tuple[bool, Message | None]]:
        """Whether the features are a distance matrix, and why not if they nearly are."""
        if self.options.distances is False or not features:
            return False, None
        reason = yield from why_not_distances(self.raw, features)
        if not reason:
            return self.row_count > 1, None
        if self.options.distances:
            raise InputError(say("matrix.refused", objection=reason))
        is_square = len(features) == self.row_count > 2 and not self.raw.is_sparse
        if is_square and not self.raw.dense[range(self.row_count), features].any():
            return False, reason
        return False, None
