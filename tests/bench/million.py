"""The library at the size of a cell atlas, against openTSNE with FFT repulsion."""

from functools import cache

import numpy as np
import openTSNE
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from samples import space_of
from tsnelab import TSNE
from tsnelab.arrays import finish
from tsnelab.neighbors import approximate

from .fits import kept, timed
from .native import STEPS, native_with_memory
from .report import row, target

THREADS = 2
TYPES, TYPE_DIMENSIONS = 30, 10


@cache
def atlas():
    """Cell types of unequal size, in 6 families. Each varies in 10 directions of its own."""
    random = np.random.default_rng(0)
    shares = random.dirichlet(np.full(TYPES, 2.0))
    labels = random.choice(TYPES, 1_000_000, p=shares)
    centres = random.normal(0, 3, (6, 50))[np.arange(TYPES) % 6] + random.normal(size=(TYPES, 50))
    X = random.normal(0, 0.3, (len(labels), 50)).astype(np.float32)
    for kind, centre in enumerate(centres):
        rows = np.flatnonzero(labels == kind)
        axes = (
            random.normal(size=(TYPE_DIMENSIONS, 50)) / np.arange(1, TYPE_DIMENSIONS + 1)[:, None]
        )
        X[rows] += centre + random.normal(size=(len(rows), TYPE_DIMENSIONS)) @ axes
    return X, labels


def accuracy(Y, labels, asked, truth):
    return 100 * KNeighborsClassifier(10).fit(Y, labels).score(asked, truth)


def measured(name, points, patience=None):
    X, labels = (part[:points] for part in atlas())
    seconds, Y, gigabytes = native_with_memory(name, X, THREADS, patience)
    if Y is None:
        row(f"{name}, {points:,}", f"over {seconds:.0f} s", "stopped")
        return seconds, None, None
    share = kept(X, Y)
    by_class = accuracy(Y[5000:], labels[5000:], Y[:5000], labels[:5000])
    cells = f"{share:.1f}% kept", f"{by_class:.1f}% by class", f"{gigabytes:.2f} GB"
    row(f"{name}, {points:,}", f"{seconds:.1f} s", *cells)
    return seconds, share, gigabytes


def million(_):
    """a made-up atlas of 1,000,000 × 50, and its first 100,000; two threads, 750 steps"""
    tenth, our_share, _ = measured("tsnelab", 100_000)
    their_tenth, their_share, _ = measured("openTSNE", 100_000)
    whole, _, gigabytes = measured("tsnelab", 1_000_000)
    theirs, _, _ = measured("openTSNE", 1_000_000, patience=3 * whole + 1)
    target("GB at the peak, the data included", gigabytes, at_most=4)
    target("times faster at 1,000,000", theirs / whole, at_least=3)
    target("times faster at 100,000", their_tenth / tenth, at_least=3)
    target("points of neighbours kept, over its", our_share - their_share, at_least=-1)
    target("ten times the points, times as long", whole / tenth, at_most=15)


def convergence(_):
    """the same million: the search's recall, and what the default schedule leaves undone"""
    X, _ = atlas()
    true = NearestNeighbors(n_neighbors=91).fit(X).kneighbors(X[:500])[1]
    space = space_of(X)
    buckets = finish(approximate.plan(space.points, space.searcher, space.backend))
    found = space.searcher(space.points, buckets)(space.points[:500], 91)[0]
    target("% of 90 neighbours found", 100 * np.mean([*map(np.isin, true, found)]), at_least=95)
    fit = TSNE(random_state=1, n_jobs=THREADS).start(X)
    for more in (STEPS, 250):
        share = kept(X, fit.step(more))
        row(f"step {fit.n_iter_:,}", f"KL {fit.kl_divergence_:.3f}", f"{share:.1f}% kept")


def new_points(_):
    """10,000 more cells on each library's own map of 100,000; two threads"""
    X, labels = atlas()
    old, new = slice(100_000), slice(100_000, 110_000)
    options = {"random_state": 1, "n_jobs": THREADS}
    ours = TSNE(max_iter=STEPS, **options).fit(X[old])
    theirs = openTSNE.TSNE(n_iter=STEPS - 250, **options).fit(X[old])
    results = []
    for name, model, Y in [("tsnelab", ours, ours.embedding_), ("openTSNE", theirs, theirs)]:
        seconds, placed = timed(lambda model=model: model.transform(X[new]))
        results.append((seconds, accuracy(np.asarray(Y), labels[old], placed, labels[new])))
        row(name, f"{seconds:.2f} s", f"{results[-1][1]:.1f}% by class")
    target("times faster", results[1][0] / results[0][0], at_least=1)
    target("points of accuracy, over its", results[0][1] - results[1][1], at_least=-0.5)
