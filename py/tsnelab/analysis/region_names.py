"""Names regions by their telling words, or else by the features that mark them."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from ..arrays import Floats, Integers, Task
from ..lazy_matrix import Rows
from ..words import STOP_WORDS, are_phrases, are_telling, count_words
from . import markers

SAMPLED_ROWS = 3000
WORDS, FEATURES = 3, 2
LONGEST_TERM = 24
LEAST_EFFECT = 0.4
LACKS_IN_A_NAME = 0.5
"""What a region has names it better than what it lacks."""

Terms: TypeAlias = Callable[[Integers], list[str]]
"""Gives what could name some rows, best first."""


def name_regions(
    levels: list[Integers],
    y: Floats,
    features: Rows,
    feature_names: Sequence[str],
    texts: Sequence[str],
) -> Task[list[list[str]]]:
    """The names at each level. A name is empty where nothing tells the region from the rest."""
    sample = np.sort(np.random.default_rng(0).permutation(len(y))[:SAMPLED_ROWS])
    if texts:
        terms, count = _by_words([texts[row] for row in sample], y[sample]), WORDS
    elif are_telling(feature_names):
        terms, count = _by_features(features[sample], feature_names), FEATURES
    else:
        return [[""] * (level.max() + 1) for level in levels]

    coarse, fine = (level[sample] for level in levels)
    chosen: list[list[list[str]]] = [[], []]
    for depth, level in enumerate((coarse, fine)):
        for region in range(levels[depth].max() + 1):
            rows = np.flatnonzero(level == region)
            found = terms(rows) if 0 < len(rows) < len(sample) else []
            # A part's name says what its region's doesn't, if it can.
            taken = chosen[0][coarse[rows[0]]] if depth and found else []
            chosen[depth].append((_distinct(found, taken) or found)[: count - depth * bool(texts)])
            yield "stage.regions", region / (level.max() + 1)
    return [[", ".join(map(_shortened, own)) for own in level] for level in chosen]


def _by_words(texts: list[str], y: Floats) -> Terms:
    everywhere = count_words(texts)
    has_sentences = are_phrases(texts)

    def terms(rows: Integers) -> list[str]:
        own = [texts[row] for row in rows]
        others = everywhere - count_words(own)
        found = markers.telling_words(own, others, len(texts) - len(own), 30)
        words = [each["word"] for each in found if each["word"] not in STOP_WORDS]
        if words and (has_sentences or len(words) > WORDS):
            return words
        gaps = ((y[rows] - np.median(y[rows], axis=0)) ** 2).sum(axis=1)
        return [own[place] for place in gaps.argsort()[: 1 if has_sentences else 2 * WORDS]]

    return terms


def _by_features(features: Floats, names: Sequence[str]) -> Terms:
    total = features.sum(axis=0, dtype=np.float64)
    spreads = features.std(axis=0)

    def terms(rows: Integers) -> list[str]:
        own = features[rows].sum(axis=0, dtype=np.float64)
        gaps = own / len(rows) - (total - own) / (len(features) - len(rows))
        effects = gaps / np.where(spreads > 0, spreads, np.inf)
        return [
            f"{_shortened(names[j], LONGEST_TERM - 2)} {'↑' if effects[j] > 0 else '↓'}"
            for j in markers.strongest(effects, 2 * FEATURES, LACKS_IN_A_NAME)
            if abs(effects[j]) > LEAST_EFFECT
        ]

    return terms


def _distinct(terms: list[str], taken: list[str]) -> list[str]:
    """Without those that are taken, or that only add an ending, as "stars" does to "star"."""
    kept: list[str] = []
    for term in terms:
        if not any(term.startswith(old) or old.startswith(term) for old in taken + kept):
            kept.append(term)
    return kept


def _shortened(text: str, most: int = LONGEST_TERM) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"
