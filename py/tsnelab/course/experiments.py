"""Exercises on whole maps. Each answer is measured on the student's own data."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from ..analysis.scores import pair_distances
from ..arrays import Floats, Integers
from ..estimator import TSNE, UMAP
from ..messages import Message, say
from .judging import Exercise, Pane

MOST_CLUSTERS = 6


def _clusters(
    random: Generator, centres: Any, counts: Sequence[int], widths: Any = 1.0
) -> tuple[Floats, Integers]:
    groups = np.repeat(np.arange(len(counts)), counts)
    places, spread = np.array(centres)[groups], np.broadcast_to(widths, len(counts))[groups]
    return places + spread[:, None] * random.standard_normal(places.shape), groups


def _panes(random: Generator, X: Floats, groups: Integers, perplexity: float) -> tuple[Pane, Pane]:
    """The data's first two columns, and its map."""
    seed = int(random.integers(2**31))
    Y = TSNE(perplexity=perplexity, max_iter=600, init="random", random_state=seed).fit_transform(X)
    title = say("course.pane.map", perplexity=perplexity)
    return Pane(say("course.pane.data"), X[:, :2], groups.tolist()), Pane(title, Y, groups.tolist())


def _width(pane: Pane, group: int) -> float:
    return float(np.sqrt(pane.points[np.equal(pane.groups, group)].var(axis=0).sum()))


def _gap(pane: Pane, a: int, b: int) -> float:
    centres = [pane.points[np.equal(pane.groups, group)].mean(axis=0) for group in (a, b)]
    return float(np.linalg.norm(centres[0] - centres[1]))


def _shuffled(
    random: Generator, family: str, names: Sequence[str], **values: Any
) -> dict[str, Message]:
    return {
        str(name): say(f"course.{family}.{name}", **values) for name in random.permutation(names)
    }


def sizes(random: Generator) -> Exercise:
    ratio, count = int(random.integers(5, 13)), int(random.integers(60, 90))
    X, groups = _clusters(random, [[0, 0], [12 * ratio, 0]], [count] * 2, [ratio, 1])
    data, drawn = _panes(random, X, groups, 30)
    answer = round(_width(drawn, 0) / _width(drawn, 1), 2)
    return Exercise(
        say("course.sizes", ratio=ratio, count=count),
        answer,
        {
            ratio: say("course.sizes.kept"),
            ratio / 2: say("course.sizes.kept"),
            1 / ratio: say("course.sizes.turned"),
        },
        say("course.sizes.working", answer=answer),
        tolerance=0.25,
        hint=say("course.sizes.hint"),
        panes=[data],
        revealed=[drawn],
    )


def gaps(random: Generator) -> Exercise:
    ratio, count = int(random.integers(6, 11)), int(random.integers(50, 70))
    X, groups = _clusters(random, [[0, 0], [12, 0], [12 * ratio, 0]], [count] * 3)
    data, drawn = _panes(random, X, groups, 20)
    found = _gap(drawn, 0, 2) / _gap(drawn, 0, 1)
    names = ["nearer", "alike", "kept", "wider"]
    answer = names[np.searchsorted([0.5, 2, 1.5 * ratio], found)]
    return Exercise(
        say("course.gaps", ratio=ratio, count=count),
        answer,
        {name: say("course.gaps.hint") for name in names if name != answer},
        say("course.gaps.working", answer=round(found, 1)),
        _shuffled(random, "gaps", names, ratio=ratio),
        panes=[data],
        revealed=[drawn],
    )


def outlier(random: Generator) -> Exercise:
    far = int(random.integers(4, 9))
    X, groups = _clusters(random, [[0, 0], [12, 0], [-12 * far, 0]], [60, 60, 1])
    data, drawn = _panes(random, X, groups, 20)
    found = _gap(drawn, 0, 2) / _gap(drawn, 0, 1)
    names = ["beside", "third", "kept"]
    answer = names[np.searchsorted([0.5, 2.5], found)]
    return Exercise(
        say("course.outlier", far=far),
        answer,
        {name: say("course.outlier.hint") for name in [*names, "dropped"] if name != answer},
        say("course.outlier.working", answer=round(found, 2)),
        _shuffled(random, "outlier", [*names, "dropped"]),
        panes=[data],
        revealed=[drawn],
    )


