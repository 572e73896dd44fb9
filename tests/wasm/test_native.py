"""Each native kernel against its NumPy reference: here, in Pyodide, and under AddressSanitizer."""

import math
from dataclasses import astuple

import numpy as np
import pytest

from samples import clusters, prepared, space_of
from tsnelab import native, pca
from tsnelab.arrays import finish
from tsnelab.forces import attraction, barnes_hut, exact
from tsnelab.forces.similarity import Similarity
from tsnelab.methods import spectral
from tsnelab.methods.tsne import affinities, optimizer
from tsnelab.methods.tsne.formulas import Formulas
from tsnelab.methods.tsne.kernels import choose_kernels
from tsnelab.methods.tsne.settings import Settings
from tsnelab.methods.umap import epoch
from tsnelab.native.kernels import KERNELS
from tsnelab.neighbors import exact as neighbors


@pytest.fixture
def random():
    """A generator for each test, so that its inputs don't depend on which tests ran before."""
    return np.random.default_rng(0)


def both(reference, *arguments):
    return KERNELS[reference](*arguments), reference(*arguments)


def assert_same_forces(ours, reference, floor=0):
    tolerance = max(floor, 3e-5 * np.abs(reference[0]).max())
    np.testing.assert_allclose(ours[0], reference[0], atol=tolerance)
    assert ours[1] == pytest.approx(reference[1], rel=1e-5, abs=1e-6)


@pytest.mark.parametrize("tail", [1, 0.5, 3, math.inf])
@pytest.mark.parametrize("dims", [2, 3])
@pytest.mark.parametrize(("n", "spread"), [(5, 1), (42, 1e-4), (203, 3), (500, 0.05), (800, 10)])
def test_forces(tail, dims, n, spread, random):
    y, w = random.normal(0, spread, (n, dims)), Similarity(tail)
    pairs = prepared(clusters(n)[0], method="sparse", perplexity=3).method.pairs
    assert_same_forces(*both(attraction.attraction, y, pairs, w))
    assert_same_forces(*both(exact.repulsion, y, w))
    for theta in (0, 0.5, 1):
        assert_same_forces(*both(barnes_hut.repulsion, y, w, theta))


@pytest.mark.parametrize("count", [4, 45, 300])
@pytest.mark.parametrize("share", [0.01, 0.3, 0.9])
def test_calibration(count, share, random):
    d2 = np.sort(random.gamma(2, size=(50, count)) ** random.uniform(0.2, 4, (50, 1)))
    d2 -= d2[:, :1]
    d2[0], d2[1, :-1] = 0, 0  # Ties, where the perplexity can't be reached.
    ours, reference = both(affinities.calibrate, d2, 1.2 + share * (count - 2))
    np.testing.assert_allclose(ours[0], reference[0], atol=1e-7)
    # Near a tie the entropy is flat in β, which is then less well defined than p is.
    np.testing.assert_allclose(ours[1][2:], reference[1][2:], rtol=1e-3)


@pytest.mark.parametrize("geometric", [False, True])
@pytest.mark.parametrize("count", [7, 20])
def test_symmetry(geometric, count, random):
    found = finish(space_of(clusters(100)[0]).neighbors(20))
    arguments = random.random((100, count)), found, slice(30, 100), 0.3, geometric
    for ours, reference in zip(*both(affinities.symmetrised, *arguments), strict=True):
        np.testing.assert_array_equal(ours, reference)


@pytest.mark.parametrize("manhattan", [False, True])
@pytest.mark.parametrize(("n", "dims", "count"), [(5, 1, 5), (100, 3, 100), (999, 17, 31)])
def test_neighbours(manhattan, n, dims, count, random):
    # Whole numbers are exact in both precisions, so even the ties must agree.
    points = random.integers(-9, 9, (n, dims)).astype(float)
    ours, reference = (s(points[:33], count) for s in both(neighbors.searcher, points, manhattan))
    np.testing.assert_array_equal(ours[0], reference[0])
    np.testing.assert_allclose(ours[1], reference[1], rtol=1e-6)


@pytest.mark.parametrize("shape", [(1, 1, 1), (7, 33, 18), (64, 200, 64)])
def test_product(shape, random):
    left, right = random.normal(size=shape[:2]), random.normal(size=shape[1:])
    np.testing.assert_allclose(*both(pca.product, left, right), atol=1e-4)


