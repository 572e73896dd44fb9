"""New points on a finished map, which stays where it is."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ...arrays import Floats, Integers
from . import affinities
from .perplexity import neighbors_needed

if TYPE_CHECKING:
    from .method import Tsne

STEPS = 60
PERPLEXITY = 5.0
"""Low, so that a point joins its own few neighbours and isn't left between two clusters."""


def neighbor_count(tsne: Tsne) -> int:
    perplexity = min(PERPLEXITY, tsne.settings.perplexity)
    return neighbors_needed(perplexity, tsne.space.n, dense=False)


def settle(tsne: Tsne, positions: Floats, indices: Integers, distances: Floats) -> Floats:
    """Start each row at the median of its neighbours, then descend its own KL(p(·|i) ‖ q(·|i))."""
    perplexity = min(PERPLEXITY, tsne.settings.perplexity)
    settings = replace(tsne.settings, perplexity=perplexity, more_perplexities=())
    p, _ = affinities.conditional_rows(distances, settings, tsne.calibrate)
    anchors = positions[indices]
    return _descend(tsne, positions, np.median(anchors[:, :5], axis=1), anchors, p)


def _descend(tsne: Tsne, positions: Floats, y: Floats, anchors: Floats, p: Floats) -> Floats:
    w, velocity = tsne.similarity, np.zeros_like(y)
    for _ in range(STEPS):
        to_anchors = y[:, None] - anchors
        pull = np.einsum("ij,ija->ia", p * w.stiffness((to_anchors**2).sum(axis=2)), to_anchors)
        push, z = tsne.kernels.repulsion_on(y, positions, w)
        velocity = 0.7 * velocity - 0.3 * (pull - push / np.maximum(z, 1e-300)[:, None])
        y = y + velocity
    return y
