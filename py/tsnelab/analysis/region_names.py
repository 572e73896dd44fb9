"""Names regions by the topics of their texts, or else by the features that mark them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Integers, Task
from ..lazy_matrix import Rows
from ..table import Encode
from ..words import are_telling
from . import markers

if TYPE_CHECKING:
    from ..answers import Shortlist

SAMPLED_ROWS = 3000
FEATURES = 2
LONGEST_TERM = 22
LEAST_EFFECT = 0.4
LACKS_IN_A_NAME = 0.5
"""What a region has names it better than what it lacks."""
SHARING_A_START = 3
"""Words that this many long titles begin with tell none of them apart."""


def name_regions(
    levels: list[Integers],
    features: Rows,
    feature_names: Sequence[str],
    texts: Sequence[str],
    encode: Encode | None,
) -> Task[tuple[list[list[str]], Shortlist | None]]:
    """The names at each level. A name is empty where nothing tells the region from the rest.

    `encode` is the model that made the features. Without it, the names of texts come with a
    shortlist, which whoever has the model can take to `names_by_meaning`.
    """
    sample, counts = _sample(len(features)), [level.max() + 1 for level in levels]
    sampled = [level[sample] for level in levels]
    if not texts:
        if not are_telling(feature_names):
            return [[""] * count for count in counts], None
        return (yield from _by_features(sampled, counts, features[sample], feature_names)), None

    from ..topics.names import choose_names, find_candidates

    own = [texts[row] for row in sample]
    candidates = yield from find_candidates(sampled, counts, features[sample], own)
    terms = sorted({term["text"] for level in candidates for region in level for term in region})
    shortlist: Shortlist = {"terms": terms, "candidates": candidates}
    if encode and terms:
        return names_by_meaning(levels, features, shortlist, (yield from encode(terms))), None
    return choose_names(sampled, features[sample], candidates, {}), shortlist if terms else None


def names_by_meaning(
    levels: Sequence[Integers], features: Rows, shortlist: Shortlist, vectors: Floats
) -> list[list[str]]:
    """`vectors` are the model's, of the shortlist's terms."""
    from ..topics.names import choose_names

    sample, meanings = _sample(len(features)), dict(zip(shortlist["terms"], vectors, strict=True))
    sampled = [level[sample] for level in levels]
    return choose_names(sampled, features[sample], shortlist["candidates"], meanings)


def _sample(points: int) -> Integers:
    return np.sort(np.random.default_rng(0).permutation(points)[:SAMPLED_ROWS])


def _by_features(
    levels: list[Integers], counts: list[int], features: Floats, names: Sequence[str]
) -> Task[list[list[str]]]:
    total = features.sum(axis=0, dtype=np.float64)
    spreads = features.std(axis=0)
    # A category's features are named "question = answer".
    titles, _, answers = zip(*(name.partition(" = ") for name in names), strict=True)
    short = _short_titles(titles)

    def terms(rows: Integers) -> list[str]:
        own = features[rows]
        sums = own.sum(axis=0, dtype=np.float64)
        gaps = sums / len(rows) - (total - sums) / (len(features) - len(rows))
        effects = gaps / np.where(spreads > 0, spreads, np.inf)
        found = []
        for j in markers.strongest(effects, 6 * FEATURES, LACKS_IN_A_NAME):
            if abs(effects[j]) <= LEAST_EFFECT:
                continue
            column = features[:, j]
            if not (answers[j] and len(np.unique(column)) == 2):
                title = _shortened(names[j]) if answers[j] else short[titles[j]]
                found.append(f"{title} {'↑' if effects[j] > 0 else '↓'}")
            elif effects[j] > 0 and np.mean(own[:, j] == column.max()) > 0.5:
                found.append(f"{short[titles[j]]}: {_shortened(answers[j])}")
        return found

    chosen: list[list[list[str]]] = [[], []]
    for depth, (level, count) in enumerate(zip(levels, counts, strict=True)):
        for region in range(count):
            rows = np.flatnonzero(level == region)
            found = terms(rows) if 0 < len(rows) < len(features) else []
            # A part's name says what its region's doesn't, if it can.
            taken = chosen[0][levels[0][rows[0]]] if depth and found else []
            fresh = [term for term in found if term not in taken]
            chosen[depth].append(list(dict.fromkeys(fresh or found))[:FEATURES])
            yield "stage.regions", region / count
    return [[", ".join(own) for own in level] for level in chosen]


def _short_titles(titles: Sequence[str]) -> dict[str, str]:
    """A survey's long questions often begin alike, and differ at their ends."""
    long = {title: tuple(title.split()) for title in titles if len(title) > LONGEST_TERM}
    starts = Counter(words[:k] for words in long.values() for k in range(len(words)))
    least = max(2, min(SHARING_A_START, len(long)))
    short = {title: title for title in titles}
    for title, words in long.items():
        shared = max((k for k in range(len(words)) if starts[words[:k]] >= least), default=0)
        short[title] = _shortened(" ".join(words[shared:]).strip("?:.[] ") or title)
    return short


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_TERM else f"{text[: LONGEST_TERM - 1].rstrip()}…"
