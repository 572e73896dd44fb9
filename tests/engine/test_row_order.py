"""Many distances tie in these data sets, and the order of their rows must not show."""

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from scipy.spatial.distance import cdist

from samples import agreement, distances
from tsnelab import TSNE, UMAP, InputError
from tsnelab.analysis import apartness
from tsnelab.analysis.quality import Yardstick
from tsnelab.arrays import finish
from tsnelab.backend import NUMPY
from tsnelab.forces.pairs import Pairs
from tsnelab.methods import spectral
from tsnelab.native import choose_backend
from tsnelab.neighbors import approximate, sparse_spaces
from tsnelab.neighbors.metric_space import MetricSpace
from tsnelab.session.data import LoadedData
from tsnelab.session.edits import Edits
from tsnelab.session.maps import Maps
from tsnelab.settings import CommonSettings
from tsnelab.table import Table

N = 900
ANSWERS = (np.random.default_rng(0).random((N, 8)) < 0.15).astype(float)
SITE = np.arange(N) * 3 // N
"""The rows are sorted by it, and it has nothing to do with the answers."""
CHANCE = pytest.approx(1 / 3, abs=0.035)
MODELS = {
    "tsne": lambda **options: TSNE(perplexity=10, max_iter=400, random_state=0, **options),
    "umap": lambda **options: UMAP(n_epochs=200, random_state=0, **options),
}


@pytest.fixture
def small_buckets(monkeypatch):
    monkeypatch.setattr(approximate, "SEARCH_ALL_UP_TO", 100)
    monkeypatch.setattr(approximate, "BUCKET_SIZE", 30)
    monkeypatch.setattr(approximate, "FEWEST_CANDIDATES", 100)
    monkeypatch.setattr(approximate, "MOST_PAIRS", 300 * N)


def assert_shows_answers_and_no_site(Y):
    patterns, counts = np.unique(ANSWERS, axis=0, return_inverse=True, return_counts=True)[1:]
    common = counts[patterns] > 20
    assert agreement(Y, SITE, k=10) == CHANCE
    assert agreement(Y[common], patterns[common], k=10) > 0.98


@pytest.mark.parametrize("name", MODELS)
def test_a_label_that_only_sorts_the_rows_is_at_chance_on_the_map(name):
    assert_shows_answers_and_no_site(MODELS[name]().fit_transform(ANSWERS))


@pytest.mark.parametrize("name", MODELS)
def test_it_is_at_chance_with_the_approximate_search(name, small_buckets):
    model = MODELS[name]().fit(ANSWERS)
    assert model._run.method.space._buckets
    assert_shows_answers_and_no_site(model.embedding_)


@pytest.mark.parametrize("algorithm", MODELS)
def test_it_is_at_chance_in_the_pages_session(algorithm):
    maps = Maps(LoadedData(Table(ANSWERS), choose_backend()), Edits())
    recipe = {"maps": [{"algorithm": algorithm, "settings": {}}], "edits": {}}
    [shown] = finish(maps.start(recipe, 500))["frame"]["maps"]
    assert_shows_answers_and_no_site(shown["positions"].reshape(N, 2))


def whole_graph(X):
    """Every pair is listed, those at a distance of 0 too."""
    graph = csr_matrix(distances(X) + 1)
    graph.data -= 1
    return graph


SEARCHES = {
    "compiled": lambda X: (MetricSpace, X, "euclidean", choose_backend("compiled")),
    "numpy": lambda X: (MetricSpace, X, "euclidean", NUMPY),
    "manhattan": lambda X: (MetricSpace, X, "manhattan", choose_backend("compiled")),
    "formula": lambda X: (MetricSpace, X, "hamming", NUMPY),
    "matrix": lambda X: (MetricSpace, distances(X), "precomputed", NUMPY),
    "sparse": lambda X: (sparse_spaces.SparseSpace, csr_matrix(X), "euclidean", NUMPY),
    "graph": lambda X: (sparse_spaces.GraphSpace, whole_graph(X), "precomputed", NUMPY),
}


