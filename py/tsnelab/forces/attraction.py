"""The attraction between neighbours."""

import numpy as np

from ..arrays import Floats
from .pairs import Pairs
from .similarity import Similarity


def attraction(y: Floats, pairs: Pairs, w: Similarity) -> tuple[Floats, float]:
    """pullᵢ = Σⱼ pᵢⱼ sᵢⱼ (yᵢ − yⱼ), and Σ p ln w for KL.

    The stiffness s is −∂ ln w / ∂d². In t-SNE, s = w.
    """
    i, j, p, n = pairs.i, pairs.j, pairs.p, len(y)
    offsets = [axis[i] - axis[j] for axis in y.T]
    d2 = np.sum(np.square(offsets), axis=0)
    springs = p * w.stiffness(d2) * offsets
    # Each pair is listed once, and pulls both its ends.
    pull = [np.bincount(i, f, n) - np.bincount(j, f, n) for f in springs]
    return np.transpose(pull), 2 * float((p * w.log_weight(d2)).sum())
