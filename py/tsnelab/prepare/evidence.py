"""What can be told about a table's columns of numbers, from their values."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Task
from ..column_stats import ColumnStats
from ..sparse import Matrix, SparseMatrix, select

SAMPLED_ROWS = 200
SAMPLED_VALUES = 500_000
LARGEST_LOGGED = 50
MANY_COLUMNS = 50


def stem(title: str) -> str:
    """What the names of a numbered series have in common."""
    return re.sub(r"\d+([.,]\d+)?", "", title)


@dataclass(frozen=True, eq=False)
class Evidence:
    stats: ColumnStats
    sample: Floats
    """Some rows, with 0 for a missing value."""
    is_sparse: bool
    content: str
    """What the file's format says that it holds: "pictures", "vectors", "genes", "cytometry"."""

    @property
    def width(self) -> int:
        return self.sample.shape[1]

    @cached_property
    def varying(self) -> ColumnStats:
        return self.stats.of(self.stats.high > self.stats.low)

    @property
    def has_many_zeros(self) -> bool:
        return bool((self.sample == 0).mean() >= 0.2)

    def share_one_range(self) -> bool:
        """Whether the columns end at one value, as pixels and answers on one scale do."""
        low = self.varying.low
        high = self.varying.high
        span = high.max() / 2 - low.min() / 2
        reach_the_top = high.max() / 2 - high / 2 <= 0.05 * span
        if self.width >= 16:
            return bool(reach_the_top.mean() >= 0.5)
        # Among few columns, that can be chance, unless the values are a scale's few steps.
        return bool(reach_the_top.mean() >= 0.5 and self.stats.whole.all() and span <= 5)

    def is_smooth(self) -> bool:
        """Whether a column rises and falls with the next, and is as large, as in a spectrum."""
        if self.width < 20 or self.is_sparse:
            return False
        sample = self.sample[:, self.sample.std(axis=0) > 0]
        spreads = sample.std(axis=0)
        to_next = np.diff(sample, axis=1).std(axis=0) / np.hypot(spreads[1:], spreads[:-1])
        return len(to_next) > 1 and bool(np.median(to_next) < 0.4)

    def are_counts(self) -> bool:
        """Of genes or the like: some columns are far commoner than others, or are often 0."""
        if self.stats.low.min() < 0:
            return False
        rare, common = np.quantile(self.varying.mean, [0.1, 0.9])
        is_like_genes = self.has_many_zeros or common > 100 * rare or self.content == "genes"
        is_like_genes &= self.width >= MANY_COLUMNS
        if self.stats.whole.all():
            return bool(is_like_genes or self.is_sparse or self.content == "genes")
        # Estimated counts, and counts per million, are not whole, but have as long a tail.
        has_tail = self.sample.mean() > 2 * np.median(self.sample)
        return bool(is_like_genes and has_tail and self.stats.high.max() > LARGEST_LOGGED)

    def are_logged_counts(self) -> bool:
        is_small = self.stats.low.min() >= 0 and self.stats.high.max() <= LARGEST_LOGGED
        is_like_genes = self.content == "genes" or self.has_many_zeros
        return bool(is_small and is_like_genes and self.width >= MANY_COLUMNS)

    def are_components(self) -> bool:
        """Whether they are centred, and their spreads fall from the first to the last."""
        std = self.stats.std
        if self.width < 5 or (abs(self.stats.mean) > 0.5 * std).mean() > 0.1:
            return False
        places = np.argsort(np.argsort(-std, kind="stable"))
        return bool(np.corrcoef(places, np.arange(self.width))[0, 1] > 0.9)

    def are_embeddings(self) -> bool:
        """Whether there are many columns of like spread, with values on both sides of 0."""
        if self.stats.whole.all() or self.content == "genes":
            return False
        if self.content == "vectors" and self.width >= 16:
            return bool(np.median(abs(self.varying.mean) / self.varying.std) < 3)
        narrow, wide = np.quantile(self.varying.std, [0.1, 0.9])
        are_signed = ((self.varying.low < 0) & (self.varying.high > 0)).mean() > 0.5
        return bool(self.width > MANY_COLUMNS and are_signed and wide <= 3 * narrow)

    def have_like_spreads(self) -> bool:
        """Among many columns, a few that hardly vary are no sign of another unit."""
        std = self.varying.std
        smallest = np.quantile(std, 0.1) if self.width >= MANY_COLUMNS else std.min()
        return bool(std.max() <= 3 * smallest)


def gather(values: Matrix, columns: list[int], stats: ColumnStats, content: str) -> Task[Evidence]:
    """`stats` are those of all of the matrix's columns."""
    count = np.clip(SAMPLED_VALUES // len(columns), 20, SAMPLED_ROWS)
    sample = yield from select(values, np.arange(0, len(values), len(values) // count + 1), columns)
    is_sparse = isinstance(values, SparseMatrix)
    return Evidence(stats.of(columns), np.nan_to_num(sample), is_sparse, content)
