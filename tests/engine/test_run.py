import tracemalloc

import numpy as np
import pytest

from samples import METHODS, agreement, changed, clusters, gradient, prepared, separation, space_of
from tsnelab import InputError, datasets, textbook
from tsnelab.methods.tsne import Tsne
from tsnelab.methods.tsne.settings import Settings

BLOBS = datasets.load("blobs")


@pytest.mark.parametrize("seed", range(1, 7))
def test_the_four_blobs_separate_smoothly(seed):
    run = prepared(BLOBS.features, seed=seed)
    curve = [run.loss]
    for _ in range(500):
        run.step()
        curve.append(run.loss)
    assert curve[0] == pytest.approx(1.62, abs=0.01)
    assert curve[-1] <= 0.09
    assert (np.diff(curve) > 1e-3).sum() <= 5
    assert separation(run.positions, BLOBS.annotations["cluster"]) >= 17


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_morphed_map_is_as_good_as_a_fresh_one(seed):
    run = prepared(BLOBS.features, seed=seed, steps=500)
    for perplexity in (5, 2, 15, 40, 75, 15):
        run = changed(run, perplexity=perplexity)
        for _ in range(300):
            run.step()
        fresh = prepared(BLOBS.features, seed=seed, perplexity=perplexity, steps=500)
        assert run.loss <= 1.15 * fresh.loss


def test_a_change_makes_another_run_and_leaves_the_first_as_it_was():
    run, same = (prepared(BLOBS.features, steps=150) for _ in range(2))
    changed(run, perplexity=40).step()
    run.step()
    same.step()
    np.testing.assert_array_equal(run.positions, same.positions)


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_textbook_computes_what_the_engine_does(seed):
    X = clusters(60, seed=seed)[0]
    settings = {"perplexity": 10, "exaggeration": 12, "exaggeration_steps": 10}
    for steps in (10, 30):  # Later the descent magnifies the last bits.
        run = prepared(X, steps=steps, backend="numpy", **settings)
        Y = textbook.tsne(X, 10, steps, early=10)
        np.testing.assert_allclose(Y, run.positions, atol=1e-5 * np.abs(Y).max())
    P = textbook.affinities(X, 10)
    np.testing.assert_allclose(P, run.method.pairs.dense(), atol=1e-9)
    np.testing.assert_allclose(textbook.gradient(P, run.positions), gradient(run), atol=1e-9)
    assert textbook.kl(P, textbook.similarities(run.positions)[0]) == pytest.approx(run.loss)


def test_the_textbook_shortens_a_leap_as_the_engine_does():
    X, start = clusters(40)[0], np.random.default_rng(0).normal(size=(40, 2))
    run = prepared(X, start, steps=2, learning_rate=1e4, exaggeration_steps=0, backend="numpy")
    Y = textbook.descend(textbook.affinities(X, 15), start, 2, 1e4, 0.8)
    np.testing.assert_allclose(Y, run.positions, atol=1e-5)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "settings",
    [
        {"dims": 1, "init": "pca"},
        {"dims": 3},
        {"pca": 4},
        {"metric": "cosine"},
        {"metric": "manhattan"},
        {"kernel": "gaussian"},
        {"tail": 0.6},
        {"held_exaggeration": 4},
        {"learning_rate": 20, "momentum": 0.5},
    ],
    ids=str,
)
def test_each_variant_finds_the_clusters(method, settings):
    X, labels = clusters()
    assert agreement(prepared(X, method=method, steps=200, **settings).positions, labels) > 0.97


def test_barnes_hut_memory_grows_with_n():
    def peak(n):
        tracemalloc.start()
        prepared(clusters(n)[0], method="barnes_hut", steps=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(8000) < 5 * peak(2000)  # Four times the points; n² would give 16.


@pytest.mark.parametrize(
    ("shape", "settings", "advice"),
    [
        ((5_000_001, 2), {}, "limit is 5,000,000"),
        ((5_000_000, 401), {}, "at most 4,987,531 rows or 400 columns"),
        ((4001, 1), {"method": "exact"}, "barnes_hut"),
        ((100_000, 1), {"perplexity": 7000}, "perplexity of up to 6,666"),
        ((50, 1), {"dims": 4, "method": "barnes_hut"}, "method exact"),
    ],
)
def test_what_will_not_fit_is_refused_before_any_work(shape, settings, advice):
    X = np.broadcast_to(np.arange(shape[0], dtype=float)[:, None], shape)
    with pytest.raises(InputError, match=advice):
        Tsne(space_of(X), Settings(**settings))
