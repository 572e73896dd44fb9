"""Counts of genes in cells, prepared by the steps that scanpy takes.

Each cell is scaled to the median total, and logged. The genes that are kept are those that vary
most for their mean (Satija and others 2015).
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from .. import limits
from ..arrays import Floats, Integers, Task, row_blocks
from ..errors import InputError
from ..lazy_matrix import LazyMatrix, Rows
from ..messages import say
from ..sparse import STAGE, Matrix, entries, select_lazily

VARIABLE_GENES = 2000
MIN_CELLS = 3
"""A gene that fewer cells have is not among the variable ones."""
MEAN_BINS = 20


def normalized_variable_genes(counts: Matrix) -> Task[tuple[Rows, Integers, Integers]]:
    """The features, and the cells and the genes that they stand for. Empty cells are left out."""
    totals = np.zeros(len(counts))
    for rows, _, values, done in entries(counts):
        if (values < 0).any():
            raise InputError(say("prepare.negative_counts"))
        totals += np.bincount(rows, np.nan_to_num(values), len(counts))
        yield STAGE, done
    cells = np.flatnonzero(totals)
    limits.check_count(len(cells))
    factors = np.zeros(len(counts))
    factors[cells] = np.median(totals[cells]) / totals[cells]

    genes = yield from _variable_genes(counts, lambda rows, values: values * factors[rows])
    chosen = yield from select_lazily(counts, cells, genes)
    logged = partial(_logged, chosen, factors[cells])
    if isinstance(chosen, LazyMatrix):
        return LazyMatrix(chosen.shape, chosen.dtype, logged), cells, genes
    for block in row_blocks(*chosen.shape):
        chosen[block] = logged(block)
        yield STAGE, block.stop / len(chosen)
    return chosen, cells, genes


def _logged(counts: Rows, factors: Floats, rows: Integers | slice) -> Floats:
    values = counts[rows]
    return np.log1p(values * factors[rows, None].astype(values.dtype))


def variable_genes_of_logged(logged: Matrix) -> Task[Integers]:
    return _variable_genes(logged, lambda _, values: np.expm1(values, dtype=float))


def _variable_genes(
    matrix: Matrix, normalized: Callable[[Integers, Floats], Floats]
) -> Task[Integers]:
    """`normalized` takes some entries' rows and values, and gives their counts at one depth."""
    cells, width = matrix.shape
    if width <= VARIABLE_GENES:
        return np.arange(width)
    found_in, sums, squares = np.zeros((3, width))
    has_counts = np.zeros(cells, bool)
    for rows, columns, stored, done in entries(matrix):
        values = np.nan_to_num(normalized(rows, stored))
        has_counts[rows[values > 0]] = True
        found_in += np.bincount(columns, values > 0, width)
        sums += np.bincount(columns, values, width)
        squares += np.bincount(columns, values * values, width)
        yield STAGE, done
    genes = np.flatnonzero(found_in >= MIN_CELLS)
    if len(genes) <= VARIABLE_GENES:
        return genes if len(genes) else np.flatnonzero(found_in)
    cells = int(has_counts.sum())
    means = sums[genes] / cells
    variances = (squares[genes] / cells - means**2) * cells / (cells - 1)
    scores = _normalized_dispersions(means, variances)
    return genes[np.sort(np.argsort(-scores, kind="stable")[:VARIABLE_GENES])]


def _normalized_dispersions(means: Floats, variances: Floats) -> Floats:
    """Each gene's log(variance / mean), as a z-score among the genes of a like mean."""
    varies = variances > 0
    dispersions = np.log(np.where(varies, variances, 1) / means)
    logged_means = np.log1p(means)
    edges = np.linspace(logged_means.min(), logged_means.max(), MEAN_BINS + 1)
    bins = edges[1:-1].searchsorted(logged_means)
    scores = np.full(len(means), -np.inf)
    for number in range(MEAN_BINS):
        members = varies & (bins == number)
        own = dispersions[members]
        if len(own) > 1 and np.ptp(own) > 0:
            scores[members] = (own - own.mean()) / own.std(ddof=1)
        else:
            scores[members] = 1
    return scores
