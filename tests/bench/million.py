"""The library at the size of a cell atlas, against openTSNE with FFT repulsion."""

import time
from functools import cache, partial

import numpy as np
import openTSNE
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from tsnelab import TSNE
from tsnelab.arrays import finish

from .fits import kept, medians, timed
from .native import STEPS, native, native_with_memory
from .report import row, target

NAMES = "tsnelab", "openTSNE"
THREADS = 2
TENTH = 100_000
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


@cache
def on_a_tenth(name):
    """Seconds, the fitted model and its map."""
    X, options = atlas()[0][:TENTH], {"random_state": 1, "n_jobs": THREADS}
    began = time.perf_counter()
    if name == "tsnelab":
        model = TSNE(max_iter=STEPS, **options).fit(X)
    else:
        model = openTSNE.TSNE(n_iter=STEPS - 250, negative_gradient_method="fft", **options).fit(X)
    return time.perf_counter() - began, model, np.array(getattr(model, "embedding_", model))


@cache
def on_all():
    return native_with_memory("tsnelab", atlas()[0], THREADS, None)


def shown(name, seconds, Y):
    X, labels = (part[: len(Y)] for part in atlas())
    share = kept(X, Y)
    by_class = accuracy(Y[5000:], labels[5000:], Y[:5000], labels[:5000])
    row(
        f"{name}, {len(Y):,}", f"{seconds:.1f} s", f"{share:.1f}% kept", f"{by_class:.1f}% by class"
    )
    return share


def million(_):
    """a made-up atlas of 1,000,000 × 50, and its first 100,000; two threads, 750 steps"""
    (tenth, _, ours), (their_tenth, _, theirs) = map(on_a_tenth, NAMES)
    lead = shown("tsnelab", tenth, ours) - shown("openTSNE", their_tenth, theirs)
    target("points of neighbours kept, over its", lead, at_least=-1)
    target("times faster at 100,000", their_tenth / tenth, at_least=3)
    whole, Y, gigabytes = on_all()
    shown("tsnelab", whole, Y)
    target("GB at the peak, the data included", gigabytes, at_most=4)
    seconds, Y, _ = native_with_memory("openTSNE", atlas()[0], THREADS, 3 * whole + 1)
    row("openTSNE, 1,000,000", f"{seconds:.0f} s", "stopped" if Y is None else "")
    target("times faster at 1,000,000", seconds / whole, at_least=3)


def growth(_):
    """how many times as long ten times the atlas's points take; the smaller a median of 3"""
    X, _ = atlas()
    for points, threads in [(30_000, 1), (TENTH, THREADS)]:
        small = medians({"": partial(native, "tsnelab", X[:points], threads)})[""][0]
        is_all = 10 * points == len(X)
        large = (on_all() if is_all else native("tsnelab", X[: 10 * points], threads))[0]
        row(f"{points:,} and {10 * points:,}, n_jobs={threads}", f"{small:.1f} s", f"{large:.1f} s")
        target("  times as long", large / small, at_most=14)


def convergence(_):
    """the same million: the search's recall, and what 250 more steps would change"""
    X, _ = atlas()
    more = TSNE(init=on_all()[1], early_exaggeration_iter=0, n_jobs=THREADS).start(X)
    found = finish(more._run.method.space.neighbors(90)).indices[:500]
    true = NearestNeighbors(n_neighbors=91).fit(X).kneighbors(X[:500])[1][:, 1:]
    target("% of 90 neighbours found", 100 * np.mean([*map(np.isin, true, found)]), at_least=95)
    for steps in (0, 250):
        share = kept(X, more.step(steps))
        row(f"step {STEPS + steps:,}", f"KL {more.kl_divergence_:.3f}", f"{share:.1f}% kept")


def new_points(_):
    """10,000 more cells on each library's own map of 100,000; two threads"""
    X, labels = atlas()
    new, results = slice(TENTH, TENTH + 10_000), []
    for name in NAMES:
        _, model, Y = on_a_tenth(name)
        seconds, placed = timed(lambda model=model: model.transform(X[new]))
        results.append((seconds, accuracy(Y, labels[:TENTH], placed, labels[new])))
        row(name, f"{seconds:.2f} s", f"{results[-1][1]:.1f}% by class")
    target("times faster", results[1][0] / results[0][0], at_least=1)
    target("points of accuracy, over its", results[0][1] - results[1][1], at_least=-0.5)
