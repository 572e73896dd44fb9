import pickle
import subprocess
import sys

import numpy as np
import pytest
import sklearn.manifold
from scipy.sparse import csr_matrix
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.datasets import load_digits
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from harness import ROOT
from samples import agreement, clusters, distances
from tsnelab import TSNE

X, LABELS = clusters()


def test_it_takes_all_of_scikit_learns_arguments_and_sets_its_attributes():
    theirs = sklearn.manifold.TSNE(max_iter=300, random_state=0).fit(X)
    ours = TSNE(**theirs.get_params()).fit(X)
    assert {name for name in vars(theirs) if name[-1] == "_"} <= set(vars(ours))
    assert ours.embedding_.shape == (120, 2)
    assert agreement(ours.embedding_, LABELS) == 1


@pytest.mark.parametrize("dims", [2, 3])
def test_its_kl_is_level_with_scikit_learns(dims):
    digits = load_digits().data[:300]
    options = {"n_components": dims, "method": "exact", "random_state": 0, "max_iter": 750}
    theirs = sklearn.manifold.TSNE(**options).fit(digits).kl_divergence_
    assert TSNE(**options).fit(digits).kl_divergence_ < 1.05 * theirs


def test_it_clones_pickles_and_works_in_a_pipeline():
    model = TSNE(perplexity=10, max_iter=300, random_state=3)
    assert repr(clone(model)) == "TSNE(perplexity=10, max_iter=300, random_state=3)"
    pipeline = make_pipeline(StandardScaler(), model, KNeighborsClassifier())
    pipeline.set_params(tsne__perplexity=12).fit(X[:80], LABELS[:80])
    assert pickle.loads(pickle.dumps(pipeline)).score(X[80:], LABELS[80:]) == 1
    assert make_pipeline(StandardScaler(), model).fit(X).transform(X[:3]).shape == (3, 2)


def test_stepping_gives_the_same_map_as_fitting():
    stepped = TSNE(random_state=1).start(X)
    for steps in (1, 99, 200):
        stepped.step(steps)
    fitted = TSNE(random_state=1, max_iter=300).fit_transform(X)
    np.testing.assert_array_equal(stepped.embedding_, fitted)


def test_a_live_parameter_morphs_a_stepped_run():
    model = TSNE(random_state=1, perplexity=5, max_iter=400).fit(X)
    model.set_params(perplexity=60).step(300)
    assert model.kl_divergence_ < 0.05


def test_it_stops_early_and_says_so(capsys):
    model = TSNE(min_grad_norm=1e-3, verbose=1, random_state=0).fit(X)
    assert 250 < model.n_iter_ < 1000
    assert "Iteration 50: KL" in (said := capsys.readouterr().out)
    assert "Stopping early" in said


@pytest.mark.parametrize("options", [{}, {"pca_components": 20}, {"metric": "cosine"}])
def test_new_points_land_among_their_own_kind(options):
    data, digit = load_digits(return_X_y=True)
    data, digit = data[:600], digit[:600]
    new = np.arange(600) % 7 == 0
    model = TSNE(random_state=0, max_iter=400, **options).fit(data[~new])
    before = model.embedding_.copy()
    classifier = KNeighborsClassifier().fit(before, digit[~new])
    assert classifier.score(model.transform(data[new]), digit[new]) > 0.93
    np.testing.assert_array_equal(model.transform(data[~new][:20]), before[:20])


def test_sparse_input_a_metric_function_and_a_matrix_all_give_the_same_kl():
    options = {"max_iter": 0, "init": X[:, :2]}
    expected = TSNE(**options).fit(X).kl_divergence_
    for model, data in [
        (TSNE(**options), csr_matrix(X)),
        (TSNE(**options, metric=lambda a, b: np.linalg.norm(a - b)), X),
        (TSNE(**options, metric="precomputed"), distances(X)),
    ]:
        assert model.fit(data).kl_divergence_ == pytest.approx(expected)
    assert model.transform(cdist(X[:5] + 0.1, X)).shape == (5, 2)


@pytest.mark.parametrize(
    ("options", "data", "message"),
    [
        ({"angle": 2}, X, "angle must be a number from 0 to 1"),
        ({"n_components": 1.5}, X, "n_components must be a whole number"),
        ({"learning_rate": "fast"}, X, 'or "auto"'),
        ({"metric": "mahalanobis"}, X, "one of euclidean"),
        ({"max_iter": -1}, X, "max_iter"),
        ({"init": X[:5, :2]}, X, "must have 120 rows"),
        ({"metric": "precomputed"}, X, "must be square"),
        ({"metric": "precomputed"}, np.exp(-distances(X)), "similarities"),
        ({"metric": "cosine"}, np.vstack([X, np.zeros(8)]), "Row 121 is all zeros"),
        ({}, X[0], "shape is"),
        ({}, [[1, 2], [3]], "all of one length"),
        ({}, [["a", "b"]], "rows of numbers"),
    ],
)
def test_bad_input_names_its_cause(options, data, message):
    with pytest.raises(ValueError, match=message):
        TSNE(**options).fit(data)


def test_numpy_is_the_only_dependency():
    code = """
import sys, numpy.random
before = set(sys.modules)
import tsnelab.session.session
tsnelab.TSNE(perplexity=2, max_iter=5).fit(numpy.eye(9).cumsum(0))
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"""
    found = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "py", text=True)
    assert set(found.split()) <= {"tsnelab", "numpy"}
