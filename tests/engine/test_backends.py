"""The compiled backend against NumPy's, its threads, and the way back to NumPy."""

import warnings

import numpy as np
import pytest

from samples import agreement, clusters
from tsnelab import TSNE, UMAP, InputError, native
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
