"""As much of h5py's interface as the readers use, on top of h5wasm (static/engine/hdf5.js)."""

import math
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import numpy as np

from ....arrays import Task
from ....errors import InputError
from ....messages import say
from ...files import File
from ..library import missing_reader


def open_file(file: File) -> Task["Node"]:
    reader = import_module("page_hdf5")
    reader.fetch()
    while reader.state() == "loading":  # The download goes on between the task's slices.
        yield "stage.fetching_reader", 0
    if reader.state() != "ready":
        raise missing_reader("hdf5", file)
    return Node(reader, reader.open(import_module("pyodide.ffi").to_js(file.content)))


class Node:
    """A file, a group or a dataset."""

    def __init__(self, reader: Any, node: Any) -> None:
        self._reader = reader
        self._node = node

    @property
    def attrs(self) -> dict[str, Any]:
        return self._reader.attributes(self._node).to_py()

    @property
    def shape(self) -> tuple[int, ...]:
        """A group has none, as in h5py."""
        return tuple(self._node.shape or ())

    @property
    def name(self) -> str:
        return self._node.path

    @property
    def nbytes(self) -> int:
        return math.prod(self.shape) * self._node.metadata.size

    def __iter__(self) -> Iterator[str]:
        return iter(self._node.keys())

    def __contains__(self, name: str) -> bool:
        return name in list(self)

    def __getitem__(self, key: str | tuple[()]) -> Any:
        """A member by its path, or with `()` the values."""
        if key != ():
            return Node(self._reader, self._node.get(key))
        if name := self._reader.unknownFilter(self._node):
            raise InputError(say("hdf5.other_compression", name=name))
        return np.asarray(self._reader.values(self._node).to_py()).reshape(self.shape)

    def close(self) -> None:
        self._reader.close(self._node)
