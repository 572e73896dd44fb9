"""t-SNE. `tsnelab/textbook.py` has the same in one plain file."""

from .method import Tsne

__all__ = ["Tsne"]
