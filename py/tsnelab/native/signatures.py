"""The argument types of every function that the C exports. Each function returns a double."""

import ctypes
from ctypes import c_double, c_int, c_size_t
from typing import Any

import numpy as np

_address_of: Any = (ctypes.c_char * 0).from_buffer
"""The cheapest way to an array's address. It refuses one that is read-only or not row-major."""


class Array:
    """A ctypes argument type: a row-major array of one dtype, passed as a pointer to its memory.

    `numpy.ctypeslib.ndpointer` checks the same, but is too slow for calls made at every step.
    """

    def __init__(self, dtype: type[np.generic], *, is_written: bool) -> None:
        self.dtype = np.dtype(dtype)
        self.is_written = is_written

    def from_param(self, array: Any) -> Any:
        if not isinstance(array, np.ndarray) or array.dtype != self.dtype:
            raise TypeError(f"expected an array of {self.dtype}")
        try:
            return _address_of(array)
        except TypeError:
            if self.is_written or not array.flags.c_contiguous:
                raise
            return ctypes.c_void_p(array.ctypes.data)  # Read-only, such as a mapped file.


IN_DOUBLES = Array(np.float64, is_written=False)
IN_FLOATS = Array(np.float32, is_written=False)
IN_INTS = Array(np.int32, is_written=False)
IN_SHORTS = Array(np.int16, is_written=False)
IN_BYTES = Array(np.uint8, is_written=False)
OUT_DOUBLES = Array(np.float64, is_written=True)
OUT_FLOATS = Array(np.float32, is_written=True)
OUT_INTS = Array(np.int32, is_written=True)
OUT_SHORTS = Array(np.int16, is_written=True)
OUT_KEYS = Array(np.uint64, is_written=True)

SCRATCH = (Array(np.uint8, is_written=True), c_size_t)
"""What `library.scratch` gives."""
PAIRS = (c_int, IN_INTS, IN_INTS, IN_DOUBLES)
"""The number of points, and the `starts`, `j` and `p` of a `Pairs`."""
TREE_RULES = (c_int, c_int, c_double, c_double, c_double)
"""What `approximate._tree_rules` gives."""

SIGNATURES: dict[str, tuple[Any, ...]] = {
    # affinities.c
    "calibrate": (IN_DOUBLES, c_int, c_int, c_double, c_double, OUT_DOUBLES, OUT_DOUBLES),
    "symmetrise": (
        *(IN_DOUBLES, c_int, IN_INTS, IN_SHORTS, c_int, c_int, c_int, c_double, c_int),
        *(OUT_INTS, OUT_INTS, OUT_DOUBLES),
    ),
    # attraction.c
    "attraction": (IN_DOUBLES, c_int, c_int, IN_INTS, IN_INTS, c_double, *SCRATCH, OUT_DOUBLES),
    "attraction_scratch_size": (c_int, c_int),
    "pack_pairs": (*PAIRS, OUT_INTS, OUT_INTS),
    # barnes_hut.c
    "barnes_hut": (
        *(IN_DOUBLES, c_int, c_int, c_int, c_int, c_double, c_double, c_double),
        *(*SCRATCH, OUT_DOUBLES),
    ),
    "barnes_hut_scratch_size": (c_int,),
    # blocked_attraction.c
    "rank_in_blocks": (c_int, IN_INTS, IN_INTS, IN_INTS, OUT_INTS),
    "sort_pairs": (*PAIRS, IN_INTS, OUT_INTS, OUT_INTS),
    "list_interactions": (c_int, IN_INTS, IN_INTS, *SCRATCH, OUT_INTS, c_int, OUT_INTS),
    "list_interactions_scratch_size": (c_int,),
    "pack_blocks": (IN_DOUBLES, c_int, IN_INTS, OUT_FLOATS),
    "attract_blocks": (IN_FLOATS, c_int, c_int, IN_INTS, IN_INTS, OUT_FLOATS),
    "add_blocks": (IN_FLOATS, c_int, IN_INTS, OUT_FLOATS),
    "unpack_blocks": (IN_FLOATS, c_int, IN_INTS, OUT_DOUBLES),
    "blocked_attraction": (IN_DOUBLES, c_int, IN_INTS, IN_INTS, IN_INTS, *SCRATCH, OUT_DOUBLES),
    "blocked_attraction_scratch_size": (c_int,),
    # descent.c
    "descend": (
        *(c_int, c_int, OUT_DOUBLES, c_double, c_double, c_double, c_double),
        *(c_double, c_double, c_double, c_double, IN_INTS, IN_INTS, IN_INTS),
        *(*TREE_RULES, *SCRATCH, OUT_FLOATS, OUT_DOUBLES),
    ),
    "descend_scratch_size": (c_int,),
    # distances.c
    "product": (IN_FLOATS, c_int, c_int, IN_FLOATS, c_int, OUT_FLOATS),
    "nearest": (
        *(IN_FLOATS, c_int, IN_FLOATS, IN_INTS, c_int, IN_INTS, c_int, IN_INTS),
        *(c_int, c_int, c_int, OUT_KEYS, OUT_INTS),
    ),
    "return_ranks": (IN_INTS, c_int, c_int, OUT_INTS, OUT_INTS, OUT_SHORTS, OUT_SHORTS),
    # dual_tree.c
    "build_dual_tree": (IN_DOUBLES, c_int, *TREE_RULES, *SCRATCH),
    "build_dual_tree_scratch_size": (c_int,),
    "traverse_dual_tree": (IN_BYTES, c_int, c_int, c_int, *SCRATCH, OUT_DOUBLES),
    "traverse_dual_tree_scratch_size": (c_int, c_int),
    "sum_weights": (IN_DOUBLES, c_int),
    "dual_tree": (IN_DOUBLES, c_int, *TREE_RULES, *SCRATCH, OUT_DOUBLES),
    "dual_tree_scratch_size": (c_int,),
    # exact.c
    "repulsion": (IN_FLOATS, c_int, c_int, c_int, c_double, OUT_FLOATS),
    # new_points.c
    "repel_new_points": (
        *(IN_DOUBLES, c_int, c_int, c_int, c_double, c_double, IN_DOUBLES, c_int),
        *(*SCRATCH, OUT_DOUBLES),
    ),
    "repel_new_points_scratch_size": (c_int,),
    # processor.c
    "has_avx2": (),
    # umap.c
    "epoch": (
        *(OUT_FLOATS, c_int, c_int, IN_INTS, IN_INTS, IN_DOUBLES, c_int),
        *(c_int, c_int, c_int, c_int, c_double, c_double, c_double, c_double, *SCRATCH),
    ),
    "epoch_scratch_size": (c_int,),
    "cross_entropy": (IN_FLOATS, c_int, IN_INTS, c_int, c_int, c_double, c_double, c_double),
    "sparse_product": (*PAIRS, c_int, IN_DOUBLES, OUT_DOUBLES),
    # update.c
    "update": (
        *(c_int, IN_DOUBLES, IN_DOUBLES, IN_DOUBLES, IN_DOUBLES),
        *(c_double, c_double, c_double, OUT_DOUBLES),
    ),
}
