"""One step on six points, with every number on the way. The maths is `textbook.py`'s."""

from typing import Any

import numpy as np

from ... import textbook
from ...arrays import Floats
from ..method import View

DATA = [[1.5, 7.2], [2.6, 8.4], [3.4, 6.2], [5.6, 2.2], [8.4, 4.4], [8.6, 1.2]]
"""A tight three and a loose three, so that their bells differ."""
MAP = [[-1.8, 1.2], [1.2, 1.8], [0.0, -1.8], [-1.4, -0.6], [2.0, -0.6], [0.3, 0.4]]
PERPLEXITY = 2.5
RATE = 5
TRIES = 9


def _tries(d2: Floats, perplexity: float) -> list[dict[str, Floats]]:
    """The bisection's first tries, and its last. Each try is the middle of what is left."""
    tries, first = [], textbook.find_sigmas(d2, perplexity, 1)
    for count in [*range(1, TRIES + 1), 50]:
        sigma, reach = textbook.find_sigmas(d2, perplexity, count), first / 2 ** (count - 1)
        found = textbook.perplexities(textbook.conditional(d2, sigma))
        bounds = {"low": sigma - reach, "high": sigma + reach}
        tries.append({"sigma": sigma, "perplexity": found, "entropy": np.log2(found), **bounds})
    return tries


def one_step(data: Any = DATA, map: Any = MAP, perplexity: float = PERPLEXITY) -> View:
    X, Y = np.array(data, float), np.array(map, float)
    d2, P, (Q, w) = (
        textbook.squared_distances(X),
        textbook.affinities(X, perplexity),
        textbook.similarities(Y),
    )
    tries = _tries(d2, perplexity)
    sigma, springs, force = tries[-1]["sigma"], 4 * (P - Q) * w, -textbook.gradient(P, Y)
    bells = np.exp(-d2 / (2 * sigma[:, None] ** 2)) * (1 - np.eye(len(X)))
    moved = Y + RATE * force
    numbers = {
        "data": X,
        "map": Y,
        "perplexity": perplexity,
        "rate": RATE,
        "distance": np.sqrt(d2),
        "sigma": sigma,
        "bell": bells,
        "conditional": textbook.conditional(d2, sigma),
        "p": P,
        "mapDistance": np.sqrt(textbook.squared_distances(Y)),
        "w": w,
        "z": w.sum(),
        "q": Q,
        "kl": textbook.kl(P, Q),
        "klRows": [textbook.kl(p, q) for p, q in zip(P, Q, strict=True)],
        "spring": springs,
        "pairForce": springs[:, :, None] * (Y - Y[:, None]),
        "force": force,
        "moved": moved,
        "klAfter": textbook.kl(P, textbook.similarities(moved)[0]),
    }
    return _plain(numbers) | {"tries": [_plain(one) for one in tries]}


def _plain(numbers: dict[str, Any]) -> View:
    return {name: np.asarray(value).tolist() for name, value in numbers.items()}
