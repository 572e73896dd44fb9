"""UMAP against umap-learn. `make bench ONLY=umap-quality` compares whole maps of real data."""

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components, laplacian
from scipy.stats import spearmanr
from sklearn.base import clone
from sklearn.manifold import trustworthiness
from sklearn.metrics import pairwise_distances
from umap import umap_ as theirs

from samples import agreement, changed, clusters, distances, nearest, prepared, separation, space_of
from tsnelab import TSNE, UMAP, InputError, datasets
from tsnelab.analysis.scores import Scorer
from tsnelab.arrays import finish
from tsnelab.backend import NUMPY
from tsnelab.methods import spectral
from tsnelab.methods.umap import epoch, graph, kernel, views


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "manhattan"])
@pytest.mark.parametrize(("k", "copies"), [(15, 0), (4, 0), (30, 3)])
def test_the_graph_sigma_and_rho(metric, k, copies):
    X = 37 * clusters(150)[0]
    X[1 : 1 + copies] = X[0]
    umap = prepared(X, algorithm="umap", n_neighbors=k, metric=metric).method
    near = finish(umap.space.neighbors(k - 1))
    D = pairwise_distances(X, metric=metric)
    indices = np.column_stack([np.arange(150), near.indices[:, : k - 1]])
    found = np.take_along_axis(np.where(D < 1e-5, 0, D), indices, 1).astype(np.float32)
    np.testing.assert_allclose(found, np.sort(D)[:, :k], atol=1e-4, rtol=1e-6)
    wanted, sigma, rho = theirs.fuzzy_simplicial_set(X, k, None, metric, {}, indices, found)
    wanted = np.where(wanted.toarray() < 1 / 500, 0, wanted.toarray())
    np.testing.assert_allclose(umap.pairs.dense(), wanted, atol=1e-4)
    ours = graph.calibrate(near.distances[:, : k - 1] * umap.space.unit, 0)
    np.testing.assert_allclose(ours[1:], [rho, sigma], rtol=1e-4)


@pytest.mark.parametrize("spread", [1, 2.5])
@pytest.mark.parametrize("min_dist", [0, 0.001, 0.1, 0.5, 0.99, 1])
def test_a_and_b(min_dist, spread):
    wanted = theirs.find_ab_params(spread, min_dist)
    np.testing.assert_allclose(kernel.fit_kernel(min_dist, spread), wanted, atol=1e-4)


def test_the_moves_are_the_slopes_of_the_loss():
    d, h, (a, b) = np.linspace(0.7, 6, 20), 1e-6, kernel.fit_kernel(0.1, 1)
    after, before = (kernel.nearness((d + step) ** 2, a, b) for step in (h, -h))
    np.testing.assert_allclose(kernel.edge_pull(d**2, a, b) * d, np.log(after / before) / (2 * h))
    slope = np.log((1 - after) / (1 - before)) / (2 * h)
    np.testing.assert_allclose(kernel.sample_push(d**2, a, b) * d, slope, rtol=3e-3)


def test_springs_are_the_mean_of_real_epochs():
    run = prepared(clusters(60)[0], algorithm="umap", init="random")
    umap, y, rate = run.method, run.positions, 1e-6
    moved = [epoch.epoch(y, umap.edges, umap.rules, t, t * 7919, rate)[3] for t in range(2000)]
    view = views.springs(umap, run.state, 3)
    wanted = np.add(view["pull"], view["push"])
    np.testing.assert_allclose(
        (np.mean(moved, 0) - y[3]) / rate, wanted, atol=0.05 * np.abs(wanted).max()
    )


def test_the_spectral_start():
    X = np.random.default_rng(0).uniform(size=(400, 3)) * [3, 2, 1]
    pairs = prepared(X, algorithm="umap").method.pairs
    wanted = np.linalg.eigh(laplacian(pairs.dense(), normed=True))[1][:, 1:3]
    found = finish(spectral.layout(pairs, X[:, :2], NUMPY))
    for axis in range(2):
        assert abs(np.corrcoef(found[:, axis], wanted[:, axis])[0, 1]) > 0.9999


@pytest.mark.parametrize("model", [UMAP(5), TSNE(perplexity=2, method="sparse", init="spectral")])
def test_pieces_of_the_graph_start_apart(model):
    X, labels = clusters(210, count=7)
    X += 100 * np.eye(7, 8)[labels]
    method = model.set_params(random_state=0).start(X)._run.method
    _, pieces = connected_components(method.pairs.dense() > 0)
    found = spectral.components(method.pairs)
    assert ((found[:, None] == found) == (pieces[:, None] == pieces)).all()
    assert pieces.max() >= 6
    assert agreement(model.embedding_, pieces, k=1) == 1


