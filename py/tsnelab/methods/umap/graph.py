"""The fuzzy graph: how surely each pair of points are neighbours in the data."""

import math
from collections.abc import Callable

import numpy as np

from ...arrays import Floats, Task, row_blocks
from ...errors import DivergedError, InputError
from ...forces.pairs import Pairs
from ...messages import say
from ...neighbors.exact import Neighbors, by_length

Membership = Callable[[Floats, Floats, Floats], Floats]

LOG_SIGMA_RANGE = 20.0
BISECTIONS = 28
NARROWEST = 1e-3
"""σ is at least this share of the mean distance, or ties would leave it at 0."""


def membership(d: Floats, rho: Floats, sigma: Floats) -> Floats:
    """w(j|i) = exp(−max(0, dᵢⱼ − ρᵢ) / σᵢ).

    ρ is the distance to the nearest neighbour, whose
    weight is thus 1. A search then finds each σ.
    """
    return np.exp(-np.maximum(0, d - rho) / sigma)


def union(there: Floats, back: Floats) -> Floats:
    """wᵢⱼ = w(j|i) + w(i|j) − w(j|i) w(i|j).

    It is the chance that at least one of the two
    counts the other as a neighbour.
    """
    return there + back - there * back


def calibrate(
    distances: Floats, overall: float, formula: Membership = membership
) -> tuple[Floats, Floats, Floats]:
    """Bisect on ln σ until each row's weights sum to log₂ k. Returns w(j|i), ρ and σ.

    A row has the k − 1 nearest other points. `overall` is the mean distance in all rows.
    """
    d, k = distances.astype(np.float64), distances.shape[1] + 1
    rho = np.take_along_axis(d, (d > 0).argmax(axis=1, keepdims=True), axis=1)
    scale = np.where(rho > 0, d.sum(axis=1, keepdims=True), overall * (k - 1) or 1) / k
    low, high = np.full_like(rho, -LOG_SIGMA_RANGE), np.full_like(rho, LOG_SIGMA_RANGE)
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        total = formula(d, rho, scale * np.exp(middle)).sum(axis=1, keepdims=True)
        too_wide = total > math.log2(k)
        low, high = np.where(too_wide, low, middle), np.where(too_wide, middle, high)
    sigma = scale * np.maximum(np.exp(middle), NARROWEST)
    return formula(d, rho, sigma), rho[:, 0], sigma[:, 0]


def fuzzy_graph(
    near: Neighbors, count: int, least: float, formula: Membership, join: Callable[..., Floats]
) -> Task[Pairs]:
    """Each point's `count` nearest others, joined both ways. Weights under `least` are dropped."""
    distances = near.distances[:, :count]
    is_connected = distances < near.disconnection
    if not is_connected.any():
        raise InputError(say("umap.nothing_shared"))
    overall = float(distances.mean(dtype=np.float64, where=is_connected))
    distances = np.where(is_connected, distances, np.inf)
    n = len(distances)
    given = np.zeros((n, count))
    for block in row_blocks(n, count, block_size=20_000):
        for rows, length in by_length(distances[block]):
            if length:
                own = distances[block][rows, :length]
                given[block][rows, :length] = calibrate(own, overall, formula)[0]
        yield "stage.graph", block.stop / n
    partners, back, is_first = near.both_ways(given, slice(0, n))
    weights = join(given, back)
    if not (np.isfinite(weights).all() and weights.max() > 0):
        raise DivergedError(say("umap.no_graph"))
    keep = is_first & (weights >= least * weights.max())
    # Only the head of an edge is pushed. So a row that shares nothing with any other gets an edge
    # to itself, which pulls it nowhere, and the push takes it away from the rest.
    alone = np.flatnonzero(~is_connected[:, 0])
    partners = partners.copy()
    partners[alone, 0] = alone
    weights[alone, 0] = 1
    keep[alone, 0] = True
    starts = np.append(0, np.count_nonzero(keep, axis=1).cumsum()).astype(np.int32)
    return Pairs(starts, partners[keep], weights[keep])
