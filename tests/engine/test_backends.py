"""The compiled backend against NumPy's, its threads, and the way back to NumPy."""

import warnings
from functools import partial

import numpy as np
import pytest

from samples import agreement, clusters, prepared
from tsnelab import TSNE, UMAP, InputError, native, pca
from tsnelab.arrays import finish
from tsnelab.backend import Backend
from tsnelab.forces import exact
from tsnelab.native import library

X, LABELS = clusters(700)


def test_the_compiled_backend_is_the_default_and_ends_level_with_numpys():
    compiled, plain = (
        TSNE(random_state=0, max_iter=400, **given).fit(X) for given in ({}, {"backend": "numpy"})
    )
    assert (compiled.backend_, plain.backend_) == ("compiled", "numpy")
    assert compiled.kl_divergence_ == pytest.approx(plain.kl_divergence_, rel=0.03)
    assert agreement(compiled.embedding_, LABELS) == 1


@pytest.mark.parametrize(
    ("kind", "points", "options"),
    [
        (TSNE, 25_000, {"max_iter": 10, "perplexity": 5}),
        (TSNE, 5000, {"max_iter": 10, "n_components": 3, "pca_components": 4}),
        (UMAP, 5000, {"n_epochs": 10}),
    ],
)
def test_the_map_does_not_depend_on_the_number_of_threads(kind, points, options):
    data = clusters(points)[0]
    one, *more = (kind(random_state=0, n_jobs=n, **options).fit_transform(data) for n in (1, 2, 5))
    for other in more:
        np.testing.assert_array_equal(other, one)


def described(edited=None, **settings):
    """What a method says of itself, with one formula replaced by an equal one of the reader's."""
    method = prepared(X, **settings).method
    kind = method.formulas_type
    formulas = kind(**{edited: partial(getattr(kind, edited))} if edited else {})
    return type(method)(method.space, method.settings, formulas).describe()


@pytest.mark.parametrize(
    ("given", "kernels", "sums", "tree"),
    [
        ({}, "approximate", "barnes_hut", "dual"),
        ({"dims": 3}, "native", "barnes_hut", "single"),
        ({"tail": 0.5}, "native", "barnes_hut", "single"),
        ({"kernel": "gaussian"}, "native", "barnes_hut", "single"),
        ({"dims": 1}, "numpy", "barnes_hut", "single"),
        ({"dims": 4}, "numpy", "sparse", None),
        ({"method": "exact"}, "native", "exact", None),
        ({"backend": "numpy"}, "numpy", "barnes_hut", "single"),
        ({"edited": "kernel"}, "numpy", "barnes_hut", "single"),
        ({"edited": "barnes_hut"}, "approximate", "barnes_hut", "single"),
        ({"edited": "attraction"}, "approximate", "barnes_hut", "dual"),
        ({"edited": "repulsion"}, "native", "sparse", None),
        ({"algorithm": "umap"}, "native", "sampled", None),
        ({"algorithm": "umap", "dims": 4}, "numpy", "sampled", None),
        ({"algorithm": "umap", "edited": "edge_pull"}, "numpy", "sampled", None),
    ],
)
def test_a_method_says_which_code_it_runs(given, kernels, sums, tree):
    said = described(**given)
    assert (said["kernels"], said["method"], said.get("tree")) == (kernels, sums, tree)


@pytest.mark.parametrize("edited", ["conditional", "attraction", "barnes_hut", "update"])
def test_an_edited_formula_runs_as_written(edited):
    assert described()["code"][edited] == "compiled"
    assert described(edited)["code"][edited] == "numpy"


def test_a_map_too_sparse_for_the_dual_tree_still_has_the_right_z():
    tsne = prepared(X).method
    y = np.random.default_rng(0).normal(0, 1e6, (len(X), 2))
    z = exact.repulsion(y, tsne.similarity)[1]
    assert tsne.at_rest(y, 0).z == pytest.approx(z, rel=0.01)


def test_pca_samples_rows_only_where_the_backend_says_so():
    points = clusters(pca.SAMPLED_FROM + 1)[0]
    whole, with_other_product, sampled = (
        finish(pca.principal_axes(points, 2, backend))
        for backend in (Backend(), Backend({pca.product: np.matmul}), Backend(samples_for_pca=True))
    )
    np.testing.assert_array_equal(with_other_product, whole)
    assert 0 < np.abs(sampled - whole).max() < 0.05


def test_with_no_compiled_loops_auto_says_so_once_and_compiled_refuses(monkeypatch, tmp_path):
    monkeypatch.setattr(library, "BUILT", tmp_path)
    monkeypatch.setattr(library, "load", library.load.__wrapped__)
    native._say_once.cache_clear()
    with warnings.catch_warnings(record=True, action="always") as said:
        models = [TSNE(max_iter=1).fit(X[:50]) for _ in range(2)]
    assert [model.backend_ for model in models] == ["numpy"] * 2
    [warning] = said
    assert "NumPy" in str(warning.message)
    assert warning.filename == __file__
    with pytest.raises(InputError, match=tmp_path.name):
        TSNE(backend="compiled").fit(X)
