"""Reads a dataset's values once its size is checked. A tiny file can declare any size."""

from typing import Any

from .... import limits
from ....errors import InputError
from ....messages import say
from ....sparse import SparseMatrix
from ...files import check_unpacked_size
from ...wording import quoted
from .. import sparse


def is_dataset(node: Any) -> bool:
    return hasattr(node, "shape")


def read_list(node: Any, count: int, name: str) -> Any:
    """`count` values, of the file called `name`."""
    if node.shape != (count,):
        found = node.shape[0] if node.shape else 1
        raise InputError(
            say("hdf5.length", file=name, name=quoted(node.name), found=found, count=count)
        )
    if node.nbytes > 8 * count:  # Strings of a fixed length. Numbers are limited by their count.
        check_unpacked_size(name, node.nbytes)
    return node[()]


def read_sparse(group: Any, lines: int, width: int, name: str) -> SparseMatrix:
    """A CSR matrix, whose shape the caller has checked."""
    [stored] = group["data"].shape
    limits.check_table(1, 1, stored=stored)
    ends = read_list(group["indptr"], lines + 1, name)
    indices, values = (read_list(group[part], stored, name) for part in ("indices", "data"))
    return sparse.from_csr(name, (lines, width), ends, indices, values)
