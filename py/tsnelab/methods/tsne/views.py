"""The numbers behind the page's teaching views. Each looks at a map, and changes nothing."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from ...arrays import Floats, Integers, Task, flat
from ...forces import barnes_hut, tree
from ...neighbors import exact, ties
from ...neighbors.metric_space import MetricSpace
from ..method import View
from ..point_views import inspection_of, neighbor_distances, springs_of
from . import affinities, blackboard, singularity

if TYPE_CHECKING:
    from ... import answers
    from .method import Descent, Tsne

WHOLE_MATRIX_UP_TO = 200
PATCHES, PATCH_SIZE = 8, 20


def _pairs_of(tsne: Tsne, state: Descent, point: int) -> tuple[Floats, Floats, Floats]:
    """p, ln q and d² between one point and every point."""
    d2 = ((state.positions - state.positions[point]) ** 2).sum(axis=1)
    log_q = tsne.similarity.log_weight(d2) - np.log(state.z)
    log_q[point] = -np.inf
    return tsne.pairs.row(point), log_q, d2


def inspect(tsne: Tsne, state: Descent, point: int) -> Task[answers.Inspection]:
    """A point's p(j|i) and σ, its share of KL, and the neighbours that the map gets wrong."""
    distances = yield from neighbor_distances(tsne, point)
    given, sigma = affinities.conditional_rows(distances, tsne.settings, tsne.calibrate)
    p, log_q, _ = _pairs_of(tsne, state, point)
    # Over all pairs q − p sums to 0. With it, no pair's part of KL is negative.
    cost = float(p[p > 0] @ (np.log(p[p > 0]) - log_q[p > 0]) + (np.exp(log_q) - p).sum())
    return {
        **(yield from inspection_of(tsne, state, point, given, sigma[0])),
        "perplexity": float(np.exp(affinities.entropy(given)[0])),
        "klShare": cost / state.loss if state.loss else 0,
    }


def springs(tsne: Tsne, state: Descent, point: int) -> answers.Springs:
    """The force 4 (p − q) s (yⱼ − yᵢ) from each point j. Their sum is minus the gradient."""
    y, exaggeration = state.positions, tsne.exaggeration(state.steps)
    p, log_q, d2 = _pairs_of(tsne, state, point)
    stiffness = 4 * (exaggeration * p - np.exp(log_q)) * tsne.similarity.stiffness(d2)
    return {
        **springs_of(y, point, stiffness[:, None] * (y - y[point])),
        "gradient": tsne.gradient(state)[point].tolist(),
        "exaggeration": exaggeration,
    }


def matrix_rows(space: MetricSpace) -> Task[Integers]:
    """The points that P and Q show, ordered so that each is the nearest to those before it.

    A plain sample of large data would hold almost no neighbours, so it is taken in patches.
    """
    rows: Integers = np.arange(space.n)
    if space.n > WHOLE_MATRIX_UP_TO:
        seeds = np.random.default_rng(0).permutation(space.n)[:PATCHES]
        rows = np.unique(exact.smallest(space.distances(seeds), PATCH_SIZE)[0])
    rows = rows[ties.shuffled(len(rows))]  # Ties below go to the first.
    yield "stage.sorting", 0.5
    distances = space.distances(rows, rows)
    order = [int(distances.sum(axis=1).argmax())]
    gaps = distances[order[0]].copy()
    while len(order) < len(rows):
        gaps[order] = np.inf
        order.append(int(gaps.argmin()))
        gaps = np.minimum(gaps, distances[order[-1]])
    return rows[order]


def matrices(tsne: Tsne, state: Descent) -> Task[answers.Matrices]:
    """P and Q between some points."""
    y, rows = state.positions, (yield from tsne.space.once(matrix_rows))
    d2 = ((y[rows, None] - y[rows]) ** 2).sum(axis=2)
    q = tsne.similarity.weight(d2) / state.z
    np.fill_diagonal(q, 0)
    return {"rows": flat(rows, np.int32), "p": flat(tsne.pairs.among(rows)), "q": flat(q)}


def cells(tsne: Tsne, state: Descent, point: int) -> answers.Cells:
    """The cells that Barnes-Hut would put in place of their points, to push this one."""
    # A small map sums every pair, and would fit in a group or two. It gets finer cells to show.
    y = state.positions
    most = barnes_hut.GROUP_SIZE if tsne.sums == "barnes_hut" else 1 + len(y) // 50
    whole = tree.build(y, min(most, tree.LEAF_SIZE))
    place = int(np.flatnonzero(whole.order == point)[0])
    groups = barnes_hut.groups(whole, min(most, barnes_hut.GROUP_SIZE))
    own = groups[(whole.starts[groups] <= place) & (place < whole.stops[groups])]
    bodies = barnes_hut.interactions(whole, own, tsne.settings.theta)[1]
    far = bodies[bodies >= len(y)] - len(y)
    corner, widths = tree.root_cell(y)[0], whole.widths[far, None]
    return {
        "point": point,
        "singles": int(((bodies < len(y)) & (bodies != place)).sum()),
        "corners": flat(corner + (whole.centres[far] - corner) // widths * widths),
        "widths": flat(widths),
        "centres": flat(whole.centres[far]),
        "masses": flat(whole.stops[far] - whole.starts[far], np.int32),
    }


def fractures(tsne: Tsne, state: Descent) -> Task[answers.Fractures | answers.TooManyPoints]:
    """Each point's singularity score, and the score from which a point is loose."""
    if tsne.space.n > singularity.MOST_POINTS:
        return {"limit": singularity.MOST_POINTS}
    blocks = singularity.own_hessians(state.positions, tsne.pairs, tsne.similarity, state.z)
    scores = singularity.singularity_scores((yield from blocks))
    return {"scores": flat(scores), "loose": singularity.LOOSE * tsne.space.n / 4}


def step(
    tsne: Tsne, state: Descent, data: list[list[float]], map: list[list[float]], perplexity: float
) -> answers.Board:
    """One step on six points of its own."""
    return blackboard.one_step(data, map, perplexity)


VIEWS: dict[str, Callable[..., View | Task[View]]] = {
    view.__name__: view for view in (inspect, springs, matrices, cells, fractures, step)
}
