"""Native kernels in C for the few inner loops, and the choice of a backend."""

import os
import sys
import warnings
from functools import cache, partial
from typing import Any

from .. import pca
from ..backend import NUMPY, ApproximateKernels, Backend
from ..errors import InputError
from ..messages import say
from ..settings import check
from . import approximate, library
from .kernels import KERNELS


@cache
def _say_once(cause: str) -> None:
    warnings.warn(str(say("backend.fallback", cause=cause)), stacklevel=6)


def threads_for(n_jobs: Any) -> int:
    """As in scikit-learn, None is one thread, −1 one for each core, and −2 one fewer."""
    check("n_jobs", n_jobs or 1, {"range": (-1024, 1024), "whole": True})
    jobs = int(n_jobs or 1)
    return jobs if jobs > 0 else max(1, (os.cpu_count() or 1) + 1 + jobs)


def choose_backend(name: str = "auto", threads: int = 1) -> Backend:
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
    kernels = dict(KERNELS)
    in_browser = sys.platform == "emscripten"
    if in_browser:
        threads = 1
    else:
        del kernels[pca.product]  # NumPy has a BLAS here.
    pool = Backend(threads=threads)
    approximations = ApproximateKernels(
        attraction=partial(approximate.attraction, pool),
        repulsion=partial(approximate.repulsion, pool),
        update=approximate.update,
        descend=approximate.descend,
        repulsion_on=partial(approximate.repulsion_on, pool),
    )
    return Backend(kernels, approximations, threads, samples_for_pca=in_browser)
