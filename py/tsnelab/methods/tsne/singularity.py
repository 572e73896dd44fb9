"""How loosely each point is held (Liu, Ma and Zhong). Loose points mark false fractures."""

import numpy as np

from ...arrays import Floats, Task, row_blocks
from ...forces.pairs import Pairs
from ...forces.similarity import Similarity

MOST_POINTS = 10_000
"""It takes a sum over all pairs."""
LOOSE = 20
"""Times the score of a point whose springs have no length, and which nothing repels: n / 4."""


def own_hessians(y: Floats, pairs: Pairs, w: Similarity, z: float) -> Task[Floats]:
    """Each point's own block of KL's Hessian. With δ = yᵢ − yⱼ, r = Σ q s δ and s′ = ∂s/∂d²:

    Hᵢ = 4 Σ (p − q) (s I + 2 s′ δδᵀ) + 8 Σ q s² δδᵀ − 16 r rᵀ.
    """
    n, dims = y.shape
    hessians, identity = np.empty((n, dims, dims)), np.eye(dims)
    for rows in row_blocks(n, n, 50_000):
        offsets = y.T[:, rows, None] - y.T[:, None]
        d2 = np.einsum("aij,aij->ij", offsets, offsets)
        q, s = w.weight(d2) / z, w.stiffness(d2)
        np.fill_diagonal(q[:, rows], 0)
        bends = 8 * q * (s * s - w.softening(d2, s))
        r = np.einsum("ij,aij->ia", q * s, offsets)
        hessians[rows] = np.einsum("aij,bij->iab", bends * offsets, offsets)
        hessians[rows] -= 4 * (q * s).sum(axis=1)[:, None, None] * identity
        hessians[rows] -= 16 * r[:, :, None] * r[:, None]
        yield "stage.singularity", rows.stop / n
    offsets = y[pairs.i] - y[pairs.j]
    d2 = (offsets**2).sum(axis=1)
    s = w.stiffness(d2)
    for a, b in np.ndindex(dims, dims):
        curved = 2 * w.softening(d2, s) * offsets[:, a] * offsets[:, b]
        hessians[:, a, b] += 4 * pairs.totals(pairs.p * (s * identity[a, b] + curved))
    return hessians


def singularity_scores(hessians: Floats) -> Floats:
    """1 / the smallest eigenvalue. It is infinite for a point that is not in a minimum."""
    least = np.linalg.eigvalsh(hessians)[:, 0]
    return np.divide(1, least, out=np.full_like(least, np.inf), where=least > 0)
