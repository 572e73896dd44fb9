"""The page's map, with no browser."""

from typing import Any

from ..arrays import finish
from .map import Map
from .request import Request

__all__ = ["Map", "make_map"]


def make_map(data: Any, labels: Any = None, **settings: Any) -> Map:
    """Prepares the data and maps it, with the page's defaults.

    `data` is a path, a list of a table's and its metadata's paths, an array, a sparse matrix, a
    data frame or AnnData. `labels` has one for each row, or is a data frame or a dict of such
    columns, or names some of the data's. `settings` are the page's, such as `perplexity=50`, the
    options of `read_table`, and `n_jobs`.
    """
    request = Request.of("make_map", settings)
    made = Map(finish(request.table(data, labels)), request)
    finish(made.run())
    return made
