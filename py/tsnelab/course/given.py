"""What the course gives. It needs only NumPy, as it goes into the file that is handed in."""

from collections.abc import Callable, Iterator

import numpy as np


def squared_distances(points: np.ndarray) -> np.ndarray:
    """An n × n table, for n rows."""
    lengths = (points**2).sum(axis=1)
    d2 = np.maximum(lengths[:, None] + lengths - 2 * points @ points.T, 0)
    np.fill_diagonal(d2, 0)
    return d2


def find_sigmas(d2: np.ndarray, perplexity: float) -> np.ndarray:
    """Each point's width, as n numbers, found by bisection."""
    others = np.sort(d2, axis=1)[:, 1:]
    others -= others[:, :1]
    sigma = np.full(len(d2), np.sqrt(d2.mean()))
    for halving in range(24):
        depth = others / (2 * sigma[:, None] ** 2)
        height = np.exp(-depth)
        total = height.sum(axis=1)
        entropy = np.log(total) + (height * depth).sum(axis=1) / total
        sigma *= np.exp(np.sign(np.log(perplexity) - entropy) * 4 / 2**halving)
    return sigma


def descend(
    P: np.ndarray,
    gradient: Callable[..., np.ndarray],
    update: Callable[..., tuple[np.ndarray, ...]],
    steps: int = 400,
) -> Iterator[np.ndarray]:
    """Yields the map after each step. The first quarter of them are exaggerated."""
    Y = np.random.default_rng(0).normal(0, 0.01, (len(P), 2))
    velocity = np.zeros_like(Y)
    for step in range(steps):
        boost, momentum = (4, 0.5) if step < steps / 4 else (1, 0.8)
        Y, velocity = update(Y, velocity, gradient(boost * P, Y), len(P) / (2 * boost), momentum)
        yield Y
