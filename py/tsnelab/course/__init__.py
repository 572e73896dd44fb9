"""The course's exercises. A seed, such as a student's name, gives its own numbers."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from numpy.random import Generator

from . import by_hand, experiments
from .judging import Exercise

__all__ = ["NAMES", "exercise", "key"]

BY_HAND = ["conditional", "perplexity", "joint", "q", "move"]
MYSTERIES = ["mystery_1", "mystery_2", "mystery_3"]
OTHERS: dict[str, Callable[[Generator], Exercise]] = {
    "sizes": experiments.sizes,
    "gaps": experiments.gaps,
    "outlier": experiments.outlier,
    "loop": experiments.loop,
    "misreading": partial(experiments.report, wants_sound=False),
    "supported": partial(experiments.report, wants_sound=True),
}
NAMES = [*BY_HAND, "sizes", "gaps", "outlier", *MYSTERIES, "misreading", "supported"]
NAMES += ["fuzzy_edge", "loop"]

_UNSPACED = "[\u3040-\u9fff\uac00-\ud7a3]"
_SPACE_IN_A_NAME = re.compile(f"(?<={_UNSPACED}) (?={_UNSPACED})")
"""Korean, Chinese and Japanese names are written both with and without one."""


def _random(name: str, seed: str) -> Generator:
    """Case and spacing don't count, so that a student and their instructor can't differ by them."""
    plain = " ".join(unicodedata.normalize("NFKC", seed).casefold().split())
    # Names that were kept before such spaces were dropped have a word joiner for each.
    plain = _SPACE_IN_A_NAME.sub("", plain).replace("\u2060", " ")
    return np.random.default_rng([ord(letter) for letter in f"{name} {plain}"])


@lru_cache(2 * len(NAMES))
def exercise(name: str, seed: str) -> Exercise:
    random = _random(name, seed)
    if name in MYSTERIES:
        dealer = _random("mysteries", seed)
        some = dealer.choice(np.arange(2, experiments.MOST_CLUSTERS + 1), 2, replace=False)
        clusters = dealer.permutation([1, *some])[MYSTERIES.index(name)]
        return experiments.mystery(random, int(clusters))
    if name in OTHERS:
        return OTHERS[name](random)
    while True:
        made: Exercise = getattr(by_hand, name)(random)
        if made.is_fair():
            return made


def key(seed: str | int) -> dict[str, str]:
    """The right answers for a seed, as a student would see them."""
    made = {name: exercise(name, str(seed)) for name in NAMES}
    return {
        name: str(one.choices[one.answer]) if isinstance(one.answer, str) else f"{one.answer:.3f}"
        for name, one in made.items()
    }
