"""Data and measures for tests. NumPy only, as some tests run inside Pyodide too."""

from dataclasses import replace

import numpy as np

from tsnelab import methods
from tsnelab.arrays import finish
from tsnelab.methods.run import Run
from tsnelab.methods.start import initial_positions
from tsnelab.methods.tsne.settings import Settings
from tsnelab.native import choose_backend
from tsnelab.neighbors.metric_space import MetricSpace

METHODS = ["exact", "sparse", "barnes_hut"]


def clusters(n=120, dims=8, seed=0, count=4):
    random = np.random.default_rng(seed)
    labels = np.arange(n) % count
    return random.normal(0, 5, (count, dims))[labels] + random.normal(size=(n, dims)), labels


def space_of(X, metric="euclidean"):
    return MetricSpace(X, Settings(metric=metric), choose_backend())


def gradient(run):
    return run.method.gradient(run.state)


def changed(run, **settings):
    method = type(run.method)(run.method.space, replace(run.method.settings, **settings))
    return run.under(finish(method.share_graph([run.method]).prepare()))


def prepared(X, start=None, steps=0, algorithm="tsne", classes=None, backend="auto", **settings):
    kind = methods.METHODS[algorithm]
    settings = kind.settings_type(**settings, **({} if start is None else {"init": "given"}))
    method = kind(MetricSpace(X, settings, choose_backend(backend)), settings)
    method.classes = classes
    finish(method.prepare())
    run = Run.at(method, method.scaled_start(finish(initial_positions(method, start))))
    for _ in range(steps):
        run.step()
    return run


def distances(X):
    X = np.asarray(X, float)
    return np.sqrt(sum((column[:, None] - column) ** 2 for column in X.T))


def q_matrix(Y, tail=1):
    d2 = distances(Y) ** 2
    w = np.exp(-d2) if tail == np.inf else (1 + d2 / tail) ** -tail
    np.fill_diagonal(w, 0)
    return w / w.sum()


def kl(P, Y, tail=1):
    used = P > 0
    return float((P[used] * np.log(P[used] / q_matrix(Y, tail)[used])).sum())


def separation(Y, labels):
    """Mean distance between classes, over that within them."""
    labels = np.asarray(labels)
    same, D = labels[:, None] == labels, distances(Y)
    return D[~same].mean() / D[same & ~np.eye(len(D), dtype=bool)].mean()


def nearest(X, k):
    D = distances(X)
    np.fill_diagonal(D, np.inf)
    return np.argsort(D, axis=1, kind="stable")[:, :k]


def agreement(Y, labels, k=5):
    """The share of map neighbours that have a point's own label."""
    labels = np.asarray(labels)
    return (labels[nearest(Y, k)] == labels[:, None]).mean()
