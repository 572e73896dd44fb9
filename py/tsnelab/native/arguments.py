"""Prepares arrays for the C, which trusts every length and index that it is given."""

import numpy as np

from ..arrays import Floats, Integers
from ..forces.pairs import Pairs


def require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(f"A native kernel needs {what}.")


def map_shape(y: Floats, allowed_dims: tuple[int, ...] = (2, 3)) -> tuple[int, int]:
    n, dims = y.shape
    require(n and dims in allowed_dims, "a map with points, in dimensions that it was built for")
    return n, dims


def by_axis(y: Floats) -> Floats:
    """Doubles, with one row for each axis. A map that the engine made is not copied."""
    return np.ascontiguousarray(y.T, np.float64)


def indices_below(n: int, indices: Integers) -> Integers:
    require(not indices.size or 0 <= indices.min() <= indices.max() < n, "indices within range")
    return np.ascontiguousarray(indices, np.int32)


def pair_arrays(pairs: Pairs, n: int) -> tuple[Integers, Integers, Floats]:
    """The `starts`, `j` and `p` of a graph of n points. Their contents are checked only once."""
    require(len(pairs.starts) == n + 1, "a graph with as many points as the map")
    if "checked" not in pairs.packed:
        require(len(pairs.j) == len(pairs.p), "one weight for each pair")
        require((np.diff(pairs.starts) >= 0).all(), "the rows of a graph in order")
        pairs.packed["checked"] = (
            indices_below(len(pairs.j) + 1, pairs.starts),
            indices_below(n, pairs.j),
            np.ascontiguousarray(pairs.p, np.float64),
        )
    return pairs.packed["checked"]
