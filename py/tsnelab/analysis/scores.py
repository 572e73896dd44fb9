"""Three scores that any map of the data can be given, whatever made it (Kobak and Berens 2019)."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Integers, Task, row_blocks
from ..neighbors.metric_space import MetricSpace
from .quality import map_neighbors, neighbor_count

if TYPE_CHECKING:
    from .. import answers

SAMPLED_POINTS, PAIRED_POINTS = 2000, 1000
REGIONS, FEWEST_CLASSES = 20, 8


def ranks(values: Floats) -> Floats:
    """Equal values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[places]


def pair_distances(y: Floats) -> Floats:
    return np.sqrt(sum((axis[:, None] - axis) ** 2 for axis in y.T))


def _standardised(values: Floats) -> Floats:
    return (values - values.mean()) / (values.std() or 1)


def _shared(true: Integers, drawn: Integers) -> float:
    return float((true[:, :, None] == drawn[:, None]).sum() / true.size)


def _nearest_groups(distances: Floats, members: Floats) -> Integers:
    """Each group's nearest third of the others, by the distance between their means."""
    mean = members.T @ distances**2 @ members
    between = mean - (np.diag(mean)[:, None] + np.diag(mean)) / 2
    np.fill_diagonal(between, np.inf)
    return between.argsort(axis=1, kind="stable")[:, : max(1, len(between) // 3)]


@dataclass(frozen=True)
class Scorer:
    """What is measured once in the data. Large data is measured on a fixed random sample."""

    space: MetricSpace
    sample: Integers
    nearest: Integers
    distances: Floats
    """Among the first of the sample."""
    pair_ranks: Floats

    @classmethod
    def of(cls, space: MetricSpace) -> Task[Scorer]:
        sample = np.random.default_rng(0).permutation(space.n)[:SAMPLED_POINTS]
        k, paired = neighbor_count(space.n), sample[:PAIRED_POINTS]
        nearest = (yield from space.neighbors(k)).indices[sample, :k]
        distances = np.empty((len(paired), len(paired)))
        for block in row_blocks(len(paired), len(paired), 50_000):
            distances[block] = space.distances(paired[block], paired)
            yield "stage.ranking", block.stop / len(paired)
        pair_ranks = _standardised(ranks(distances[np.triu_indices(len(paired), 1)]))
        return cls(space, sample, nearest, distances, pair_ranks)

    def _members(self, classes: Integers | None) -> Floats:
        """A column for each class, that sums to 1. Regions stand in for too few classes.

        A point whose class is −1 has none.
        """
        paired = self.sample[:PAIRED_POINTS]
        groups = np.full(len(paired), -1) if classes is None else np.asarray(classes)[paired]
        if len(np.unique(groups[groups >= 0])) < FEWEST_CLASSES:
            groups = self.distances[:REGIONS].argmin(axis=0)
        members = np.unique(groups[groups >= 0]) == groups[:, None]
        return members / members.sum(axis=0)

    def measure(self, y: Floats, classes: Integers | None = None) -> answers.Scores:
        """The shares kept of the 10 nearest points and of the nearest groups, and Spearman's ρ."""
        drawn = map_neighbors(y, self.sample, self.nearest.shape[1], self.space.backend)
        on_map, members = pair_distances(y[self.sample[:PAIRED_POINTS]]), self._members(classes)
        map_ranks = _standardised(ranks(on_map[np.triu_indices(len(on_map), 1)]))
        return {
            "local": _shared(self.nearest, drawn),
            "middle": _shared(*(_nearest_groups(d, members) for d in (self.distances, on_map))),
            "global": float((self.pair_ranks * map_ranks).mean()),
        }
