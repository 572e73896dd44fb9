"""Nearest neighbours by brute force, in blocks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Integers, Task, row_blocks
from ..backend import Backend

Search = Callable[[Floats, int], tuple[Integers, Floats]]
"""Takes query rows and a count; gives indices and distances, nearest first, ties by index."""


@dataclass(frozen=True)
class Buckets:
    """A division of the points. A query looks only in some of the buckets."""

    of: Integers
    wanted_by: Callable[[Floats], Any]
    """Takes query rows; gives a mask with a row for each, and a column for each bucket."""


@dataclass(frozen=True)
class Neighbors:
    """Row i lists point i's nearest other points, nearest first."""

    indices: Integers
    distances: Floats
    return_ranks: Integers
    """Where i stands in each neighbour's own list; the lists' length if it isn't there."""
    order: Integers | None = None
    """That in which the points were searched."""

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


def smallest(distances: Floats, count: int) -> tuple[Integers, Floats]:
    """The `count` smallest entries of each row. Ties go to the lower index."""
    cutoff = np.partition(distances, count - 1, axis=1)[:, count - 1 : count]
    below, tied = distances < cutoff, distances == cutoff
    room = count - below.sum(axis=1, keepdims=True)
    chosen = below | (tied & (tied.cumsum(axis=1) <= room))
    indices = np.nonzero(chosen)[1].reshape(-1, count)
    return _in_order(indices, np.take_along_axis(distances, indices, axis=1))


def _in_order(indices: Integers, distances: Floats) -> tuple[Integers, Floats]:
    order = np.argsort(distances, axis=1, kind="stable")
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

    def winners(queries: Floats, count: int) -> Integers:
        if not buckets:
            return smallest(scores(queries, slice(None)), count)[0]
        wanted = buckets.wanted_by(queries)
        among = np.flatnonzero(wanted.any(axis=0)[buckets.of])
        allowed = wanted[:, buckets.of[among]]
        return among[smallest(np.where(allowed, scores(queries, among), np.inf), count)[0]]

    def search(queries: Floats, count: int) -> tuple[Integers, Floats]:
        indices = np.sort(winners(queries, count))
        distances = np.empty(indices.shape)
        for row, query in enumerate(queries):
            offsets = np.subtract(points[indices[row]], query, dtype=np.float64)
            distances[row] = np.linalg.norm(offsets, 1 if manhattan else 2, axis=1)
        return _in_order(indices, distances)

    return search


def without_self(rows: Integers, found: Integers, *alike: Any) -> list[Any]:
    """The lists that were found, and arrays of their shape, with each row's own point dropped."""
    if (found[:, 0] == rows).all():
        return [values[:, 1:] for values in (found, *alike)]
    is_self = found == rows[:, None]
    # Among many equal rows a point may not make its own list: drop the last instead.
    is_self[~is_self.any(axis=1), -1] = True
    return [values[~is_self].reshape(len(rows), -1) for values in (found, *alike)]


def find(
    points: Floats, count: int, search: Search, order: Integers, backend: Backend
) -> Task[Neighbors]:
    """Each point's `count` nearest others. Rows that are close in `order` are searched together."""
    n = points.shape[0]
    indices = np.empty((n, count), np.int32)
    distances = np.zeros((n, count), np.float32)
    # At most 100 rows a call: a browser optimises WebAssembly only between calls.
    row_cost = max(1_000_000, min(n, 20_000) * int(np.clip(points.shape[1], 50, 200)))
    blocks = list(row_blocks(n, row_cost, 100_000_000))
    found = backend.map(lambda block: search(points[order[block]], count + 1), blocks)
    for block, lists in zip(blocks, found, strict=True):
        rows = order[block]
        indices[rows], how_far = without_self(rows, *lists)
        distances = distances.astype(how_far.dtype, copy=False)  # As precise as the search.
        distances[rows] = how_far
        yield "stage.neighbours", block.stop / n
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
