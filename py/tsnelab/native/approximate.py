"""The approximate kernels: the fastest code, for 2D maps with Student's kernel.

A native kernel equals its NumPy reference to within rounding. These only come near theirs.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers, row_blocks
from ..backend import Backend
from ..forces import tree
from ..forces.pairs import Pairs
from ..forces.similarity import Similarity
from ..methods.tsne import optimizer
from .arguments import by_axis, indices_below, map_shape, pair_arrays, require
from .library import call, scratch

LEAF_SIZE = 16
GROUP_SIZE = 48
SERIES_REACH = 0.44
"""A region takes a cell into its series if its radius is under this × angle × their distance."""
FLAT_WITHIN = 0.5
POINTS_PER_REPULSION_PART = 2000
POINTS_PER_ATTRACTION_PART = 24_000
MOST_ATTRACTION_PARTS = 8
"""Each part has sums of its own, so n sets their number, and the threads don't."""
MISSED_BITS = 0.0143
"""What the attraction's log₂ lacks, on average. Near w = 1 it is ln 2 times the true one."""


class BlockSparse(NamedTuple):
    """P as blocked_attraction.c reads it."""

    ranks: Integers
    starts: Integers
    interactions: Integers

    @classmethod
    def of(cls, pairs: Pairs, n: int) -> "BlockSparse":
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
        return cls(ranks, starts, interactions)


def attraction(backend: Backend, y: Floats, pairs: Pairs, w: Similarity) -> tuple[Floats, float]:
    n, _ = map_shape(y, (2,))
    if "blocks" not in pairs.packed:
        pairs.packed["blocks"] = BlockSparse.of(pairs, n)
    graph = pairs.packed["blocks"]
    require(len(graph.ranks) == n, "a graph with as many points as the map")
    forces = np.empty((2, n))
    if n < POINTS_PER_ATTRACTION_PART:
        memory = scratch("blocked_attraction", n, zeroed=True)
        bits = call("blocked_attraction", by_axis(y), n, *graph, *memory, forces)
    else:
        bits = _attract_in_parts(backend, y, graph, forces)
    bits += min(bits / math.log(2) - bits, MISSED_BITS / 2)  # P sums to ½ here.
    return forces.T, -2 * math.log(2) * bits


def _attract_in_parts(backend: Backend, y: Floats, graph: BlockSparse, forces: Floats) -> float:
    n = len(y)
    parts = min(1 + n // POINTS_PER_ATTRACTION_PART, MOST_ATTRACTION_PARTS)
    blocks = np.zeros((math.ceil(n / 4), 2, 4), np.float32)
    block_forces = np.zeros((parts, *blocks.shape), np.float32)
    costs = np.empty(parts)
    call("pack_blocks", by_axis(y), n, graph.ranks, blocks)

    def attract(part: int) -> None:
        given = blocks, *_bounds(part, parts, n), graph.starts, graph.interactions
        costs[part] = call("attract_blocks", *given, block_forces[part])

    backend.each(attract, list(range(parts)))
    call("unpack_blocks", block_forces.sum(axis=0), n, graph.ranks, forces)
    return float(costs.sum())


def _bounds(part: int, parts: int, n: int) -> tuple[int, int]:
    return n * part // parts, n * (part + 1) // parts


def _tree_rules(theta: float) -> tuple[int, int, float, float, float]:
    """Distances are taken from a region's edge, so a wider angle errs as θ does elsewhere."""
    angle = 2 * theta / (1 + theta / 2)
    return LEAF_SIZE, GROUP_SIZE, angle, SERIES_REACH * angle, FLAT_WITHIN


def _forces_and_z(sums: Floats) -> tuple[Floats, float]:
    """From the dual tree's three rows: x forces, y forces and Σ w."""
    return sums[:2].T, float(sums[2].sum())


def repulsion(backend: Backend, y: Floats, theta: float) -> tuple[Floats, float]:
    n, _ = map_shape(y, (2,))
    sums = np.empty((3, n))
    given = by_axis(y), n, *_tree_rules(theta)
    if backend.threads == 1:
        call("dual_tree", *given, *scratch("dual_tree", n), sums)
        return _forces_and_z(sums)
    built, size = scratch("build_dual_tree", n)
    cells = int(call("build_dual_tree", *given, built, size))
    # Some parts take longer than others, so each thread gets several.
    parts = max(1, min(3 * backend.threads, n // POINTS_PER_REPULSION_PART))

    def repel(part: int) -> None:
        memory = scratch("traverse_dual_tree", n, cells)
        call("traverse_dual_tree", built, cells, *_bounds(part, parts, n), *memory, sums)

    backend.each(repel, list(range(parts)))
    return _forces_and_z(sums)


def repulsion_on(
    backend: Backend, new_points: Floats, y: Floats, w: Similarity, theta: float
) -> tuple[Floats, Floats]:
    n, dims = map_shape(y)
    require(new_points.shape[1] == dims, "new points with the map's dimensions")
    sums = np.empty((len(new_points), dims + 1))
    given = by_axis(y), n, dims, tree.LEAF_SIZE, theta, w.tail

    def repel(part: slice) -> None:
        rows = np.ascontiguousarray(new_points[part], np.float64)
        call(
            "repel_new_points", *given, rows, len(rows), *scratch("repel_new_points", n), sums[part]
        )

    share = max(POINTS_PER_REPULSION_PART, math.ceil(len(new_points) / backend.threads))
    backend.each(repel, list(row_blocks(len(new_points), 1, share)))
    return sums[:, :dims], sums[:, dims]


def update(
    y: Floats, slope: Floats, velocity: Floats, gains: Floats, rate: float, momentum: float
) -> tuple[Floats, Floats, Floats]:
    n, _ = map_shape(y, (2,))
    slope = np.asarray(slope)
    if slope.shape != y.shape:
        slope = np.broadcast_to(slope, y.shape)  # An edited gradient may give any shape.
    require(velocity.shape == gains.shape == y.shape, "a velocity and a gain for each coordinate")
    given = by_axis(y), by_axis(slope), by_axis(velocity), by_axis(gains)
    after = np.empty((3, 2, n))
    call("update", n, *given, rate, momentum, optimizer.LONGEST_STEP, after)
    return after[0].T, after[1].T, after[2].T
