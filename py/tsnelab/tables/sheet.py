"""What was read from a file, before its columns have roles."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Task
from ..messages import Message

SAMPLE_ROWS = 5
MAX_FLOAT64_VALUES = 10_000_000


@dataclass
class Column:
    title: str
    """As the file gives it: may be empty or repeated."""
    sample: list[str]
    name: str = ""
    missing: int = 0
    unit: str = ""
    obstacle: Message | None = None
    """Why it can't be a feature, as a sentence. None for a column of numbers."""
    is_mostly_numbers: bool = False
    has_typo: bool = False
    """All but a very few of its cells are numbers, so it was surely meant as a feature."""

    @property
    def numeric(self) -> bool:
        return not self.obstacle


@dataclass
class Sheet:
    columns: list[Column]
    values: Floats
    """A value for every cell: NaN where it is not a number."""
    texts: Callable[[list[int]], Task[list[list[str]]]]
    """Fetches the cells of some columns as they are written."""
    notes: list[Message]
    header: bool = False
    delimiter: str = ""
    decimal: str = "."


def float_type(values: int) -> type[np.floating[Any]]:
    return np.float32 if values > MAX_FLOAT64_VALUES else np.float64


def unique_names(titles: list[str], unnamed: str = "column") -> list[str]:
    """Names for the columns that have none, and a number after each repeat."""
    names: dict[str, None] = {}
    repeats: dict[str, int] = {}
    for number, title in enumerate(titles, 1):
        name = stem = " ".join(title.split()) or f"{unnamed} {number}"
        while name in names:
            repeats[stem] = repeats.get(stem, 1) + 1
            name = f"{stem} ({repeats[stem]})"
        names[name] = None
    return list(names)
