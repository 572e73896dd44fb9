"""Calls into the C. Each function takes and gives what its NumPy reference does."""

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
from .library import call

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


def _pack(pairs: Pairs) -> tuple[Integers, Integers]:
    n = len(pairs.starts) - 1
    packed = np.empty(n + 1, np.int32), np.empty((len(pairs.j) // 4 + n, 8), np.int32)
    call("pack_pairs", n, pairs.starts, pairs.j, pairs.p, *packed)
    return packed


def _attraction(y: Floats, pairs: Pairs, w: Similarity) -> tuple[Floats, float]:
    n, dims = y.shape
    if "scatter" not in pairs.packed:
        pairs.packed["scatter"] = _pack(pairs)
    pull, scratch = np.empty((dims, n)), np.zeros((n, 4 * (dims - 1)), np.float32)
    given = np.ascontiguousarray(y.T), n, dims, *pairs.packed["scatter"], float(w.tail)
    return pull.T, 2 * call("attraction", *given, scratch, pull)


def _repulsion(y: Floats, w: Similarity) -> tuple[Floats, float]:
    n, dims = y.shape
    columns = _padded(y.T, dims, _round_up(n, 4))
    push = np.zeros_like(columns)
    z = call("repulsion", columns, n, columns.shape[1], dims, float(w.tail), push)
    return push[:, :n].T.astype(np.float64), z


def barnes_hut_twin(y: Floats, w: Similarity, theta: float) -> tuple[Floats, float]:
    n, dims = y.shape
    push, scratch = np.empty((dims, n)), np.empty(4096 + 192 * (n + 8), np.uint8)
    sizes = n, dims, tree.LEAF_SIZE, barnes_hut.GROUP_SIZE
    rules = float(theta), barnes_hut.FLAT_WITHIN, float(w.tail)
    return push.T, call("barnes_hut", np.ascontiguousarray(y.T), *sizes, *rules, scratch, push)


def _calibrate(d2: Floats, perplexity: float) -> tuple[Floats, Floats]:
    rows, count = d2.shape
    p, beta = np.empty((rows, count)), np.empty(rows)
    search = math.log(perplexity), affinities.LOG_BETA_RANGE
    call("calibrate", np.ascontiguousarray(d2, np.float64), rows, count, *search, p, beta)
    return p, beta


def _symmetrised(
    given: Floats, found: Neighbors, block: slice, least: float, geometric: bool
) -> tuple[Integers, Integers, Floats]:
    rows, count = given[block].shape
    pairs = np.empty(rows, np.int32), np.empty(rows * count, np.int32), np.empty(rows * count)
    lists = found.indices, found.return_ranks, found.count, block.start, block.stop
    kept = int(call("symmetrise", given, count, *lists, float(least), geometric, *pairs))
    return pairs[0], pairs[1][:kept].copy(), pairs[2][:kept].copy()


def _product(left: Floats, right: Floats) -> Floats:
    rows, inner = left.shape
    padded, tiles = _padded(left, _round_up(rows, 2), inner), _tiles(right)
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
        wanted = buckets.wanted_by(queries).T if buckets else np.ones((1, rows), bool)
        # The most wanted buckets go first: they hold near points, which rule the others out early.
        demand = np.count_nonzero(wanted, axis=1)
        first = np.argsort(-demand, kind="stable")[: np.count_nonzero(demand)]
        visits = np.stack([starts, stops, demand], axis=1, dtype=np.int32)[first]
        visitors = (np.flatnonzero(wanted[first]) % rows).astype(np.int32)
        room = min(n, 2 * count) + 2 * TILE
        keys, lists = np.empty((rows, room), np.uint64), np.empty((rows, 2), np.int32)
        given = _padded(queries, rows, columns), rows, tiles, indices, columns
        call("nearest", *given, visits, len(visits), visitors, count, room, manhattan, keys, lists)
        halves = keys[:, :count].view(np.int32)
        distances = halves[:, 1::2].view(np.float32)
        return halves[:, ::2], distances if manhattan else np.sqrt(distances)

    return search


def _return_ranks(indices: Integers) -> Integers:
    n, count = indices.shape
    scratch = np.zeros(n + 1, np.int32), np.empty_like(indices), np.empty(n, np.int16)
    ranks = np.empty((n, count), np.int16)
    call("return_ranks", indices, n, count, *scratch, ranks)
    return ranks


def _epoch(
    start: Floats, edges: epoch.Edges, rules: epoch.Rules, step: int, key: int, rate: float
) -> Floats:
    y, batch = np.array(start, np.float32, order="C"), epoch.batch_size(len(start))
    lists = edges.heads, edges.tails, edges.weights, len(edges.heads)
    factors = map(float, (rules.a, rules.b, rules.strength, rate))
    scratch = np.zeros((3, batch + 4), np.int32), np.empty((batch, 3), np.float32)
    call("epoch", y, *y.shape, *lists, step, key, batch, rules.samples, *factors, *scratch)
    return y


def _cross_entropy(y: Floats, measured: Integers, rules: epoch.Rules) -> float:
    given = np.ascontiguousarray(y, np.float32), y.shape[1], measured, *measured.shape
    return call("cross_entropy", *given, rules.a, rules.b, float(rules.samples * rules.strength))


def _spread(pairs: Pairs, vectors: Floats) -> Floats:
    (n, width), image = vectors.shape, np.zeros(vectors.shape)
    call("spread", n, pairs.starts, pairs.j, pairs.p, width, np.ascontiguousarray(vectors), image)
    return image


TWINS: dict[Callable[..., Any], Any] = {
    attraction.attraction: _attraction,
    exact.repulsion: _repulsion,
    barnes_hut.repulsion: barnes_hut_twin,
    affinities.calibrate: _calibrate,
    affinities.symmetrised: _symmetrised,
    epoch.epoch: _epoch,
    epoch.cross_entropy: _cross_entropy,
    spectral.spread: _spread,
    pca.product: _product,
    searcher: _searcher,
    return_ranks: _return_ranks,
}
