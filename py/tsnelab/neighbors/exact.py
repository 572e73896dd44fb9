"""Nearest neighbours by brute force, in blocks."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Integers, Task, row_blocks
from ..backend import Backend
from . import ties

Search = Callable[[Floats, int], tuple[Integers, Floats]]
"""Takes query rows and a count; gives indices and distances, nearest first. See `ties`."""


@dataclass(frozen=True)
class Buckets:
    """A division of the points. A query looks only in some of the buckets."""

    of: Integers
    wanted_by: Callable[[Floats], Any]
    """Takes query rows; gives a mask with a row for each, and a column for each bucket."""
    reach: int
    """The most neighbours that every query is sure to find in its buckets."""


@dataclass(frozen=True)
class Neighbors:
    """Row i lists point i's nearest other points, nearest first.

    A row of a given graph may have too few. Its list is filled out with i, at infinite distance.
    """

    indices: Integers
    distances: Floats
    return_ranks: Integers
    """Where i stands in each neighbour's own list; the lists' length if it isn't there."""
    order: Integers | None = None
    """That in which the points were searched."""
    disconnection: float = math.inf
    """The distance between rows that have nothing in common."""

    @property
    def count(self) -> int:
        return self.indices.shape[1]

    def both_ways(self, given: Floats, block: slice) -> tuple[Integers, Floats, Any]:
        """`given` has a weight for each of the first few in every list.

        For some rows, this gives their neighbours, the weights that those return, and where a
        pair is listed for the first time.
        """
        count = given.shape[1]
        j, ranks = self.indices[block, :count], self.return_ranks[block, :count]
        mutual = ranks < count
        returned = given.take(j * count + ranks, mode="clip") * mutual
        return j, returned, ~mutual | (np.arange(block.start, block.stop)[:, None] < j)


def by_length(distances: Floats) -> Iterator[tuple[Integers | slice, int]]:
    """Sorted rows, grouped by how many of their distances are finite: the rows, and that number."""
    if np.isfinite(distances[:, -1]).all():
        yield slice(None), distances.shape[1]
        return
    lengths = np.isfinite(distances).sum(axis=1)
    for length in np.unique(lengths).tolist():
        yield np.flatnonzero(lengths == length), length


def smallest(distances: Floats, count: int) -> tuple[Integers, Floats]:
    """The columns and values of the `count` smallest entries of each row, smallest first."""
    seeds = ties.seeds_of(distances)
    indices = _winners(distances, count, seeds, np.arange(distances.shape[1]))
    return _in_order(indices, np.take_along_axis(distances, indices, axis=1), seeds)


def _winners(scores: Floats, count: int, seeds: Integers, points: Integers) -> Integers:
    """The points with each row's lowest scores, in no order. `points` has one for each column."""
    columns = np.argpartition(scores, count - 1, axis=1)[:, :count]
    cutoff = np.take_along_axis(scores, columns[:, -1:], axis=1)
    tied = np.flatnonzero(np.count_nonzero(scores <= cutoff, axis=1) > count)
    keys = ties.keys(seeds[tied], points).astype(np.int64)
    keys[scores[tied] < cutoff[tied]] = -1
    keys[scores[tied] > cutoff[tied]] = 2**32
    columns[tied] = np.argpartition(keys, count - 1, axis=1)[:, :count]
    return points[columns]


def _in_order(indices: Integers, distances: Floats, seeds: Integers) -> tuple[Integers, Floats]:
    order = np.lexsort((ties.keys(seeds, indices), distances))
    return np.take_along_axis(indices, order, axis=1), np.take_along_axis(distances, order, axis=1)


