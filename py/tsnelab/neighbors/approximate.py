"""Narrows the search for neighbours in large data.

The points are sorted into buckets, and each looks only in the buckets that are nearest to it.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..arrays import Floats, Integers, Task, row_blocks
from ..backend import Backend
from .exact import Buckets, Search

SEARCH_ALL_UP_TO = 20_000
BUCKET_SIZE = 200
"""Or half of √n, if that is more: every point is measured against every bucket."""
FEWEST_CANDIDATES = 2000
MOST_CANDIDATES, MOST_PAIRS = 10_000, 1_000_000_000
"""The looser of them bounds the time for data with little structure, where the trial would
ask for every bucket."""
TRIAL_POINTS, TRIAL_NEIGHBORS, RECALL = 200, 30, 0.98


def _nearest(search: Search, points: Floats, count: int, backend: Backend) -> Task[Integers]:
    found, blocks = [], list(row_blocks(len(points), 1, max(20, 1000 // count)))
    for nearest, _ in backend.map(lambda block: search(points[block], count), blocks):
        found.append(nearest)
        yield "stage.sorting", len(found) / len(blocks)
    return np.concatenate(found)


def _passed(sizes: Integers, order: Integers) -> Integers:
    """For each row of buckets in `order`, how many points lie in the buckets before each."""
    ordered = sizes.take(order)
    return ordered.cumsum(axis=1) - ordered


def _means(points: Floats, owners: Integers) -> Floats:
    """For each owner that has any points."""
    sizes = np.bincount(owners)
    sums = np.column_stack([np.bincount(owners, column) for column in points.T])
    return (sums[sizes > 0] / sizes[sizes > 0, None]).astype(points.dtype)


def _tour(centres: Floats, search: Search) -> list[int]:
    """From each centre on to the nearest that is left."""
    is_left = np.ones(len(centres), bool)
    nearest_first = search(centres, len(centres))[0]
    tour = [0]
    for _ in centres[1:]:
        is_left[tour[-1]] = False
        others = nearest_first[tour[-1]]
        tour.append(others[is_left[others].argmax()])
    return tour


def plan(
    points: Floats, searcher: Callable[[Floats], Search], backend: Backend
) -> Task[Buckets | None]:
    """None if there is little to gain, as in small data."""
    n = len(points)
    if n <= SEARCH_ALL_UP_TO:
        return None
    shuffled = np.random.default_rng(0).permutation(n)
    centres = points[shuffled[: n // max(BUCKET_SIZE, math.isqrt(n) // 2)]]
    sample = points[shuffled[: n // 5]]
    for _ in range(3):  # A little k-means rounds the buckets off.
        owners = (yield from _nearest(searcher(centres), sample, 1, backend))[:, 0]
        centres = _means(sample, owners)
    # Later work goes bucket by bucket. In this order, it finds much of what it needs in the cache.
    centres = centres[_tour(centres, searcher(centres))]
    owners = (yield from _nearest(searcher(centres), points, 1, backend))[:, 0]
    occupied, bucket_of = np.unique(owners, return_inverse=True)
    # Empty buckets stay in this search. Without them ties would fall another way, and a point might
    # not look in its own bucket.
    nearest_buckets = searcher(centres)
    sizes = np.bincount(owners, minlength=len(centres))

    # A trial shows how many candidates it takes to find nearly all true neighbours.
    tried = points[shuffled[-TRIAL_POINTS:]]
    true = (yield from _nearest(searcher(points), tried, TRIAL_NEIGHBORS + 1, backend))[:, 1:]
    order = nearest_buckets(tried, len(sizes))[0]
    passed = _passed(sizes, order)
    needed = np.take_along_axis(passed, np.take_along_axis(order.argsort(), owners[true], 1), 1)
    most = max(MOST_CANDIDATES, MOST_PAIRS // n)
    width = max(FEWEST_CANDIDATES, min(np.quantile(needed, RECALL), most))
    if width > 0.8 * n:
        return None
    enough_if_smallest = np.sort(sizes).cumsum().searchsorted(FEWEST_CANDIDATES) + 1
    most_buckets = int(max(enough_if_smallest, (passed <= width).sum(axis=1).max()))

    def wanted_by(queries: Floats) -> Any:
        order = nearest_buckets(queries, most_buckets)[0]
        wanted = np.zeros((len(queries), len(sizes)), bool)
        np.put_along_axis(wanted, order, _passed(sizes, order) <= width, axis=1)
        return wanted[:, occupied]

    return Buckets(bucket_of, wanted_by, FEWEST_CANDIDATES)
