"""The repulsion between every pair of points."""

import numpy as np

from ..arrays import Floats, row_blocks
from .similarity import Similarity


def repulsion(y: Floats, w: Similarity) -> tuple[Floats, float]:
    """pushᵢ = Σⱼ wᵢⱼ sᵢⱼ (yᵢ − yⱼ), and Z = Σ wᵢⱼ."""
    push, z = np.empty_like(y), 0.0
    for rows in row_blocks(len(y), len(y), 30_000):
        offsets = [axis[rows, None] - axis for axis in y.T]
        d2 = np.sum(np.square(offsets), axis=0)
        weights = w.weight(d2)
        np.fill_diagonal(weights[:, rows], 0)  # No point pushes itself.
        springs = weights * w.stiffness(d2)
        push[rows] = np.einsum("ij,aij->ia", springs, offsets)
        z += weights.sum()
    return push, z
