"""The file as it was read, with a role for each column, which the user can still change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from ..arrays import Floats, Integers, Task
from ..column_stats import ColumnStats, dominant_column
from ..errors import InputError
from ..messages import Message, say
from ..prepare import evidence, kinds
from ..prepare.categories import MAX_LEVELS, Categories
from ..prepare.kinds import Preparation
from . import earlier_maps
from .inference.distance_matrix import why_not_distances
from .inference.mapping_roles import WIDE
from .inference.roles import FEATURE, IGNORED, LABEL, ROLES, RoleGuess
from .missing import gaps_in_rows
from .options import ReadOptions
from .raw_table import Column, RawTable
from .wording import listed, quoted

UNPREPARED = Preparation("none", "kind.asked")


@dataclass(frozen=True)
class Choices:
    """Where the user overrules the guesses. Columns go by their names."""

    roles: Mapping[str, str] = field(default_factory=dict)
    text: str | Literal[False] | None = None
    """The column of prose to map. False maps the numbers, and None lets the table decide."""
    labels: Sequence[str] = ()
    """These place no points, and the first colours the map."""
    positions: Any = None
    """A map made elsewhere: its name under `obsm`, the names of its columns, or an array."""


@dataclass(frozen=True, eq=False)
class Draft:
    name: str
    raw: RawTable
    options: ReadOptions
    columns: list[Column]
    """The raw table's, then the labels that came beside it. `guesses` has an entry for each."""
    stats: ColumnStats
    guesses: list[RoleGuess]
    """The roles for a map of the numbers."""
    texts: dict[int, list[str]]
    """The cells of some columns as they are written, by the column's index."""
    categories: dict[int, Categories]
    """The columns of text that can be features."""
    prose: list[int]
    """The columns of words or sentences, of which a model could make the features."""
    guessed_text: int | None
    notes: list[Message]
    """On how the labels were joined."""

    # `choose` sets the rest.
    choices: Choices = Choices()
    roles: list[str] = field(default_factory=list)
    text: int | None = None
    """The column that a model is to make the features of. No other is then a feature."""
    positions: Floats | None = None
    """The map made elsewhere that was asked for, with a row for each of the file's."""
    positions_name: str = ""
    axes: list[int] = field(default_factory=list)
    """The columns that it came from."""
    is_distance_matrix: bool = False
    near_miss: Message | None = None
    """Why a square with zeros on its diagonal is not a distance matrix."""
    gaps: Integers = field(default_factory=lambda: np.arange(0))
    """For each row, how many features it lacks."""
    preparation: Preparation = UNPREPARED

    @property
    def row_count(self) -> int:
        return self.raw.row_count

    @property
    def is_transposed(self) -> bool:
        return any(note.code == "table.transposed" for note in self.raw.notes)

    def indices_of(self, role: str) -> list[int]:
        return [index for index, given in enumerate(self.roles) if given == role]

    def names_of(self, indices: Sequence[int]) -> list[str]:
        return [self.columns[index].name for index in indices]

    @property
    def numeric_features(self) -> list[int]:
        texts = {*self.categories, self.text}
        return [index for index in self.indices_of(FEATURE) if index not in texts]

    @property
    def category_features(self) -> list[int]:
        return [i for i in self.categories if self.roles[i] == FEATURE and i != self.text]

    @property
    def labels(self) -> list[int]:
        """Those that were asked for come first. A category stays a label when it is a feature."""
        place = {name: number for number, name in enumerate(self.choices.labels)}
        indices = self.indices_of(LABEL) + self.category_features
        return sorted(indices, key=lambda index: place.get(self.columns[index].name, len(place)))

    @property
    def is_only_a_map(self) -> bool:
        """Whether the map that was asked for is all the numbers that there are."""
        return bool(self.axes) and set(self.axes) == set(self.numeric_features)

    def can_be_feature(self, index: int) -> bool:
        column = self.columns[index]
        is_numbers = column.numeric or column.is_mostly_numbers
        return is_numbers or index in self.categories or index in self.prose

    def choose(self, choices: Choices) -> Task["Draft"]:
        """The draft under these choices. Any earlier ones leave no trace."""
        index_of = {column.name: index for index, column in enumerate(self.columns)}
        named = [*choices.roles, *choices.labels, *([choices.text] if choices.text else [])]
        if unknown := sorted(str(name) for name in named if name not in index_of):
            names = listed(list(index_of))
            raise InputError(say("table.unknown_column", unknown=listed(unknown), names=names))
        asked = dict.fromkeys(choices.labels, LABEL) | dict(choices.roles)
        given = {index_of[name]: role for name, role in asked.items()}
        self._check_roles(given)
        text = index_of[choices.text] if choices.text else self._text_under(choices, given)
        roles = [given.get(index, guess.role) for index, guess in enumerate(self.guesses)]
        for index in self.prose:
            roles[index] = LABEL if roles[index] == FEATURE else roles[index]
        if text is not None:
            if self.columns[text].numeric:
                raise InputError(say("table.no_text", name=quoted(self.columns[text].name)))
            others = LABEL if roles.count(FEATURE) < WIDE else IGNORED
            roles = [others if role == FEATURE else role for role in roles]
            roles[text] = FEATURE
        draft = replace(self, choices=choices, roles=roles, text=text)
        draft = yield from (yield from draft._with_positions(given))._examined()
        draft = yield from draft._without_intruder(given)
        yield from draft._read_labels()
        return draft

    def _with_positions(self, given: Mapping[int, str]) -> Task["Draft"]:
        """A map is judged against the other columns, so its own are set aside if there are any."""
        asked = self.choices.positions
        if asked is None or (isinstance(asked, str) and not asked):
            return replace(self, positions=None, positions_name="", axes=[])
        positions, name, axes = yield from earlier_maps.find(
            asked, self.raw, self.columns, self.texts
        )
        draft = replace(self, positions=positions, positions_name=name, axes=axes)
        aside = set() if draft.is_only_a_map else set(axes) - given.keys()
        roles = [IGNORED if index in aside else role for index, role in enumerate(self.roles)]
        return replace(draft, roles=roles)

    def _text_under(self, choices: Choices, given: Mapping[int, str]) -> int | None:
        if choices.text is False:
            return None
        features = [index for index, role in given.items() if role == FEATURE]
        if asked := [index for index in features if index in self.prose]:
            return asked[-1]
        return None if features or self.guessed_text in given else self.guessed_text

    def _examined(self) -> Task["Draft"]:
        numbers = self.numeric_features
        is_distance_matrix, near_miss = yield from self._check_distances(numbers)
        with_missing = [index for index in numbers if self.columns[index].missing_as_feature]
        gaps = yield from gaps_in_rows(self.raw.values, with_missing)
        preparation = UNPREPARED
        if numbers and self.options.prepare != "none" and not is_distance_matrix:
            raw = self.raw
            found = yield from evidence.gather(raw.values, numbers, self.stats, raw.content)
            titles = [column.title for column in raw.columns]
            is_mixed = bool(self.category_features)
            preparation = kinds.choose(self.options.prepare, found, titles, is_mixed)
        return replace(
            self,
            is_distance_matrix=is_distance_matrix,
            near_miss=near_miss,
            gaps=gaps,
            preparation=preparation,
        )

    def _without_intruder(self, given: Mapping[int, str]) -> Task["Draft"]:
        """Of a spectrum or a picture, no one column outweighs all the rest. It is safe to drop."""
        numbers = self.numeric_features
        if self.preparation.why not in kinds.OF_ONE_MEASUREMENT or len(numbers) < WIDE:
            return self
        found = dominant_column(self.stats.std[numbers])
        if not found or (index := numbers[found[0]]) in given or self.columns[index].declared_role:
            return self
        roles, guesses = self.roles.copy(), self.guesses.copy()
        roles[index], guesses[index] = LABEL, RoleGuess(FEATURE, "why.stray")
        return (yield from replace(self, roles=roles, guesses=guesses)._examined())

    def _read_labels(self) -> Task[None]:
        """`texts` only grows, so drafts of one file share it."""
        wanted = self.labels + ([] if self.text is None else [self.text])
        if unread := sorted(index for index in wanted if index not in self.texts):
            found = yield from self.raw.read_texts(unread)
            self.texts.update(zip(unread, found, strict=True))

    def _check_roles(self, roles: Mapping[int, str]) -> None:
        for index, role in roles.items():
            if role not in ROLES:
                raise InputError(say("table.unknown_role", role=repr(role)))
            if role == FEATURE and not self.can_be_feature(index):
                column = self.columns[index]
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
