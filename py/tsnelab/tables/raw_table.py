"""What every reader gives: a table's columns and values, before the columns have roles."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..arrays import Floats, Task
from ..messages import Message, say
from .column_stats import missing_counts
from .wording import quoted

SAMPLE_ROWS = 5
MAX_FLOAT64_VALUES = 10_000_000


@dataclass
class Column:
    title: str
    """As the file gives it: may be empty or repeated."""
    sample: list[str]
    """Its first cells, as they are written."""
    name: str = ""
    """The title, made unique and not empty."""
    missing: int = 0
    """How many cells are empty, or say that they have no value."""
    unit: str = ""
    why_not_numeric: Message | None = None
    """A sentence for the user. None for a column of numbers."""
    is_mostly_numbers: bool = False
    has_typo: bool = False
    """All but a very few of its cells are numbers, so it was surely meant as a feature."""
    invalid: int = 0
    """If it is mostly numbers, how many cells are not."""
    declared_role: str = ""
    """The role that the file or its format gives it, if any."""

    @property
    def missing_as_feature(self) -> int:
        return self.missing + self.invalid

    @property
    def numeric(self) -> bool:
        return not self.why_not_numeric


@dataclass
class RawTable:
    columns: list[Column]
    values: Floats
    """A value for every cell: NaN where it is not a number."""
    read_texts: Callable[[list[int]], Task[list[list[str]]]]
    """Fetches some columns as they are written. Holding every cell as text would cost too much."""
    notes: list[Message]
    header: bool = False
    delimiter: str = ""
    decimal: str = "."
    orientation_hints: list[Message] = field(default_factory=list)
    """Notes that suggest transposing, and are dropped once that is done."""

    @property
    def row_count(self) -> int:
        return len(self.values)


def float_type(values: int) -> type[np.floating[Any]]:
    return np.float32 if values > MAX_FLOAT64_VALUES else np.float64


def from_array(
    values: Floats,
    titles: Sequence[str] = (),
    labels: Mapping[str, list[str]] | None = None,
    declared_role: str = "feature",
) -> Task[RawTable]:
    """For formats that keep numbers and labels apart. The labels become the last columns.

    `declared_role` is that of the columns of `values`. If it is empty, their roles are guessed.
    """
    rows, width = values.shape
    labels = labels or {}
    label_cells = list(labels.values())
    titles = [*(titles or [""] * width), *labels]
    missing = missing_counts(values).tolist()
    columns = []
    for index, (title, name) in enumerate(zip(titles, unique_names(titles), strict=True)):
        if index < width:
            sample = [f"{value:.6g}" for value in values[:SAMPLE_ROWS, index].tolist()]
            column = Column(title, sample, name, missing[index], declared_role=declared_role)
            if column.missing == rows:
                column.why_not_numeric = say("table.no_values", name=quoted(name))
            if index % 500 == 499:
                yield "stage.columns", index / width
        else:
            column = Column(title, label_cells[index - width][:SAMPLE_ROWS], name)
            column.why_not_numeric = say("table.only_labels", name=quoted(name))
        columns.append(column)

    def read_texts(wanted: list[int]) -> Task[list[list[str]]]:
        found = []
        for index in wanted:
            is_label = index >= width
            found.append(label_cells[index - width] if is_label else as_texts(values[:, index]))
            yield "stage.labels", len(found) / len(wanted)
        return found

    padded = values
    if labels:
        padded = np.pad(values, [(0, 0), (0, len(labels))], constant_values=np.nan)
    return RawTable(columns, padded, read_texts, notes=[])


def as_texts(values: np.ndarray[Any, Any]) -> list[str]:
    if values.dtype.kind == "f":
        return [f"{value:.15g}" for value in values.tolist()]
    if values.dtype.kind == "S":
        return [value.decode(errors="replace") for value in values.tolist()]
    return [str(value) for value in values.tolist()]


def unique_names(titles: list[str], unnamed: str = "column") -> list[str]:
    """Names for the columns that have none, and a number after each repeat."""
    names: dict[str, None] = {}
    repeats: dict[str, int] = {}
    for number, title in enumerate(titles, 1):
        stem = " ".join(title.split()) or f"{unnamed} {number}"
        name = stem
        while name in names:
            repeats[stem] = repeats.get(stem, 1) + 1
            name = f"{stem} ({repeats[stem]})"
        names[name] = None
    return list(names)
