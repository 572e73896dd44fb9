"""Refuses work whose memory isn't there. The system would rather swap, or kill the process."""

import math
import os
import re
import sys
from pathlib import Path

from .errors import InputError
from .messages import say

UNCHECKED_BYTES = 50_000_000


def _number_in(path: str, pattern: str = r"(\d+)") -> float | None:
    try:
        found = re.search(pattern, Path(path).read_text(), re.MULTILINE)
    except OSError:
        return None
    return int(found[1]) if found else None


def available() -> float:
    """In bytes. A browser has fixed limits instead, and Windows refuses to allocate too much."""
    if sys.platform == "darwin":
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    if sys.platform != "linux":
        return math.inf
    free = 1024 * (_number_in("/proc/meminfo", r"^MemAvailable: +(\d+)") or math.inf)
    # A container or a cluster's job may have less than the machine has free.
    if most := _number_in("/sys/fs/cgroup/memory.max"):
        free = min(free, most - (_number_in("/sys/fs/cgroup/memory.stat", r"^anon (\d+)") or 0))
    if most := _number_in("/proc/self/limits", r"^Max address space +(\d+)"):
        free = min(free, most - 1024 * (_number_in("/proc/self/status", r"^VmSize:\s+(\d+)") or 0))
    return free


def check(needed: float) -> None:
    if needed > UNCHECKED_BYTES and needed > (free := available()):
        gigabytes = {"needed": math.ceil(needed / 1e7) / 100, "free": int(free / 1e7) / 100}
        raise InputError(say("library.no_memory", **gigabytes))
