"""P as blocked_attraction.c reads it."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Integers
from ..forces.pairs import Pairs
from .arguments import indices_below, pair_arrays, require
from .library import call, scratch

POINTS_PER_PART = 24_000
MOST_PARTS = 8
"""Each part has sums of its own, so n sets their number, and the threads don't."""


class Part(NamedTuple):
    """Some ranks, with the blocks that they meet. It numbers both by their place in `blocks`."""

    blocks: Integers
    first: int
    stop: int
    starts: Integers


class BlockSparse(NamedTuple):
    ranks: Integers
    starts: Integers
    interactions: Integers
    parts: list[Part]
    """A small graph has none."""

    @property
    def arrays(self) -> tuple[Integers, Integers, Integers]:
        return self.ranks, self.starts, self.interactions


def blocks_of(pairs: Pairs, n: int) -> BlockSparse:
    if "blocks" not in pairs.packed:
        pairs.packed["blocks"] = _laid_out(pairs, n)
    graph: BlockSparse = pairs.packed["blocks"]
    require(len(graph.ranks) == n, "a graph with as many points as the map")
    return graph


def _laid_out(pairs: Pairs, n: int) -> BlockSparse:
    row_starts, j, p = pair_arrays(pairs, n)
    order = np.arange(n) if pairs.order is None else pairs.order
    require(np.array_equal(np.sort(order), np.arange(n)), "each point once in a graph's order")
    ranks = np.full(n, -1, np.int32)
    call("rank_in_blocks", n, indices_below(n, order), row_starts, j, ranks)
    ends = np.zeros(n + 1, np.int32)
    listed = np.empty((len(j), 2), np.int32)
    call("sort_pairs", n, row_starts, j, p, ranks, ends, listed)
    # The first pass only counts each point's entries, of which an interaction holds two.
    given = n, ends, listed, *scratch("list_interactions", n, zeroed=True)
    counts = np.zeros(n, np.int32)
    call("list_interactions", *given, counts, False, counts)
    starts = np.append(0, (-(-counts // 2)).cumsum()).astype(np.int32)
    interactions = np.zeros((starts[-1], 6), np.int32)
    call("list_interactions", *given, 2 * starts, True, interactions)
    if n < POINTS_PER_PART:
        return BlockSparse(ranks, starts, interactions, [])
    count = min(2 * math.ceil(n / POINTS_PER_PART / 2), MOST_PARTS)  # Even, for two threads.
    bounds = pairwise(n * part // count for part in range(count + 1))
    parts = [_part(first, stop, starts, interactions) for first, stop in bounds]
    return BlockSparse(ranks, starts, interactions, parts)


def _part(first: int, stop: int, starts: Integers, interactions: Integers) -> Part:
    """Renumbers the blocks in the part's interactions."""
    partners = interactions[starts[first] : starts[stop], :2]
    is_met = np.zeros(math.ceil(len(starts) / 4), bool)
    is_met[first // 4 : math.ceil(stop / 4)] = is_met[partners] = True
    places = is_met.cumsum(dtype=np.int32) - 1
    partners[:] = places[partners]
    skipped = 4 * (first // 4 - int(places[first // 4]))
    blocks = np.flatnonzero(is_met).astype(np.int32)
    return Part(blocks, first - skipped, stop - skipped, starts[skipped:])
