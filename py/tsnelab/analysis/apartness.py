"""Whether a group is set apart in the data, or is only a piece that could be cut from any cloud.

A group's cut fraction, or conductance, is the share of its links to nearest neighbours that join it
to other points. A group that was picked by eye has a low one by design. So it is held against the
best piece of its size that a search can find in a Gaussian with the same covariance.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from .. import pca
from ..arrays import Floats, Integers, Task
from ..backend import Backend
from ..neighbors import ties
from ..neighbors.metric_space import MetricSpace
from .quality import map_neighbors

if TYPE_CHECKING:
    from .. import answers

FEWEST_POINTS, MOST_POINTS = 6, 800
NEIGHBORS, DIMENSIONS = 10, 50
SURROUNDINGS = (9, 1)
"""A group is judged among so many times its own number of the nearest other points. The smaller
setting keeps a stretch of a curve, which no Gaussian of all the data is like, from passing."""
NULLS, RANDOM_STARTS, SMOOTHINGS = 4, 12, (0, 3, 9)
CLEARLY_UNDER, SOMEWHAT_UNDER = 0.5, 0.8
"""Of the null's cut fraction."""
MOST_CUT_FRACTION = 0.35


def links(points: Floats, members: int, backend: Backend) -> Integers:
    count = min(NEIGHBORS, members - 1, len(points) - members - 1)
    return map_neighbors(points, np.arange(len(points)), max(1, count), backend)


def cut_fraction(near: Integers, inside: Any) -> float:
    """Links that cross, out or in, over all the links of the smaller side."""
    crossing = np.count_nonzero(inside[:, None] != inside[near])
    ends = inside.sum() * near.shape[1] + np.count_nonzero(inside[near])
    return float(crossing / min(ends, 2 * near.size - ends))


def least_cut_fraction(near: Integers, scores: Floats, members: int) -> float:
    """Of the groups of about that size that are the highest in some score."""
    n, k = near.shape
    ranks = np.argsort(np.argsort(-scores))
    ends = np.broadcast_to(ranks[:, None], near.shape).ravel(), ranks[near].ravel()
    first, last = (
        np.bincount(end, minlength=n).cumsum() for end in (np.minimum(*ends), np.maximum(*ends))
    )
    sizes = slice(max(k, int(0.8 * members) - 1), min(n - k - 1, int(1.25 * members)) + 1)
    volumes = (first + last)[sizes]
    return float(
        ((first - last)[sizes] / np.minimum(volumes, 2 * near.size - volumes)).min(initial=1)
    )


def null_cut_fraction(spreads: Floats, n: int, members: int, seed: int, backend: Backend) -> float:
    """The best piece of one Gaussian: an end of it, or a ball, smoothed along its own links."""
    points = np.random.default_rng(seed).standard_normal((n, len(spreads))) * spreads
    near = links(points, members, backend)
    tightest = np.argsort(
        (near[near[:, : members - 1]] == np.arange(n)[:, None, None]).sum(axis=(1, 2))
    )
    centres = points[[*tightest[-RANDOM_STARTS // 2 :], *range(RANDOM_STARTS // 2)]]
    balls = 2 * points @ centres.T - (points**2).sum(axis=1, keepdims=True)
    starts = np.hstack([points[:, :2], -points[:, :2], balls])
    scores, best = starts, 1.0
    for smoothings in SMOOTHINGS:
        for _ in range(smoothings):
            scores = (scores + scores[near].mean(axis=1)) / 2
        best = min(best, *(least_cut_fraction(near, column, members) for column in scores.T))
        scores = (scores >= np.sort(scores, axis=0)[-members]).astype(float)
    return best


def in_random_order(rows: Integers, n: int) -> Integers:
    """One order for all the points, so that a point more leaves a sample of the rest as it was."""
    return rows[np.random.default_rng(0).permutation(n)[rows].argsort()]


def distinct_sides(space: MetricSpace, rows: Integers) -> Task[tuple[Integers, Integers]]:
    """The group and the rest, with one of each set of equal rows.

    Copies of a row are each other's nearest, so any group of them would seem to stand apart.
    """
    yield from space.reduce()
    _, first, copy_of = np.unique(
        [hash(point.tobytes()) for point in space.points], return_index=True, return_inverse=True
    )
    own = rows[np.unique(copy_of[rows], return_index=True)[1]]
    return own, np.delete(first, copy_of[own])


def surroundings(space: MetricSpace, rows: Integers, others: Integers) -> Task[Integers]:
    """The others, the nearest to the group first.

    That is by the distance to the third nearest member, so that a stray one brings no neighbours.
    """
    tried = in_random_order(rows, space.n)[: max(8, min(60, 10**8 // space.points.size))]
    nearest = np.full((3, len(others)), np.inf)
    for done, row in enumerate(tried):
        gaps = space.distances(np.array([row]))[:, others]
        nearest = np.sort(np.vstack([nearest, gaps]), axis=0)[:3]
        yield "stage.neighbours", done / len(tried)
    return others[ties.argsort(nearest[-1])]


def sampled(rows: Integers, others: Integers, n: int) -> tuple[Integers, Any]:
    """Up to `MOST_POINTS` of both, in proportion, and which of them are the group's."""
    share = min(1, MOST_POINTS / (len(rows) + len(others)))
    own, rest = (in_random_order(side, n)[: round(share * len(side))] for side in (rows, others))
    return np.concatenate([own, rest]), np.arange(len(own) + len(rest)) < len(own)


def apartness(
    space: MetricSpace, y: Floats, rows: Integers
) -> Task[answers.Apartness | answers.TooFewPoints]:
    """The cut fractions on the map, in the data and in the null, in the least kind setting."""
    backend = space.backend
    rows, others = sorted((yield from distinct_sides(space, np.unique(rows))), key=len)
    if len(rows) < FEWEST_POINTS:
        return {"verdict": "few", "least": FEWEST_POINTS}
    others = yield from surroundings(space, rows, others)
    tries = []
    for done, times in enumerate(SURROUNDINGS):
        among, inside = sampled(rows, others[: max(times * len(rows), 3 * NEIGHBORS)], space.n)
        # Of a distance matrix, the distances to the points of the sample serve as features.
        points = space.points[among][:, among if space.metric == "precomputed" else slice(None)]
        points = yield from pca.project(points, min(DIMENSIONS, points.shape[1]), backend)
        members, nulls = int(inside.sum()), []
        for seed in range(NULLS):
            nulls.append(null_cut_fraction(points.std(axis=0), len(among), members, seed, backend))
            yield "stage.null", (done + (seed + 1) / NULLS) / len(SURROUNDINGS)
        data, on_map = (
            cut_fraction(links(p, members, backend), inside) for p in (points, y[among])
        )
        one_link, null = 1 / (2 * members * NEIGHBORS), float(np.mean(nulls))
        # An eye finds the luckiest gap of all, so a few links more are held against the group.
        luck = one_link + min(2 * data, NEIGHBORS * one_link)
        tries.append(((data + luck) / (null + one_link), data, on_map, null, len(among)))
    ratio, data, on_map, null, judged = max(tries)
    verdict: Literal["real", "weak", "drawn", "piece"]
    if ratio < CLEARLY_UNDER and data < MOST_CUT_FRACTION:
        verdict = "real"
    elif ratio < SOMEWHAT_UNDER:
        verdict = "weak"
    else:
        verdict = "drawn" if on_map < CLEARLY_UNDER * data else "piece"
    return {"verdict": verdict, "data": data, "onMap": on_map, "null": null, "among": judged}
