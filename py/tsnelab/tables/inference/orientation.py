"""Recognises a table whose columns are the points, as in genes by cells."""

import re

import numpy as np

from ...column_stats import ColumnStats
from ..raw_table import Column, RawTable

_GENE_TITLE = re.compile(r"(?i)(gene|symbol|ensembl|probe|transcript|protein|feature)s?[ _.]?\w*")
_GENE = re.compile(r"(?i)ENS[A-Z]*[GT]\d+.*|gene[ _]?\d+|[AR]P\d+-\w+\.\d|A1BG|Xkr4|MIR1302.*")
_SAMPLE = re.compile(r"(?i)(cell|sample|GSM|SRR)[ _.]?\d+|.*[ACGT]{12}.*")
_ABOUT_A_GENE = re.compile(r"(?i)(gene[ _.]?)?(length|start|end|chr|strand|gc|entrez.*|id)")
MIN_CELLS = 6
SAMPLED_ROWS = 500


def is_about_genes(column: Column) -> bool:
    """Whether a column of numbers tells of each gene, and is no cell."""
    return bool(_ABOUT_A_GENE.fullmatch(column.title))


def are_gene_names(titles: list[str]) -> bool:
    return any(map(_GENE.fullmatch, titles[:20]))


def _cells(raw: RawTable) -> list[int]:
    return [i for i, own in enumerate(raw.columns) if own.numeric and not is_about_genes(own)]


def _rows_are_genes(raw: RawTable) -> bool:
    first = raw.columns[0]
    is_gene = _GENE_TITLE.fullmatch(first.title) or are_gene_names(first.sample)
    return bool(is_gene) and not first.numeric and len(_cells(raw)) > 2


def _columns_are_samples(raw: RawTable) -> bool:
    titles = [raw.columns[index].title for index in _cells(raw) if index]
    return len(titles) > 2 and all(map(_SAMPLE.fullmatch, titles))


def is_named_as_genes_by_cells(raw: RawTable) -> bool:
    return raw.has_points_as_columns or _rows_are_genes(raw) or _columns_are_samples(raw)


def _values_fit(raw: RawTable, stats: ColumnStats, must_be_counts: bool) -> bool:
    """Cells are all on one scale, while one gene is far commoner than another."""
    cells = _cells(raw)
    if raw.is_sparse or raw.columns[0].numeric or len(cells) < MIN_CELLS:
        return False
    smaller, larger = np.quantile(np.hypot(stats.mean[cells], stats.std[cells]), [0.1, 0.9])
    if larger > 30 * smaller or not must_be_counts:
        return bool(larger <= 30 * smaller)
    sample = np.nan_to_num(raw.dense[:: raw.row_count // SAMPLED_ROWS + 1][:, cells])
    if sample.min() < 0 or (sample == 0).mean() < 0.05:
        return False
    rows, columns = (np.log1p(sample).mean(axis=axis).std() for axis in (1, 0))
    return bool(rows > columns)


def is_surely_genes_by_cells(raw: RawTable, stats: ColumnStats) -> bool:
    """The format says so, or the names do and the values agree."""
    return raw.has_points_as_columns or (
        is_named_as_genes_by_cells(raw)
        and _values_fit(raw, stats, must_be_counts=not _rows_are_genes(raw))
    )


def may_be_genes_by_cells(raw: RawTable, stats: ColumnStats) -> bool:
    """Named rows of whole counts, as of taxa in samples, are a sign with no names to go by."""
    if raw.has_points_as_columns or _rows_are_genes(raw):
        return True
    is_named = _columns_are_samples(raw)
    are_counts = not raw.content and bool(stats.whole[_cells(raw)].all()) and len(_cells(raw)) >= 20
    return (is_named and raw.columns[0].numeric) or (
        (is_named or are_counts) and _values_fit(raw, stats, must_be_counts=True)
    )
