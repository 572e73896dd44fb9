"""The table as it is mapped: a gallery set, a file that has been prepared, or a script's data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np

from .arrays import Floats, Integers, Task
from .columns import Annotation, Column, column_part
from .lazy_matrix import Rows
from .messages import Message, say
from .pictures import Pictures

Encode: TypeAlias = Callable[[Sequence[str]], Task[Floats]]


@dataclass(frozen=True)
class Doubt:
    """A reason why a map may mislead, and what to change."""

    message: Message
    action: Message | None = None
    """The words on the button that applies the remedy, if there is one."""
    remedy: dict[str, Any] = field(default_factory=dict)
    """Arguments of `read_table`, such as {"transpose": True}."""

    def __str__(self) -> str:
        """For a script, with the arguments that apply the remedy."""
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.remedy.items())
        remedy = say("library.remedy", doubt=self.message, arguments=arguments)
        return str(remedy if arguments else self.message)


@dataclass(frozen=True, eq=False)
class Table:
    features: Rows
    """What places the points. From `read_table`, always an array."""
    columns: Sequence[Column] = ()
    """The labels. Each says what it is for."""
    feature_names: Sequence[str] = ()
    name: str = ""
    file_values: Rows | None = None
    """The features as their file has them, if they were prepared. A missing value is NaN."""
    layers: Mapping[str, int] = field(default_factory=dict)
    """If the features are several representations side by side, the width of each."""
    is_distance_matrix: bool = False
    kept: np.ndarray[Any, np.dtype[np.bool_]] | None = None
    """For each row of the file, whether it is a point. None if all are."""
    pictures: Pictures | None = None
    model: str = ""
    """The model that made the features or, if there are none yet, that suits the texts."""
    encode: Encode | None = None
    """Gives words their vectors, if the model that made the features runs in this Python."""
    preparation: Sequence[Message] = ()
    """What was guessed, skipped and changed."""
    doubts: Sequence[Doubt] = ()
    exposed: str = ""
    """A feature with so much of the variance that a map gives its values away."""
    positions: Floats | None = None
    """A map of the points that was made elsewhere."""
    positions_name: str = ""
    """What its file calls that map."""

    @property
    def annotations(self) -> dict[str, Annotation]:
        return {column["name"]: column["values"] for column in self.columns}

    @property
    def notes(self) -> list[str]:
        return [*map(str, self.preparation), *map(str, self.doubts)]

    @property
    def row_count(self) -> int:
        """In the file, before any were dropped."""
        return len(self.features if self.kept is None else self.kept)

    @property
    def source_rows(self) -> Integers:
        """Each point's place among the file's rows of data, from 0."""
        return np.arange(self.row_count) if self.kept is None else np.flatnonzero(self.kept)

    @property
    def texts(self) -> list[str]:
        """Those that the features stand for, if there are any."""
        column = self.column_with_role("text")
        return list(map(str, column["values"])) if column else []

    def column_with_role(self, role: str) -> Column | None:
        return next((column for column in self.columns if column.get("role") == role), None)

    def column_named(self, name: str) -> Column | None:
        """A label, or else a feature in the file's own units."""
        label = next((column for column in self.columns if column["name"] == name), None)
        if label or name not in self.feature_names:
            return label
        values = self.features if self.file_values is None else self.file_values
        own = values[:, self.feature_names.index(name)].astype(np.float64)
        return {"name": name, "values": own, "role": "feature", "isPublic": False}

    def layer(self, number: int) -> Rows:
        """The features of one layer, counted from 1. Past the last, that one's."""
        widths = list(self.layers.values())[:number]
        return self.features[:, sum(widths[:-1]) : sum(widths)] if widths else self.features

    def part(self, points: Integers, note: Message) -> "Table":
        """Some of the points, in rising order."""
        features, names = self.features[points], self.feature_names
        if self.is_distance_matrix:
            features, names = features[:, points], [names[point] for point in points]
        return replace(
            self,
            features=features,
            feature_names=names,
            positions=None if self.positions is None else self.positions[points],
            columns=[column_part(column, points) for column in self.columns],
            kept=mask_of(self.source_rows[points], self.row_count),
            preparation=[*self.preparation, note],
            file_values=None if self.file_values is None else self.file_values[points],
            pictures=self.pictures and Pictures(self.pictures.values[points]),
        )


def mask_of(rows: Sequence[int] | Integers, count: int) -> np.ndarray[Any, np.dtype[np.bool_]]:
    mask = np.zeros(count, bool)
    mask[rows] = True
    return mask
