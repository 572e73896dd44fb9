"""The library past the page's limits."""

import signal
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from harness import ROOT
from samples import clusters, space_of
from tsnelab import TSNE, UMAP, InputError, limits, make_map, memory, pca, prepare, show
from tsnelab.arrays import finish
from tsnelab.forces import exact
from tsnelab.forces.similarity import Similarity
from tsnelab.lazy_matrix import LazyMatrix
from tsnelab.methods.tsne import method as tsne_method
from tsnelab.native import choose_backend
from tsnelab.prepare.kinds import Preparation
from tsnelab.sparse import SparseMatrix

X, LABELS = clusters(120_000, 4)
ENVIRONMENT = {"PYTHONPATH": str(ROOT / "py"), "OPENBLAS_NUM_THREADS": "1"}


def test_a_map_has_every_point_and_its_page_says_that_it_is_a_sample(tmp_path):
    made = make_map(X, perplexity=5, steps=20, init="random")  # That start gives nothing away.
    assert sum(len(region.rows) for region in made.regions()) == len(made.positions) == 120_000
    made.save(tmp_path / "map.png")
    made.save(tmp_path / "map.html")
    assert "sample of 100,000 of the 120,000" in (tmp_path / "map.html").read_text()


def test_a_notebooks_lab_shows_a_stated_sample():
    lab = show(X, LABELS)
    table = lab.table
    assert "random sample of the 120,000" in lab.preparation[-1]
    np.testing.assert_array_equal(np.float64(table.annotations["label"]), LABELS[table.source_rows])
    assert lab.describe()["table"]["points"] == 100_000


@pytest.mark.parametrize("estimator", [TSNE(), UMAP()])
def test_a_job_is_refused_if_its_memory_is_not_there(estimator, monkeypatch):
    monkeypatch.setattr(memory, "available", lambda: 1e8)
    with pytest.raises(InputError, match=r"needs about 0\.\d+ GB more memory, and 0.1 GB is free"):
        estimator.fit(X)


def test_a_cap_on_the_process_counts_as_the_memory_that_there_is():
    code = """import resource, numpy, tsnelab
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
tsnelab.TSNE().fit(numpy.arange(4e6).reshape(-1, 2))"""
    run = subprocess.run([sys.executable, "-c", code], env=ENVIRONMENT, capture_output=True)
    assert b"InputError: This needs about 6 GB more memory" in run.stderr


def test_single_precision_is_never_copied_as_double():
    wide = np.random.default_rng(0).random((110_000, 100), np.float32)
    tracemalloc.start()
    space_of(wide)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * wide.nbytes