@pytest.mark.parametrize("manhattan", [False, True])
def test_neighbours_in_some_cells(manhattan, random):
    points = random.integers(-9, 9, (700, 5)).astype(float)
    wanted = random.random((40, 12)) < 0.5
    wanted[:, 3], wanted[:, 7] = True, False
    cells = neighbors.Buckets(random.integers(0, 12, 700).astype(np.int32), lambda _: wanted, 1)
    ours, reference = (
        s(points[:40], 25) for s in both(neighbors.searcher, points, manhattan, cells)
    )
    assert np.take_along_axis(wanted, cells.of[ours[0]], axis=1).all()
    np.testing.assert_array_equal(ours[0], reference[0])
    np.testing.assert_allclose(ours[1], reference[1], rtol=1e-6)


def test_pairing(random):
    others = random.random((200, 200)) + 2 * np.eye(200)
    indices = others.argsort()[:, :60].astype(np.int32)
    np.testing.assert_array_equal(*both(neighbors.return_ranks, indices))


def test_pairing_does_not_overflow_32_bits():
    n = 50_000
    indices = ((np.arange(n)[:, None] + [1, -1]) % n).astype(np.int32)
    for ranks in both(neighbors.return_ranks, indices):
        assert (ranks == [1, 0]).all()


@pytest.mark.parametrize("dims", [2, 3])
@pytest.mark.parametrize("n", [3, 70, 900])
@pytest.mark.parametrize("equal_share", [0.3, 1])
def test_the_tree_on_uneven_maps_and_equal_points(dims, n, equal_share, random):
    y = random.normal(size=(n, dims)) ** 3
    y[: int(equal_share * n)] = y[0]
    # Equal points feel no force, so there is none to measure the rounding against.
    assert_same_forces(*both(barnes_hut.repulsion, y, Similarity(), 0.5), floor=1e-10)


@pytest.mark.parametrize("dims", [2, 3])
@pytest.mark.parametrize(("n", "samples"), [(5, 0), (90, 5), (403, 2)])
def test_an_epoch_of_umap_and_its_loss(dims, n, samples, random):
    settings = {"dims": dims, "negative_sample_rate": samples, "repulsion_strength": 0.7}
    umap = prepared(clusters(n)[0], algorithm="umap", **settings).method
    y = random.normal(0, 3, (n, dims))
    y[1] = y[0]
    # At a rate this low, rounding doesn't grow from batch to batch.
    ours, reference = both(epoch.epoch, y, umap.edges, umap.rules, 7, 2**31 - 5, 0.002)
    assert np.abs(reference - y).max() > 0.002
    np.testing.assert_allclose(ours, reference, atol=1e-4)
    ours, reference = both(epoch.cross_entropy, y, umap.edges.measured(n), umap.rules)
    assert ours == pytest.approx(reference, rel=1e-4)


def approximate(threads=1):
    return native.choose_backend(threads=threads).approximate


def dual_tree(y, theta):
    """As a run calls it, with the single tree for a map whose points are all far apart."""
    kernels = choose_kernels(
        Settings(method="barnes_hut"), Formulas(), len(y), native.choose_backend()
    )
    assert kernels.tree == "dual"
    return kernels.repel(y, Similarity(), theta)


@pytest.mark.parametrize("points_per_part", [24_000, 70])
@pytest.mark.parametrize(("n", "spread"), [(5, 1), (42, 1e-4), (203, 0.2), (203, 3), (2500, 20)])
def test_the_approximate_attraction(n, spread, points_per_part, monkeypatch, random):
    monkeypatch.setattr(native.block_sparse, "POINTS_PER_PART", points_per_part)
    pairs = prepared(clusters(n)[0], method="sparse", perplexity=3).method.pairs
    arguments = random.normal(0, spread, (n, 2)), pairs, Similarity()
    ours, reference = (f(*arguments) for f in (approximate().attraction, attraction.attraction))
    np.testing.assert_allclose(ours[0], reference[0], atol=2**-8 * abs(reference[0]).max())
    assert ours[1] == pytest.approx(reference[1], rel=1e-3, abs=0.005)


