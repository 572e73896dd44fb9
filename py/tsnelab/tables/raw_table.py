"""What every reader gives: a table's columns and values, before the columns have roles."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..arrays import Floats, Task
from ..column_stats import missing_counts
from ..messages import Message, say
from ..sparse import Matrix, SparseMatrix, select
from ..table import Doubt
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
    declared_why: str = "why.given"
    """If that role is not "feature", the code of a message that says what the column holds."""

    @property
    def missing_as_feature(self) -> int:
        return self.missing + self.invalid

    @property
    def numeric(self) -> bool:
        return not self.why_not_numeric


@dataclass
class RawTable:
    columns: list[Column]
    values: Matrix
    """A value for every cell: NaN where it is not a number."""
    read_texts: Callable[[list[int]], Task[list[list[str]]]]
    """Fetches some columns as they are written. Holding every cell as text would cost too much."""
    notes: list[Message]
    doubts: list[Doubt] = field(default_factory=list)
    """Signs that the file should be read in another way."""
    header: bool = False
    delimiter: str = ""
    decimal: str = "."
    labels: dict[str, list[str]] = field(default_factory=dict)
    """Labels of the rows that the format keeps apart from its numbers."""
    column_labels: dict[str, list[str]] = field(default_factory=dict)
    """The same of the columns. They label the points if the table is transposed."""
    content: str = ""
    """What the format says that the numbers are: see `prepare.evidence.Evidence`."""
    has_points_as_columns: bool = False
    """Whether the format says so."""
    sheets: list[str] = field(default_factory=list)
    """The tables that the file holds, if it holds several. The one that was read is first."""
    obeys: tuple[str, ...] = ()
    """Those of `options.OF_A_FORMAT` that have a meaning for this file."""
    picture_shape: tuple[int, ...] = ()
    """If each row, or its first layer, is a flattened picture."""
    layers: dict[str, int] = field(default_factory=dict)
    """If the columns are several representations of the rows, the width of each."""
    maps: dict[str, Floats] = field(default_factory=dict)
    """Earlier maps of the rows that the format keeps apart from its numbers."""

    @property
    def row_count(self) -> int:
        return len(self.values)

    @property
    def is_sparse(self) -> bool:
        return isinstance(self.values, SparseMatrix)

    @property
    def dense(self) -> Floats:
        """The values, for steps that a sparse table never takes."""
        assert not isinstance(self.values, SparseMatrix)
        return self.values


def float_type(values: int) -> type[np.floating[Any]]:
    return np.float32 if values > MAX_FLOAT64_VALUES else np.float64


def from_array(
    values: Matrix,
    titles: Sequence[str] = (),
    labels: Mapping[str, list[str]] | None = None,
    declared_role: str = "feature",
) -> Task[RawTable]:
    """For formats that keep numbers and labels apart.

    `declared_role` is that of the columns of `values`. If it is empty, their roles are guessed.
    """
    rows, width = values.shape
    titles = list(titles or [""] * width)
    missing = missing_counts(values).tolist()
    first_rows = yield from select(values, np.arange(min(rows, SAMPLE_ROWS)), np.arange(width))
    columns = []
    for index, (title, name) in enumerate(zip(titles, unique_names(titles), strict=True)):
        sample = [f"{value:.6g}" for value in first_rows[:, index].tolist()]
        column = Column(title, sample, name, missing[index], declared_role=declared_role)
        if column.missing == rows:
            column.why_not_numeric = say("table.no_values", name=quoted(name))
        columns.append(column)
        if index % 500 == 499:
            yield "stage.columns", index / width

    def read_texts(wanted: list[int]) -> Task[list[list[str]]]:
        if not wanted:
            return []
        chosen = yield from select(values, np.arange(rows), wanted)
        return [as_texts(column) for column in chosen.T]

    return RawTable(columns, values, read_texts, notes=[], labels=dict(labels or {}))


def as_texts(values: np.ndarray[Any, Any]) -> list[str]:
    if values.ndim > 1:
        return [f"[{', '.join(as_texts(row))}]" for row in values]
    if values.dtype.kind == "f":
        return [f"{value:.15g}" for value in values.tolist()]
    return [
        value.decode(errors="replace") if isinstance(value, bytes) else str(value)
        for value in values.tolist()
    ]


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
