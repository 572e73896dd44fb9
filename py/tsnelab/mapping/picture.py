"""What a map shows: its colours, its names, and the texts or pictures that are its points."""

import re
from collections import Counter
from dataclasses import dataclass, field
from unicodedata import combining, normalize

import numpy as np

from ..arrays import Floats, Integers
from ..columns import MOST_CLASSES, Annotation, Column
from ..errors import InputError
from ..messages import say
from ..pictures import Pictures
from ..table import Table

REGIONS, NO_COLOR = "region", "none"


@dataclass(frozen=True)
class Level:
    """Regions, or classes: their names, and each point's place among them."""

    names: list[str]
    of: Integers
    typical: list[int] = field(default_factory=list)
    """Each region's most typical row."""


@dataclass(frozen=True)
class Picture:
    positions: Floats
    colors: Level | Floats | None
    """Classes or regions, or else numbers, or else one colour for all."""
    color_name: str
    texts: list[str]
    pictures: Pictures | None
    title: str


def color_column(table: Table, asked: str) -> Column | None:
    """The column that colours the map. With None, its regions do, or nothing does."""
    if not asked:
        return table.column_with_role("class")
    column = table.column_named(asked)
    if not column and asked not in (REGIONS, NO_COLOR):
        raise InputError(say("library.no_color", name=repr(asked)))
    return column


def as_colors(cells: Annotation) -> Level | Floats:
    """Classes are in the page's order, so they get its colours. The rarest may be merged."""
    if not isinstance(cells, list):
        return cells
    counts = Counter(cells)
    names = sorted((name for name, _ in counts.most_common(MOST_CLASSES)), key=_natural_order)
    place = {name: number for number, name in enumerate(names)}
    of = np.array([place.get(cell, MOST_CLASSES) for cell in cells])
    return Level(names + [""] * (len(counts) > MOST_CLASSES), of)


def _natural_order(name: str) -> tuple[list[tuple[int, str]], str]:
    """As a dictionary has them: signs, then numbers by their size, then letters of either case."""
    plain = normalize("NFKD", name).casefold()
    parts = [part for part in re.findall(r"\d+|.", plain, re.DOTALL) if not combining(part[0])]
    keys = [(1, x.zfill(30)) if x.isdecimal() else (2 * x.isalpha(), x) for x in parts]
    return keys, name.swapcase()
