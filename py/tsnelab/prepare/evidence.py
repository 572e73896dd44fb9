"""What can be told about a table's columns of numbers, from their names and their values."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Task
from ..column_stats import ColumnStats
from ..sparse import Matrix, SparseMatrix, select

SAMPLED_ROWS = 200
SAMPLED_COLUMNS = 2000
LARGEST_LOGGED = 50
EMBEDDING_WIDTHS = {128, 256, 300, 384, 512, 768, 1024, 1280, 1536, 2048, 3072, 4096}

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_COMPONENT = re.compile(r"(?i)(x_)?(pca?|harmony|component)[ _.-]?\d+")
_UNIT = re.compile(r"\(([^()]+)\)$|\[([^][]+)]$|[ _.](mm|cm|m|km|mg|g|kg|ms|nm|ppm|pct)$")


@dataclass(frozen=True, eq=False)
class Evidence:
    titles: list[str]
    stats: ColumnStats
    sample: Floats
    """Some rows of the first columns, with 0 for a missing value."""
    is_sparse: bool
    content: str
    """What the file's format says that it holds: "pictures", "vectors", "genes", "cytometry"."""

    @property
    def width(self) -> int:
        return len(self.titles)

    @cached_property
    def varying(self) -> ColumnStats:
        return self.stats.of(self.stats.high > self.stats.low)

    @property
    def share_of_zeros(self) -> float:
        return float((self.sample == 0).mean())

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
        """Whether a column is far more like the next than like any other, as in a spectrum."""
        if self.width < 20 or self.is_sparse:
            return False
        others = np.random.default_rng(0).permutation(self.sample.shape[1])
        with np.errstate(all="ignore"):
            to_next = np.diff(self.sample, axis=1).std(axis=0)
            to_any = (self.sample - self.sample[:, others]).std(axis=0)
        return bool(np.median(to_next) < 0.4 * np.median(to_any))

    def are_wavelengths(self) -> bool:
        """Whether the names are rising or falling numbers that do more than count the columns."""
        if self.width < 20 or not all(map(_NUMBER.fullmatch, self.titles)):
            return False
        numbers = np.array([float(title.replace(",", ".")) for title in self.titles])
        steps = np.diff(numbers)
        return bool(numbers.min() > 10 and np.ptp(steps) <= 0.5 * abs(steps).max())

    def are_counts(self) -> bool:
        if self.stats.low.min() < 0:
            return False
        is_wide = self.width >= 200 or (self.width >= 50 and self.share_of_zeros >= 0.2)
        if self.stats.whole.all():
            return is_wide or self.is_sparse or self.content == "genes"
        # Estimated counts, and counts per million, are not whole, but have as long a tail.
        has_tail = self.sample.mean() > 2 * np.median(self.sample)
        return bool(is_wide and has_tail and self.stats.high.max() > LARGEST_LOGGED)

    def are_logged_counts(self) -> bool:
        is_small = self.stats.low.min() >= 0 and self.stats.high.max() <= LARGEST_LOGGED
        is_like_genes = self.content == "genes" or self.share_of_zeros >= 0.2
        return bool(is_small and is_like_genes and self.width >= 50)

    def are_components(self) -> bool:
        if all(map(_COMPONENT.fullmatch, self.titles)):
            return True
        std = self.stats.std
        is_centred = (abs(self.stats.mean) <= 0.1 * std).all()
        return bool(self.width >= 5 and is_centred and (np.diff(std) <= 0).all())

    def are_embeddings(self) -> bool:
        is_vectors = self.content == "vectors" and self.width >= 16
        is_usual = self.width in EMBEDDING_WIDTHS and self.are_numbered() and not self.is_sparse
        is_centred = np.median(abs(self.varying.mean) / self.varying.std) < 3
        return bool((is_vectors or is_usual) and is_centred and not self.stats.whole.all())

    def name_one_unit(self) -> bool:
        if {title.lower() for title in self.titles} <= {"x", "y", "z"}:
            return all(self.titles)
        found = [_UNIT.search(title) for title in self.titles]
        units = {match and "".join(match.groups("")) for match in found}
        return len(units) == 1 and None not in units and not self.are_numbered()

    def are_numbered(self) -> bool:
        """Whether the names differ only by numbers, or there are none."""
        return len({_NUMBER.sub("", title) for title in self.titles}) == 1

    def have_like_spreads(self) -> bool:
        """Numbered columns are more likely one measurement, so theirs may differ more."""
        std = self.varying.std
        if std.max() <= 3 * std.min():
            return True
        if not self.are_numbered():
            return False
        sizes = np.hypot(self.varying.mean, std)
        smallest = np.quantile(sizes, 0.1) if self.width >= 30 else sizes.min()
        return bool(sizes.max() <= 10 * smallest)


def gather(
    values: Matrix, columns: list[int], titles: list[str], stats: ColumnStats, content: str
) -> Task[Evidence]:
    """`titles` and `stats` are those of all of the matrix's columns."""
    rows = np.arange(0, len(values), len(values) // SAMPLED_ROWS + 1)
    sample = yield from select(values, rows, columns[:SAMPLED_COLUMNS])
    return Evidence(
        [titles[index] for index in columns],
        stats.of(columns),
        np.nan_to_num(sample),
        isinstance(values, SparseMatrix),
        content,
    )
