"""All of t-SNE, for every pair of points. The engine computes the same, faster."""

import numpy as np

from .arrays import Floats


def squared_distances(points: Floats) -> Floats:
    return ((points[:, None] - points) ** 2).sum(axis=2)


def conditional(d2: Floats, sigma: Floats) -> Floats:
    """p(j|i): the chance that i picks j, under a bell of width σᵢ."""
    d2 = d2 + np.diag(np.full(len(d2), np.inf))  # No point picks itself.
    d2 = d2 - d2.min(axis=1, keepdims=True)  # The same p, without underflow.
    bell = np.exp(-d2 / (2 * sigma[:, None] ** 2))
    return bell / bell.sum(axis=1, keepdims=True)


def perplexities(p: Floats) -> Floats:
    """2 to the power of the entropy: how many neighbours count."""
    return 2 ** -(p * np.log2(p + 1e-300)).sum(axis=1)


def find_sigmas(d2: Floats, perplexity: float, tries: int = 50) -> Floats:
    """Bisection: narrow a bell that holds too many, and widen the rest."""
    low, high = np.zeros(len(d2)), 8 * np.sqrt(d2.max(axis=1))
    for _ in range(tries):
        sigma = (low + high) / 2
        too_wide = perplexities(conditional(d2, sigma)) > perplexity
        low, high = np.where(too_wide, low, sigma), np.where(too_wide, sigma, high)
    return sigma


def affinities(X: Floats, perplexity: float) -> Floats:
    """P: who is near whom in the data."""
    d2 = squared_distances(X)
    p = conditional(d2, find_sigmas(d2, perplexity))
    return (p + p.T) / (2 * len(X))


def similarities(Y: Floats) -> tuple[Floats, Floats]:
    """Q: who is near whom on the map, by Student's t. Also its weights."""
    w = 1 / (1 + squared_distances(Y))
    np.fill_diagonal(w, 0)
    return w / w.sum(), w


def kl(P: Floats, Q: Floats) -> float:
    return (P[P > 0] * np.log(P[P > 0] / Q[P > 0])).sum()


def gradient(P: Floats, Y: Floats) -> Floats:
    """Each pair is a spring. It pulls if p > q, and pushes if q > p."""
    Q, w = similarities(Y)
    springs = 4 * (P - Q) * w
    return (springs[:, :, None] * (Y[:, None] - Y)).sum(axis=1)


def descend(P: Floats, Y: Floats, steps: int, rate: float, momentum: float) -> Floats:
    """Go downhill. A gain grows for as long as its way stays downhill."""
    velocity, gains = np.zeros_like(Y), np.ones_like(Y)
    for _ in range(steps):
        slope = gradient(P, Y)
        gains = np.where(slope * velocity < 0, gains + 0.2, gains * 0.8).clip(0.01)
        velocity = momentum * velocity - rate * gains * slope
        velocity *= 5 / np.linalg.norm(velocity, axis=1, keepdims=True).clip(5)  # No leaps.
        Y = Y + velocity
    return Y - Y.mean(axis=0)


def tsne(X: Floats, perplexity: float = 30, steps: int = 750, early: int = 250) -> Floats:
    P, n = affinities(X, perplexity), len(X)
    Y: Floats = np.random.default_rng(1).normal(0, 1e-4, (n, 2))
    Y = descend(12 * P, Y, early, n / 48, 0.5)  # Early exaggeration.
    return descend(P, Y, steps - early, n / 4, 0.8)
