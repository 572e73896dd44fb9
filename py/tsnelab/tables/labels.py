"""Turns the cells of a label column into classes (text) or a scale (numbers)."""

import unicodedata
from typing import Any, TypeAlias

import numpy as np

from ..arrays import Task
from .inference import numbers
from .inference.roles import MAX_CLASSES, WRITTEN_AS_ID

Annotation: TypeAlias = list[str] | np.ndarray[Any, np.dtype[np.float64]]

MAX_FRACTIONAL_CLASSES = 12
_CHUNK = 4000


def cleaned(cells: list[str]) -> list[str]:
    """An accent can be part of its letter or follow it, and that must not make two classes."""
    return [unicodedata.normalize("NFC", cell.strip()) for cell in cells]


def annotation(cells: list[str], decimal: str, *, is_id: bool) -> Task[Annotation]:
    """Numbers if the cells are numbers with too many values to be classes, else text."""
    texts: list[str] = []
    values: list[float] = []
    kinds = {numbers.TEXT} if is_id else set()
    for start in range(0, len(cells), _CHUNK):
        chunk = cleaned(cells[start : start + _CHUNK])
        texts += chunk
        if not kinds & numbers.NOT_NUMBERS:
            for cell in chunk:
                value, kind = numbers.parse(cell, decimal)
                values.append(value)
                if WRITTEN_AS_ID.fullmatch(cell):
                    kind = numbers.TEXT
                if kind != numbers.MISSING:
                    kinds.add(kind)
        yield "stage.labels", len(texts) / len(cells)
    if len(kinds) != 1 or kinds & numbers.NOT_NUMBERS:
        return texts
    array = np.array(values)
    levels = np.unique(array[~np.isnan(array)])
    are_whole = (levels == np.floor(levels)).all()
    max_classes = MAX_CLASSES if are_whole else MAX_FRACTIONAL_CLASSES
    return array if len(levels) > max_classes else texts
