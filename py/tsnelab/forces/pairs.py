"""The graph of neighbours, whose edges attract."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats, Integers, row_blocks


@dataclass(frozen=True)
class Pairs:
    """Symmetric weights, with each pair once: i's partners are j[starts[i]:starts[i + 1]]."""

    starts: Integers
    j: Integers
    p: Floats
    """In t-SNE it sums to ½, as each pair stands for both p_ij and p_ji."""
    order: Integers | None = None
    """The points, such that those close together in it have much the same partners."""
    packed: dict[str, Any] = field(default_factory=dict)
    """The same, as each C loop lays it out on first use."""

    @cached_property
    def i(self) -> Integers:
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    @cached_property
    def p_log_p(self) -> float:
        parts = (self.p[block] for block in row_blocks(len(self.p), 1))
        return 2 * sum(float((p * np.log(p)).sum()) for p in parts)

    def totals(self, values: Floats) -> Floats:
        """For each point, the sum over its pairs of one value for each pair."""
        n = len(self.starts) - 1
        return np.add(np.bincount(self.i, values, n), np.bincount(self.j, values, n), dtype=float)

    def row(self, point: int) -> Floats:
        row = np.zeros(len(self.starts) - 1)
        own = slice(self.starts[point], self.starts[point + 1])
        elsewhere = np.flatnonzero(self.j == point)
        row[self.j[own]] = self.p[own]
        row[self.starts.searchsorted(elsewhere, side="right") - 1] = self.p[elsewhere]
        return row

    def among(self, points: Integers) -> Floats:
        """The rows and columns of some points."""
        places = np.full(len(self.starts) - 1, -1)
        places[points] = np.arange(len(points))
        half = np.zeros((len(points), len(points) + 1))  # The last column takes all other points.
        for place, point in enumerate(points):
            own = slice(self.starts[point], self.starts[point + 1])
            half[place, places[self.j[own]]] = self.p[own]
        return half[:, :-1] + half[:, :-1].T

    def dense(self) -> Floats:
        matrix = np.zeros((len(self.starts) - 1,) * 2)
        matrix[self.i, self.j] = matrix[self.j, self.i] = self.p
        return matrix
