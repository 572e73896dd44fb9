"""The numbers behind the page's teaching views. Each looks at a map, and changes nothing."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from ...arrays import Task
from ..method import View
from ..point_views import inspection_of, neighbor_distances, springs_of
from . import epoch, graph

if TYPE_CHECKING:
    from ... import answers
    from .method import Layout, Umap


def inspect(umap: Umap, state: Layout, point: int) -> Task[answers.Inspection]:
    """A point's weights, with their curve, ρ and σ, and the neighbours that the map gets wrong."""
    distances = yield from neighbor_distances(umap, point)
    near = yield from umap.space.neighbors(umap.neighbor_count)
    overall = float(near.distances[:, : umap.neighbor_count].mean(dtype=np.float64))
    weights, rho, sigma = graph.calibrate(distances, overall, umap.formulas.membership)
    along = np.linspace(0, 1.1 * distances.max() or sigma[0], 200)[None]
    heights = umap.formulas.membership(along, rho[:, None], sigma[:, None])
    unit = umap.space.unit
    width = sigma[0] if distances.size > 1 else 0  # A lone neighbour has the weight 1 at any σ.
    return {
        **(yield from inspection_of(umap, state, point, weights, width)),
        "rho": float(rho[0] * unit),
        "curve": np.vstack([along * unit, heights]).T.tolist(),
    }


def springs(umap: Umap, state: Layout, point: int) -> answers.Springs:
    """What each other point would move this one by, on average over the draws of an epoch."""
    y, rules, weights = state.positions, umap.rules, np.minimum(umap.pairs.row(point), 1)
    offsets = (y[point] - y).T
    # An edge is listed both ways round, and moves both its ends.
    pull = 2 * weights * epoch.moves(offsets, umap.formulas.edge_pull, rules)
    draws = rules.samples * weights.sum() / len(y)
    push = draws * epoch.moves(offsets, umap.formulas.sample_push, rules, rules.strength)
    return springs_of(y, point, (pull + push).T)


VIEWS: dict[str, Callable[..., View | Task[View]]] = {"inspect": inspect, "springs": springs}
