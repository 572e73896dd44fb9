"""Numbers of every type, labels with gaps, uneven graphs, and fits that are cut short."""

import inspect
from dataclasses import astuple

import joblib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_matrix
from sklearn.datasets import load_digits
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier, radius_neighbors_graph
from sklearn.pipeline import make_pipeline

from samples import agreement, clusters, distances
from tsnelab import TSNE, UMAP, InputError, joint_probabilities
from tsnelab.methods.run import Run
from tsnelab.methods.tsne.settings import Settings

X, LABELS = clusters()
NUMBERS = {
    # Single precision holds each of these exactly.
    TSNE: {
        "n_components": 2,
        "perplexity": 10,
        "early_exaggeration": 6,
        "learning_rate": 20,
        "max_iter": 55,
        "n_iter_without_progress": 100,
        "min_grad_norm": 0,
        "verbose": 0,
        "random_state": 3,
        "angle": 0.25,
        "n_jobs": 2,
        "early_exaggeration_iter": 10,
        "held_exaggeration": 1.5,
        "momentum": 0.75,
        "tail": 1,
        "pca_components": 5,
        "intrinsic": True,
        "intrinsic_target": 3,
        "start_spread": 0.125,
        "warm_up_iter": 5,
    },
    UMAP: {
        "n_neighbors": 10,
        "n_components": 2,
        "n_epochs": 20,
        "learning_rate": 1,
        "min_dist": 0.25,
        "spread": 2,
        "repulsion_strength": 1.5,
        "negative_sample_rate": 3,
        "target_weight": 0.25,
        "random_state": 3,
        "n_jobs": 2,
        "verbose": False,
        "pca_components": 5,
    },
}
ANY_NUMBER = [float, np.float64, np.float32, np.longdouble, np.array]
WHOLE_NUMBER = [np.int64, np.int32, np.uint8, lambda value: np.array(float(value))]


def numeric_arguments(kind):
    parameters = inspect.signature(kind).parameters.values()
    return [
        parameter.name
        for parameter in parameters
        if any(word in str(parameter.annotation) for word in ("int", "float", "bool"))
        or parameter.name == "random_state"
    ]


def forms_of(value):
    forms = ANY_NUMBER + (WHOLE_NUMBER if value == int(value) else [])
    return [form(value) for form in forms + ([np.bool_] if isinstance(value, bool) else [])]


def mapped(kind, arguments):
    tree = {"method": "barnes_hut"} if kind is TSNE else {}
    model = kind(**arguments, **tree).fit(X, LABELS)
    return np.vstack([model.embedding_, model.transform(X[:3] + 0.1)])


@pytest.mark.parametrize("kind", NUMBERS)
@settings(max_examples=25)
@given(data=st.data())
def test_numpy_scalars_and_whole_floats_give_the_map_of_plain_numbers(kind, data):
    arguments = {
        name: data.draw(st.sampled_from(forms_of(NUMBERS[kind][name])), name)
        for name in numeric_arguments(kind)
    }
    np.testing.assert_array_equal(mapped(kind, arguments), mapped(kind, NUMBERS[kind]))


@pytest.mark.parametrize("kind", NUMBERS)
@pytest.mark.parametrize(
    "bad", ["many", np.nan, np.array([[1, 2]]), 1j, -2000, -(10**400)], ids=type
)
def test_a_bad_number_is_refused_by_the_name_of_its_argument(kind, bad):
    for name in numeric_arguments(kind):
        with pytest.raises(InputError, match=f"^{name} must be"):
            kind(**{name: bad}).fit(X)


@pytest.mark.parametrize("kind", NUMBERS)
def test_a_fraction_is_no_whole_number(kind):
    for name, parameter in inspect.signature(kind).parameters.items():
        if parameter.annotation in (int, int | None) and name != "verbose":
            with pytest.raises(InputError, match=f"^{name} must be a whole number"):
                kind(**{name: np.float64(2.5)}).fit(X)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metric": ["cosine"]}, "metric must be one of"),
        ({"method": np.array([1, 2])}, "method must be one of"),
        ({"metric_params": 3}, "metric_params must be a dict"),
        ({"metric": "minkowski", "metric_params": {"p": 0}}, r'metric_params\["p"\] must be'),
        ({"perplexity": [5, "ten"]}, "^perplexity must be"),
    ],
)
def test_other_bad_arguments_are_named(options, message):
    with pytest.raises(InputError, match=message):
        TSNE(**options).fit(X)


def test_settings_steps_and_affinities_take_numpy_numbers():
    made = Settings(dims=np.float32(3), theta=np.array(0.5), intrinsic=np.True_)
    assert repr(astuple(made)) == repr(astuple(Settings(dims=3, theta=0.5, intrinsic=True)))
    np.testing.assert_array_equal(joint_probabilities(X, np.array(9)), joint_probabilities(X, 9))
    model = TSNE().start(X)
    model.step(np.float64(3))
    assert model.n_iter_ == 3
    for bad in (2.5, -1, None):
        with pytest.raises(InputError, match=r"^n must be a whole number"):
            model.step(bad)


