"""Which perplexities some data allows, and how many neighbours each needs."""

import math

from ...errors import InputError
from ...limits import MAX_NEIGHBOR_PAIRS
from ...messages import say

MAX_EXACT_POINTS = 4_000
NEIGHBORS_PER_PERPLEXITY = 3


def largest_perplexity(points: int) -> int:
    return points - 2


def check_perplexity(perplexity: float, points: int) -> None:
    if perplexity >= points - 1:
        raise InputError(
            say(
                "tsne.perplexity_too_large",
                points=points,
                limit=points - 1,
                perplexity=perplexity,
                largest=largest_perplexity(points),
            )
        )


def neighbors_needed(perplexity: float, points: int, *, dense: bool) -> int:
    """How many neighbours each row of P has: every other point, or three times the perplexity."""
    check_perplexity(perplexity, points)
    if dense and points > MAX_EXACT_POINTS:
        raise InputError(say("tsne.too_large_for_exact", limit=MAX_EXACT_POINTS, points=points))
    count = (
        points - 1 if dense else min(points - 1, math.ceil(NEIGHBORS_PER_PERPLEXITY * perplexity))
    )
    if count * points > MAX_NEIGHBOR_PAIRS:
        raise InputError(
            say(
                "tsne.perplexity_memory",
                points=points,
                largest=MAX_NEIGHBOR_PAIRS // points // NEIGHBORS_PER_PERPLEXITY,
                perplexity=perplexity,
            )
        )
    return count
