"""In a browser, another worker sums a large map's push while Python sums its pull."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from ..arrays import Floats
from ..backend import Backend
from ..forces.similarity import Similarity
from . import library, quick

SHARED_FROM = 24_000
"""With fewer points, the messages cost about as much as is gained."""


def begin_repulsion(
    worker: Any, backend: Backend, y: Floats, w: Similarity, theta: float
) -> Callable[[], tuple[Floats, float]]:
    """Gives a way to collect `quick.repulsion`. `worker` is static/engine/second-worker.js."""
    ffi, sent = import_module("pyodide.ffi"), None
    if len(y) >= SHARED_FROM and not worker.isReady:
        worker.start((library.BUILT / library.file_name("emscripten", "wasm32")).read_bytes())
    elif len(y) >= SHARED_FROM and ffi.can_run_sync():
        sent = worker.push(y.T.ravel(), quick.scratch_bytes(len(y)), *quick.tree_rules(theta))

    def collect() -> tuple[Floats, float]:
        reply = ffi.run_sync(sent) if sent else None
        if reply is None:
            return quick.repulsion(backend, y, w, theta)
        reply.assign_to(sums := np.empty((3, len(y))))
        return quick.push_from(sums, y, w, theta)

    return collect
