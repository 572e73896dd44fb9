"""Texts that are longer than a model takes. The page's long-texts.js has the same rules."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from .models import FEWEST_SHARING, MOST_TOKENS, SENTENCE_BREAK


def pieces_of(ids: list[int]) -> list[list[int]]:
    """Of even length, each between the tokens that mark a text's start and its end."""
    start, *inner, end = ids
    count = max(1, math.ceil(len(inner) / (MOST_TOKENS - 2)))
    cuts = [len(inner) * k // count for k in range(count + 1)]
    return [[start, *inner[first:last], end] for first, last in pairwise(cuts)]


def without_boilerplate(
    texts: Sequence[str], tokenize: Callable[[str], list[int]]
) -> Sequence[str]:
    """Leaves out the sentences that most texts have, which would drown what each says itself.

    Only where some text is long. Then short ones lose them too, or the map would part by length.
    """
    counts = Counter(sentence for text in texts for sentence in set(_sentences_of(text)))
    least = max(FEWEST_SHARING, len(texts) // 2 + 1)
    shared = {sentence for sentence, count in counts.items() if count >= least}
    if not shared or all(len(tokenize(text)) <= MOST_TOKENS for text in texts):
        return texts
    return [_without(text, shared) for text in texts]


def _sentences_of(text: str) -> list[str]:
    parts = (part.strip() for part in re.split(SENTENCE_BREAK, text))
    return [part for part in parts if part]


def _without(text: str, shared: set[str]) -> str:
    """A text that has nothing else stays whole."""
    sentences = _sentences_of(text)
    own = [sentence for sentence in sentences if sentence not in shared]
    return " ".join(own) if 0 < len(own) < len(sentences) else text
