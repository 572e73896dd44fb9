"""C twins of the few inner loops, for WebAssembly, where NumPy has no SIMD and no BLAS."""

import sys

from ..backend import NUMPY, Backend


def fastest_backend() -> Backend:
    """The compiled loops under Pyodide, and NumPy anywhere else."""
    if sys.platform != "emscripten":
        return NUMPY
    from .twins import TWINS

    return Backend(TWINS)
