"""AnnData's rules, for a file and for an object in memory alike.

The cells are the rows, `obs` has their labels, and `var` tells of the genes.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ... import limits
from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ...sparse import Matrix, select
from ...table import Doubt
from ..earlier_maps import WIDTHS
from ..options import ReadOptions
from ..raw_table import RawTable, from_array, unique_names
from ..wording import quoted
from . import genes
from .library import choose_sheet, offer_sheets

MOST_MAPS = 20
SYMBOL_COLUMNS = ("feature_name", "gene_symbols", "gene_symbol", "gene_name", "symbol")
INTEGRATIONS = ("harmony", "scvi", "scanvi", "scanorama", "mnn", "integrated")
"""The usual tools that remove the differences between batches name their tables so."""


class Frame(NamedTuple):
    """`obs` or `var`."""

    index_name: str
    columns: list[str]
    read: Callable[[str, int], list[str]]
    """Gives the index or a column by its name, and is told how many cells it must have."""


class Sheet(NamedTuple):
    shape: tuple[int, ...]
    read: Callable[[], Task[Matrix]]
    var: Frame | None
    """None for a table under `obsm`, whose columns are not genes."""


def read(name: str, obs: Frame, found: Mapping[str, Sheet], options: ReadOptions) -> Task[RawTable]:
    tables = {path: sheet for path, sheet in found.items() if len(sheet.shape) == 2}
    maps = [path for path, own in tables.items() if not own.var and own.shape[1] <= max(WIDTHS)]
    if options.sheet in maps:
        raise InputError(
            say("anndata.is_a_map", name=quoted(options.sheet), key=quoted(_key(options.sheet)))
        )
    if len(maps) == len(tables):
        raise InputError(say("anndata.no_table", file=name))
    sheets = choose_sheet([path for path in tables if path not in maps], options.sheet, name)
    sheet = tables[sheets[0]]
    values = yield from sheet.read()
    raw = yield from (_with_genes(values, sheet.var) if sheet.var else from_array(values))

    columns = list(dict.fromkeys([*obs.columns, obs.index_name]))
    limits.check_labels(raw.row_count, len(columns))
    titles = unique_names(["cell" if column == "_index" else column for column in columns])
    for title, column in zip(titles, columns, strict=True):
        raw.labels[title] = obs.read(column, raw.row_count)
        yield "stage.labels", len(raw.labels) / len(columns)

    for path in maps[:MOST_MAPS]:
        if tables[path].shape in [(raw.row_count, width) for width in WIDTHS]:
            # One that can't be read is not offered. The cells can still be mapped.
            with suppress(InputError):
                places = yield from tables[path].read()
                raw.maps[_key(path)] = yield from select(places, *map(np.arange, places.shape))

    integrated = [path for path in sheets[1:] if any(map(path.lower().__contains__, INTEGRATIONS))]
    if integrated and options.sheet is None:
        names = {"name": quoted(sheets[0]), "other": quoted(integrated[0])}
        action = say("file.use_sheet", name=names["other"])
        raw.doubts.append(Doubt(say("anndata.batches", **names), action, {"sheet": integrated[0]}))
    return offer_sheets(raw, sheets)


def _key(path: str) -> str:
    return path.removeprefix("obsm/")


def _with_genes(values: Matrix, var: Frame) -> Task[RawTable]:
    count = values.shape[1]
    titles = var.read(var.index_name, count)
    if symbols := [column for column in var.columns if column.lower() in SYMBOL_COLUMNS]:
        titles = [own or id_ for own, id_ in zip(var.read(symbols[0], count), titles, strict=True)]
    raw = yield from from_array(values, titles)
    kinds = var.read("feature_types", count) if "feature_types" in var.columns else []
    genes.declare_kinds(raw, kinds)
    return raw