def test_a_map_of_digits_is_as_good_as_umap_learns():
    # umap-learn 0.5.12, over three seeds on these rows.
    X = datasets.load("digits").features[:500]
    Y = UMAP(random_state=0).fit_transform(X)
    kept = (nearest(X, 10)[:, :, None] == nearest(Y, 10)[:, None]).sum() / 5000
    assert [kept, trustworthiness(X, Y, n_neighbors=10)] == pytest.approx([0.656, 0.989], abs=0.02)


X30 = clusters(30)[0]


@pytest.mark.parametrize("dims", [1, 2, 5])
@pytest.mark.parametrize(
    "X",
    [
        np.repeat(X30[:3], 20, axis=0),
        X30[:5],
        X30[:3],
        X30[:12],
        np.vstack([X30, X30 + 1e9]),
        X30[:, :1],
    ],
    ids=["duplicates", "five", "three", "under 15", "two pieces", "one column"],
)
def test_hard_inputs_give_a_finite_map(X, dims):
    Y = UMAP(n_components=dims, n_epochs=20, random_state=0).fit_transform(X)
    assert Y.shape == (len(X), dims)
    assert np.isfinite(Y).all()
    assert np.ptp(Y) > 0


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        (np.ones((9, 3)), {}, "All rows are equal"),
        (X30, {"n_neighbors": 1}, "n_neighbors must be a whole number from 2"),
        (X30, {"min_dist": 2}, "at most the kernel's spread, 1"),
        (X30, {"learning_rate": -1}, "learning_rate must be"),
    ],
)
def test_refusals(X, options, message):
    with pytest.raises(InputError, match=message):
        UMAP(**options).fit(X)


def test_a_seed_gives_one_map_however_it_is_stepped():
    model = UMAP(n_epochs=30, random_state=4)
    whole, stepped = model.fit_transform(X30), clone(model).start(X30)
    stepped.step(11)
    np.testing.assert_array_equal(stepped.step(19), whole)
    np.testing.assert_array_equal(stepped.step(5), whole)
    assert not np.allclose(model.set_params(random_state=5).fit_transform(X30), whole)


def test_a_finished_map_morphs_to_a_new_minimum_distance():
    def packing(run):
        return np.sort(distances(run.positions))[:, 1].mean()

    X = clusters(80)[0]
    run = changed(tight := prepared(X, algorithm="umap", n_epochs=100, steps=100), min_dist=0.9)
    for _ in range(300):
        run.step()
    fresh = prepared(X, algorithm="umap", n_epochs=200, steps=200, min_dist=0.9)
    assert packing(run) == pytest.approx(packing(fresh), rel=0.2)
    assert packing(run) > 2 * packing(tight)


def test_new_rows_land_among_their_own_kind():
    X, labels = clusters(240)
    model = UMAP(n_epochs=100, random_state=0).fit(X[:200])
    placed = model.transform(X[195:])
    np.testing.assert_array_equal(placed[:5], model.embedding_[195:])
    gaps = pairwise_distances(placed, model.embedding_)
    assert (labels[gaps.argmin(axis=1)] == labels[195:]).all()
    assert gaps.min(axis=1).max() < 1


@pytest.mark.parametrize("algorithm", ["tsne", "umap"])
def test_supervision_parts_even_labels_that_mean_nothing(algorithm):
    X, labels = np.random.default_rng(0).normal(size=(120, 5)), np.arange(120) % 2
    free, half, led = (
        prepared(X, algorithm=algorithm, classes=labels, supervision=s, steps=500).positions
        for s in (0, 0.5, 1)
    )
    assert separation(free, labels) < 1.1
    assert min(agreement(half, labels), agreement(led, labels)) > 0.95


def test_the_scores():
    X, labels = clusters(200, count=9)
    Y = X[:, :2].round(1) + np.random.default_rng(0).normal(0, 1e-3, (200, 2))
    scores, pairs = finish(Scorer.of(space_of(X))).measure(Y, labels), np.triu_indices(200, 1)

    def kept(a, b, k):
        return (nearest(a, k)[:, :, None] == nearest(b, k)[:, None]).sum() / (k * len(a))

    means = [np.array([Z[labels == k].mean(axis=0) for k in range(9)]) for Z in (X, Y)]
    rho = spearmanr(distances(X)[pairs], distances(Y)[pairs])[0]
    assert scores == pytest.approx(
        {"local": kept(X, Y, 10), "middle": kept(*means, 3), "global": rho}
    )

    # Points with no class are no class of their own.
    named = labels < 8
    partly = finish(Scorer.of(space_of(X))).measure(Y, np.where(named, labels, -1))
    assert partly["middle"] == pytest.approx(kept(*(rows[:8] for rows in means), 2))
