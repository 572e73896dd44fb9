"""t-SNE and UMAP in Python and NumPy, one step at a time."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError
from .estimator import TSNE, UMAP, joint_probabilities

if TYPE_CHECKING:
    from .mapping import make_map
    from .notebook import show
    from .tables import read_table

__version__ = "1.0.0"
__all__ = ["TSNE", "UMAP", "InputError", "joint_probabilities", "make_map", "read_table", "show"]


def __getattr__(name: str) -> Any:
    """These are imported on first use, which keeps them out of the page's start."""
    module = {"make_map": ".mapping", "read_table": ".tables", "show": ".notebook"}.get(name)
    if not module:
        raise AttributeError(f"module 'tsnelab' has no attribute {name!r}")
    return getattr(import_module(module, __name__), name)
