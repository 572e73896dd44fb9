"""The data, checked and made ready to be measured."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from .. import limits, pca
from ..arrays import Floats, Integers, Result, Resumable, Task, row_blocks
from ..backend import NUMPY, Backend
from ..errors import InputError
from ..lazy_matrix import LazyMatrix, Rows
from ..messages import say
from ..settings import CommonSettings
from . import approximate, exact, metrics
from .exact import Buckets, Neighbors, Search

LARGE_DATA = 10_000_000
"""From this many values on, points are kept in single precision."""
FARTHEST = 1e15
"""Outliers are held within this many typical distances, whose squares fit single precision."""


def _precision(matrix: Rows) -> Any:
    return np.float32 if matrix.size > LARGE_DATA else np.float64


class MetricSpace:
    """Points and their distances. Runs on the same data share one, and so share its neighbours."""

    unit: float = 1
    """One unit of this space's distances, in the data's own."""
    has_coordinates = True
    """Whether PCA can give a start."""

    def __init__(self, data: Any, settings: CommonSettings, backend: Backend = NUMPY) -> None:
        matrix, metric = limits.as_rows(data), settings.metric
        if settings.shuffle and metric == "precomputed":
            raise InputError(say("data.nothing_to_shuffle"))
        if settings.shuffle:  # The same values, with all joint structure gone.
            matrix = np.random.default_rng(0).permuted(limits.as_matrix(matrix), axis=0)
        if metric == "precomputed":
            limits.check_distance_matrix(matrix[:])
        limits.check_points(matrix)
        self._set_up(matrix.shape, settings, backend)

        # Medians, which an outlier can't move, bring the data to the origin and to unit size.
        sample = self._directions(matrix, slice(None, None, max(1, self.n // 255)))
        is_fixed = metric in ("precomputed", *metrics.COUNTING)
        self._origin = 0 if is_fixed else np.median(sample, axis=0)
        extents = np.abs(sample - self._origin).max(axis=1)
        typical = np.median(extents[extents > 0]) if extents.any() else np.ptp(matrix[:])
        self._scale = 2.0 ** np.frexp(typical)[1]  # A power of two keeps equal distances equal.
        if metric not in metrics.COUNTING:
            self.unit = self._scale ** (2 if metric in (*metrics.BY_ANGLE, "sqeuclidean") else 1)
        if self._is_reduced_from_sample() and metric not in metrics.BY_ANGLE:
            # Only the sample, and then one block at a time, need ever be held.
            moved = partial(self._moved, matrix)
            self._points: Rows = LazyMatrix((self.n, self.columns), _precision(matrix), moved)
            return
        self._points = self.normalise(matrix)
        if metric in metrics.BY_ANGLE and np.ptp(self.points, axis=0).max() * self._scale < 1e-12:
            raise InputError(say("data.one_direction"))

    def _set_up(self, shape: tuple[int, ...], settings: CommonSettings, backend: Backend) -> None:
        self.metric, self.backend = settings.metric, backend
        self.n, self.columns = shape
        self.most_neighbors = self.n - 1
        self.axes: Floats | None = None
        """The directions that PCA kept, once it has been applied."""
        self._power = settings.metric_power
        self._components = 0 if self.metric in ("precomputed", *metrics.COUNTING) else settings.pca
        self._neighbors: Neighbors | None = None
        self._buckets: Buckets | None = None
        self._overview: Floats | None = None
        self._measures: dict[object, Resumable[Any]] = {}

    def _is_reduced_from_sample(self) -> bool:
        is_reduced = 0 < self._components < self.columns
        return is_reduced and pca.sample_size(self.n, self.columns, self.backend) < self.n

    @property
    def points(self) -> Floats:
        self._points = np.asarray(self._points)
        return self._points

    @property
    def disconnection(self) -> float:
        """The distance between rows that have nothing in common, if the metric has one."""
        return 1 if self.metric == "jaccard" else math.inf

    @staticmethod
    def key(settings: CommonSettings) -> object:
        """Equal for settings that can share a space."""
        return settings.metric, settings.pca, settings.shuffle

    def _directions(self, matrix: Rows, block: slice | Integers) -> Floats:
        rows = matrix[block].astype(np.float64)
        if self.metric not in metrics.BY_ANGLE:
            return rows
        if self.metric == "correlation":
            rows -= rows.mean(axis=1, keepdims=True)
        largest = np.abs(rows).max(axis=1, keepdims=True)
        if not largest.all():
            row = int(np.arange(len(matrix))[block][largest.argmin()])
            raise InputError(say(f"data.no_{self.metric}", row=row + 1))
        rows /= largest
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    def _moved(self, matrix: Rows, block: slice | Integers) -> Floats:
        moved = self._directions(matrix, block)
        moved -= self._origin
        moved /= self._scale
        return moved.clip(0 if self.metric == "precomputed" else -FARTHEST, FARTHEST, out=moved)

    def normalise(self, matrix: Rows) -> Floats:
        """Rows of data, moved and scaled as this space's points were."""
        limits.check_size(*matrix.shape)
        points: Floats = np.empty(matrix.shape, _precision(matrix))

        def fill(block: slice) -> None:
            points[block] = self._moved(matrix, block)

        self.backend.each(fill, list(row_blocks(*matrix.shape)))
        return points

    def reduce(self) -> Task[None]:
        """Apply PCA, if it was asked for and would drop any column."""
        points = self._points
        if 0 < self._components < points.shape[1]:
            axes = yield from pca.principal_axes(points, self._components, self.backend)
            self._points, self.axes = (yield from pca.turn(points, axes, self.backend)), axes

    def overview(self, dims: int) -> Task[Floats]:
        """The first principal components, centred. Three are kept, for every run and view."""
        yield from self.reduce()
        if self._overview is None or self._overview.shape[1] < dims:
            components = yield from pca.project(self.points, max(3, dims), self.backend)
            components = components.astype(np.float64)
            self._overview = components - components.mean(axis=0)
        return self._overview[:, :dims]

    def searcher(self, among: Floats, buckets: Buckets | None = None) -> Search:
        if self.metric == "precomputed":
            return exact.smallest
        if self.metric in metrics.BY_FORMULA:
            return metrics.searcher(among, self.metric, self._power)
        search = self.backend.native(exact.searcher)(among, self.metric == "manhattan", buckets)

        def by_squares(queries: Floats, count: int) -> tuple[Integers, Floats]:
            indices, lengths = search(queries, count)
            return indices, metrics.from_squared(lengths**2, self.metric)

        return search if self.metric in ("euclidean", "manhattan") else by_squares

    def distances(self, rows: Integers, others: Integers | slice = slice(None)) -> Floats:
        """From some points to others."""
        if self.metric == "precomputed":
            return self.points[rows][:, others].astype(np.float64)
        return metrics.between(self.points[rows], self.points[others], self.metric, self._power)

    def nearest_to(self, data: Any, count: int) -> Iterator[tuple[Integers, Floats]]:
        """The points that are nearest to new rows of data, for a block of rows at a time."""
        queries = self.normalise(limits.as_matrix(data))
        if self.axes is not None:
            queries = queries @ self.axes
        search = self._searcher_for(count)
        blocks = exact.query_blocks(len(queries), self.points.shape)
        return self.backend.map(lambda block: search(queries[block], count), blocks)

    def _searcher_for(self, count: int) -> Search:
        is_in_reach = self._buckets and count < self._buckets.reach
        return self.searcher(self.points, self._buckets if is_in_reach else None)

    @property
    def known_neighbors(self) -> int:
        return self._neighbors.count if self._neighbors else 0

    def neighbors(self, count: int) -> Task[Neighbors]:
        """At least `count` neighbours for each point. A longer list begins with the shorter."""
        yield from self.reduce()
        if self._neighbors is None or self._neighbors.count < count:
            if self._neighbors is None and self.metric not in ("precomputed", *metrics.BY_FORMULA):
                self._buckets = yield from approximate.plan(
                    self.points, self.searcher, self.backend
                )
            order = self._buckets.of.argsort(kind="stable") if self._buckets else np.arange(self.n)
            search = self._searcher_for(count)
            found = yield from exact.find(self.points, count, search, order, self.backend)
            self._neighbors = replace(found, disconnection=self.disconnection)
        return self._neighbors

    def once(self, measure: Callable[["MetricSpace"], Task[Result]]) -> Task[Result]:
        """Something that depends on the data alone, measured when it is first asked for."""
        return self._measures.setdefault(measure, Resumable(lambda: measure(self))).result()
