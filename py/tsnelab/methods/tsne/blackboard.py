"""One step on six points, with every number on the way. The maths is `textbook.py`'s."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ... import textbook
from ...arrays import Floats

if TYPE_CHECKING:
    from ... import answers

DATA = [[1.5, 7.2], [2.6, 8.4], [3.4, 6.2], [5.6, 2.2], [8.4, 4.4], [8.6, 1.2]]
"""A tight three and a loose three, so that their bells differ."""
MAP = [[-1.8, 1.2], [1.2, 1.8], [0.0, -1.8], [-1.4, -0.6], [2.0, -0.6], [0.3, 0.4]]
PERPLEXITY = 2.5
RATE = 5
TRIES = 9


def _tries(d2: Floats, perplexity: float) -> list[answers.SigmaTry]:
    """The bisection's first tries, and its last. Each try is the middle of what is left."""
    tries: list[answers.SigmaTry] = []
    first = textbook.find_sigmas(d2, perplexity, 1)
    for count in [*range(1, TRIES + 1), 50]:
        sigma, reach = textbook.find_sigmas(d2, perplexity, count), first / 2 ** (count - 1)
        found = textbook.perplexities(textbook.conditional(d2, sigma))
        tries.append(
            {
                "sigma": sigma.tolist(),
                "perplexity": found.tolist(),
                "entropy": np.log2(found).tolist(),
                "low": (sigma - reach).tolist(),
                "high": (sigma + reach).tolist(),
            }
        )
    return tries


def one_step(
    data: list[list[float]] = DATA, map: list[list[float]] = MAP, perplexity: float = PERPLEXITY
) -> answers.Board:
    X, Y = np.array(data, float), np.array(map, float)
    d2, P, (Q, w) = (
        textbook.squared_distances(X),
        textbook.affinities(X, perplexity),
        textbook.similarities(Y),
    )
    tries = _tries(d2, perplexity)
    sigma, springs, force = np.array(tries[-1]["sigma"]), 4 * (P - Q) * w, -textbook.gradient(P, Y)
    bells = np.exp(-d2 / (2 * sigma[:, None] ** 2)) * (1 - np.eye(len(X)))
    moved = Y + RATE * force
    return {
        "data": X.tolist(),
        "map": Y.tolist(),
        "perplexity": perplexity,
        "rate": RATE,
        "distance": np.sqrt(d2).tolist(),
        "sigma": sigma.tolist(),
        "bell": bells.tolist(),
        "conditional": textbook.conditional(d2, sigma).tolist(),
        "p": P.tolist(),
        "mapDistance": np.sqrt(textbook.squared_distances(Y)).tolist(),
        "w": w.tolist(),
        "z": float(w.sum()),
        "q": Q.tolist(),
        "kl": float(textbook.kl(P, Q)),
        "klRows": [float(textbook.kl(p, q)) for p, q in zip(P, Q, strict=True)],
        "spring": springs.tolist(),
        "pairForce": (springs[:, :, None] * (Y - Y[:, None])).tolist(),
        "force": force.tolist(),
        "moved": moved.tolist(),
        "klAfter": float(textbook.kl(P, textbook.similarities(moved)[0])),
        "tries": tries,
    }
