"""Says how far long work has come, on standard error."""

import sys
import time

from ..arrays import Result, Task
from ..messages import say

SILENT_SECONDS = 3
SECONDS_BETWEEN_LINES = 10
"""In a log, where a line can't be written over."""


def finish_aloud(task: Task[Result]) -> Result:
    """Runs a task to its end. Work that takes a moment prints nothing."""
    rewrites = sys.stderr.isatty() or "ipykernel" in sys.modules
    due = time.monotonic() + SILENT_SECONDS
    width = 0
    try:
        while True:
            stage, share = next(task)
            if time.monotonic() < due:
                continue
            due = time.monotonic() + (0.25 if rewrites else SECONDS_BETWEEN_LINES)
            name = say("library.moving" if stage == "stage.catching_up" else stage)
            line = str(say("library.progress", stage=name, percent=int(100 * share)))
            print(line.ljust(width), end="\r" if rewrites else "\n", file=sys.stderr, flush=True)
            width = len(line) * rewrites
    except StopIteration as stop:
        result: Result = stop.value
        return result
    finally:
        print(" " * width, end="\r" * bool(width), file=sys.stderr)
