"""Finds the compiled C for this machine, and calls it."""

import ctypes
import platform
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

BUILT = Path(__file__).with_name("built")
ENDINGS = {"linux": "so", "darwin": "dylib", "win32": "dll", "emscripten": "wasm"}
PROCESSORS = {"amd64": "x86_64", "arm64": "aarch64"}

# from_buffer is the cheapest way to an array's address, and refuses one that isn't row-major.
TO_C: dict[type, Any] = {np.ndarray: (ctypes.c_char * 0).from_buffer, float: ctypes.c_double}


def file_name(system: str, processor: str, variant: str = "") -> str:
    return f"{PROCESSORS.get(processor, processor)}{variant}.{ENDINGS.get(system, system)}"


@cache
def load() -> ctypes.CDLL:
    """Raises OSError if there is none that runs here."""
    processor = "wasm32" if sys.platform == "emscripten" else platform.machine().lower()
    plain = ctypes.CDLL(str(BUILT / file_name(sys.platform, processor)))
    plain.has_avx2.restype = ctypes.c_double
    if not plain.has_avx2():
        return plain
    return ctypes.CDLL(str(BUILT / file_name(sys.platform, processor, "-avx2")))


@cache
def _function(name: str) -> Any:
    function = getattr(load(), name)
    function.restype = ctypes.c_double
    return function


def call(name: str, *arguments: Any) -> float:
    """Arrays go as pointers to their own memory, floats as doubles, and whole numbers as ints."""
    result: float = _function(name)(*[TO_C.get(type(value), int)(value) for value in arguments])
    return result