def loop(random: Generator) -> Exercise:
    """Each method from a random start and from PCA's, on a ring in four coloured arcs."""
    count, seed = int(random.integers(600, 700)), int(random.integers(2**31))
    angles, arcs = np.linspace(0, 2 * np.pi, count, endpoint=False), np.arange(count) * 4 // count
    X = np.column_stack([np.cos(angles), np.sin(angles)]) + random.normal(0, 0.005, (count, 2))
    true, panes, fits = pair_distances(X).ravel(), [], {}
    for name, model in [("tsne", TSNE(perplexity=10, max_iter=600)), ("umap", UMAP(10))]:
        for init in ("random", "pca"):
            Y = model.set_params(init=init, random_state=seed).fit_transform(X)
            fits[f"{name}_{init}"] = round(np.corrcoef(true, pair_distances(Y).ravel())[0, 1], 2)
            panes.append(Pane(say(f"course.pane.{name}_{init}"), Y, arcs.tolist()))
    names = ["umap", "tsne", "pca", "random"]
    answer = max(names, key=lambda word: sum(fit for key, fit in fits.items() if word in key))
    return Exercise(
        say("course.loop", count=count),
        answer,
        {name: say("course.loop.hint") for name in names if name != answer},
        say("course.loop.working", **fits),
        _shuffled(random, "loop", names),
        panes=[Pane(say("course.pane.data"), X, arcs.tolist())],
        revealed=panes,
    )


def mystery(random: Generator, clusters: int) -> Exercise:
    """One cluster is none: a single round cloud."""
    counts = 30 + random.multinomial(240 - 30 * clusters, random.dirichlet(np.ones(clusters)))
    directions = np.linalg.qr(random.standard_normal((20, clusters)))[0].T
    X, _ = _clusters(random, 7 * directions, counts.tolist())
    options = range(1, MOST_CLUSTERS + 1)

    def hint(guess: int) -> Message:
        return say("course.mystery.fewer" if guess > clusters else "course.mystery.more")

    listed = f"{', '.join(map(str, counts[:-1]))} and {counts[-1]}"
    return Exercise(
        say("course.mystery", points=len(X), columns=X.shape[1]),
        str(clusters),
        {str(guess): hint(guess) for guess in options if guess != clusters},
        say("course.mystery.working", count=clusters, sizes=listed),
        {str(k): say("course.mystery.choice", count=k) for k in options},
        rows=random.permutation(X),
    )


SOUND, UNSOUND = ["groups", "neighbours", "again"], ["size", "gap", "axis"]


def report(random: Generator, wants_sound: bool) -> Exercise:
    """Four claims about a map, of which one is unlike the others."""
    big, near, far = (int(k) for k in random.permutation(3))
    order = np.argsort([big, near, far])
    centres, counts = np.array([[0, 0], [0, 25], [0, 120]]), np.array([130, 40, 40])
    X, groups = _clusters(
        random, centres[order], counts[order].tolist(), np.array([1, 3, 3])[order]
    )
    data, drawn = _panes(random, X, groups, 20)
    across = [drawn.points[groups == k, 0].mean() for k in range(3)]
    letters = {"big": big, "near": near, "far": far}
    letters |= {"left": int(np.argmin(across)), "right": int(np.argmax(across))}
    values = {name: "ABC"[k] for name, k in letters.items()}
    odd, others = (SOUND, UNSOUND) if wants_sound else (UNSOUND, SOUND)
    answer = str(random.choice(odd))
    return Exercise(
        say("course.report.find_sound" if wants_sound else "course.report.find_unsound"),
        answer,
        {name: say(f"course.why.{name}", **values) for name in others},
        say(f"course.why.{answer}", **values),
        _shuffled(random, "claim", [answer, *others], **values),
        panes=[drawn],
        revealed=[data],
    )
