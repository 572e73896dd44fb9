"""Finds the compiled C for this machine, and calls it with checked arguments."""

import ctypes
import platform
import sys
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from .signatures import SIGNATURES

BUILT = Path(__file__).with_name("built")
ENDINGS = {"linux": "so", "darwin": "dylib", "win32": "dll", "emscripten": "wasm"}
PROCESSORS = {"amd64": "x86_64", "arm64": "aarch64"}
NO_ROOM = -sys.float_info.max
"""What a kernel returns if its scratch block is too small. See scratch.h."""


def file_name(system: str, processor: str, variant: str = "") -> str:
    return f"{PROCESSORS.get(processor, processor)}{variant}.{ENDINGS.get(system, system)}"


def _declared(compiled: ctypes.CDLL, name: str) -> Any:
    function = compiled[name]
    function.argtypes = SIGNATURES[name]
    function.restype = ctypes.c_double
    return function


@cache
def load() -> ctypes.CDLL:
    """Raises OSError if there is none that runs here."""
    processor = "wasm32" if sys.platform == "emscripten" else platform.machine().lower()
    plain = ctypes.CDLL(str(BUILT / file_name(sys.platform, processor)))
    if not _declared(plain, "has_avx2")():
        return plain
    return ctypes.CDLL(str(BUILT / file_name(sys.platform, processor, "-avx2")))


@cache
def _function(name: str) -> Any:
    return _declared(load(), name)


def call(name: str, *arguments: Any) -> float:
    """Raises ctypes.ArgumentError for an argument that doesn't match the function's signature."""
    result: float = _function(name)(*arguments)
    if result == NO_ROOM:
        raise ValueError(f"The scratch block of {name} is too small.")
    return result


@lru_cache(32)  # In a browser, a call into the C costs far more than a look-up.
def scratch_size(name: str, *sizes: int) -> int:
    """The bytes of working memory that the C says one of its functions needs."""
    return int(call(f"{name}_scratch_size", *sizes))


def scratch(name: str, *sizes: int, zeroed: bool = False) -> tuple[np.ndarray[Any, Any], int]:
    """A function's working memory, as the two arguments that it takes: a block, and its size."""
    size = scratch_size(name, *sizes)
    return (np.zeros if zeroed else np.empty)(size, np.uint8), size
