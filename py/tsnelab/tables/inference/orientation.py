"""Recognises a table whose columns are the points, as in genes by cells."""

import re

from ..raw_table import RawTable

_GENE_TITLE = re.compile(r"(?i)(gene|symbol|ensembl|probe|transcript|protein|feature)s?[ _.]?\w*")
_GENE = re.compile(r"(?i)ENS[A-Z]*[GT]\d+.*|gene[ _]?\d+|[AR]P\d+-\w+\.\d|A1BG|Xkr4|MIR1302.*")
_SAMPLE = re.compile(r"(?i)(cell|sample|GSM|SRR)[ _.]?\d+|.*[ACGT]{12}.*")


def looks_like_genes_by_cells(raw: RawTable) -> bool:
    first, *rest = raw.columns
    titles = [column.title for column in rest if column.numeric]
    is_gene = _GENE_TITLE.fullmatch(first.title) or any(map(_GENE.fullmatch, first.sample))
    are_samples = len(titles) > 2 and all(map(_SAMPLE.fullmatch, titles))
    return are_samples or (bool(is_gene) and not first.numeric and len(titles) > 2)
