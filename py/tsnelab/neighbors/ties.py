"""Which of several equally distant points are the nearest.

Never the first in the file: a file that is sorted by some label would then show that label on the
map. Nor the first in one shuffled order, which would make a few points everyone's neighbours. Each
query has a random order of its own, which its values decide. `native/distances.c` does the same.
"""

import numpy as np

from ..arrays import Floats, Integers

MULTIPLIER = np.uint32(0x045D9F3B)
COLUMN_STEP = np.uint32(0x9E3779B1)


def _hashed(values: Integers) -> Integers:
    """Mixes the bits of 32-bit numbers. No two get the same hash."""
    values = (values ^ values >> 16) * MULTIPLIER
    values = (values ^ values >> 16) * MULTIPLIER
    return values ^ values >> 16


def seeds_of(queries: Floats | Integers) -> Integers:
    """A hash of each row's values, as a column."""
    with np.errstate(over="ignore"):
        values = queries.astype(np.float32) + np.float32(0)  # Adding 0 turns −0 into 0.
    offsets = np.arange(queries.shape[1], dtype=np.uint32) * COLUMN_STEP
    return _hashed(values.view(np.uint32) + offsets).sum(axis=1, dtype=np.uint32, keepdims=True)


def keys(seeds: Integers, indices: Integers) -> Integers:
    """Of points at one distance from a query, that with the lowest key is the nearest."""
    return _hashed(indices.astype(np.uint32) ^ seeds)


def shuffled(n: int) -> Integers:
    """A fixed random order, for when a single list is sorted."""
    return np.random.default_rng(0).permutation(n)


def argsort(values: Floats | Integers) -> Integers:
    """Sorts along the last axis, with equal values in a fixed random order."""
    order = shuffled(values.shape[-1])
    return order[np.argsort(values[..., order], axis=-1, kind="stable")]


def share_among_copies(lists: Integers) -> None:
    """Gives equal rows equal shares of the links. `lists` has each point's nearest, itself too.

    Equal rows are equal queries, so all have listed the same few of any set of copies. Here each
    set of copies stands in a ring, and each row moves its choices round by its own number of
    places. No distance changes.
    """
    points = np.arange(len(lists))
    original = lists[:, 0].copy()
    copies = np.flatnonzero(original != points)
    # In a given matrix of distances, rows at a distance of 0 may still differ.
    unlike = copies[(lists[copies] != lists[original[copies]]).any(axis=1)]
    original[unlike] = unlike
    if len(unlike) == len(copies):
        return
    rings = argsort(original)
    sizes = np.bincount(original)[original]
    starts = original[rings].searchsorted(original)
    places = np.argsort(rings) - starts
    turns = places - places[original]  # This brings each row itself to the front of its list.
    is_copied = sizes > 1
    for column in lists.T:
        rows = np.flatnonzero(is_copied & is_copied[column])
        chosen = column[rows]
        column[rows] = rings[starts[chosen] + (places[chosen] + turns[rows]) % sizes[chosen]]