@pytest.mark.parametrize("n", [3, 70, 1500])
@pytest.mark.parametrize("spread", [1e-4, 1, 10, 1e4])
@pytest.mark.parametrize("equal_share", [0, 0.3])
def test_the_dual_tree_errs_as_theta_allows(n, spread, equal_share, random):
    y = spread * (
        random.normal(size=(9, 2))[np.arange(n) % 9] + random.normal(size=(n, 2)) ** 3 / 9
    )
    y[: int(equal_share * n)] = y[0]
    y = y.astype(np.float32).astype(float)  # As the C holds them.
    forces, z = exact.repulsion(y, Similarity())
    # Equal points share one error, which would otherwise count hundreds of times.
    distinct = np.unique(y, axis=0, return_index=True)[1]
    for theta, allowed in [(0, 1e-3), (0.5, 0.03), (1, 0.2)]:
        ours = dual_tree(y, theta)
        error = np.linalg.norm((ours[0] - forces)[distinct])
        assert error < allowed * np.linalg.norm(forces[distinct])
        assert (ours[0][: int(equal_share * n)] == ours[0][0]).all()
        assert ours[1] == pytest.approx(z, rel=allowed)


def test_the_dual_tree_allows_for_the_spread_of_a_cell(random):
    # Taken as one point each, the cells of this map would give 1% too little.
    y = random.normal(0, 12, (4000, 2))
    z = dual_tree(y, 0.5)[1]
    assert z == pytest.approx(KERNELS[exact.repulsion](y, Similarity())[1], rel=0.002)


@pytest.mark.parametrize("n", [3, 6001])
def test_the_dual_tree_gives_the_same_bits_in_parts(n, random):
    y = random.normal(0, 5, (n, 2))
    whole, in_parts = (approximate(threads).repulsion(y, 0.5) for threads in (1, 2))
    np.testing.assert_array_equal(in_parts[0], whole[0])
    assert in_parts[1] == whole[1]


@pytest.mark.parametrize("dims", [2, 3])
def test_the_trees_on_a_map_that_needs_the_most_cells(dims, random):
    # Each clump is one point too many for a leaf, and so is split down to the last level.
    for clump in (9, 17):
        y = random.uniform(0, 100, (60, dims)).repeat(clump, axis=0)
        z = exact.repulsion(y, Similarity())[1]
        assert KERNELS[barnes_hut.repulsion](y, Similarity(), 0)[1] == pytest.approx(z, rel=1e-4)
        if dims == 2:
            assert dual_tree(y, 0)[1] == pytest.approx(z, rel=1e-4)


def test_the_update(random):
    y, slope, velocity = random.normal(size=(3, 50, 2))
    arguments = y, slope, velocity, random.uniform(0.01, 2, (50, 2)), 4.0, 0.8
    np.testing.assert_allclose(approximate().update(*arguments), optimizer.update(*arguments))


def test_the_graphs_product(random):
    pairs, vectors = prepared(clusters(70)[0]).method.pairs, random.normal(size=(70, 7))
    np.testing.assert_allclose(*both(spectral.spread, pairs, vectors), atol=1e-15)


@pytest.mark.parametrize(
    ("spread", "settings"),
    [
        (1e-4, {"exaggeration_steps": 30, "warm_up": 0}),
        (1e-4, {"exaggeration_steps": 20, "warm_up": 10, "held_exaggeration": 2}),
        (1e-6, {"exaggeration": 100, "warm_up": 0}),  # It shrinks, and is enlarged.
        (1e4, {"warm_up": 0}),  # Too far apart for the dual tree.
    ],
)
def test_leaps_give_the_bits_of_single_steps(spread, settings, random):
    X, start = random.normal(size=(203, 5)), random.normal(0, spread, (203, 2))
    method = prepared(X, method="barnes_hut", **settings).method
    single = [method.at_rest(start, 0)]
    for _ in range(70):
        single.append(method.step(single[-1]))
    state, leapt = single[0], 0
    while state.steps < 60:
        if leap := method.leap(state, 7):
            expected = single[state.steps + 1 : leap[0].steps + 1]
            np.testing.assert_array_equal(leap[1], np.float32([s.positions for s in expected]))
            assert leap[2] == [s.loss for s in expected]
            leapt += len(expected)
        state = leap[0] if leap else method.step(state)
        np.testing.assert_equal(astuple(state), astuple(single[state.steps]))
    assert leapt > 40 if spread == 1e-4 else leapt < 60
