"""What marks a group, against SciPy and against what was planted."""

import numpy as np
import pytest
from scipy.stats import ttest_ind

from samples import prepared
from tsnelab import datasets
from tsnelab.analysis import markers
from tsnelab.arrays import finish
from tsnelab.session import questions


def marks(X, rows, others=(), texts=()):
    run = prepared(X, perplexity=2)
    subject = questions.Subject(X, X, run.method, run.positions)
    return finish(questions.marks(subject, rows, others, list(texts)))


@pytest.mark.parametrize("seed", range(5))
def test_planted_features_come_first_whatever_their_units(seed):
    random = np.random.default_rng(seed)
    X, planted = random.normal(size=(400, 200)), random.permutation(200)[:3]
    X[:60, planted] += [4, -2.7, 1.5]
    X = (X + random.normal(0, 50, 200)) * 10 ** random.uniform(-3, 3, 200)
    found = marks(X, np.arange(60))["features"][:3]
    assert [feature["index"] for feature in found] == list(planted)
    assert [feature["effect"] for feature in found] == pytest.approx([4, -2.7, 1.5], rel=0.3)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_effect_sizes_are_scipys_t_over_the_root_of_the_sizes(dtype):
    X = (np.random.default_rng(0).gamma(2, size=(3000, 40)) + 1e4).astype(dtype)
    rows, others = np.arange(0, 900, 3), np.arange(1000, 3000)
    effects, mean, _ = finish(markers.effect_sizes(X, rows, others))
    t = ttest_ind(X[rows].astype(float), X[others].astype(float)).statistic
    np.testing.assert_allclose(effects, t * np.sqrt(1 / 300 + 1 / 2000), atol=1e-8)
    np.testing.assert_allclose(mean, X[rows].mean(axis=0, dtype=float))


def test_b_cells_are_marked_by_their_known_genes():
    cells = datasets.load("genes")
    rows = np.flatnonzero(np.array(cells.annotations["cell type"]) == "CD19+ B")
    found = [cells.feature_names[f["index"]] for f in marks(cells.features, rows)["features"]]
    assert found[:2] == ["CD79A", "MS4A1"]
    assert "CD79B" in found


def test_against_a_second_selection_only_what_tells_those_two_apart_counts():
    X = np.random.default_rng(0).normal(size=(300, 5))
    X[:100, 0] += 9
    X[:50, 3] += 2
    assert marks(X, np.arange(50))["features"][0]["index"] == 0
    first = marks(X, np.arange(50), np.arange(40, 100))["features"][0]
    assert first["index"] == 3
    assert first["means"] == pytest.approx([X[:50, 3].mean(), X[50:100, 3].mean()])
    assert [shares.sum() for shares in first["shares"]] == pytest.approx([1, 1])


def test_constant_features_one_row_and_all_rows():
    X = np.c_[np.ones(20), np.arange(20) < 5, np.arange(20) % 3].astype(float)
    found = marks(X, np.arange(5))["features"]
    assert [(f["index"], f["effect"]) for f in found[:1]] == [(1, pytest.approx(100))]
    assert 0 not in [feature["index"] for feature in found]
    assert np.isfinite([feature["effect"] for feature in marks(X, [3])["features"]]).all()
    assert marks(X, np.arange(20))["others"] == 0


def test_telling_words_are_neither_common_nor_rare():
    texts = [f"The {'Refund' if k < 30 else 'parcel'} of order {k}" for k in range(100)]
    texts[0] += " zebra"
    X = np.random.default_rng(0).normal(size=(100, 2))
    assert marks(X, np.arange(40), texts=texts)["words"] == [
        {"word": "Refund", "shares": (0.75, 0)}
    ]
