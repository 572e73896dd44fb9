"""The items that a card lists as most like its own."""

import numpy as np

from ..arrays import Integers, Task
from ..neighbors.metric_space import MetricSpace

LISTED = 5


def like_rows(space: MetricSpace) -> Task[Integers]:
    """Each row's nearest in the data, nearest first. A row with too few has itself for the rest."""
    count = min(LISTED, space.most_neighbors)
    found = yield from space.neighbors(count)
    is_related = found.distances[:, :count] < found.disconnection
    return np.where(is_related, found.indices[:, :count], np.arange(space.n)[:, None])
