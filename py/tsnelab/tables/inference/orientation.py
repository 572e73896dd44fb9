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


def is_about_genes(column: Column) -> bool:
    """Whether a column of numbers tells of each gene, and is no cell."""
    return bool(_ABOUT_A_GENE.fullmatch(column.title))


def are_gene_names(titles: list[str]) -> bool:
    return any(map(_GENE.fullmatch, titles[:20]))


def looks_like_genes_by_cells(raw: RawTable) -> bool:
    if raw.has_points_as_columns:
        return True
    first, *rest = raw.columns
    titles = [column.title for column in rest if column.numeric and not is_about_genes(column)]
    is_gene = _GENE_TITLE.fullmatch(first.title) or are_gene_names(first.sample)
    are_samples = len(titles) > 2 and all(map(_SAMPLE.fullmatch, titles))
    return are_samples or (bool(is_gene) and not first.numeric and len(titles) > 2)


def is_surely_genes_by_cells(raw: RawTable, stats: ColumnStats) -> bool:
    """Cells are all on one scale. A table of facts about genes is not."""
    if raw.has_points_as_columns:
        return True
    if not looks_like_genes_by_cells(raw) or raw.columns[0].numeric:
        return False
    cells = [
        i for i, column in enumerate(raw.columns) if column.numeric and not is_about_genes(column)
    ]
    sizes = np.hypot(stats.mean[cells], stats.std[cells])
    smaller, larger = np.quantile(sizes, [0.1, 0.9])
    return len(cells) >= MIN_CELLS and bool(larger <= 30 * smaller)
