"""Is it real, and which settings? Verdicts over many seeds, on data whose truth is known."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage, to_tree
from sklearn.datasets import load_digits

from samples import clusters, kl, prepared
from tsnelab import datasets
from tsnelab.analysis.apartness import apartness
from tsnelab.analysis.hills import find_hills
from tsnelab.arrays import finish
from tsnelab.methods import reruns
from tsnelab.methods.tsne import singularity, views
from tsnelab.native import choose_backend
from tsnelab.neighbors.metric_space import MetricSpace
from tsnelab.settings import CommonSettings

SEEDS = range(20)


def hills_of(run):
    return finish(find_hills(run.positions, run.method.space.backend))


def verdict(run, rows):
    return finish(apartness(run.method.space, run.positions, rows))["verdict"]


def most_alluring(run):
    """What an eye would lasso: the clump of eight or more with the widest moat for its own gaps."""
    _, nodes = to_tree(linkage(run.positions, "single"), rd=True)
    clumps = [
        (parent.dist / child.dist, child.id)
        for parent in nodes
        for child in (parent.left, parent.right)
        if child and 8 <= child.count <= len(run.positions) - 8
    ]
    return np.sort(nodes[max(clumps)[1]].pre_order())


def test_a_clump_of_noise_is_not_called_real():
    verdicts = []
    for seed in SEEDS:
        X = np.random.default_rng(seed).normal(size=(300, (2, 5, 20, 100)[seed % 4]))
        run = prepared(X, perplexity=2, seed=seed, steps=400)
        verdicts.append(verdict(run, most_alluring(run)))
    assert verdicts.count("real") <= 2, verdicts


def test_a_piece_of_one_long_gaussian_is_not_called_real():
    verdicts = []
    for seed in SEEDS:
        X = np.random.default_rng(seed).normal(size=(300, 10))
        X[:, 0] *= (5, 10, 30, 100)[seed % 4]
        run = prepared(X, perplexity=10, seed=seed, steps=400)
        verdicts.append(verdict(run, most_alluring(run)))
    assert verdicts.count("real") <= 2, verdicts


def test_a_planted_cluster_is_called_real():
    verdicts = []
    for seed in SEEDS:
        X = np.random.default_rng(seed).normal(size=(300, (3, 10, 20, 50)[seed % 4]))
        planted = (20, 40, 80, 150, 30)[seed % 5]
        X[:planted, 0] += 7
        run = prepared(X, perplexity=15, seed=seed, steps=400)
        numbers = hills_of(run)
        # The lasso is round the hills that are mostly the cluster, mistakes and all.
        own = [k for k in set(numbers) if (np.flatnonzero(numbers == k) < planted).mean() > 0.5]
        verdicts.append(verdict(run, np.flatnonzero(np.isin(numbers, own))))
    assert verdicts.count("real") >= 18, verdicts


def test_a_stretch_of_a_curve_is_not_called_real():
    turns = np.random.default_rng(0).uniform(0, 2 * np.pi, 400)
    run = prepared(np.column_stack([np.cos(turns), np.sin(turns)]))
    assert [verdict(run, np.flatnonzero(turns < end)) for end in (0.5, 1, 2)].count("real") == 0


def test_the_hills_of_the_digits_are_digits_and_real():
    digits = datasets.load("digits")
    run = prepared(digits.features, perplexity=30, init="pca", exaggeration=12, steps=600)
    numbers, labels = hills_of(run), np.array(digits.annotations["digit"], int)
    counts = np.array([np.bincount(labels[numbers == k], minlength=10) for k in set(numbers)])
    assert 10 <= len(counts) <= 16
    assert counts.max(axis=1).sum() > 0.9 * len(labels)
    verdicts = [verdict(run, np.flatnonzero(numbers == k)) for k in range(8)]
    # The largest joins the 1s and the 8s, and the 5s' verdict turns on one stray point.
    assert verdicts.count("real") >= 6
    assert set(verdicts) <= {"real", "weak"}


@pytest.mark.parametrize("gap", [10, 1000])
@pytest.mark.parametrize("dims", [1, 2, 30])
def test_two_far_clusters_are_real_though_their_gap_makes_the_null_a_line(dims, gap):
    X = np.random.default_rng(0).normal(size=(200, dims))
    X[:70, 0] += gap
    assert verdict(prepared(X), np.arange(70)) == "real"


def test_a_cluster_holds_in_other_maps_and_a_random_group_does_not():
    X, labels = clusters(200)
    method = prepared(X).method
    for rows, holding in [(np.flatnonzero(labels == 0), 6), (np.arange(50), 0)]:
        runs = finish(reruns.stability(method, rows, 400))["runs"]
        assert [run["value"] for run in runs] == [5, 15, 45] * 2
        assert sum(run["holds"] for run in runs) == holding


@pytest.mark.parametrize(("dims", "tail"), [(2, 1), (3, 0.6)])
def test_a_points_block_of_the_hessian_matches_finite_differences(dims, tail):
    run = prepared(clusters(30)[0], perplexity=5, steps=150, dims=dims, tail=tail)
    method, y, P = run.method, np.array(run.positions, float), run.method.pairs.dense()
    blocks = finish(singularity.own_hessians(y, method.pairs, method.similarity, run.state.z))

    def moved(point, by):
        return kl(P, y + np.outer(np.arange(30) == point, by), tail)

    steps = 1e-3 * np.eye(dims)
    for point in (0, 17):
        expected = [
            [
                sum(s * t * moved(point, s * a + t * b) for s in (1, -1) for t in (1, -1))
                for a in steps
            ]
            for b in steps
        ]
        expected = np.array(expected) / 4e-6
        np.testing.assert_allclose(blocks[point], expected, atol=1e-4 * abs(expected).max())
    least = np.linalg.eigvalsh(blocks)[:, 0]
    np.testing.assert_allclose(singularity.singularity_scores(blocks), 1 / least)


@pytest.mark.parametrize(
    ("n", "values"), [(5, [2]), (80, [2, 5, 10, 20, 26]), (1797, [2, 5, 10, 20, 30, 50, 100])]
)
def test_a_sweep_suits_the_number_of_points(n, values):
    assert reruns.reaches_for(n) == values


@pytest.mark.parametrize("algorithm", ["tsne", "umap"])
def test_a_sweep_advises_against_the_values_that_shatter_the_digits(algorithm):
    method = prepared(datasets.load("digits").features[:500], algorithm=algorithm).method
    found = finish(reruns.sweep(method, 500))
    local = {run["value"]: run["local"] for run in found["runs"]}
    assert 2 < found["low"] <= found["chosen"] <= found["high"]
    assert local[found["chosen"]] >= 0.95 * max(local.values()) > found["pca"]["local"] + 0.2


def test_clusters_that_a_low_perplexity_shatters_have_many_loose_points():
    def loose_share(perplexity):
        run = prepared(clusters(400)[0], perplexity=perplexity, steps=750)
        view = finish(views.fractures(run.method, run.state))
        return (view["scores"] >= view["loose"]).mean()

    assert loose_share(5) > 0.2 > 0.1 > loose_share(40)


def verdict_on(X, rows):
    space = MetricSpace(X, CommonSettings(), choose_backend())
    return finish(apartness(space, X[:, :2], rows))


def test_copies_of_rows_of_noise_are_no_cluster():
    X = np.repeat(np.random.default_rng(0).normal(size=(80, 10)), 12, axis=0)
    for centre in X[::200]:
        nearest = np.argsort(((X - centre) ** 2).sum(axis=1))
        assert "real" not in [verdict_on(X, nearest[:size])["verdict"] for size in (12, 96, 240)]


def test_one_stray_point_leaves_a_verdict_as_it_was():
    X, digit = load_digits(return_X_y=True)
    fives = np.flatnonzero(digit == 5)
    alone = verdict_on(X, fives)
    for stray in np.flatnonzero(digit != 5)[::400]:
        found = verdict_on(X, np.append(fives, stray))
        assert found["verdict"] == alone["verdict"]
        assert found["data"] == pytest.approx(alone["data"], abs=0.015)
