"""What marks a group: its features, by effect size, and its words."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Integers, Task, flat, row_blocks
from ..lazy_matrix import Rows

if TYPE_CHECKING:
    from .. import answers

BINS = 24
LARGEST_EFFECT = 100
"""A feature that is constant within both groups would have an infinite one."""
SAMPLED_TEXTS = 2000


def moments(features: Rows, rows: Integers) -> Task[tuple[Floats, Floats]]:
    """Each feature's mean over some rows, and its sum of squares about that mean."""
    origin = features[rows[0]].astype(np.float64)
    sums, squares = np.zeros((2, features.shape[1]))
    for block in row_blocks(len(rows), features.shape[1]):
        offsets = features[rows[block]] - origin
        sums += offsets.sum(axis=0)
        squares += np.einsum("ij,ij->j", offsets, offsets)
        yield "stage.markers", block.stop / len(rows)
    return origin + sums / len(rows), np.maximum(0, squares - sums**2 / len(rows))


def effect_sizes(features: Rows, rows: Integers, others: Integers) -> Task[Floats]:
    """Rows of Cohen's d = (mean − others' mean) / pooled standard deviation, and of both means."""
    mean, squares = yield from moments(features, rows)
    other_mean, other_squares = yield from moments(features, others)
    gap = mean - other_mean
    pooled = np.sqrt((squares + other_squares) / max(1, len(rows) + len(others) - 2))
    effects = gap / np.maximum(pooled, abs(gap) / LARGEST_EFFECT + 1e-300)
    return np.array([effects, mean, other_mean])


def strongest(effects: Floats, count: int, weight_of_lacks: float = 1) -> list[int]:
    sizes = np.maximum(effects, -weight_of_lacks * effects)
    return [int(j) for j in np.argsort(-sizes, kind="stable")[:count] if effects[j]]


def known_values(values: Floats) -> Floats:
    return values[~np.isnan(values)].astype(float)


def histograms(own: Floats, others: Floats) -> answers.Histograms:
    """Shares of each group, in bins that they share. The end bins take in the outliers."""
    ends = [np.quantile(values, [0.005, 0.995]) for values in (own, others)]
    low, high = float(np.min(ends)), float(np.max(ends))
    # Counts get a bin each, as more bins would leave gaps between them.
    are_counts = high - low < BINS and not any((values % 1).any() for values in (own, others))
    if are_counts:
        low, high = math.floor(low), math.ceil(high)
    bins = int(high - low) + 1 if are_counts else BINS
    places = ((values - low) * (bins / (high - low or 1)) for values in (own, others))
    counts = [np.bincount(at.clip(0, bins - 1).astype(int), minlength=bins) for at in places]
    shares = [count / count.sum() for count in counts]
    return {"range": (low, high), "shares": [flat(share) for share in shares]}


def telling_words(
    texts: Sequence[str], rows: Integers, others: Integers, count: int
) -> Task[list[answers.TellingWord]]:
    """Words and phrases that the texts of some rows use and the others don't, best first."""
    from ..topics.terms import telling

    random = np.random.default_rng(0)
    sides = (np.sort(random.permutation(side)[:SAMPLED_TEXTS]) for side in (rows, others))
    found = yield from telling(*([texts[row] for row in side] for side in sides))
    return [{"word": use.term.text, "shares": use.shares} for use in found[:count]]


def effect_of_shares(shares: tuple[float, float], sizes: tuple[int, int]) -> float:
    """Cohen's d of a feature that is 1 for a share of each group, and 0 for the rest."""
    squares = sum(size * share * (1 - share) for share, size in zip(shares, sizes, strict=True))
    gap = shares[0] - shares[1]
    return gap / max(math.sqrt(squares / max(1, sum(sizes) - 2)), abs(gap) / LARGEST_EFFECT)
