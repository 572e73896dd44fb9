"""How faithful a map is to its data. Large data is measured on a fixed random sample."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Integers, Task, flat, row_blocks
from ..backend import Backend
from ..neighbors import exact, ties
from ..neighbors.metric_space import MetricSpace

if TYPE_CHECKING:
    from .. import answers

NEIGHBORS = 10
RANKED_PAIRS = 5_000_000
SEARCHED_PAIRS = 200_000_000
PAIRED_POINTS = 400
SHEPARD_PAIRS = 2000


def neighbor_count(n: int) -> int:
    """Trustworthiness is defined only for fewer than n / 2 neighbours."""
    return min(NEIGHBORS, (n - 1) // 2)


def map_neighbors(y: Floats, rows: Integers, count: int, backend: Backend) -> Integers:
    """The nearest other points on the map, for some rows."""
    y = y / max(np.abs(y).max(), 1e-30)
    found = backend.native(exact.searcher)(y, False)(y[rows], count + 1)[0]
    nearest: Integers = exact.without_self(rows, found)[0]
    return nearest


def trustworthiness(ranks: Integers, n: int) -> float:
    """1 − 2 mean Σ max(0, r − k) / k(2n − 3k − 1), for the data ranks r of k map neighbours."""
    k = ranks.shape[1]
    return 1 - 2 * float(np.maximum(0, ranks - k).sum(axis=1).mean()) / (k * (2 * n - 3 * k - 1))


def class_distances(distances: Floats, classes: Integers, count: int) -> Floats:
    """The mean distance between points of each two classes. NaN where there is no such pair."""
    members = (classes[:, None] == np.arange(count)).astype(float)
    sizes = members.sum(axis=0)
    pairs = np.outer(sizes, sizes) - np.diag(sizes)
    return members.T @ distances @ members / np.where(pairs > 0, pairs, np.nan)


@dataclass(frozen=True)
class Yardstick:
    """What is measured once in the data, to hold any map of it against."""

    sample: Integers
    """All the rows, shuffled. Each measure takes as many from the front as it can afford."""
    nearest: Integers
    ranks: Integers
    """How near each point is to each sampled one: 1 for its nearest."""
    distances: Floats
    backend: Backend

    @classmethod
    def of(cls, space: MetricSpace) -> Task[Yardstick]:
        n, k = space.n, neighbor_count(space.n)
        sample = np.random.default_rng(0).permutation(n)
        nearest = (yield from space.neighbors(k)).indices[:, :k]
        ranks = np.empty((min(n, RANKED_PAIRS // n), n), np.int32)
        for block in row_blocks(len(ranks), n, 100_000):
            rows = sample[block]
            distances = space.distances(rows)
            distances[np.arange(len(rows)), rows] = -1
            order = ties.argsort(distances)
            np.put_along_axis(ranks[block], order, np.arange(n), axis=1)
            yield "stage.ranking", block.stop / len(ranks)
        paired = sample[:PAIRED_POINTS]
        return cls(
            sample, nearest, ranks, space.distances(paired, paired) * space.unit, space.backend
        )

    def measure(self, y: Floats, classes: Integers | None = None) -> answers.Faithfulness:
        """`classes` numbers each point's class, or is −1. It serves the sizes and gaps alone."""
        n, k = self.nearest.shape
        rows = self.sample[: SEARCHED_PAIRS // n]
        drawn = map_neighbors(y, rows, k, self.backend)
        lost = np.full(n, np.nan)
        lost[rows] = k - (drawn[:, :, None] == self.nearest[rows, None, :]).sum(axis=(1, 2))
        ranks = np.take_along_axis(self.ranks, drawn[: len(self.ranks)], axis=1)

        paired = self.sample[:PAIRED_POINTS]
        on_map = np.sqrt(np.sum([(axis[:, None] - axis) ** 2 for axis in y[paired].T], axis=0))
        i, j = np.triu_indices(len(paired), 1)
        i, j = (index[:: -(-len(index) // SHEPARD_PAIRS)] for index in (i, j))
        result: answers.Faithfulness = {
            "k": k,
            "kept": 1 - float(lost[rows].mean()) / k,
            "lost": flat(lost),
            "trustworthiness": trustworthiness(ranks, n),
            "sampled": {"kept": len(rows), "trustworthiness": len(ranks), "pairs": len(paired)},
            "shepard": {"data": flat(self.distances[i, j], float), "map": flat(on_map[i, j])},
        }
        if classes is not None:
            classes = np.asarray(classes)
            true, shown = (
                flat(class_distances(matrix, classes[paired], int(classes.max()) + 1), float)
                for matrix in (self.distances, on_map)
            )
            result["classes"] = {"data": true, "map": shown}
        return result
