"""Arrays and data frames, as the table that the page takes."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .. import limits
from ..arrays import Floats, finish
from ..errors import InputError
from ..messages import say
from ..session.protocol import Table
from ..tables.labels import annotation

GIVEN_ID = "given"
MOST_SENT_VALUES = 2_000_000
"""More stay in the kernel. The page then can't put them in a scene file."""


def _texts(values: Any) -> list[str]:
    return ["" if str(value) in ("None", "nan", "<NA>", "NaT") else str(value) for value in values]


def _is_numbers(column: Any) -> bool:
    return np.asarray(column).dtype.kind in "iuf" and str(column.dtype) != "category"


def split(X: Any, labels: Any) -> tuple[Floats, list[str], dict[str, Any]]:
    """Features, their names if they have any, and columns of labels."""
    names = list(getattr(X, "columns", ()))
    asked = [labels] if isinstance(labels, str) else labels
    are_names = (
        isinstance(asked, list)
        and len(asked) != np.shape(X)[0]
        and all(isinstance(a, str) for a in asked)
    )
    columns: dict[str, Any] = {}
    if are_names and names:
        if unknown := [name for name in asked if name not in names]:
            raise InputError(say("notebook.no_column", name=repr(unknown[0])))
        columns = {name: X[name] for name in asked}
    elif isinstance(labels, Mapping) or hasattr(labels, "columns"):
        columns = {str(name): labels[name] for name in getattr(labels, "columns", labels)}
    elif labels is not None:
        columns = {str(getattr(labels, "name", None) or "label"): np.atleast_1d(labels)}
    if names:
        columns |= {str(name): X[name] for name in names if not _is_numbers(X[name])}
        index = getattr(X, "index", None)
        if index is not None and not _is_numbers(index):
            columns.setdefault(str(index.name or "index"), index)
        names = [name for name in names if str(name) not in columns]
        X = X[names]
    features = limits.as_matrix(X)
    limits.check_points(features)
    for name, values in columns.items():
        if len(values) != len(features):
            raise InputError(
                say("notebook.labels", name=repr(name), found=len(values), points=len(features))
            )
    return features, list(map(str, names)), columns


def describe(features: Floats, names: list[str], columns: dict[str, Any]) -> Table:
    return {
        "name": "X",
        "id": GIVEN_ID,
        "isGiven": True,
        "points": len(features),
        "dimensions": features.shape[1],
        "features": features.ravel() if features.size <= MOST_SENT_VALUES else np.empty(0),
        "featureNames": names,
        "columns": [
            {"name": name, "values": finish(annotation(_texts(values), ".", is_id=False))}
            for name, values in columns.items()
        ],
    }