def space_by(search, X):
    kind, data, metric, backend = SEARCHES[search](X)
    return kind(data, CommonSettings(metric=metric), backend)


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("X", [ANSWERS, np.eye(240)], ids=["copies", "all equally far"])
def test_every_search_gives_true_neighbours_with_no_bias_and_no_hubs(search, X):
    n = len(X)
    site = np.arange(n) * 3 // n
    found = finish(space_by(search, X).neighbors(15)).indices
    true = distances(X) + np.diag(np.full(n, np.inf))
    np.testing.assert_array_equal(np.take_along_axis(true, found, 1), np.sort(true)[:, :15])
    assert np.diff(np.sort(found)).all()
    assert np.bincount(site[found].ravel()) / found.size == CHANCE
    assert (site[found] == site[:, None]).mean() == CHANCE
    assert np.bincount(found.ravel()).max() < 3 * 15
    np.testing.assert_array_equal(finish(space_by(search, X).neighbors(4)).indices, found[:, :4])


@pytest.mark.parametrize("search", SEARCHES)
def test_new_rows_take_their_tied_neighbours_from_all_over_the_file(search):
    X = np.eye(240)
    new = X[:120] / 2
    if search in ("matrix", "graph"):
        new = cdist(new, X) if search == "matrix" else csr_matrix(cdist(new, X))
    found = np.vstack([indices for indices, _ in space_by(search, X).nearest_to(new, 16)])
    assert np.bincount(found[:, 1:].ravel() // 80) / found[:, 1:].size == CHANCE


def test_rows_at_no_distance_that_differ_are_not_taken_for_copies():
    D = distances(np.random.default_rng(0).normal(size=(60, 3)))
    for row in range(0, 60, 2):
        D[row, row + 1] = D[row + 1, row] = 0
    space = MetricSpace(D, CommonSettings(metric="precomputed"))
    found = finish(space.neighbors(8))
    listed = np.take_along_axis(D, found.indices, 1)
    np.testing.assert_array_equal(listed, found.distances * space.unit)


def test_the_analysis_ranks_tied_rows_in_no_order():
    space = MetricSpace(np.eye(240), CommonSettings())
    ranks = finish(Yardstick.of(space)).ranks.mean(axis=0)
    others = finish(apartness.surroundings(space, np.arange(10), np.arange(10, space.n)))
    for order in (ranks, others):
        assert abs(np.corrcoef(order, np.arange(len(order)))[0, 1]) < 0.2


def test_the_spectral_start_puts_pieces_with_one_centre_in_no_order():
    no_pairs = Pairs(np.zeros(N + 1, np.int32), np.empty(0, np.int32), np.empty(0))
    y = finish(spectral.layout(no_pairs, np.zeros((N, 2)), NUMPY))
    assert agreement(y, SITE, k=8) == CHANCE


def baskets():
    """Three kinds of row, and then 60 rows that each have columns of their own."""
    kind = np.repeat(np.arange(4), [100, 100, 100, 60])
    X = np.zeros((360, 151))
    may_have = np.arange(90) // 30 == kind[:300, None]
    X[:300, :90] = may_have & (np.random.default_rng(0).random((300, 90)) < 0.4)
    X[300:, 90:150] = np.eye(60)
    return X, kind


@pytest.mark.parametrize("init", ["spectral", "random"])
def test_rows_that_share_nothing_stand_apart_under_jaccard(init):
    X, kind = baskets()
    model = UMAP(metric="jaccard", init=init, random_state=0).fit(X)
    Y = model.embedding_
    stranger = model.transform(np.eye(151)[-1:])
    assert agreement(Y[:300], kind[:300]) == 1
    assert cdist(np.vstack([Y[300:], stranger]), Y[:300]).min() > 1


def test_it_says_so_if_no_rows_share_anything():
    with pytest.raises(InputError, match="in common"):
        UMAP(metric="jaccard").fit(np.eye(30))
