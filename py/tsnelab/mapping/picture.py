"""What a map shows: its colours, its names, and the texts or pictures that are its points."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers
from ..pictures import Pictures
from ..tables.labels import Annotation
from ..tables.table import BuiltTable
from ..words import are_sentences

FEW_CLASSES, MOST_CLASSES = 12, 200


@dataclass(frozen=True)
class Level:
    """Regions, or classes: their names, and each point's place among them."""

    names: list[str]
    of: Integers


@dataclass(frozen=True)
class Picture:
    positions: Floats
    colors: Level | Floats
    """Classes or regions, or else numbers."""
    color_name: str
    texts: list[str]
    pictures: Pictures | None
    title: str


def color_column(built: BuiltTable, asked: str) -> str:
    """The label that colours the map, chosen as the page does. With "", its regions do."""
    labels = built.table.annotations
    if asked in labels or asked in ("none", "region"):
        return asked if asked in labels else ""
    counts = {
        name: len(set(cells))
        for name, cells in labels.items()
        if isinstance(cells, list) and name not in (*built.category_features, built.text_column)
    }
    points = len(built.table.features)
    named = built.class_column
    is_candidate = named in labels and named != built.text_column
    if is_candidate and counts.get(named, 0) <= min(MOST_CLASSES, points / 2):
        return named
    for most in (FEW_CLASSES, MOST_CLASSES):
        for name, count in counts.items():
            if 1 < count <= min(most, points / 2):
                return name
    return ""


def as_colors(cells: Annotation) -> Level | Floats:
    if not isinstance(cells, list):
        return cells
    names, of = np.unique(cells, return_inverse=True)
    return Level(names.tolist(), of)


def are_public(texts: list[str]) -> bool:
    """Sentences and plain words are what a map of texts shows. Names may be people's."""
    return are_sentences(texts) or all(text.islower() and " " not in text for text in texts)
