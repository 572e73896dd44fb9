"""What each label is for: which one colours a map, and which may be published.

This is decided here alone. The page, the notebook and `make_map` only read the answers.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import Literal, NotRequired, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from .arrays import Integers
from .words import are_plain_words, is_prose

Annotation: TypeAlias = list[str] | NDArray[np.float64]

FEW_CLASSES = 12
MOST_CLASSES = 200
_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
PUBLIC_STEPS = {"settling": 300, "share": 0.4, "least": 100}
"""A start from PCA is a sum of the features, and gives the large ones away until the map has lost
its shape. So a map is published from the `settling` step, or that `share` of a long run, or the end
of a short one, and never before the `least`."""


class Column(TypedDict):
    name: str
    values: list[str] | NDArray[np.float64]
    isPublic: bool
    """Whether it goes unasked into a file for readers, when the map shows it."""
    isLink: NotRequired[bool]
    """Whether its cells are web addresses, which a card links to."""
    levels: NotRequired[list[str]]
    """Fixes the classes and their order, and so their colours."""
    texts: NotRequired[list[str]]
    """Numbers as the file has them."""
    role: NotRequired[Literal["class", "feature", "text", "region", "group"]]
    """The "class" colours the map by default. A "feature" places the points, so it never does.
    The "text" is what the features stand for. A "region" or a "group" was drawn on the map."""


def class_count(cells: Annotation) -> int:
    """0 unless they are classes, and few enough to have a colour each."""
    count = len(set(cells)) if isinstance(cells, list) else 0
    return count if 1 < count <= min(MOST_CLASSES, len(cells) / 2) else 0


def first_with_classes(labels: Mapping[str, Annotation]) -> str:
    """The first label with a few classes, or else with many, or else ""."""
    counts = {name: class_count(cells) for name, cells in labels.items()}
    with_classes = [name for name, count in counts.items() if count]
    return min(with_classes, key=lambda name: counts[name] > FEW_CLASSES, default="")


def as_columns(
    labels: Mapping[str, Annotation],
    color: str,
    text: str = "",
    features: Collection[str] = (),
    written: Mapping[str, list[str]] | None = None,
) -> list[Column]:
    """`features` are labels that also place the points. `written` has the cells of numbers."""
    columns = []
    for name, cells in labels.items():
        column: Column = {"name": name, "values": cells, "isPublic": not _identifies(cells)}
        if name in features:
            column |= {"role": "feature", "isPublic": False}
        elif name == text:
            column |= {"role": "text", "isPublic": _are_no_names(list(map(str, cells)))}
        elif name == color:
            column["role"] = "class"
        if _are_addresses(cells):
            column["isLink"] = True
        if written and name in written:
            column["texts"] = written[name]
        columns.append(column)
    return columns


def _identifies(cells: Annotation) -> bool:
    """Whether most rows have a text of their own, as with names, ids and addresses."""
    return isinstance(cells, list) and len(set(cells)) > len(cells) / 2


def _are_addresses(cells: Annotation) -> bool:
    """Whether most of those that are filled in are."""
    filled = list(islice(filter(None, cells), 200)) if isinstance(cells, list) else []
    return sum(bool(_WEB_ADDRESS.fullmatch(cell)) for cell in filled) > len(filled) / 2


def _are_no_names(texts: Sequence[str]) -> bool:
    return is_prose(texts) or are_plain_words(texts)


def column_part(column: Column, rows: Integers) -> Column:
    part, values = column.copy(), column["values"]
    part["values"] = [values[row] for row in rows] if isinstance(values, list) else values[rows]
    if "texts" in column:
        part["texts"] = [column["texts"][row] for row in rows]
    return part


def written_cells(column: Column) -> list[str]:
    """As the file has them."""
    values = column.get("texts", column["values"])
    return values if isinstance(values, list) else ["" if x != x else f"{x:.15g}" for x in values]
