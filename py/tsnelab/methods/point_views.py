"""What every method's views of one point have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..analysis import quality
from ..arrays import Floats, Task, flat
from .method import Method, State

if TYPE_CHECKING:
    from .. import answers

STRONGEST_SPRINGS = 80
LISTENER = 0
FAINTEST_LINK = 0.02


def links_of(method: Method[Any, Any, Any]) -> Task[answers.Links]:
    """One point's links to the neighbours that it listens to, each as a share of the strongest."""
    count = method.neighbor_count
    near = yield from method.space.neighbors(count)
    weights, heard = method.weights_of(near.distances[LISTENER, :count])
    shares = weights / weights.max()
    drawn = np.flatnonzero(shares >= FAINTEST_LINK)
    return {
        "point": LISTENER,
        "count": heard,
        "neighbors": near.indices[LISTENER, drawn].tolist(),
        "shares": shares[drawn].astype(float).round(2).tolist(),
    }


def neighbor_distances(method: Method[Any, Any, Any], point: int) -> Task[Floats]:
    """One row of distances, to a point's neighbours in the graph."""
    space, count = method.space, method.neighbor_count
    near = yield from space.neighbors(max(count, quality.neighbor_count(space.n)))
    return near.distances[point : point + 1, :count]


def inspection_of(
    method: Method[Any, Any, Any], state: State, point: int, weights: Floats, sigma: float
) -> Task[answers.Inspection]:
    """A point's neighbours with their weights, and the ones that the map gets wrong."""
    space, count = method.space, method.neighbor_count
    k = quality.neighbor_count(space.n)
    near = yield from space.neighbors(max(count, k))
    distances, true = near.distances[point, :count], near.indices[point, :k]
    [drawn] = quality.map_neighbors(state.positions, np.array([point]), k, space.backend)
    return {
        "point": point,
        "neighbors": flat(near.indices[point, :count], np.int32),
        "distances": flat(distances * np.float64(space.unit), float),
        "k": k,
        "nearest": flat(true, np.int32),
        "nearestDistances": flat(near.distances[point, :k] * np.float64(space.unit), float),
        "missing": [int(j) for j in true if j not in drawn],
        "false": [int(j) for j in drawn if j not in true],
        "p": flat(weights),
        "sigma": float(sigma * space.unit),
    }


def springs_of(y: Floats, point: int, forces: Floats) -> answers.Springs:
    """`forces` has a row for each point: its force on this one."""
    sides = np.sign((forces * (y - y[point])).sum(axis=1))
    strengths = sides * np.linalg.norm(forces, axis=1)
    strongest = np.argsort(-np.abs(strengths), kind="stable")[:STRONGEST_SPRINGS]
    return {
        "point": point,
        "others": flat(strongest, np.int32),
        "strengths": flat(strengths[strongest]),
        "pull": forces[sides > 0].sum(axis=0).tolist(),
        "push": forces[sides < 0].sum(axis=0).tolist(),
        "pulling": int((sides > 0).sum()),
        "pushing": int((sides < 0).sum()),
    }
