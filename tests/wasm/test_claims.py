"""What the lesson says of each figure, on the figure's own settings, with its seed and others.

tests/site runs these in Pyodide, on the engine that the site ships.
"""

import json
from dataclasses import dataclass, fields

import numpy as np
import pytest

from samples import agreement, distances, nearest, prepared, q_matrix, separation
from sitebuild import lesson
from tsnelab import datasets
from tsnelab.analysis.scores import Scorer
from tsnelab.arrays import finish
from tsnelab.forces import exact
from tsnelab.methods import METHODS
from tsnelab.methods.run import Run
from tsnelab.methods.tsne import blackboard, views
from tsnelab.session.settings import PageSettings

FIGURES = lesson.figures()


@dataclass
class Map:
    X: np.ndarray
    labels: np.ndarray
    run: Run

    @property
    def Y(self):
        return self.run.positions

    @property
    def separation(self):
        return separation(self.Y, self.labels)

    def kept(self, Y=None):
        true, drawn = (
            finish(self.run.method.space.neighbors(10)).indices[:, :10],
            nearest(self.Y if Y is None else Y, 10),
        )
        return (true[:, :, None] == drawn[:, None]).sum() / true.size

    def centre(self, label):
        return self.Y[self.labels == label].mean(axis=0)

    def size_ratio(self, a, b, Z=None):
        Z = self.Y if Z is None else Z
        return np.sqrt(
            Z[self.labels == a].var(axis=0).sum() / Z[self.labels == b].var(axis=0).sum()
        )

    def gap_ratio(self):
        far, near = (np.linalg.norm(self.centre("A") - self.centre(other)) for other in "CB")
        return far / near


def typed(text):
    return (
        text if text[:1].isalpha() and text not in ("true", "false") else json.loads(text or "true")
    )


def pytest_generate_tests(metafunc):
    if "maps" in metafunc.fixturenames:
        is_of_umap = "umap" in FIGURES[figure_of(metafunc.function)].get("compare", "")
        metafunc.parametrize("maps", [1, 2, 3] if is_of_umap else [1, 2], indirect=True)


def figure_of(test):
    return test.__name__.removeprefix("test_").replace("_", "-")


@pytest.fixture
def maps(request):
    """Makes the maps of the figure that the test is named after."""
    given = FIGURES[figure_of(request.function)]
    name = given.get("data", "blobs")
    entry = datasets.ENTRIES[name]
    values = {"steps": PageSettings.steps, **entry.presets} | {
        k: typed(v) for k, v in given.items()
    }
    sliders = {key: values[key] for key in entry.sliders if key in values}
    archive = (
        (lesson.ROOT / f"py/tsnelab/datasets/files/{name}.npz").read_bytes()
        if entry.credit
        else None
    )
    data = datasets.load(name, archive=archive, **sliders)
    labels = np.array(next(iter(data.annotations.values()), []))
    varied, _, listed = given.get("compare", "seed:1").partition(":")

    def make(only=None, **changes):
        made = []
        for value in [only] if only else listed.split(","):
            chosen = values | {varied: typed(value)} | changes
            chosen["seed"] = chosen.get("seed", 1) + 10 * (request.param - 1)
            algorithm = chosen.get("algorithm", "tsne")
            kind = METHODS[algorithm]
            names = {row.name for row in fields(kind.settings_type)} & chosen.keys()
            settings = {key: chosen[key] for key in names}
            steps = (vars(kind.settings_type()) | chosen)[kind.length]
            run = prepared(data.features, steps=steps, algorithm=algorithm, **settings)
            made.append(Map(data.features, labels, run))
        return made

    return make


def pca(X):
    left, lengths, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return left[:, :2] * lengths[:2]


def likeness(A, B):
    return np.corrcoef(distances(A).ravel(), distances(B).ravel())[0, 1]


def pieces(Y):
    """Groups with no gap inside them wider than 4% of the map."""
    linked, group = distances(Y) < 0.04 * distances(Y).max(), np.arange(len(Y))
    for _ in range(len(Y)):
        group = np.where(linked, group, len(Y)).min(axis=1)
    return len(set(group))