@pytest.mark.parametrize(
    ("model", "grid"),
    [
        (TSNE(method="barnes_hut", max_iter=300), {"tsne__angle": np.linspace(0.2, 0.8, 2)}),
        (UMAP(n_epochs=50), {"umap__n_neighbors": np.linspace(5, 15, 2)}),
    ],
    ids=["tsne", "umap"],
)
def test_a_grid_search_over_linspace(model, grid):
    pipeline = make_pipeline(model.set_params(random_state=0), KNeighborsClassifier())
    assert GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(X, LABELS).best_score_ > 0.95


@pytest.mark.parametrize("kind", [TSNE, UMAP])
def test_each_row_of_an_uneven_graph_keeps_its_own_neighbours(kind):
    data, digit = load_digits(return_X_y=True)
    graph = radius_neighbors_graph(data[:900], 29, mode="distance")
    assert np.diff(graph.indptr).min() == 1
    model = kind(metric="precomputed", random_state=0).fit(graph)
    assert agreement(model.embedding_, digit[:900], k=10) > 0.93
    pairs = model._run.method.pairs
    assert graph[pairs.i, pairs.j].all()

    to_fitted = distances(data[:1000])[900:, :900]
    to_fitted[to_fitted > np.maximum(29, to_fitted.min(axis=1, keepdims=True))] = 0
    new = csr_matrix(to_fitted)
    placed = model.transform(new)
    classifier = KNeighborsClassifier().fit(model.embedding_, digit[:900])
    assert classifier.score(placed, digit[900:1000]) > 0.9
    longest = np.diff(new.indptr).argmax()
    np.testing.assert_allclose(placed[longest], model.transform(new[[longest]])[0], atol=1e-4)


HIDDEN = np.arange(120) // 4 % 2 == 0
NAMES = np.array(list("abcd"), object)[LABELS]
GAPPED = {
    "NaN": np.where(HIDDEN, np.nan, LABELS),
    "None": np.where(HIDDEN, None, NAMES),
    "NaN in a list of text": np.where(HIDDEN, np.nan, NAMES).tolist(),
    "-1 in a list of text": np.where(HIDDEN, -1, NAMES).tolist(),
    "NA among numbers": pd.Series(LABELS, dtype="Int64").mask(HIDDEN),
    "NA among text": pd.Series(NAMES, dtype="string").mask(HIDDEN),
    "categories": pd.Series(NAMES, dtype="category").mask(HIDDEN),
    "NaT": pd.Series(pd.to_datetime(LABELS, unit="D")).mask(HIDDEN),
}


@pytest.mark.parametrize("name", GAPPED)
def test_a_missing_label_is_no_label(name):
    model = UMAP(n_epochs=100, random_state=0)
    Y = model.fit_transform(X, GAPPED[name])
    np.testing.assert_array_equal(Y, model.fit_transform(X, np.where(HIDDEN, -1, LABELS)))
    assert agreement(Y, HIDDEN) < 0.6


@pytest.mark.parametrize("kind", [TSNE, UMAP])
@pytest.mark.parametrize("call", [lambda m: m.fit(X), lambda m: m.start(X).step(99)])
def test_after_ctrl_c_the_attributes_are_those_of_the_last_step(kind, call, monkeypatch):
    expected = kind(random_state=0).start(X)
    expected.step(30)
    step = Run.step

    def interrupted(run):
        if run.steps == 30:
            raise KeyboardInterrupt
        step(run)

    monkeypatch.setattr(Run, "step", interrupted)
    model = kind(random_state=0)
    with pytest.raises(KeyboardInterrupt):
        call(model)
    assert model.n_iter_ == 30
    for name in (name for name in vars(expected) if name.endswith("_")):
        np.testing.assert_array_equal(getattr(model, name), getattr(expected, name))
    np.testing.assert_array_equal(model.transform(X[:5]), model.embedding_[:5])


def test_a_second_fit_that_is_interrupted_at_once_leaves_the_first_whole():
    def interrupted(a, b):
        raise KeyboardInterrupt

    model = TSNE(max_iter=20).fit(X)
    with pytest.raises(KeyboardInterrupt):
        model.set_params(metric=interrupted).fit(X[:50])
    model.set_params(metric="euclidean")
    np.testing.assert_array_equal(model.transform(X[:5]), model.embedding_[:5])


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (TSNE(method="exact"), {"perplexity": 10}),
        (TSNE(method="barnes_hut"), {"perplexity": 10}),
        (TSNE(3, method="barnes_hut", pca_components=4), {"perplexity": 35}),
        (UMAP(), {"n_neighbors": 20}),
    ],
    ids=repr,
)
def test_a_model_in_read_only_memory_steps_and_transforms(model, change, tmp_path):
    model.start(X).step(20)
    joblib.dump(model, tmp_path / "model")
    loaded = joblib.load(tmp_path / "model", mmap_mode="r")
    np.testing.assert_array_equal(loaded.transform(X[:5] + 0.1), model.transform(X[:5] + 0.1))
    for params in ({}, change):
        steps = [each.set_params(**params).step(5) for each in (loaded, model)]
        np.testing.assert_array_equal(*steps)
