"""The quickest loops, for flat maps with Student's kernel. They approximate more than twins do."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from ..backend import Backend
from ..forces.pairs import Pairs
from ..forces.similarity import Similarity
from ..methods.tsne import optimizer
from .library import call
from .twins import barnes_hut_twin

LEAF_SIZE, GROUP_SIZE = 16, 48
SERIES_REACH = 0.44
"""A region takes a cell into its series if its radius is under this × angle × their distance."""
FLAT_WITHIN = 0.5
FAINTEST_WEIGHT = 1e-3
"""Each point's own weight of 1 is summed and taken off again, which drowns a smaller mean sum."""
POINTS_A_PART = 2000
POINTS_A_PULL = 24_000
"""Each part of the pull has sums of its own, so n sets their number, and the threads don't."""
MISSED_BITS = 0.0143
"""What the pull's log₂ lacks, on average. Near w = 1 it is ln 2 times the true one."""


class Quads(NamedTuple):
    """P as quads.c reads it."""

    ranks: Integers
    starts: Integers
    meetings: Integers

    @classmethod
    def of(cls, pairs: Pairs) -> "Quads":
        n = len(pairs.starts) - 1
        order = np.arange(n) if pairs.order is None else pairs.order
        ranks, (ends, counts) = np.full(n, -1, np.int32), np.zeros((2, n), np.int32)
        listed = np.empty((len(pairs.j), 2), np.int32)
        call("rank_by_fours", n, order.astype(np.int32), pairs.starts, pairs.j, ranks)
        call("sort_pairs", n, pairs.starts, pairs.j, pairs.p, ranks, ends, listed)
        given = n, ends, listed, np.zeros((n // 4 + 1, 10), np.int32), np.empty(n, np.int32)
        call("arrange_meetings", *given, counts, False, counts)
        starts = np.append(0, (-(-counts // 2)).cumsum()).astype(np.int32)
        meetings = np.zeros((starts[-1], 6), np.int32)
        call("arrange_meetings", *given, 2 * starts, True, meetings)
        return cls(ranks, starts, meetings)


def attraction(backend: Backend, y: Floats, pairs: Pairs, w: Similarity) -> tuple[Floats, float]:
    if "quads" not in pairs.packed:
        pairs.packed["quads"] = Quads.of(pairs)
    n, (ranks, starts, meetings) = len(y), pairs.packed["quads"]
    columns, pull = np.ascontiguousarray(y.T), np.empty((2, n))
    parts = 1 + n // POINTS_A_PULL
    room = np.zeros((1 + parts, -(-n // 4), 8), np.float32)
    if parts == 1:
        bits = call("pull", columns, n, ranks, starts, meetings, room, pull)
    else:
        quads, pulls, costs = room[0], room[1:], np.empty(parts)
        call("fill_quads", columns, n, ranks, quads)

        def meet(part: int) -> None:
            first, stop = n * part // parts, n * (part + 1) // parts
            costs[part] = call("meet", quads, first, stop, starts, meetings, pulls[part])

        backend.each(meet, list(range(parts)))
        call("empty_quads", pulls.sum(axis=0), n, ranks, pull)
        bits = float(costs.sum())
    bits += min(bits / math.log(2) - bits, MISSED_BITS / 2)  # P sums to ½ here.
    return pull.T, -2 * math.log(2) * bits


def tree_rules(theta: float) -> tuple[int, int, float, float, float]:
    """Distances are taken from a region's edge, so a wider angle errs as θ does elsewhere."""
    angle = 2 * theta / (1 + theta / 2)
    return LEAF_SIZE, GROUP_SIZE, angle, SERIES_REACH * angle, FLAT_WITHIN


def scratch_bytes(n: int) -> int:
    """Enough for the C's `push`, whatever the tree's shape."""
    return 5120 + 492 * (n + 8)


def push_from(sums: Floats, y: Floats, w: Similarity, theta: float) -> tuple[Floats, float]:
    z = float(sums[2].sum())
    return (sums[:2].T, z) if z > FAINTEST_WEIGHT * len(y) else barnes_hut_twin(y, w, theta)


def repulsion(backend: Backend, y: Floats, w: Similarity, theta: float) -> tuple[Floats, float]:
    n, sums = len(y), np.empty((3, len(y)))
    given = np.ascontiguousarray(y.T), n, *tree_rules(theta)
    if backend.threads == 1:
        call("push", *given, np.empty(scratch_bytes(n), np.uint8), sums)
        return push_from(sums, y, w, theta)
    forest = np.empty(4352 + 200 * (n + 8), np.uint8)
    cells = int(call("plant", *given, forest))
    parts = max(1, min(3 * backend.threads, n // POINTS_A_PART))  # Some take longer than others.

    def push(part: int) -> None:
        scratch = np.empty(16 * (n + 8) + 92 * (cells + 8), np.uint8)
        call("cascade", forest, cells, n * part // parts, n * (part + 1) // parts, scratch, sums)

    backend.each(push, list(range(parts)))
    return push_from(sums, y, w, theta)


def update(
    y: Floats, slope: Floats, velocity: Floats, gains: Floats, rate: float, momentum: float
) -> tuple[Floats, Floats, Floats]:
    given = [np.ascontiguousarray(part.T, np.float64) for part in (y, slope, velocity, gains)]
    after = np.empty((3, 2, len(y)))
    call("update", len(y), *given, float(rate), float(momentum), optimizer.LONGEST_STEP, after)
    return after[0].T, after[1].T, after[2].T
