"""A matrix that is too large to hold, so its rows are computed when they are asked for."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from . import memory
from .arrays import Floats, Integers, row_blocks


@dataclass(frozen=True, eq=False)
class LazyMatrix:
    """It is indexed as an array is, and gives arrays."""

    shape: tuple[int, int]
    dtype: Any
    compute: Callable[[Integers], Floats]
    """Takes the numbers of some rows."""

    def __len__(self) -> int:
        return self.shape[0]

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    def __getitem__(self, key: Any) -> Floats:
        rows, columns = key if isinstance(key, tuple) else (key, slice(None))
        if isinstance(rows, int | np.integer):
            return self[np.array([rows]), columns][0]
        rows = np.arange(*rows.indices(len(self))) if isinstance(rows, slice) else rows
        width = np.arange(self.shape[1])[columns].shape
        memory.check(len(rows) * math.prod(width) * np.dtype(self.dtype).itemsize)
        chosen = np.empty((len(rows), *width), self.dtype)
        for block in row_blocks(len(rows), self.shape[1]):
            chosen[block] = self.compute(rows[block])[:, columns]
        return chosen

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.asarray(self[:], dtype)


Rows: TypeAlias = Floats | LazyMatrix
