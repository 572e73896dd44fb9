"""The native kernels: calls into the C. Each takes and gives what its NumPy reference does."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import pca
from ..arrays import Floats, Integers, ranges, row_blocks
from ..forces import attraction, barnes_hut, exact, tree
from ..forces.pairs import Pairs
from ..forces.similarity import Similarity
from ..methods import spectral
from ..methods.tsne import affinities
from ..methods.umap import epoch
from ..neighbors.exact import Buckets, Neighbors, Search, return_ranks, searcher
from .arguments import by_axis, indices_below, map_shape, pair_arrays, require
from .library import call, scratch

TILE = 16
"""The dense loops read this many columns at a time."""


def _padded(matrix: Floats, rows: int, columns: int) -> Floats:
    """A row-major, single-precision copy, filled out with zeros."""
    padded = np.zeros((rows, columns), np.float32)
    padded[: matrix.shape[0], : matrix.shape[1]] = matrix
    return padded


def _round_up(size: int, multiple: int) -> int:
    return -(-size // multiple) * multiple


def _tiles(matrix: Floats) -> Floats:
    """The matrix cut into upright strips, each of them contiguous."""
    rows, columns = matrix.shape
    strips = _padded(matrix, rows, _round_up(columns, TILE)).reshape(rows, -1, TILE)
    return np.ascontiguousarray(strips.transpose(1, 0, 2))


def _pack(pairs: Pairs, n: int) -> tuple[Integers, Integers]:
    starts = np.empty(n + 1, np.int32)
    fours = np.empty((len(pairs.j) // 4 + n, 8), np.int32)
    call("pack_pairs", n, *pair_arrays(pairs, n), starts, fours)
    return starts, fours


def _attraction(y: Floats, pairs: Pairs, w: Similarity) -> tuple[Floats, float]:
    n, dims = map_shape(y)
    pair_arrays(pairs, n)
    if "fours" not in pairs.packed:
        pairs.packed["fours"] = _pack(pairs, n)
    forces = np.empty((dims, n))
    memory = scratch("attraction", n, dims, zeroed=True)
    half = call("attraction", by_axis(y), n, dims, *pairs.packed["fours"], w.tail, *memory, forces)
    return forces.T, 2 * half


def _repulsion(y: Floats, w: Similarity) -> tuple[Floats, float]:
    n, dims = map_shape(y)
    columns = _padded(y.T, dims, _round_up(n, 4))
    forces = np.zeros_like(columns)
    z = call("repulsion", columns, n, columns.shape[1], dims, w.tail, forces)
    return forces[:, :n].T.astype(np.float64), z


def _barnes_hut(y: Floats, w: Similarity, theta: float) -> tuple[Floats, float]:
    n, dims = map_shape(y)
    forces = np.empty((dims, n))
    rules = tree.LEAF_SIZE, barnes_hut.GROUP_SIZE, theta, barnes_hut.FLAT_WITHIN, w.tail
    z = call("barnes_hut", by_axis(y), n, dims, *rules, *scratch("barnes_hut", n), forces)
    return forces.T, z


def _calibrate(d2: Floats, perplexity: float) -> tuple[Floats, Floats]:
    rows, count = d2.shape
    p = np.empty((rows, count))
    beta = np.empty(rows)
    search = math.log(perplexity), affinities.LOG_BETA_RANGE
    call("calibrate", np.ascontiguousarray(d2, np.float64), rows, count, *search, p, beta)
    return p, beta


def _symmetrised(
    given: Floats, found: Neighbors, block: slice, least: float, geometric: bool
) -> tuple[Integers, Integers, Floats]:
    n, count = given.shape
    start, stop, _ = block.indices(n)
    require(len(found.indices) == n and count <= found.count, "a neighbour for each affinity")
    require(found.return_ranks.shape == found.indices.shape, "a rank for each neighbour")
    indices_below(n, found.indices[block])
    indices_below(found.count + 1, found.return_ranks[block])
    rows = stop - start
    pairs = np.empty(rows, np.int32), np.empty(rows * count, np.int32), np.empty(rows * count)
    lists = found.indices, found.return_ranks, found.count, start, stop
    kept = int(call("symmetrise", given, count, *lists, least, bool(geometric), *pairs))
    return pairs[0], pairs[1][:kept].copy(), pairs[2][:kept].copy()


def _product(left: Floats, right: Floats) -> Floats:
    rows, inner = left.shape
    require(len(right) == inner, "matrices that can be multiplied")
    padded = _padded(left, _round_up(rows, 2), inner)
    tiles = _tiles(right)
    result = np.empty((len(padded), len(tiles) * TILE), np.float32)
    call("product", padded, len(padded), inner, tiles, len(tiles), result)
    return result[:rows, : right.shape[1]]


def _searcher(points: Floats, manhattan: bool, buckets: Buckets | None = None) -> Search:
    n, columns = points.shape
    # Each bucket has whole tiles to itself.
    bucket_of = buckets.of if buckets else np.zeros(n, np.int32)
    sizes, order = np.bincount(bucket_of), np.argsort(bucket_of, kind="stable")
    tile_counts = -(-sizes // TILE)
    stops = tile_counts.cumsum()
    starts = stops - tile_counts
    places = ranges(starts * TILE, sizes)
    indices = np.zeros(stops[-1] * TILE, np.int32)
    indices[places] = order
    tiles = np.full((stops[-1], columns, TILE), np.inf, np.float32)
    for block in row_blocks(n, columns):
        tiles[places[block] // TILE, :, places[block] % TILE] = points[order[block]]

    def search(queries: Floats, count: int) -> tuple[Integers, Floats]:
        rows = len(queries)
        require(0 < count <= n, "no more neighbours than there are points")
        wanted = buckets.wanted_by(queries).T if buckets else np.ones((1, rows), bool)
        # The most wanted buckets go first: they hold near points, which rule the others out early.
        demand = np.count_nonzero(wanted, axis=1)
        first = np.argsort(-demand, kind="stable")[: np.count_nonzero(demand)]
        visits = np.stack([starts, stops, demand], axis=1, dtype=np.int32)[first]
        visitors = (np.flatnonzero(wanted[first]) % rows).astype(np.int32)
        room = min(n, 2 * count) + 2 * TILE
        keys, lists = np.empty((rows, room), np.uint64), np.empty((rows, 2), np.int32)
        given = _padded(queries, rows, columns), rows, tiles, indices, columns
        plan = visits, len(visits), visitors
        call("nearest", *given, *plan, count, room, bool(manhattan), keys, lists)
        halves = keys[:, :count].view(np.int32)
        distances = halves[:, 1::2].view(np.float32)
        return halves[:, ::2], distances if manhattan else np.sqrt(distances)

    return search


def _return_ranks(indices: Integers) -> Integers:
    n, count = indices.shape
    ends = np.zeros(n + 1, np.int32)
    entries = np.empty((n, count), np.int32)
    rank_of = np.empty(n, np.int16)
    ranks = np.empty((n, count), np.int16)
    call("return_ranks", indices_below(n, indices), n, count, ends, entries, rank_of, ranks)
    return ranks


def _epoch(
    start: Floats, edges: epoch.Edges, rules: epoch.Rules, step: int, key: int, rate: float
) -> Floats:
    n, dims = map_shape(start)
    require(edges.points == n, "a graph with as many points as the map")
    y = np.array(start, np.float32, order="C")
    batch = epoch.batch_size(n)
    lists = edges.heads, edges.tails, edges.weights, len(edges.heads)
    factors = rules.a, rules.b, rules.strength, rate
    memory = scratch("epoch", batch, zeroed=True)
    call("epoch", y, n, dims, *lists, step, key, batch, rules.samples, *factors, *memory)
    return y


def _cross_entropy(y: Floats, measured: Integers, rules: epoch.Rules) -> float:
    n, dims = map_shape(y)
    require(measured.shape[1] % 4 == 0, "the measured edges in fours")
    given = np.ascontiguousarray(y, np.float32), dims, indices_below(n, measured), *measured.shape
    return call("cross_entropy", *given, rules.a, rules.b, rules.samples * rules.strength)


def _spread(pairs: Pairs, vectors: Floats) -> Floats:
    n, width = vectors.shape
    vectors = np.ascontiguousarray(vectors, np.float64)
    image = np.zeros((n, width))
    call("sparse_product", n, *pair_arrays(pairs, n), width, vectors, image)
    return image


KERNELS: dict[Callable[..., Any], Any] = {
    attraction.attraction: _attraction,
    exact.repulsion: _repulsion,
    barnes_hut.repulsion: _barnes_hut,
    affinities.calibrate: _calibrate,
    affinities.symmetrised: _symmetrised,
    epoch.epoch: _epoch,
    epoch.cross_entropy: _cross_entropy,
    spectral.spread: _spread,
    pca.product: _product,
    searcher: _searcher,
    return_ranks: _return_ranks,
}
