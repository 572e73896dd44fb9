"""Finds new rows' neighbours among the points of a finished map, for a method to place them by."""

import math
from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Integers, row_blocks
from ..neighbors.exact import by_length
from ..neighbors.metric_space import MetricSpace

Settle = Callable[[Integers, Floats], Floats]
"""Takes each new row's neighbours and their distances, and gives its place."""

OUTSIDE = 1.1
"""A row with no neighbour is put this many times as far out as the map's farthest point."""


def place_new_points(
    space: MetricSpace,
    positions: Floats,
    data: object,
    count: int,
    settle: Settle,
    disconnection: float = math.inf,
) -> Floats:
    """Points as far away as `disconnection` are no neighbours."""
    found = map(np.concatenate, zip(*space.nearest_to(data, count), strict=True))
    all_indices, all_distances = found
    placed = []
    for block in row_blocks(len(all_indices), count):
        indices, distances = all_indices[block], all_distances[block]
        y = np.empty((len(indices), positions.shape[1]))
        for rows, length in by_length(np.where(distances < disconnection, distances, np.inf)):
            if length:
                y[rows] = settle(indices[rows, :length], distances[rows, :length])
            else:
                y[rows] = _outside(positions, indices[rows, 0])
        # A row that the map already holds belongs where it is.
        is_known = distances[:, :1] < 1e-7
        placed.append(np.where(is_known, positions[indices[:, 0]], y))
    return np.concatenate(placed, dtype=np.float64)


def _outside(positions: Floats, towards: Integers) -> Floats:
    """Places beyond the map, in the directions of some of its points."""
    centre = positions.mean(axis=0)
    radii = np.linalg.norm(positions - centre, axis=1, keepdims=True)
    directions = (positions[towards] - centre) / np.maximum(radii[towards], 1e-30)
    return centre + OUTSIDE * radii.max() * directions