def test_the_command_shows_its_progress_and_ends_on_ctrl_c(tmp_path):
    np.save(tmp_path / "x.npy", X)
    words = ["map", "x.npy", "-o", "y.csv", "-s", "steps=50000", "-s", "n_jobs=2"]
    with subprocess.Popen(
        [sys.executable, "-m", "tsnelab", *words],
        cwd=tmp_path,
        env=ENVIRONMENT,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        line = command.stderr.readline()
        command.send_signal(signal.SIGINT)
        assert (line[-2:], command.wait(), command.stderr.read()) == ("%\n", 130, "")
    assert not (tmp_path / "y.csv").exists()


def test_the_approximate_search_finds_nearly_all_neighbours():
    data = clusters(60_000, 12)[0]
    found = finish(space_of(data).neighbors(30)).indices[:500]
    true = NearestNeighbors(n_neighbors=31).fit(data).kneighbors(data[:500])[1][:, 1:]
    assert np.mean([*map(np.isin, true, found)]) > 0.96


@pytest.mark.parametrize("dims", [2, 3])
@pytest.mark.parametrize("tail", [1, 0.5, np.inf])
@pytest.mark.parametrize(("theta", "tolerance"), [(0, 1e-4), (0.3, 0.06)])
def test_the_tree_repels_new_points_as_the_sum_over_all_does(dims, tail, theta, tolerance):
    y, w = clusters(3050, dims)[0], Similarity(tail)
    push, z = choose_backend().approximate.repulsion_on(y[:50], y[50:], w, theta)
    true_push, true_z = exact.repulsion_on(y[:50], y[50:], w)
    np.testing.assert_allclose(z, true_z, rtol=tolerance)
    np.testing.assert_allclose(push, true_push, atol=tolerance * np.abs(true_push).max())


def test_new_points_join_their_class_on_a_large_map_whatever_their_batch():
    fitted = TSNE(max_iter=300, perplexity=10, random_state=0).fit(X[:25_000])
    new = slice(25_000, 28_000)
    placed = fitted.transform(X[new])
    judge = KNeighborsClassifier().fit(fitted.embedding_, LABELS[:25_000])
    assert judge.score(placed, LABELS[new]) > 0.97
    np.testing.assert_array_equal(fitted.transform(X[new][:7]), placed[:7])


def test_many_cells_counts_are_never_made_dense(monkeypatch):
    monkeypatch.setattr(limits, "PAGE_POINTS", 1000)
    for name in ("SAMPLED_FROM", "ALWAYS_SAMPLED_FROM", "SAMPLED_VALUES"):
        monkeypatch.setattr(pca, name, 1000)
    random, cells, genes = np.random.default_rng(0), 15_000, 2000
    types = random.integers(4, size=cells)
    found = types[:, None] * 25 + random.integers(25, size=(cells, 12))
    found = np.hstack([found, random.integers(genes, size=(cells, 6))])
    counts = sparse.csr_matrix(
        (np.ones(found.size, np.float32), (np.arange(cells).repeat(18), found.ravel()))
    )
    tracemalloc.start()
    made = make_map(counts, prepare="counts", perplexity=5, steps=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.5 * 4 * cells * genes
    judge = KNeighborsClassifier().fit(made.positions[500:], types[500:])
    assert judge.score(made.positions[:500], types[:500]) > 0.7
    own = counts[types == 0].mean(axis=0).A1
    for marker in made.markers(types == 0):
        assert marker.mean == pytest.approx(own[int(marker.name.split()[-1]) - 1], rel=1e-3)


@pytest.mark.parametrize("method", ["counts", "variable", "none"])
def test_lazy_features_are_the_dense_ones(method, monkeypatch):
    random = np.random.default_rng(0)
    counts = random.poisson(random.random(2300) / 3, (60, 2300)).astype(np.float32)
    counts[7] = 0
    stored = sparse.csc_matrix(counts).tocoo()
    matrix = SparseMatrix(counts.shape, stored.row, stored.col, stored.data)
    dense = finish(prepare.apply(Preparation(method, ""), counts)).features
    monkeypatch.setattr(limits, "PAGE_POINTS", 10)
    lazy = finish(prepare.apply(Preparation(method, ""), matrix)).features
    assert isinstance(lazy, LazyMatrix)
    for key in (slice(None), 3, (slice(5, 50, 4), 9), np.array([8, 2, 8]), (slice(9), [4, 1])):
        np.testing.assert_array_equal(lazy[key], dense[key], strict=True)


def test_reusing_the_repulsion_keeps_the_loss_true_and_the_map_as_good(monkeypatch):
    def losses(above):
        monkeypatch.setattr(tsne_method, "REUSED_ABOVE", above)
        run, shown, true = TSNE(perplexity=10).start(X[:3000])._run, [], []
        for _ in range(400):
            run.step()
            shown.append(run.loss)
            true.append(run.method.at_rest(run.positions, run.steps).loss)
        return np.array(shown), np.array(true)

    (shown, true), (fresh, _) = losses(1000), losses(3000)
    assert 0 < np.abs(shown - true).max() < 0.02
    assert true[-1] == pytest.approx(fresh[-1], rel=0.05)
