"""A first picture of a large table, from a sample of its rows."""

import numpy as np

from .. import pca, prepare
from ..arrays import Floats, Task
from ..backend import Backend
from ..errors import InputError
from ..sparse import submatrix
from .draft import Draft

MOST_ROWS = 3000
MOST_VALUES = 1_200_000
FEWEST_ROWS = 50


def sketch(draft: Draft, backend: Backend) -> Task[Floats | None]:
    """The sample's first two principal components. None unless only numbers are mapped."""
    columns = draft.numeric_features
    has_more = draft.category_features or draft.raw.layers or draft.positions is not None
    if not columns or has_more or draft.is_distance_matrix:
        return None
    count = min(MOST_ROWS, max(FEWEST_ROWS, MOST_VALUES // len(columns)))
    rows = np.sort(np.random.default_rng(0).permutation(np.flatnonzero(draft.gaps == 0))[:count])
    if len(rows) < FEWEST_ROWS:
        return None
    try:
        values = yield from submatrix(draft.raw.values, rows, columns)
        features = (yield from prepare.apply(draft.preparation, values)).features[:]
    except InputError:  # Only the whole table can tell what is wrong with it.
        return None
    size = np.abs(features).max()
    return (yield from pca.project(features / size, 2, backend)) if size else None
