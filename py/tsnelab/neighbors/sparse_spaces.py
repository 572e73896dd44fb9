"""SciPy's sparse matrices, as features or as a graph of neighbours. They do their own products."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from .. import limits, pca
from ..arrays import Floats, Integers, Task, row_blocks
from ..backend import Backend
from ..errors import InputError
from ..messages import say
from ..settings import CommonSettings
from . import exact, metrics, ties
from .exact import Neighbors
from .metric_space import LARGE_DATA, MetricSpace

BLOCK_VALUES = 2_000_000


def space_for(data: Any, settings: CommonSettings, backend: Backend) -> MetricSpace:
    """Small sparse features are quicker dense."""
    if limits.is_sparse(data) and settings.metric == "precomputed":
        return GraphSpace(data, settings, backend)
    if limits.is_sparse(data) and data.shape[0] * data.shape[1] > LARGE_DATA:
        return SparseSpace(data, settings, backend)
    return MetricSpace(data, settings, backend)


class GraphSpace(MetricSpace):
    """Distances to each point's neighbours. Nothing is known of a pair that isn't listed."""

    has_coordinates = False

    def __init__(self, data: Any, settings: CommonSettings, backend: Backend) -> None:
        graph = limits.as_sparse(data).tocoo()
        if graph.shape[0] != graph.shape[1]:
            raise InputError(
                say("distances.not_square", rows=graph.shape[0], columns=graph.shape[1])
            )
        self._set_up(graph.shape, settings, backend)
        self._lists = ListedNeighbors(graph, graph.row != graph.col)
        self.most_neighbors = int(self._lists.lengths.max())

    def neighbors(self, count: int) -> Task[Neighbors]:
        yield "stage.neighbours", 1
        if self._neighbors is None or self._neighbors.count < count:
            indices, distances = self._lists.nearest(slice(0, self.n), count)
            indices = np.where(indices < 0, np.arange(self.n, dtype=np.int32)[:, None], indices)
            ranks = self.backend.native(exact.return_ranks)(indices)
            self._neighbors = Neighbors(indices, distances, ranks)
        return self._neighbors

    def overview(self, dims: int) -> Task[Floats]:
        """Only something for the spectral start to begin from."""
        yield "stage.components", 1
        return np.random.default_rng(0).standard_normal((self.n, dims))

    def nearest_to(self, data: Any, count: int) -> Iterator[tuple[Integers, Floats]]:
        if limits.is_sparse(data):
            lists = ListedNeighbors(limits.as_sparse(data).tocoo(), slice(None))
            for block in row_blocks(data.shape[0], self.n):
                yield lists.nearest(block, count)
            return
        distances = limits.as_matrix(data)
        for block in row_blocks(*distances.shape):
            yield exact.smallest(distances[block], count)


class ListedNeighbors:
    """The `kept` entries of a sparse graph, row after row, and nearest first in each."""

    def __init__(self, graph: Any, kept: Any) -> None:
        rows = graph.row[kept]
        columns = graph.col[kept]
        distances = graph.data[kept]
        self.lengths = np.bincount(rows, minlength=graph.shape[0])
        if not self.lengths.all():
            raise InputError(say("distances.no_neighbour", row=self.lengths.argmin() + 1))
        if distances.min() < 0:
            at = distances.argmin()
            raise InputError(say("distances.negative", row=rows[at] + 1, column=columns[at] + 1))
        seeds = ties.seeds_of(np.arange(graph.shape[0])[:, None])[rows, 0]
        order = np.lexsort((ties.keys(seeds, columns), distances, rows))
        self._columns = columns[order].astype(np.int32)
        self._distances = distances[order]
        self._starts = self.lengths.cumsum() - self.lengths

    def nearest(self, rows: slice, count: int) -> tuple[Integers, Floats]:
        """A row that lists fewer than `count` is filled out with −1, at an infinite distance."""
        is_listed = np.arange(count) < self.lengths[rows, None]
        entries = self._starts[rows, None] + np.arange(count)
        return (
            np.where(is_listed, self._columns.take(entries, mode="clip"), -1),
            np.where(is_listed, self._distances.take(entries, mode="clip"), np.inf),
        )


class SparseSpace(MetricSpace):
    """Features that are mostly zeros. No more than a block of them is ever dense."""

    def __init__(self, data: Any, settings: CommonSettings, backend: Backend) -> None:
        matrix = limits.as_sparse(data)
        self._set_up(matrix.shape, settings, backend)
        self._rows = self._prepared(matrix)
        limits.check_count(self.n)
        if not (matrix[1:] != matrix[:-1]).nnz:
            raise InputError(say("data.all_equal"))
        self._columns = self._rows.T.tocsr()
        self._sums = _row_sums(self._rows), _row_sums(self._rows.multiply(self._rows))
        self._settings = settings
        self._reduced: MetricSpace | None = None

    def _prepared(self, matrix: Any) -> Any:
        if self.metric == "jaccard":
            return (matrix != 0).astype(np.float64)
        if self.metric not in metrics.BY_ANGLE:
            return matrix
        squares = _row_sums(matrix.multiply(matrix))
        if self.metric == "correlation":
            squares -= _row_sums(matrix) ** 2 / self.columns
        if squares.min() <= 0:
            raise InputError(say(f"data.no_{self.metric}", row=squares.argmin() + 1))
        return matrix.multiply(squares[:, None] ** -0.5).tocsr()

    def _distances_from(self, queries: Any) -> Floats:
        if self.metric in ("manhattan", "chebyshev", "minkowski", "hamming"):
            return np.array([self._by_formula(queries[[row]]) for row in range(queries.shape[0])])
        sums, squares = self._sums
        products = (queries @ self._columns).toarray()
        squared = _row_sums(queries.multiply(queries))[:, None] + squares - 2 * products
        if self.metric == "correlation":
            squared -= (_row_sums(queries)[:, None] - sums) ** 2 / self.columns
        if self.metric == "jaccard":
            return squared / np.maximum(1, squared + products)
        return metrics.from_squared(np.where(squared > 1e-12 * squares, squared, 0), self.metric)

    def _by_formula(self, query: Any) -> Floats:
        gaps = abs(self._rows - query[np.zeros(self.n, int)])
        if self.metric == "chebyshev" or (self.metric, self._power) == ("minkowski", np.inf):
            return gaps.max(axis=1).toarray().ravel()
        if self.metric == "hamming":
            return _row_sums(gaps != 0) / self.columns
        power = self._power if self.metric == "minkowski" else 1
        return _row_sums(gaps.power(power)) ** (1 / power)

    def _search(self, queries: Any, count: int) -> tuple[Integers, Floats]:
        blocks = row_blocks(queries.shape[0], self.n, BLOCK_VALUES)
        found = [exact.smallest(self._distances_from(queries[block]), count) for block in blocks]
        indices, distances = map(np.concatenate, zip(*found, strict=True))
        return indices, distances

    def _principal_axes(self, count: int) -> Task[Floats]:
        mean = _row_sums(self._columns) / self.n

        def covariance_times(basis: Floats) -> Floats:
            return self._columns @ (self._rows @ basis) - self.n * np.outer(mean, mean @ basis)

        return pca.leading_of(covariance_times, self.columns, count)

    def reduce(self) -> Task[None]:
        if self.axes is None and 0 < self._components < self.columns:
            self.axes = yield from self._principal_axes(self._components)
            self._reduced = MetricSpace(self._rows @ self.axes, self._settings, self.backend)

    def overview(self, dims: int) -> Task[Floats]:
        yield from self.reduce()
        axes = self.axes if self.axes is not None else (yield from self._principal_axes(dims))
        components = self._rows @ axes[:, :dims]
        components = np.pad(components, [(0, 0), (0, dims - components.shape[1])])
        return components - components.mean(axis=0)

    def neighbors(self, count: int) -> Task[Neighbors]:
        yield from self.reduce()
        if self._reduced:
            return (yield from self._reduced.neighbors(count))
        if self._neighbors is None or self._neighbors.count < count:
            search = exact.find(self._rows, count, self._search, np.arange(self.n), self.backend)
            self._neighbors = replace((yield from search), disconnection=self.disconnection)
        return self._neighbors

    def nearest_to(self, data: Any, count: int) -> Iterator[tuple[Integers, Floats]]:
        given = data if limits.is_sparse(data) else type(self._rows)(limits.as_matrix(data))
        queries = self._prepared(limits.as_sparse(given))
        if self._reduced:
            yield from self._reduced.nearest_to(queries @ self.axes, count)
            return
        for block in row_blocks(queries.shape[0], self.n):
            yield self._search(queries[block], count)


def _row_sums(matrix: Any) -> Floats:
    return np.asarray(matrix.sum(axis=1), np.float64).ravel()
