"""The ways to make a map. Each declares what `method.py` asks for."""

from typing import Any

from .imported import IMPORTED, Imported
from .method import Method
from .tsne import Tsne
from .umap import Umap

METHODS: dict[str, type[Method[Any, Any, Any]]] = {"tsne": Tsne, "umap": Umap, IMPORTED: Imported}
