"""The repulsion, with each far cell of a tree standing in for all its points.

A group of nearby points walks the tree at once and shares one list of cells. That is stricter than
asking point by point, and it turns the work into dense blocks that NumPy and SIMD both do well.
"""

import numpy as np

from ..arrays import Floats, Integers, ranges, row_blocks
from .similarity import Similarity
from .tree import Tree, build

GROUP_SIZE = 64
FLAT_WITHIN = 0.1
"""The kernel is nearly flat over this distance, so the points of a smaller cell repel as one.
Otherwise a cluster that exaggeration has shrunk to a speck would be summed pair by pair."""


def groups(tree: Tree, most: int = GROUP_SIZE) -> Integers:
    """The largest cells that hold at most so many points, or can't be split."""
    is_split = (tree.stops - tree.starts > most) & (tree.child_count > 0)
    return np.flatnonzero(~is_split & np.append(True, is_split.repeat(tree.child_count)))


def interactions(tree: Tree, walking: Integers, theta: float) -> tuple[Integers, Integers]:
    """Which bodies repel each group: a place in `walking`, and a body, sorted by the former.

    Bodies are numbered points first, then cells. A cell is one body when its width is less than
    θ times its distance from the box round the group's points, and it doesn't hold that group.
    So is any cell below the root that is tiny, even the group's own.
    """
    sizes = tree.stops - tree.starts
    members = tree.points[ranges(tree.starts[walking], sizes[walking])]
    firsts = sizes[walking].cumsum() - sizes[walking]
    low, high = np.minimum.reduceat(members, firsts), np.maximum.reduceat(members, firsts)

    walker: Integers = np.arange(len(walking))
    cell: Integers = np.zeros_like(walker)
    walkers, bodies = [], []
    while len(cell):
        centre, group = tree.centres[cell], walking[walker]
        gap2 = ((centre - centre.clip(low[walker], high[walker])) ** 2).sum(axis=1)
        start = tree.starts[group]
        holds_group = (tree.starts[cell] <= start) & (start < tree.stops[cell])
        reach2 = np.maximum(~holds_group * gap2, (cell > 0) * FLAT_WITHIN**2)
        far = tree.widths[cell] ** 2 < theta**2 * reach2
        near = ~far & ((tree.child_count[cell] == 0) | (cell == group))
        walkers += [walker[far], np.repeat(walker[near], sizes[cell[near]])]
        bodies += [
            len(tree.points) + cell[far],
            ranges(tree.starts[cell[near]], sizes[cell[near]]),
        ]
        children = tree.child_count[cell] * ~(far | near)
        walker, cell = np.repeat(walker, children), ranges(tree.first_child[cell], children)
    walker = np.concatenate(walkers)
    by_group = np.argsort(walker, kind="stable")
    return walker[by_group], np.concatenate(bodies)[by_group]


def repulsion(y: Floats, w: Similarity, theta: float) -> tuple[Floats, float]:
    """pushᵢ ≈ Σ m w s (yᵢ − y) over bodies of mass m, and Z ≈ Σ m w."""
    n, tree = len(y), build(y)
    places = np.concatenate([tree.points, tree.centres]).T.copy()
    masses = np.concatenate([np.ones(n), tree.stops - tree.starts])
    all_groups = groups(tree)
    push, z = np.empty_like(tree.points), 0.0
    for batch in row_blocks(len(all_groups), n, block_size=10_000_000):
        walking = all_groups[batch]
        walkers, bodies = interactions(tree, walking, theta)
        lists = np.split(bodies, walkers.searchsorted(np.arange(1, len(walking))))
        for group, body in zip(walking, lists, strict=True):
            members = np.arange(tree.starts[group], tree.stops[group])
            for block in row_blocks(len(members), len(body)):
                rows = members[block]
                offsets = places.take(rows, axis=1)[:, :, None] - places.take(body, axis=1)[:, None]
                d2 = np.einsum("aij,aij->ij", offsets, offsets)
                is_self = rows[:, None] == body
                weights = w.weight(d2) * masses[body] * ~is_self
                push[tree.order[rows]] = np.einsum("ij,aij->ia", weights * w.stiffness(d2), offsets)
                # A point that isn't listed by itself has been counted in its cell.
                z += weights.sum() - (len(rows) - is_self.sum()) * w.weight(np.zeros(1))[0]
    return push, z
