"""The page's map, with no browser."""

from typing import Any, Literal

from .map import Map
from .progress import finish_aloud
from .request import Request
from .run import run

__all__ = ["Map", "make_map"]


def make_map(
    data: Any,
    labels: Any = None,
    text: str | Literal[False] | None = None,
    positions: Any = None,
    **settings: Any,
) -> Map:
    """Prepares the data and maps it, with the page's defaults.

    `data` is a path, a list of a table's and its metadata's paths, a folder of pictures, a list
    of sentences, an array, a dict of arrays (layers), a sparse matrix, a data frame or AnnData.
    `labels` has one for each row, or is a data frame or a dict of such columns, or names some of
    the data's. The first colours the map. `text` names the column of prose to map, or is False to
    map the numbers. `positions` is a map made elsewhere, to show and to judge in place of a new
    one: an array, a pair of column names, or a name in `obsm`. `settings` are the page's, such as
    `perplexity=50`, the options of `read_table`, `n_jobs`, and for sentences and pictures `model`
    and `models`.
    """
    request = Request.of("make_map", data, settings | {"text": text, "positions": positions})
    table = finish_aloud(request.table(labels))
    return Map(table, finish_aloud(run(table, request.suited_to(table))), request)
