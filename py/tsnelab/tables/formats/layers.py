"""Several arrays of one length, as the layers of one table."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ... import limits
from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ...pictures import are_picture_shaped
from ..raw_table import RawTable, from_array
from ..wording import listed, quoted
from . import npy


def is_layer(array: np.ndarray[Any, Any]) -> bool:
    """A table of numbers, and not a label, as a single column or a one-hot table is."""
    if array.ndim < 2 or array.dtype.kind not in "biuf" or array.size < 2 * max(1, len(array)):
        return False
    first = array[:100].reshape(len(array[:100]), -1)
    return not (np.isin(first, (0, 1)).all() and (first.sum(axis=1) == 1).all())


def as_table(
    arrays: Mapping[str, np.ndarray[Any, Any]],
    name: str,
    labels: dict[str, list[str]] | None = None,
) -> Task[RawTable]:
    first, *_ = arrays.values()
    for title, array in arrays.items():
        if len(array) != len(first):
            counts = {"found": len(array), "points": len(first)}
            raise InputError(say("library.layer_rows", name=quoted(title), **counts))
    widths = {title: array.size // len(array) for title, array in arrays.items()}
    limits.check_table(len(first), sum(widths.values()))
    blocks = []
    for title, array in arrays.items():
        blocks.append((yield from npy.finite_floats(array, f"{name} ({title})")))
    titles = [f"{title} {j + 1}" for title, width in widths.items() for j in range(width)]
    raw = yield from from_array(np.hstack(blocks), titles, labels)
    raw.content = "layers"
    raw.layers = widths
    raw.picture_shape = first.shape[1:] if are_picture_shaped(first.shape[1:]) else ()
    raw.notes.append(say("npy.layers", names=listed(list(widths))))
    return raw
