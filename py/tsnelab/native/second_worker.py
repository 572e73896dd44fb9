"""In a browser, another worker sums a large map's repulsion while Python sums its attraction."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from ..arrays import Floats
from ..backend import Backend
from . import approximate, library
from .arguments import by_axis

SHARED_FROM = 24_000
"""With fewer points, the messages cost about as much as is gained."""


def begin_repulsion(
    worker: Any, backend: Backend, y: Floats, theta: float
) -> Callable[[], tuple[Floats, float]]:
    """As `approximate.begin_repulsion`. `worker` is static/engine/second-worker.js."""
    ffi = import_module("pyodide.ffi")
    sent = None
    if len(y) >= SHARED_FROM and not worker.isReady:
        worker.start((library.BUILT / library.file_name("emscripten", "wasm32")).read_bytes())
    elif len(y) >= SHARED_FROM and ffi.can_run_sync():
        sent = worker.repel(by_axis(y).ravel(), *approximate.tree_rules(theta))

    def collect() -> tuple[Floats, float]:
        reply = ffi.run_sync(sent) if sent else None
        if reply is None:
            return approximate.repulsion(backend, y, theta)
        reply.assign_to(sums := np.empty((3, len(y))))
        return approximate.forces_and_z(sums)

    return collect
