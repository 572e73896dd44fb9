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


def repulsion_on(new_points: Floats, y: Floats, w: Similarity) -> tuple[Floats, Floats]:
    """The same of a map on points that are not part of it. Each has a Z of its own."""
    push, z = np.empty_like(new_points), np.empty(len(new_points))
    for rows in row_blocks(len(new_points), len(y)):
        offsets = new_points[rows].T[:, :, None] - y.T[:, None]
        d2 = np.einsum("aij,aij->ij", offsets, offsets)
        weights = w.weight(d2)
        push[rows] = np.einsum("ij,aij->ia", weights * w.stiffness(d2), offsets)
        z[rows] = weights.sum(axis=1)
    return push, z
