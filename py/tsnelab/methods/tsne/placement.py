"""New points on a finished map, which stays where it is."""

from dataclasses import replace

import numpy as np

from ... import limits
from ...arrays import Floats, row_blocks
from ...errors import InputError
from ...messages import say
from ..run import Run
from . import affinities
from .method import Tsne

STEPS = 60
PERPLEXITY = 5.0
"""Low, so that a point joins its own few neighbours and isn't left between two clusters."""


def place_new_points(run: Run[Tsne], data: object) -> Floats:
    """Start each row at the median of its neighbours, then descend its own KL(p(·|i) ‖ q(·|i))."""
    space, matrix = run.method.space, limits.as_matrix(data)
    if matrix.shape[1] != space.columns:
        raise InputError(say("data.other_columns", fitted=space.columns, columns=matrix.shape[1]))
    queries = space.normalise(matrix)
    if space.axes is not None:
        queries = queries @ space.axes
    perplexity = min(PERPLEXITY, run.method.settings.perplexity)
    settings = replace(run.method.settings, perplexity=perplexity, more_perplexities=())
    count = limits.neighbors_needed(perplexity, space.n, dense=False)
    search, placed = space.searcher(space.points), np.empty((len(matrix), run.method.settings.dims))
    for block in row_blocks(len(matrix), space.n):
        indices, distances = search(queries[block], count)
        p, _ = affinities.conditional_rows(distances, settings, run.method.calibrate)
        anchors = run.positions[indices]
        settled = _descend(run, np.median(anchors[:, :5], axis=1), anchors, p)
        # A row that the map already holds belongs where it is.
        placed[block] = np.where(distances[:, :1] < 1e-7, anchors[:, 0], settled)
    return placed


def _descend(run: Run[Tsne], y: Floats, anchors: Floats, p: Floats) -> Floats:
    w, velocity = run.method.similarity, np.zeros_like(y)
    for _ in range(STEPS):
        to_anchors = y[:, None] - anchors
        pull = np.einsum("ij,ija->ia", p * w.stiffness((to_anchors**2).sum(axis=2)), to_anchors)
        to_all = y.T[:, :, None] - run.positions.T[:, None]
        d2 = np.einsum("aij,aij->ij", to_all, to_all)
        weights = w.weight(d2) + 1e-300
        q = weights / weights.sum(axis=1, keepdims=True)
        push = np.einsum("ij,aij->ia", q * w.stiffness(d2), to_all)
        velocity = 0.7 * velocity - 0.3 * (pull - push)
        y = y + velocity
    return y
