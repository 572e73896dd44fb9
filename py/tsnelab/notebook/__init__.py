"""The lab in a notebook's cell, on the kernel's own engine."""

from typing import TYPE_CHECKING, Any, Literal

from ..errors import InputError
from ..messages import say

if TYPE_CHECKING:
    from .widget import Lab


def show(
    X: Any,
    labels: Any = None,
    text: str | Literal[False] | None = None,
    positions: Any = None,
    **settings: Any,
) -> "Lab":
    """A widget that maps `X`. Its `positions`, `selection` and `groups` follow what it shows.

    `X`, `labels`, `text` and `positions` are as for `make_map`, and are prepared in the same way.
    `settings` are the element's, such as `perplexity=50`, and `n_jobs`.
    """
    try:
        from .widget import Lab
    except ImportError as error:
        raise InputError(say("notebook.no_anywidget")) from error
    return Lab(X, labels, settings | {"text": text, "positions": positions})
