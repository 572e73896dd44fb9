"""Array types, and the generators that let long work be watched and cancelled."""

from collections.abc import Callable, Generator, Iterator
from typing import Any, Generic, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = np.ndarray[Any, np.dtype[np.floating[Any]]]
Integers: TypeAlias = np.ndarray[Any, np.dtype[np.integer[Any]]]
Float32s: TypeAlias = NDArray[np.float32]
Float64s: TypeAlias = NDArray[np.float64]
Int32s: TypeAlias = NDArray[np.int32]
Bytes: TypeAlias = NDArray[np.uint8]
"""These four reach JavaScript as typed arrays."""

Result = TypeVar("Result")
Progress: TypeAlias = tuple[str, float]
"""The code of a message that says what is being done, and the share of it that is finished."""
Task: TypeAlias = Generator[Progress, None, Result]
"""Work that yields its progress. Dropping the generator cancels it."""


def finish(task: Task[Result]) -> Result:
    """Run a task to its end and return its result."""
    while True:
        try:
            next(task)
        except StopIteration as stop:
            result: Result = stop.value
            return result


class Resumable(Generic[Result]):
    """A task that is done once. If whoever waits for it is cancelled, the next goes on with it."""

    def __init__(self, begin: Callable[[], Task[Result]]) -> None:
        self._begin: Callable[[], Task[Result]] | None = begin
        self._task: Task[Result] | None = None

    def result(self) -> Task[Result]:
        while self._begin:
            task, self._task = self._task or self._begin(), None  # One that fails begins again.
            try:
                progress = next(task)
            except StopIteration as stop:
                self._result: Result = stop.value
                self._begin = None  # What it holds on to can now be freed.
            else:
                self._task = task
                yield progress
        return self._result


def row_blocks(rows: int, row_size: int, block_size: int = 250_000) -> Iterator[slice]:
    """Slices of whole rows with about `block_size` values each, so that memory stays bounded."""
    height = max(1, block_size // max(1, row_size))
    for start in range(0, rows, height):
        yield slice(start, min(rows, start + height))


def ranges(starts: Integers, counts: Integers) -> Integers:
    """range(start, start + count) for each pair, end to end."""
    return np.repeat(starts - counts.cumsum() + counts, counts) + np.arange(counts.sum())


@overload
def flat(values: Any) -> Float32s: ...
@overload
def flat(values: Any, dtype: type[np.int32]) -> Int32s: ...
@overload
def flat(values: Any, dtype: type[float]) -> Float64s: ...
@overload
def flat(values: Any, dtype: np.dtype[Any]) -> NDArray[Any]: ...
def flat(values: Any, dtype: Any = np.float32) -> np.ndarray[Any, Any]:
    """A one-dimensional copy, row after row, which reaches JavaScript as a typed array."""
    return np.array(values, dtype, order="C").ravel()
