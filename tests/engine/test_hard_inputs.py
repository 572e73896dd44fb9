"""Inputs that have broken other tools. These run under CPython, and in Pyodide."""

import numpy as np
import pytest

from samples import METHODS, agreement, clusters, distances, kl, prepared
from tsnelab import TSNE
from tsnelab.arrays import finish
from tsnelab.methods.tsne import affinities

pytestmark = pytest.mark.parametrize("method", METHODS)
X, LABELS = clusters(100)


def row_perplexities(run):
    count = run.method.neighbor_count
    rows = finish(run.method.space.neighbors(count)).distances[:, :count]
    p, _ = affinities.conditional_rows(rows, run.method.settings, run.method.calibrate)
    return 2 ** -(p * np.log2(p + 1e-300)).sum(axis=1)


def test_all_rows_equal(method):
    with pytest.raises(ValueError, match="All rows are equal"):
        TSNE(method=method).fit(np.full((50, 3), 0.1))


@pytest.mark.parametrize("init", ["random", "pca"])
@pytest.mark.parametrize(
    "repeats", [[2] + [1] * 99, [60] * 4 + [0] * 96, [150] + [1] * 3 + [0] * 96]
)
def test_some_rows_equal(method, init, repeats):
    run = prepared(np.repeat(X, repeats, axis=0), method=method, init=init, steps=200)
    assert run.positions.shape == (sum(repeats), 2)
    assert np.isfinite(run.positions).all()
    assert 0 <= run.loss < 3
    assert run.loss == pytest.approx(kl(run.method.pairs.dense(), run.positions), abs=0.02)


@pytest.mark.parametrize(("value", "name"), [(np.nan, "NaN"), (-np.inf, "infinity")])
def test_a_value_that_is_not_finite(method, value, name):
    data, start = X.copy(), X[:, :2].copy()
    data[6, 2] = start[8, 1] = value
    with pytest.raises(ValueError, match=f"data has {name} in row 7, column 3"):
        TSNE(method=method).fit(data)
    with pytest.raises(ValueError, match=f"start has {name} in row 9, column 2"):
        TSNE(method=method, init=start).fit(X)


@pytest.mark.parametrize("perplexity", [99, 500])
def test_a_perplexity_too_large(method, perplexity):
    with pytest.raises(ValueError, match="largest whole value allowed is 98"):
        TSNE(method=method, perplexity=perplexity).fit(X)
    np.testing.assert_allclose(
        row_perplexities(prepared(X, method=method, perplexity=98)), 98, 1e-5
    )


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_distances_all_near_100(method, dtype):
    data = 100 / np.sqrt(2) * np.eye(100) + np.random.default_rng(0).normal(0, 0.05, (100, 100))
    run = prepared(data.astype(dtype), method=method)
    np.testing.assert_allclose(row_perplexities(run), 15, rtol=1e-5)


@pytest.mark.parametrize("pca", [0, 4])
@pytest.mark.parametrize("factor", [255, 1e20, 1e-20])
def test_scaled_data(method, factor, pca):
    scaled, plain = (
        prepared(X * f, method=method, pca=pca).method.pairs.dense() for f in (factor, 1)
    )
    np.testing.assert_allclose(scaled, plain, atol=1e-7)


@pytest.mark.parametrize("init", ["random", "pca"])
@pytest.mark.parametrize("far", [1e4, 1e30])
def test_one_far_outlier(method, far, init):
    run = prepared(np.vstack([X, np.full(8, far)]), method=method, init=init, steps=250)
    assert np.isfinite(run.method.pairs.dense()).all()
    assert run.method.pairs.dense().sum(axis=1).min() > 0.499 / 101
    np.testing.assert_allclose(row_perplexities(run)[:-1], 15, rtol=1e-5)
    assert agreement(run.positions[:-1], LABELS) > 0.97


def test_noise_recovers_from_exaggeration(method):
    noise = np.random.default_rng(0).normal(size=(100, 10))
    model = TSNE(method=method, random_state=0, max_iter=600).fit(noise)
    assert model.embedding_.std() > 1
    assert model.kl_divergence_ < 0.7


def test_data_or_its_own_distance_matrix(method):
    from_matrix = prepared(distances(X), method=method, metric="precomputed").method.pairs.dense()
    np.testing.assert_allclose(
        from_matrix, prepared(X, method=method).method.pairs.dense(), atol=1e-7
    )


@pytest.mark.parametrize("steps", [0, 1, 40, 100, 200])
def test_kl_is_that_of_the_map_against_plain_p(method, steps):
    run = prepared(X, method=method, steps=steps, held_exaggeration=2)
    assert run.method.pairs.dense().sum() == pytest.approx(1)
    tolerance = 0.01 if method == "barnes_hut" else 1e-5
    assert run.loss == pytest.approx(kl(run.method.pairs.dense(), run.positions), abs=tolerance)
