"""One epoch: edges are drawn by their weight and attract, and random points repel."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Integers
from ...forces.pairs import Pairs
from .kernel import edge_pull, nearness, sample_push

Force = Callable[[Floats, float, float], Floats]

LONGEST_MOVE = 4.0
SMALLEST_D2 = 1e-12
BATCHES_PER_POINT = 4
"""A batch has an edge for one point in so many, so that few points move twice in it."""
MEASURED_EDGES, MEASURED_SAMPLES = 1024, 4


@dataclass(frozen=True)
class Edges:
    """The graph's pairs, each both ways round, in a fixed shuffled order."""

    heads: Integers
    tails: Integers
    weights: Floats
    points: int

    @classmethod
    def of(cls, pairs: Pairs) -> "Edges":
        order = np.random.default_rng(0).permutation(2 * len(pairs.p))
        heads, tails = (
            np.concatenate(ends, dtype=np.int32)
            for ends in [(pairs.i, pairs.j), (pairs.j, pairs.i)]
        )
        weights = np.tile(np.minimum(pairs.p, 1, dtype=np.float64), 2)
        return cls(heads[order], tails[order], weights[order], len(pairs.starts) - 1)

    def measured(self, n: int) -> Integers:
        """Rows of a head, its tail and some random points: the loss is measured on these."""
        total = self.weights.cumsum()
        drawn = total.searchsorted((np.arange(MEASURED_EDGES) + 0.5) * total[-1] / MEASURED_EDGES)
        others = np.random.default_rng(0).integers(1, n, (MEASURED_SAMPLES, MEASURED_EDGES))
        heads = self.heads[drawn]
        return np.vstack([heads, self.tails[drawn], (heads + others) % n]).astype(np.int32)


@dataclass(frozen=True)
class Rules:
    a: float
    b: float
    samples: int
    """Random points that repel, for each edge that attracts."""
    strength: float
    """A factor on their repulsion."""


def random_points(counters: Integers, key: int, n: int) -> Integers:
    """A hash of each counter, so that a step's draws never depend on an earlier step's."""
    x = counters.astype(np.uint32) * np.uint32(0x9E3779B1) ^ np.uint32(key)
    x = (x ^ x >> 16) * np.uint32(0x85EBCA6B)
    x = (x ^ x >> 13) * np.uint32(0xC2B2AE35)
    return (x.astype(np.int64) * n >> 32).astype(np.int32)


def moves(offsets: Floats, force: Force, rules: Rules, factor: float = 1) -> Floats:
    """force × (yᵢ − yⱼ), with each coordinate clipped. The axes come first."""
    d2 = np.maximum((offsets * offsets).sum(axis=0), SMALLEST_D2)
    return (factor * force(d2, rules.a, rules.b) * offsets).clip(-LONGEST_MOVE, LONGEST_MOVE)


def batch_size(n: int) -> int:
    return 4 * max(1, n // (4 * BATCHES_PER_POINT))


def epoch(
    start: Floats,
    edges: Edges,
    rules: Rules,
    step: int,
    key: int,
    rate: float,
    attraction: Force = edge_pull,
    repulsion: Force = sample_push,
) -> Floats:
    """An edge of weight w fires once in 1 / w epochs. The edges of a batch move at once."""
    y, n, w = start.T.copy(), len(start), edges.weights
    due = np.flatnonzero(np.floor((step + 1) * w) > np.floor(step * w))
    drawn = random_points(due * rules.samples + np.arange(rules.samples)[:, None], key, n)
    for first in range(0, len(due), batch_size(n)):
        batch = slice(first, first + batch_size(n))
        heads, tails = edges.heads[due[batch]], edges.tails[due[batch]]
        attracted = rate * moves(y[:, heads] - y[:, tails], attraction, rules)
        for axis, move in zip(y, attracted, strict=True):
            np.add.at(axis, heads, move)
            np.subtract.at(axis, tails, move)
        apart = y[:, None, heads] - y[:, drawn[:, batch]]
        repelled = rate * moves(apart, repulsion, rules, rules.strength).sum(axis=1)
        for axis, move in zip(y, repelled, strict=True):
            np.add.at(axis, heads, move)
    return y.T


def cross_entropy(y: Floats, measured: Integers, rules: Rules) -> float:
    """−ln ν for an edge, and −ln(1 − ν) for each of its random points: what the moves lower."""
    d2 = ((y[measured[1:]] - y[measured[0]]) ** 2).sum(axis=2)
    near = nearness(d2 + 0.001, rules.a, rules.b)
    repulsion_weight = rules.samples * rules.strength
    return float(-np.log(near[0]).mean() - repulsion_weight * np.log(1 - near[1:] + 1e-7).mean())