def evenness(Y):
    """The nearest point's distance over the tenth's. It is 0.26 for points dropped at random."""
    ordered = np.sort(distances(Y), axis=1)
    return np.median(ordered[:, 1]) / np.median(ordered[:, 10])


def test_every_figure_has_its_claims_tested():
    assert [name for name in FIGURES if f"test_{name.replace('-', '_')}" not in globals()] == []


def test_unroll(maps):
    [made] = maps()
    assert made.X.shape[1] == 8 * 8
    assert made.kept() > 0.5


def test_first(maps):
    [m] = maps()
    assert agreement(pca(m.X), m.labels) < 0.65 < 0.95 < agreement(m.Y, m.labels)


def test_one_step():
    boards = [blackboard.one_step()]
    for _ in range(14):
        boards.append(blackboard.one_step(map=boards[-1]["moved"]))
    assert np.all(np.diff([board["kl"] for board in boards[:11]]) < 0)
    assert agreement(np.array(boards[-1]["map"]), np.arange(6) // 3, 2) == 1


def test_neighbours(maps):
    sigmas, outside = [], []
    for perplexity in (10, 20, 30):
        [m] = maps(perplexity=perplexity, steps=0)
        seen = finish(views.inspect(m.run.method, m.run.state, 0))
        assert seen["perplexity"] == pytest.approx(perplexity)
        sigmas.append(seen["sigma"])
        outside.append(seen["p"][m.labels[seen["neighbors"]] != m.labels[0]].sum())
        assert m.run.method.pairs.dense().sum(axis=1).min() >= 1 / (2 * len(m.X))
    assert sigmas == sorted(sigmas)
    assert outside[0] < outside[1] < outside[2]


def test_crowding(maps):
    gaussian, student = maps()
    assert student.separation > 1.3 * gaussian.separation
    assert student.kept() > gaussian.kept() + 0.1


def test_matrices(maps):
    [start], [end] = maps(steps=0), maps()
    assert q_matrix(start.Y).max() == pytest.approx(1 / (80 * 79), rel=0.2)
    assert q_matrix(end.Y)[end.labels[:, None] == end.labels].sum() > 0.95


def test_lopsided(maps):
    [m] = maps()
    assert m.kept() > m.kept(pca(m.X)) + 0.2
    assert global_score(m, pca(m.X)) > global_score(m) + 0.02


def test_springs(maps):
    [m] = maps()
    forces = [views.springs(m.run.method, m.run.state, point) for point in range(len(m.Y))]
    pull, push = (np.array([force[name] for force in forces]) for name in ("pull", "push"))
    assert np.linalg.norm(pull + push) < 0.02 * np.linalg.norm(pull)


def test_exaggeration(maps):
    without, exaggerated = maps()
    assert 0.9 * without.run.loss < exaggerated.run.loss < without.run.loss
    assert min(agreement(m.Y, m.labels) for m in (without, exaggerated)) > 0.95


def test_perplexity(maps):
    two, five, thirty, fifty, most = maps()
    assert min(pieces(two.Y), pieces(five.Y)) > 8
    assert pieces(thirty.Y) == pieces(fifty.Y) == 2
    assert most.separation > 4


def test_stopping(maps):
    *early, finished = maps()
    for m in early:
        assert m.separation > 1.5 * finished.separation
        assert m.kept() < 0.5 < 0.8 < finished.kept()


def test_seeds(maps):
    first, *others = maps()
    assert min(m.kept() for m in (first, *others)) > 0.85
    assert max(likeness(first.Y, m.Y) for m in others) < 0.95
    steps = [np.linalg.norm(m.Y - np.roll(m.Y, 1, axis=0), axis=1) for m in (first, *others)]
    assert sum(step.max() > 5 * np.median(step) for step in steps) >= 3  # Torn.
    first, *others = maps(perplexity=30)
    assert min(likeness(first.Y, m.Y) for m in others) > 0.98


def test_sizes(maps):
    [m] = maps()
    assert m.size_ratio("A", "B", m.X) == pytest.approx(10, rel=0.1)
    assert m.size_ratio("A", "B") == pytest.approx(1, rel=0.2)


def test_gaps(maps):
    assert [m.gap_ratio() for m in maps()] == pytest.approx([1, 2.3, 5], rel=0.13)


def test_more_points(maps):
    # It is 5 in the data. Here the seed decides which gap is the longer.
    assert [m.gap_ratio() for m in maps()] == pytest.approx([1, 1, 1], abs=0.5)


def test_noise(maps):
    low, *higher = (evenness(m.Y) for m in maps())
    assert low < 0.18 < 0.24 < min(higher)


def test_shapes(maps):
    made = maps()
    for Z in (made[0].X, *(m.Y for m in made)):
        lengths = np.linalg.svd(Z - Z.mean(axis=0))[1]
        assert 1.7 < lengths[0] / lengths[1] < 2.8
    faithful = [likeness(m.X, m.Y) for m in made]
    assert faithful == sorted(faithful)


def test_nested(maps):
    made = maps()
    for m in made[1:]:
        reach = np.linalg.norm(m.Y - m.centre("B"), axis=1)
        assert np.median(reach[m.labels == "A"]) < np.median(reach[m.labels == "B"])
        assert np.linalg.norm(m.centre("A") - m.centre("B")) < 0.3 * reach[m.labels == "B"].mean()
    assert made[0].size_ratio("B", "A") < 1.5
    assert made[1].size_ratio("B", "A") == pytest.approx(2, rel=0.15)
    assert made[2].size_ratio("B", "A") > 200


def test_rings(maps):
    def overlap(m):
        along = m.Y @ (m.centre("B") - m.centre("A"))
        return along[m.labels == "A"].max() > along[m.labels == "B"].min()

    assert [overlap(m) for m in maps()] == [False, True]


def test_separated(maps):
    assert [agreement(m.Y, m.labels, 20) for m in maps()] == [1, 1, 1]


def test_spectral(maps):
    made = maps()
    P = made[0].run.method.pairs.dense()
    slowest = np.linalg.eigh(np.diag(P.sum(axis=1)) - P)[1][:, :4]  # With the constant one.
    shares = [((slowest.T @ m.Y) ** 2).sum() / (m.Y**2).sum() for m in made]
    assert shares[0] < 0.999 < shares[-1]
    assert made[-1].separation > 100


def test_tree(maps):
    [m] = maps()
    for point in range(0, len(m.Y), 100):
        seen = views.cells(m.run.method, m.run.state, point)
        assert seen["masses"].sum() + seen["singles"] == 1796
        assert len(seen["masses"]) + seen["singles"] < 500
    push = exact.repulsion(m.Y, m.run.method.similarity)[0]
    assert np.linalg.norm(m.run.state.repulsion - push) < 0.03 * np.linalg.norm(push)


def assert_kept_as_quoted(made, quoted):
    """The figure shows two decimals, which the text repeats. Other seeds need only come near."""
    is_the_figures = made[0].run.method.settings.seed == 1
    assert [m.kept() for m in made] == pytest.approx(quoted, abs=0.005 if is_the_figures else 0.015)


def test_intrinsic(maps):
    assert_kept_as_quoted(maps(), [0.59, 0.60])


def global_score(m, Y=None):
    return finish(m.run.method.space.once(Scorer.of)).measure(m.Y if Y is None else Y)["global"]


def test_umap(maps):
    tsne, umap = maps()
    assert umap.separation > 1.3 * tsne.separation
    assert_kept_as_quoted([tsne, umap], [0.59, 0.50])
    flat = pca(tsne.X)
    assert tsne.kept(flat) < 0.2
    assert global_score(tsne, flat) > max(global_score(tsne), global_score(tsne, umap.Y))


def test_spectrum(maps):
    held, umap = maps()
    [plain], [limit] = (maps("tsne", held_exaggeration=factor) for factor in (1, 100))
    assert plain.separation < held.separation < limit.separation
    assert plain.kept() > held.kept() > limit.kept()
    assert held.separation == pytest.approx(umap.separation, rel=0.2)


def test_tangled(maps):
    assert max(map(global_score, maps())) < 0.75


def test_untangled(maps):
    assert min(map(global_score, maps())) > 0.9