def searcher(points: Floats, manhattan: bool, buckets: Buckets | None = None) -> Search:
    """A search of `points` by Euclidean or Manhattan distance."""
    columns = np.ascontiguousarray(points.T, dtype=np.float64)
    squared_norms = (columns**2).sum(axis=0)

    def scores(queries: Floats, among: Integers | slice) -> Floats:
        if not manhattan:
            # ‖x‖² − 2q·x ranks quickly but loses digits, so the winners are measured again.
            return squared_norms[among] - 2 * queries @ columns[:, among]
        distances = np.zeros((len(queries), len(squared_norms[among])))
        for query_column, column in zip(queries.T, columns, strict=True):
            distances += np.abs(query_column[:, None] - column[among])
        return distances

    def winners(queries: Floats, count: int, seeds: Integers) -> Integers:
        if not buckets:
            return _winners(scores(queries, slice(None)), count, seeds, np.arange(len(points)))
        wanted = buckets.wanted_by(queries)
        among = np.flatnonzero(wanted.any(axis=0)[buckets.of])
        allowed = wanted[:, buckets.of[among]]
        return _winners(np.where(allowed, scores(queries, among), np.inf), count, seeds, among)

    def search(queries: Floats, count: int) -> tuple[Integers, Floats]:
        seeds = ties.seeds_of(queries)
        indices = winners(queries, count, seeds)
        distances = np.empty(indices.shape)
        for row, query in enumerate(queries):
            offsets = np.subtract(points[indices[row]], query, dtype=np.float64)
            distances[row] = np.linalg.norm(offsets, 1 if manhattan else 2, axis=1)
        return _in_order(indices, distances, seeds)

    return search


def without_self(rows: Integers, found: Integers, *alike: Any) -> list[Any]:
    """The lists that were found, and arrays of their shape, with each row's own point dropped."""
    if (found[:, 0] == rows).all():
        return [values[:, 1:] for values in (found, *alike)]
    is_self = found == rows[:, None]
    # Among many equal rows a point may not make its own list: drop the last instead.
    is_self[~is_self.any(axis=1), -1] = True
    return [values[~is_self].reshape(len(rows), -1) for values in (found, *alike)]


def query_blocks(queries: int, shape: tuple[int, ...]) -> list[slice]:
    """At most 100 rows a call: a browser optimises WebAssembly only between calls."""
    row_cost = max(1_000_000, min(shape[0], 20_000) * int(np.clip(shape[1], 50, 200)))
    return list(row_blocks(queries, row_cost, 100_000_000))


def find(
    points: Floats, count: int, search: Search, order: Integers, backend: Backend
) -> Task[Neighbors]:
    """Each point's `count` nearest others. Rows that are close in `order` are searched together."""
    n = points.shape[0]
    indices = np.empty((n, count + 1), np.int32)
    distances = np.zeros((n, count + 1), np.float32)
    blocks = query_blocks(n, points.shape)
    found = backend.map(lambda block: search(points[order[block]], count + 1), blocks)
    for block, lists in zip(blocks, found, strict=True):
        rows = order[block]
        indices[rows], how_far = lists
        distances = distances.astype(how_far.dtype, copy=False)  # As precise as the search.
        distances[rows] = how_far
        yield "stage.neighbours", block.stop / n
    ties.share_among_copies(indices)
    indices, distances = without_self(np.arange(n), indices, distances)
    indices = np.ascontiguousarray(indices)
    yield "stage.pairing", 0.5
    return Neighbors(indices, distances, backend.native(return_ranks)(indices), order)


def return_ranks(indices: Integers) -> Integers:
    """Where each point stands in its neighbours' own lists."""
    n, count = indices.shape
    owners = np.arange(n, dtype=np.int64)[:, None]  # 64 bits: i·n + j overflows 32.
    # Each list entry packed as (owner, neighbour, rank), which sorts the whole table.
    entries = np.sort((owners * n + indices) * count + np.arange(count))
    ranks = np.empty((n, count), np.int16)
    for block in row_blocks(n, count):
        wanted = (indices[block].astype(np.int64) * n + owners[block]) * count
        rank = entries.take(np.searchsorted(entries.ravel(), wanted), mode="clip") - wanted
        ranks[block] = np.where((rank >= 0) & (rank < count), rank, count)
    return ranks
