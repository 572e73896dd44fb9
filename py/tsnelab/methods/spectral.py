"""A layout from the graph alone: the eigenvectors of its Laplacian that vary most slowly."""

import math
from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Integers, Task
from ..backend import Backend
from ..forces.pairs import Pairs
from ..neighbors import ties

SPARE_VECTORS = 6
SOLVED_WHOLE_UP_TO = 60
EQUAL_EIGENVALUES = 1e-9
DEGREE, MOST_ROUNDS = 25, 30
TOLERANCE = 1e-3
"""Of a vector's residual, over the gap to the eigenvalues that are filtered out."""


def spread(pairs: Pairs, vectors: Floats) -> Floats:
    """W x, for each column x: every point gets the weighted sum of its neighbours' values."""
    i, j, n = pairs.i, pairs.j, len(vectors)
    columns = [
        np.bincount(i, pairs.p * x[j], n) + np.bincount(j, pairs.p * x[i], n) for x in vectors.T
    ]
    return np.transpose(columns)


def components(pairs: Pairs) -> Integers:
    """For each point, the first point of the piece of the graph that it is in."""
    root = np.arange(len(pairs.starts) - 1)
    while (apart := root[pairs.i] != root[pairs.j]).any():
        ends = root[pairs.i[apart]], root[pairs.j[apart]]
        np.minimum.at(root, np.maximum(*ends), np.minimum(*ends))
        while (root[root] != root).any():
            root = root[root]
    return root


def _solved_whole(matrix: Floats, dims: int) -> Floats:
    """Eigenvectors 2 to `dims` + 1, or as many as there are."""
    values, vectors = np.linalg.eigh(matrix)
    if np.diff(values[-dims - 2 :]).min() < EQUAL_EIGENVALUES:
        # Any mixture of their vectors would do, and the solver's choice follows the order of rows.
        order = ties.shuffled(len(matrix))
        vectors[order] = np.linalg.eigh(matrix[np.ix_(order, order)])[1]
    return vectors[:, -2::-1][:, :dims]


def eigenvectors(pairs: Pairs, guess: Floats, backend: Backend) -> Task[Floats]:
    """Eigenvectors 2, 3, … of D^−½ W D^−½, for a graph in one piece; as many as `guess` has.

    This is subspace iteration. Each round applies a Chebyshev polynomial, which stays small over
    the unwanted eigenvalues and grows fast above them.
    """
    n, dims = guess.shape
    roots = np.sqrt(pairs.totals(pairs.p))
    graph = Pairs(pairs.starts, pairs.j, pairs.p / (roots[pairs.i] * roots[pairs.j]))
    if n <= max(SOLVED_WHOLE_UP_TO, 2 * (dims + SPARE_VECTORS)):
        found = _solved_whole(graph.dense(), dims)
        return np.pad(found, [(0, 0), (0, dims - found.shape[1])])
    multiply, first = backend.native(spread), roots[:, None] / np.linalg.norm(roots)
    basis = np.hstack([guess, np.random.default_rng(0).standard_normal((n, SPARE_VECTORS))])
    for done in range(MOST_ROUNDS):
        basis = np.linalg.qr(np.hstack([first, basis]))[0][:, 1:]
        image = multiply(graph, basis)
        values, turn = (part[..., ::-1] for part in np.linalg.eigh(basis.T @ image))
        basis, image = basis @ turn, image @ turn
        residual = np.linalg.norm((image - basis * values)[:, :dims], axis=0).max()
        is_found = residual <= TOLERANCE * (values[dims - 1] - values[-1])
        if is_found or done == MOST_ROUNDS - 1:
            break
        middle, half = (values[-1] - 1) / 2, max((values[-1] + 1) / 2, 1e-3)
        # A steeper polynomial would let rounding bring the first eigenvector back.
        degree = min(DEGREE, int(18 / math.acosh(max((1 - middle) / half, 1.0001))))
        before, basis = basis, (image - middle * basis) / half
        for _ in range(degree - 1):
            before, basis = basis, 2 / half * (multiply(graph, basis) - middle * basis) - before
            yield "stage.spectral", done / MOST_ROUNDS
    return basis[:, :dims]


def _pieces(pairs: Pairs) -> Iterator[tuple[Integers, Pairs]]:
    """The points of each piece of the graph, and their pairs among themselves."""
    root = components(pairs)
    points, edges = np.argsort(root, kind="stable"), np.argsort(root[pairs.i], kind="stable")
    cuts = np.flatnonzero(np.diff(root[points])) + 1
    own_edges = np.split(edges, root[pairs.i[edges]].searchsorted(root[points[cuts]]))
    for rows, own in zip(np.split(points, cuts), own_edges, strict=True):
        starts = np.append(pairs.i[own].searchsorted(rows), len(own))
        partners = rows.searchsorted(pairs.j[own])
        yield rows, Pairs(starts.astype(np.int32), partners.astype(np.int32), pairs.p[own])


def _on_a_grid(centres: Floats) -> Floats:
    """Places of their own for the pieces, in about the order that their centres have."""
    places, dims = np.zeros_like(centres), centres.shape[1]
    tall = math.isqrt(len(centres)) if dims > 1 else 1
    order = ties.argsort(centres[:, 0])
    for column, members in enumerate(np.array_split(order, -(-len(centres) // tall))):
        places[members, 0] = column
        if dims > 1:
            places[members, 1] = ties.argsort(centres[members, 1]).argsort()
    return places


def layout(pairs: Pairs, guess: Floats, backend: Backend) -> Task[Floats]:
    """Each piece of the graph is laid out by itself. `guess` says which way round, and where."""
    pieces = list(_pieces(pairs))
    places = _on_a_grid(np.array([guess[rows].mean(axis=0) for rows, _ in pieces]))
    y = np.zeros_like(guess)
    for (rows, own), place in zip(pieces, places, strict=True):
        if len(rows) > 1:
            near = guess[rows] - guess[rows].mean(axis=0)
            vectors = yield from eigenvectors(own, near, backend)
            vectors = vectors * np.where((vectors * near).sum(axis=0) < 0, -1, 1)
            y[rows] = 0.4 * vectors / np.abs(vectors).max()
        y[rows] += place
    return y - y.mean(axis=0)
