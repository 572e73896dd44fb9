"""Names regions of texts. Each gets candidates from its own terms, and takes the best two."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Integers, Task
from . import terms

if TYPE_CHECKING:
    from ..answers import Candidate

CANDIDATES = (20, 6)
"""For a region, and for a part of one. A model must read them all."""
WEIGHT_OF_COUNT = 0.15
MOST_ALIKE = 0.7
"""The cosine above which a second term would only repeat the first."""
LEAST_SECOND = 0.6
"""Of the first term's score."""
LONGEST_NAME = 34
SHARED_START = 5
"""Words that begin with this many letters alike are taken for forms of one."""


def find_candidates(
    levels: Sequence[Integers], counts: Sequence[int], vectors: Floats, texts: Sequence[str]
) -> Task[list[list[list[Candidate]]]]:
    """For each level and each of its `counts` regions, the most telling terms."""
    vocabulary = yield from terms.read(texts, "stage.regions")
    centred = _unit(vectors - vectors.mean(axis=0))

    def of_region(rows: Integers, most: int) -> list[Candidate]:
        if not 0 < len(rows) < len(texts):
            return []
        fits = centred @ _unit(centred[rows].sum(axis=0))
        uses = vocabulary.used_by(rows[np.argsort(-fits[rows], kind="stable")])
        # A term that one text has is the last resort.
        uses = sorted(uses, key=lambda use: use.count == 1)[:most]
        return [
            {
                "text": use.term.text,
                "stems": list(use.term.stems),
                "count": use.count,
                "score": use.z * float(fits[use.term.rows].mean()),
            }
            for use in uses
        ]

    found: list[list[list[Candidate]]] = []
    for level, count, most in zip(levels, counts, CANDIDATES, strict=True):
        found.append([])
        for region in range(count):
            found[-1].append(of_region(np.flatnonzero(level == region), most))
            yield "stage.regions", region / count
    return found


def choose_names(
    levels: Sequence[Integers],
    vectors: Floats,
    candidates: list[list[list[Candidate]]],
    meanings: Mapping[str, Floats],
) -> list[list[str]]:
    """`meanings` has the model's vector of each term, and is empty where there is no model."""
    coarse, overall = levels[0], vectors.mean(axis=0)
    chosen: list[list[list[Candidate]]] = [[], []]
    for depth, level in enumerate(levels):
        for region, own in enumerate(candidates[depth]):
            rows = np.flatnonzero(level == region)
            parent = chosen[0][coarse[rows[0]]] if depth and own else []
            if not own or (depth and len(rows) == np.sum(coarse == coarse[rows[0]])):
                chosen[depth].append(parent)
                continue
            if meanings:
                own = _scored_by_meaning(own, meanings, vectors[rows].mean(axis=0) - overall / 2)
            ranked = sorted(own, key=lambda term: -term["score"])
            # A name says what its region's and the earlier names don't, if it can.
            taken = {term["text"] for term in parent}
            taken |= {name[0]["text"] for name in chosen[depth] if name}
            fresh = [term for term in ranked if term["text"] not in taken]
            chosen[depth].append(_best_two(fresh or ranked, meanings))
    return [[", ".join(term["text"] for term in name) for name in level] for level in chosen]


def _scored_by_meaning(
    candidates: list[Candidate], meanings: Mapping[str, Floats], direction: Floats
) -> list[Candidate]:
    cosines = np.array([meanings[term["text"]] for term in candidates]) @ _unit(direction)
    return [
        {**term, "score": float(cosine) * term["count"] ** WEIGHT_OF_COUNT}
        for term, cosine in zip(candidates, cosines, strict=True)
    ]


def _best_two(ranked: list[Candidate], meanings: Mapping[str, Floats]) -> list[Candidate]:
    first, *others = ranked
    for term in others:
        if (
            term["score"] >= LEAST_SECOND * first["score"]
            and len(first["text"] + term["text"]) <= LONGEST_NAME
            and not _share_a_word(first, term)
            and not (meanings and meanings[first["text"]] @ meanings[term["text"]] > MOST_ALIKE)
        ):
            return [first, term]
    return [first]


def _share_a_word(one: Candidate, other: Candidate) -> bool:
    ours, theirs = ([stem[:SHARED_START] for stem in term["stems"]] for term in (one, other))
    return any(a.startswith(b) or b.startswith(a) for a in ours for b in theirs)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-30)
