"""New points on a finished map, which stays where it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ...arrays import Floats, Integers
from . import epoch, graph

if TYPE_CHECKING:
    from .method import Umap

STEPS, FIRST_RATE = 40, 0.1
PUSHING_POINTS = 300


def settle(umap: Umap, positions: Floats, indices: Integers, distances: Floats) -> Floats:
    """Start at the median of the nearest few, and follow the average of an epoch's moves."""
    anchors = positions.T[:, indices]
    weights = graph.calibrate(distances, 0)[0]
    drawn = np.random.default_rng(0).permutation(umap.space.n)[:PUSHING_POINTS]
    others, rules = positions.T[:, None, drawn], umap.rules
    draws = rules.samples * weights.sum(axis=1) / len(drawn)
    y = np.median(anchors[:, :, :5], axis=2)
    for step in range(STEPS):
        pull = weights * epoch.moves(y[:, :, None] - anchors, umap.formulas.edge_pull, rules)
        push = epoch.moves(y[:, :, None] - others, umap.formulas.sample_push, rules, rules.strength)
        y += FIRST_RATE * (1 - step / STEPS) * (pull.sum(axis=2) + draws / 2 * push.sum(axis=2))
    return y.T
