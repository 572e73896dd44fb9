"""Questions that only other maps of the data can answer."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..analysis import apartness
from ..analysis.alignment import aligned
from ..analysis.scores import Scorer
from ..arrays import Floats, Integers, Task, flat
from ..forces.pairs import Pairs
from ..neighbors.metric_space import MetricSpace
from . import spectral
from .method import Method
from .run import Run
from .start import initial_positions

if TYPE_CHECKING:
    from .. import answers

REACHES = (2, 5, 10, 20, 30, 50, 100, 200)
MOST_SWEPT_POINTS, MOST_STEPS = 5000, 1000
NEARLY_BEST = 0.95
SEEDS = (1, 2)
IN_ONE_PIECE, UNMIXED = 0.8, 0.25
"""A group holds if so much of it is in one piece, and its cut fraction is less than this."""


def _space_of(method: Method[Any, Any, Any], rows: Integers) -> MetricSpace:
    space = method.space
    points = space.points[rows][:, rows] if space.metric == "precomputed" else space.points[rows]
    # The points are of unit length already, where angles are what counts.
    metric = "euclidean" if space.metric == "cosine" else space.metric
    settings = replace(method.settings, metric=metric, pca=0, shuffle=False)
    return MetricSpace(points, settings, space.backend)


def _map(
    like: Method[Any, Any, Any], space: MetricSpace, steps: int, **changes: Any
) -> Task[Floats]:
    """A fresh run, which no label supervises."""
    method = type(like)(
        space, like.capped(replace(like.settings, **changes), space.n), like.formulas
    )
    start = yield from initial_positions((yield from method.prepare()))
    run, steps = Run.at(method, method.scaled_start(start)), min(steps, MOST_STEPS)
    while run.steps < steps:
        run.step()
        yield "stage.reruns", run.steps / steps
    return run.positions


def _as_part(task: Task[Floats], done: int, parts: int) -> Task[Floats]:
    """The task, with its progress as that of one among several."""
    try:
        while True:
            stage, share = next(task)
            yield "stage.reruns", (done + share * (stage == "stage.reruns")) / parts
    except StopIteration as stop:
        return stop.value


def stability(method: Method[Any, Any, Any], rows: Integers, steps: int) -> Task[answers.Stability]:
    """Whether a group holds from random starts, at a third to thrice the first slider's value."""
    space, name = method.space, method.sliders[0].name
    others = yield from apartness.surroundings(space, rows, np.setdiff1d(np.arange(space.n), rows))
    among, inside = apartness.sampled(rows, others[: max(9 * len(rows), 100)], space.n)
    if min(inside.sum(), (~inside).sum()) < 2:
        return {"runs": [], "among": len(among), "members": int(inside.sum())}
    own, reach = _space_of(method, among), getattr(method.settings, name)
    middle = max(6, min(reach, len(among) // 9))
    tried = [(round(value), seed) for seed in SEEDS for value in (middle / 3, middle, 3 * middle)]
    runs: list[answers.Rerun] = []
    first = None
    for value, seed in tried:
        changes = {name: value, "seed": method.settings.seed + seed & 2**32 - 1, "init": "random"}
        y = yield from _as_part(_map(method, own, steps, **changes), len(runs), len(tried))
        near = apartness.links(y, int(inside.sum()), space.backend)
        whole = _largest_piece(near, inside)
        cut_fraction = apartness.cut_fraction(near, inside)
        first = y if first is None else first
        runs.append(
            {
                "value": min(value, own.n - 2),
                "positions": flat(aligned(y, first)[:, :2]),
                "isInPieces": whole < IN_ONE_PIECE,
                "holds": whole >= IN_ONE_PIECE and cut_fraction < UNMIXED,
            }
        )
    return {"runs": runs, "among": len(among), "members": int(inside.sum())}


def _largest_piece(near: Integers, inside: Any) -> float:
    """The share of the members that their links among themselves join up."""
    is_own = inside[:, None] & inside[near]
    pairs = Pairs(np.append(0, is_own.sum(axis=1).cumsum()), near[is_own], np.ones(is_own.sum()))
    return float(np.bincount(spectral.components(pairs)[inside]).max() / inside.sum())


def reaches_for(n: int) -> list[int]:
    """Beyond a third of the points, every point is every other's neighbour."""
    most = max(2, (n - 1) // 3 if n < 300 else max(100, n // 20))
    below = [value for value in REACHES if value <= most / 1.2]
    return [*below, min(most, REACHES[-1])] if below[-1:] != [REACHES[-1]] else below


def sweep(
    method: Method[Any, Any, Any], steps: int, classes: Integers | None = None
) -> Task[answers.Sweep]:
    """The scores of fresh maps across the first slider's values, and of PCA's."""
    space, settings, name = method.space, method.settings, method.sliders[0].name
    yield from space.reduce()
    if space.n > MOST_SWEPT_POINTS:
        rows = np.random.default_rng(0).permutation(space.n)[:MOST_SWEPT_POINTS]
        space, classes = (
            _space_of(method, rows),
            None if classes is None else np.asarray(classes)[rows],
        )
    values, scorer = reaches_for(space.n), (yield from space.once(Scorer.of))
    init = "random" if settings.init == "given" else settings.init
    runs: list[answers.SweptScores] = []
    for value in values:
        run = _map(method, space, steps, **{name: value, "init": init})
        y = yield from _as_part(run, len(runs), len(values))
        runs.append({**scorer.measure(y, classes), "value": value})
    baseline = scorer.measure((yield from space.overview(settings.dims)), classes)
    return {"runs": runs, "pca": baseline, "among": space.n, **suggestion(runs)}


def suggestion(runs: list[answers.SweptScores]) -> answers.Suggestion:
    """The values round the best for near neighbours, and of those the best at large."""
    local = [run["local"] for run in runs]
    low = high = best = local.index(max(local))
    while low and local[low - 1] >= NEARLY_BEST * local[best]:
        low -= 1
    while high + 1 < len(runs) and local[high + 1] >= NEARLY_BEST * local[best]:
        high += 1
    chosen = max(runs[low : high + 1], key=lambda run: run["middle"] + run["global"])
    return {"low": runs[low]["value"], "high": runs[high]["value"], "chosen": chosen["value"]}
