"""Whether one thing accounts for so much of the data's variance that a map shows little else."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Task
from ..column_stats import column_stats, dominant_column
from ..lazy_matrix import Rows
from ..prepare import evidence, kinds

if TYPE_CHECKING:
    from .. import answers

SAMPLED_VALUES = 2_000_000
LEAST_DEPTH_SHARE = 0.25


def find_driver(features: Rows, file_values: Rows) -> Task[answers.Driver]:
    every = features.size // SAMPLED_VALUES + 1
    features = features[::every].astype(float)
    counts = np.nan_to_num(file_values[::every].astype(float))
    if (yield from _are_counts(counts)):
        share = _explained_share(features, counts.sum(axis=1))
        if share > LEAST_DEPTH_SHARE:
            return {"depth": True, "share": share}
    found = dominant_column((yield from column_stats(features)).std)
    return {"column": found[0], "share": found[1]} if found else {}


def _are_counts(values: Floats) -> Task[bool]:
    titles = [""] * values.shape[1]
    stats = yield from column_stats(values)
    found = yield from evidence.gather(values, list(range(len(titles))), stats, "")
    return kinds.choose("auto", found, titles, is_mixed=False).method == "counts"


def _explained_share(features: Floats, depth: Floats) -> float:
    """R² of all the features together, by a line in the depth."""
    centred = features - features.mean(axis=0)
    depth = depth - depth.mean()
    variance = (centred**2).sum() * (depth**2).sum()
    return float(((depth @ centred) ** 2).sum() / variance) if variance else 0
