"""The four functions that a student writes: how each begins, and how it usually goes wrong.

Each model gives the right result, or else the result of the slip that it is asked for.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from ..arrays import Floats
from .given import find_sigmas, squared_distances


@dataclass(frozen=True)
class Part:
    starter: str
    arguments: Callable[[Generator], tuple[Any, ...]]
    model: Callable[..., Floats]
    slips: tuple[str, ...]


def _affinities(X: Floats, perplexity: float, slip: str = "") -> Floats:
    d2, n = squared_distances(X), len(X)
    sigma = find_sigmas(d2, perplexity)
    sigma = sigma if slip == "sigma_by_column" else sigma[:, None]
    depth = {
        "unsquared": np.sqrt(d2) / (2 * sigma**2),
        "squared_twice": d2**2 / (2 * sigma**2),
        "no_two": d2 / sigma**2,
        "sigma_unsquared": d2 / (2 * sigma),
        "brackets": d2 / 2 * sigma**2,
        "growing": -d2 / (2 * sigma**2),
    }.get(slip, d2 / (2 * sigma**2))
    bell = np.exp(-depth) * (1 if slip == "self" else 1 - np.eye(n))
    p = bell / {"row_sums": bell.sum(axis=1), "height": 1}.get(slip, bell.sum(axis=1)[:, None])
    endings = {"one_way": p / n, "unjoined": p, "no_n": (p + p.T) / 2, "sums_to_two": (p + p.T) / n}
    return endings.get(slip, (p + p.T) / (2 * n))


def _weights(Y: Floats, slip: str = "") -> Floats:
    d2 = squared_distances(Y)
    curves = {
        "gaussian": np.exp(-d2),
        "unsquared": 1 / (1 + np.sqrt(d2)),
        "squared_twice": 1 / (1 + d2**2),
    }
    return curves.get(slip, 1 / (1 + d2)) * (1 if slip == "self" else 1 - np.eye(len(Y)))


def _similarities(Y: Floats, slip: str = "") -> Floats:
    w = _weights(Y, slip)
    return w / {"weight": 1, "by_row": w.sum(axis=1)[:, None]}.get(slip, w.sum())


def _gradient(P: Floats, Y: Floats, slip: str = "") -> Floats:
    Q, w = _similarities(Y), _weights(Y)
    factor = {"gradient_sign": -4, "no_four": 1}.get(slip, 4)
    springs = factor * (P - Q) * {"no_weight": np.ones_like(w), "q_for_weight": Q}.get(slip, w)
    return springs.sum(axis=1)[:, None] * Y - springs @ Y


def _update(
    Y: Floats, velocity: Floats, slope: Floats, rate: float, momentum: float, slip: str = ""
) -> Floats:
    kept = {"no_momentum": 0, "all_momentum": 1}.get(slip, momentum) * velocity
    new = kept - {"uphill": -rate, "no_rate": 1}.get(slip, rate) * slope
    moved = Y + {"old_velocity": velocity, "uphill_move": -new}.get(slip, new)
    return np.array({"swapped": [new, moved], "stale": [moved, velocity]}.get(slip, [moved, new]))


def _some_points(random: Generator, dims: int) -> Floats:
    """Each trial has another number of them, so code that assumes one number fails."""
    return random.normal(size=(random.integers(6, 13), dims))


def _update_arguments(random: Generator) -> tuple[Any, ...]:
    Y = _some_points(random, 2)
    velocity, slope = random.normal(size=(2, *Y.shape))
    return Y, velocity, slope, random.uniform(2, 4), random.uniform(0.4, 0.9)


def _gradient_arguments(random: Generator) -> tuple[Floats, Floats]:
    X = _some_points(random, 4)
    return _affinities(X, 3), random.normal(size=(len(X), 2))


MAIN = """if __name__ == "__main__":
    from sklearn.datasets import load_digits

    X = load_digits().data[:500]
    *_, Y = descend(affinities(X, 30), gradient, update)
    np.savetxt("my_map.csv", Y, delimiter=",")
    print("Wrote my_map.csv")
"""
"""Ends the file that a student hands in."""

BELL_SLIPS = (
    "self",
    "unsquared",
    "squared_twice",
    "no_two",
    "sigma_unsquared",
    "brackets",
    "growing",
)
SUM_SLIPS = ("sigma_by_column", "row_sums", "height", "one_way", "unjoined", "no_n", "sums_to_two")
PARTS = {
    "affinities": Part(
        """def affinities(X, perplexity):
    d2 = squared_distances(X)  # n by n
    sigma = find_sigmas(d2, perplexity)  # n numbers
    # 1. Row i is a bell of width sigma[i].
    # 2. No point picks itself.
    # 3. Each row sums to 1.
    # 4. Join the two directions into P.
    return ...
""",
        lambda random: (_some_points(random, 4), random.uniform(2.5, 4)),
        _affinities,
        BELL_SLIPS + SUM_SLIPS,
    ),
    "similarities": Part(
        """def similarities(Y):
    d2 = squared_distances(Y)
    # 1. Weigh each pair by Student-t.
    # 2. No point is its own neighbour.
    # 3. The whole table, Q, sums to 1.
    return ...
""",
        lambda random: (_some_points(random, 2),),
        _similarities,
        ("self", "gaussian", "unsquared", "squared_twice", "weight", "by_row"),
    ),
    "gradient": Part(
        """def gradient(P, Y):
    Q = similarities(Y)
    # 1. Each pair has a spring, from p, q and w.
    # 2. Row i of the result sums point i's springs,
    #    each times Y[i] - Y[j]. It is n by 2.
    return ...
""",
        _gradient_arguments,
        _gradient,
        ("gradient_sign", "no_four", "no_weight", "q_for_weight"),
    ),
    "update": Part(
        """def update(Y, velocity, slope, rate, momentum):
    # 1. Keep part of the velocity, and add a step
    #    down the slope.
    # 2. Move by the new velocity.
    return Y, velocity
""",
        _update_arguments,
        _update,
        (
            "uphill",
            "uphill_move",
            "no_momentum",
            "all_momentum",
            "no_rate",
            "old_velocity",
            "swapped",
            "stale",
        ),
    ),
}
