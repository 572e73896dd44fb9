"""Cuts a map into regions to read it by, at two levels. They are no claim of clusters."""

import math

import numpy as np

from ..arrays import Floats, Integers, Task, row_blocks
from ..backend import Backend
from ..lazy_matrix import Rows
from ..neighbors import exact
from .hills import SAMPLED_POINTS, find_hills

MOST_REGIONS = 12
PARTS, SMALLEST_PART = 4, 10
"""At the finer level, a region has up to this many parts, of about that many points or more."""
FEW_POINTS = 64
"""Too few for a valley to show between small groups, so a wide hill is a continent too."""
RESTARTS, ITERATIONS = 4, 20
SAMPLED_MEMBERS = 300


def find_regions(y: Floats, backend: Backend) -> Task[list[Integers]]:
    """Each point's region, and then its part of that. The largest of each level is 0."""
    random = np.random.default_rng(0)
    y = y / max(np.abs(y).max(), 1e-30)
    sample = y[random.permutation(len(y))[:SAMPLED_POINTS]].astype(np.float64)
    hills = yield from find_hills(sample, backend)
    if (hills < 0).all():
        hills[:] = 0
    sample, hills = sample[hills >= 0], hills[hills >= 0]

    # A hill is one region, unless it is a continent among the others.
    shares = np.bincount(hills) / len(hills)
    fewest = np.clip(len(y) // 6, 2, 4)
    wanted = np.clip(round(math.sqrt(len(y) / 5)), fewest, MOST_REGIONS)
    is_continent = shares > min(0.55, 1.5 / len(shares))
    if len(y) < FEW_POINTS:
        widths = [np.ptp(sample[hills == hill], axis=0).max() for hill in range(len(shares))]
        is_continent |= np.array(widths) > np.ptp(sample, axis=0).max() / 3
    counts = np.where(is_continent, (wanted * shares).round(), 1)
    coarse = yield from _split(sample, hills, counts, random)
    counts = np.minimum(PARTS, np.bincount(coarse) // SMALLEST_PART)
    fine = yield from _split(sample, coarse, counts, random)

    search = backend.native(exact.searcher)(sample, False)
    nearest = np.empty(len(y), int)
    for block in row_blocks(len(y), len(sample), 5_000_000):
        nearest[block] = search(y[block].astype(np.float64), 1)[0][:, 0]
        yield "stage.regions", block.stop / len(y)
    return [_by_size(level[nearest]) for level in (coarse, fine)]


def typical_rows(level: Integers, features: Rows) -> Task[list[int]]:
    """For each region, the row whose features are nearest to the region's mean."""
    typical = []
    for region in range(count := level.max() + 1):
        rows = np.flatnonzero(level == region)
        rows = rows[:: math.ceil(len(rows) / SAMPLED_MEMBERS)]
        own = features[rows]
        typical.append(int(rows[np.linalg.norm(own - own.mean(axis=0), axis=1).argmin()]))
        yield "stage.regions", region / count
    return typical


def _split(
    y: Floats, groups: Integers, counts: Floats, random: np.random.Generator
) -> Task[Integers]:
    """Cuts each group into its count of parts, and numbers all the parts."""
    parts = np.zeros(len(y), int)
    for group, count in enumerate(counts):
        rows = np.flatnonzero(groups == group)
        if count > 1:
            tries = [_k_means(y[rows], int(count), random) for _ in range(RESTARTS)]
            parts[rows] = min(tries, key=lambda found: found[0])[1]
        yield "stage.regions", group / len(counts)
    return _by_size(groups * MOST_REGIONS + parts)


def _k_means(y: Floats, count: int, random: np.random.Generator) -> tuple[float, Integers]:
    """The sum of squares and each point's centre, from the start of Arthur and Vassilvitskii."""

    def squares(centres: Floats) -> Floats:
        return (y**2).sum(axis=1)[:, None] - 2 * y @ centres.T + (centres**2).sum(axis=1)

    centres = y[[random.integers(len(y))]]
    for _ in range(count - 1):
        gaps = squares(centres).min(axis=1).clip(1e-30)
        centres = np.vstack([centres, y[random.choice(len(y), p=gaps / gaps.sum())]])
    for _ in range(ITERATIONS):
        owners = squares(centres).argmin(axis=1)
        sums = np.column_stack([np.bincount(owners, axis, count) for axis in y.T])
        centres = sums / np.maximum(1, np.bincount(owners, minlength=count))[:, None]
    return float(squares(centres).min(axis=1).sum()), owners


def _by_size(numbers: Integers) -> Integers:
    _, places, sizes = np.unique(numbers, return_inverse=True, return_counts=True)
    return np.argsort(-sizes, kind="stable").argsort()[places]
