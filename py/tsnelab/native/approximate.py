"""The approximate kernels: the fastest code, for 2D maps with Student's kernel.

A native kernel equals its NumPy reference to within rounding. These only come near theirs.
"""

import math

import numpy as np

from ..arrays import Floats, row_blocks
from ..backend import Backend
from ..forces import tree
from ..forces.pairs import Pairs
from ..forces.similarity import Similarity
from ..methods.tsne import optimizer
from .arguments import by_axis, map_shape, require
from .block_sparse import BlockSparse, blocks_of
from .library import call, scratch

LEAF_SIZE = 16
GROUP_SIZE = 48
SERIES_REACH = 0.44
"""A region takes a cell into its series if its radius is under this × angle × their distance."""
FLAT_WITHIN = 0.5
POINTS_PER_REPULSION_PART = 2000
MISSED_BITS = 0.0143
"""What the attraction's log₂ lacks, on average. Near w = 1 it is ln 2 times the true one."""


def _p_log_w(bits: float) -> float:
    bits += min(bits / math.log(2) - bits, MISSED_BITS / 2)  # P sums to ½ here.
    return -2 * math.log(2) * bits


def attraction(backend: Backend, y: Floats, pairs: Pairs, w: Similarity) -> tuple[Floats, float]:
    n, _ = map_shape(y, (2,))
    graph = blocks_of(pairs, n)
    forces = np.empty((2, n))
    if not graph.parts:
        memory = scratch("blocked_attraction", n)
        bits = call("blocked_attraction", by_axis(y), n, *graph.arrays, *memory, forces)
    else:
        bits = _attract_in_parts(backend, y, graph, forces)
    return forces.T, _p_log_w(bits)


def _attract_in_parts(backend: Backend, y: Floats, graph: BlockSparse, forces: Floats) -> float:
    n = len(y)
    blocks = np.zeros((math.ceil(n / 4), 2, 4), np.float32)
    call("pack_blocks", by_axis(y), n, graph.ranks, blocks)
    results: dict[int, tuple[Floats, float]] = {}

    def attract(index: int) -> None:
        part = graph.parts[index]
        own = blocks.take(part.blocks, axis=0)
        sums = np.zeros_like(own)
        given = own, part.first, part.stop, part.starts, graph.interactions
        results[index] = sums, call("attract_blocks", *given, sums)

    backend.each(attract, list(range(len(graph.parts))))
    blocks.fill(0)
    cost = 0.0
    for index, part in enumerate(graph.parts):
        sums, own_cost = results[index]
        call("add_blocks", sums, len(sums), part.blocks, blocks)
        cost += own_cost
    call("unpack_blocks", blocks, n, graph.ranks, forces)
    return cost


def _bounds(part: int, parts: int, n: int) -> tuple[int, int]:
    return n * part // parts, n * (part + 1) // parts


def _tree_rules(theta: float) -> tuple[int, int, float, float, float]:
    """Distances are taken from a region's edge, so a wider angle errs as θ does elsewhere."""
    angle = 2 * theta / (1 + theta / 2)
    return LEAF_SIZE, GROUP_SIZE, angle, SERIES_REACH * angle, FLAT_WITHIN


def repulsion(backend: Backend, y: Floats, theta: float) -> tuple[Floats, float]:
    n, _ = map_shape(y, (2,))
    sums = np.empty((3, n))  # The x forces, the y forces, and Σ w.
    given = by_axis(y), n, *_tree_rules(theta)
    if backend.threads == 1:
        return sums[:2].T, call("dual_tree", *given, *scratch("dual_tree", n), sums)
    built, size = scratch("build_dual_tree", n)
    cells = int(call("build_dual_tree", *given, built, size))
    # Some parts take longer than others, so each thread gets several.
    parts = max(1, min(3 * backend.threads, n // POINTS_PER_REPULSION_PART))

    def repel(part: int) -> None:
        memory = scratch("traverse_dual_tree", n, cells)
        call("traverse_dual_tree", built, cells, *_bounds(part, parts, n), *memory, sums)

    backend.each(repel, list(range(parts)))
    return sums[:2].T, call("sum_weights", sums, n)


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


def descend(
    state: list[Floats],
    z: float,
    pairs: Pairs,
    steps: int,
    schedule: tuple[float, float, float],
    bounds: tuple[float, float, float],
    theta: float,
) -> tuple[list[Floats], Floats, list[tuple[float, float]]]:
    """Up to `steps` steps, each with the bits that the kernels above would give it.

    A state is the positions, velocity, gains, attraction and repulsion. `schedule` is the
    exaggeration, the rate and the momentum. It stops short of a step that breaks the `bounds`:
    the map's least and greatest size, and the least Z.

    Gives the last state, each step's positions, and each step's Σ p ln w and Z.
    """
    n, _ = map_shape(state[0], (2,))
    graph = blocks_of(pairs, n)
    require(not graph.parts, "a graph in one part")
    states = np.empty((2, 11, n))
    np.concatenate([part.T for part in state], out=states[0, :10])
    trail = np.empty((steps, n, 2), np.float32)
    sums = np.empty((steps, 2))
    rules = *schedule, optimizer.LONGEST_STEP, *bounds, *graph.arrays, *_tree_rules(theta)
    taken = int(call("descend", n, steps, states, z, *rules, *scratch("descend", n), trail, sums))
    last: list[Floats] = [part.T for part in states[taken % 2, :10].reshape(5, 2, n)]
    return last, trail[:taken], [(_p_log_w(bits), z) for bits, z in sums[:taken].tolist()]
