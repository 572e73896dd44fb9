"""P: how much each pair of points are neighbours in the data."""

import math
from collections.abc import Callable

import numpy as np

from ...arrays import Floats, Integers, Task, row_blocks
from ...backend import Backend
from ...errors import DivergedError
from ...forces.pairs import Pairs
from ...messages import say
from ...neighbors.approximate import SEARCH_ALL_UP_TO
from ...neighbors.exact import Neighbors, by_length
from .settings import Settings

Calibrate = Callable[[Floats, float], tuple[Floats, Floats]]

LOG_BETA_RANGE = 40.0
BISECTIONS = 32
NEGLIGIBLE = 1e-18
"""Pairs with a smaller p are left out: they change nothing, and subnormal floats are slow."""
FAINT = 0.15
"""In large data, so are pairs with under this share of 1 / perplexity. They are over half of the
pairs, and the map keeps as many neighbours without them."""


def conditional(d2: Floats, beta: Floats) -> Floats:
    """p(j|i) ∝ exp(−βᵢ dᵢⱼ²), where βᵢ = 1 / 2σᵢ².

    Row i of d2 has point i's squared distances,
    less the smallest. A search then finds each β.
    """
    weights = np.exp(-beta * d2)
    return weights / weights.sum(axis=1, keepdims=True)


def entropy(p: Floats) -> Floats:
    """H = −Σ p ln p for each row. The perplexity is e^H."""
    result: Floats = -(p * np.log(np.maximum(p, 1e-300))).sum(axis=1)
    return result


def calibrate(
    d2: Floats, perplexity: float, formula: Callable[[Floats, Floats], Floats] = conditional
) -> tuple[Floats, Floats]:
    """Bisect on ln β until each row has the given perplexity. Returns p(j|i) and β."""
    low = np.full(len(d2), -LOG_BETA_RANGE)
    high = np.full(len(d2), LOG_BETA_RANGE)
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        p = formula(d2, np.exp(middle)[:, None])
        too_wide = entropy(p) > math.log(perplexity)
        low = np.where(too_wide, middle, low)
        high = np.where(too_wide, high, middle)
    return p, np.exp(middle)


def intrinsic_dimensions(distances: Floats) -> Floats:
    """m = k / Σⱼ (ln dⱼ − mean(ln d₁ … ln dⱼ₋₁)), over each sorted row's k non-zero distances."""
    positive = distances > 0
    logs = np.log(np.where(positive, distances, 1))
    earlier = positive.cumsum(axis=1) - positive
    earlier_means = (logs.cumsum(axis=1) - logs) / np.maximum(earlier, 1)
    total = np.where(earlier > 0, logs - earlier_means, 0).sum(axis=1)
    # Equal distances would mean an infinite dimension.
    result: Floats = np.clip(positive.sum(axis=1) / np.maximum(total, 1e-12), 1e-3, 1e4)
    return result


def squared_distances(distances: Floats, settings: Settings) -> Floats:
    """d², or intrinsic t-SNE's (d / d_k)^(2m/t), which makes each point look t-dimensional."""
    distances = distances.astype(np.float64)
    if not settings.intrinsic:
        return distances**2
    nearest = distances[:, : math.ceil(3 * max(settings.perplexities))]
    exponents = 2 * intrinsic_dimensions(nearest)[:, None] / settings.intrinsic_target
    ratios = np.maximum(distances, 1e-100) / np.maximum(nearest[:, -1:], 1e-100)
    result: Floats = np.exp((exponents * np.log(ratios)).clip(-200, 200))
    return result


def conditional_rows(
    distances: Floats, settings: Settings, search: Calibrate
) -> tuple[Floats, Floats]:
    """p(j|i), averaged over the perplexities, and σᵢ at the first, for rows of sorted distances."""
    d2 = squared_distances(distances, settings)
    # Neither a shift nor a scale changes p, and with both the best β is always near 1.
    d2 -= d2[:, :1]
    edge = d2[:, min(math.ceil(settings.perplexity), d2.shape[1] - 1)]
    scale = np.where(edge > 0, edge, np.where(d2[:, -1] > 0, d2[:, -1], 1))
    d2 /= scale[:, None]
    p, beta = search(d2, settings.perplexity)
    for perplexity in settings.more_perplexities:
        p = p + search(d2, perplexity)[0]
    return p / len(settings.perplexities), np.sqrt(scale / (2 * beta))


def symmetrised(
    given: Floats, neighbors: Neighbors, block: slice, least: float, geometric: bool
) -> tuple[Integers, Integers, Floats]:
    """p(j|i) + p(i|j), or their geometric mean, for each pair that these rows are first to list.

    Returns each row's number of pairs, their partners, and their weights, which exceed `least`.
    """
    j, returned, is_first_listing = neighbors.both_ways(given, block)
    p = np.sqrt(given[block] * returned) if geometric else given[block] + returned
    keep = is_first_listing & (p > least)
    return np.count_nonzero(keep, axis=1), j[keep], p[keep]


def joint(
    neighbors: Neighbors, count: int, settings: Settings, search: Calibrate, backend: Backend
) -> Task[Pairs]:
    """p_ij = (p(j|i) + p(i|j)) / 2n, or for intrinsic t-SNE their geometric mean."""
    n = len(neighbors.indices)
    blocks = list(row_blocks(n, count, block_size=50_000))
    given = np.empty((n, count))
    is_pruned = n > SEARCH_ALL_UP_TO and not settings.intrinsic
    least = FAINT / max(settings.perplexities) if is_pruned else 2 * n * NEGLIGIBLE

    def conditional_of(block: slice) -> Floats:
        distances = neighbors.distances[block, :count]
        p = np.zeros(distances.shape)
        for rows, length in by_length(distances):
            p[rows, :length] = conditional_rows(distances[rows, :length], settings, search)[0]
        return p

    def pairs_of(block: slice) -> tuple[Integers, Integers, Floats]:
        return backend.native(symmetrised)(given, neighbors, block, least, settings.intrinsic)

    for block, rows in zip(blocks, backend.map(conditional_of, blocks), strict=True):
        given[block] = rows
        yield "stage.perplexity", 0.8 * block.stop / n
    # Written in place: joining the blocks' parts would hold every pair twice.
    starts = np.zeros(n + 1, np.int32)
    partners = np.empty(n * count, np.int32)
    p = np.empty(n * count)
    for block, (counts, own, weights) in zip(blocks, backend.map(pairs_of, blocks), strict=True):
        first = starts[block.start]
        starts[block.start + 1 : block.stop + 1] = first + counts.cumsum()
        partners[first : first + len(own)] = own
        p[first : first + len(own)] = weights
        yield "stage.perplexity", 0.8 + 0.2 * block.stop / n
    if not starts[n] or not np.isfinite(given.sum()):
        raise DivergedError(say("tsne.no_affinities"))
    partners.resize(starts[n], refcheck=False)
    p.resize(starts[n], refcheck=False)
    p /= 2 * p.sum()
    return Pairs(starts, partners, p, neighbors.order)
