"""C twins of the few inner loops, for browsers and for processors, and the choice of a backend."""

import os
import sys
import warnings
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from .. import pca
from ..backend import NUMPY, Backend
from ..errors import InputError
from ..forces import attraction, barnes_hut
from ..messages import say
from ..methods.tsne import optimizer
from ..settings import check
from . import library, quick, second_worker
from .twins import TWINS


@cache
def _say_once(cause: str) -> None:
    warnings.warn(str(say("backend.fallback", cause=cause)), stacklevel=6)


def threads_for(n_jobs: Any) -> int:
    """As in scikit-learn, None is one thread, −1 one for each core, and −2 one fewer."""
    check("n_jobs", n_jobs or 1, {"range": (-1024, 1024), "whole": True})
    jobs = int(n_jobs or 1)
    return jobs if jobs > 0 else max(1, (os.cpu_count() or 1) + 1 + jobs)


def choose_backend(name: str = "auto", threads: int = 1, worker: Any = None) -> Backend:
    check("backend", name, {"choices": ("auto", "compiled", "numpy")})
    if name == "numpy":
        return NUMPY
    try:
        library.load()
    except OSError as error:
        if name == "compiled":
            raise InputError(say("backend.missing", cause=str(error))) from error
        _say_once(str(error))
        return NUMPY
    twins = dict(TWINS)
    if sys.platform == "emscripten":
        threads = 1
    else:
        del twins[pca.product]  # NumPy has a BLAS here.
    parts = Backend(twins, threads=threads)
    shortcuts: dict[Callable[..., Any], Any] = {
        attraction.attraction: partial(quick.attraction, parts),
        barnes_hut.repulsion: partial(quick.repulsion, parts),
        optimizer.update: quick.update,
    }
    begin_push = partial(second_worker.begin_repulsion, worker, parts)
    elsewhere = {shortcuts[barnes_hut.repulsion]: begin_push} if worker else {}
    return Backend(twins, shortcuts, threads, elsewhere)
