"""Which code does the inner loops. The maths is given a backend, and never looks for one."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., object])
Item = TypeVar("Item")
Result = TypeVar("Result")


@cache
def _pool(threads: int, process: int) -> Any:
    """A forked process needs a pool of its own, as it has none of its parent's threads."""
    from concurrent.futures import ThreadPoolExecutor  # A browser never needs it.

    return ThreadPoolExecutor(threads, "tsnelab")


@dataclass(frozen=True)
class ApproximateKernels:
    """t-SNE's fastest code, for 2D maps with Student's kernel. It has errors of its own."""

    attraction: Callable[..., Any]
    repulsion: Callable[..., Any]
    """Takes a map and θ, and gives the dual tree's forces and Z."""
    update: Callable[..., Any]
    descend: Callable[..., Any]
    """Many steps of those three in one call."""
    repulsion_on: Callable[..., Any]
    """By the single tree, at a given θ. This one also serves 3D maps and other tails."""


@dataclass(frozen=True, eq=False)
class Backend:
    """What this machine offers. Each method's `choose_kernels` decides what a run takes of it."""

    kernels: Mapping[Callable[..., Any], Any] = field(default_factory=dict)
    """The native kernels, each under the NumPy reference whose arguments and results it has."""
    approximate: ApproximateKernels | None = None
    threads: int = 1
    samples_for_pca: bool = False
    """Whether PCA finds a large table's axes from a sample of its rows, for want of a BLAS."""

    @property
    def name(self) -> str:
        return "compiled" if self.kernels else "numpy"

    def native(self, reference: Function) -> Function:
        """The function's native kernel, or the function itself if it has none."""
        fastest: Function = self.kernels.get(reference, reference)
        return fastest

    def map(self, work: Callable[[Item], Result], items: list[Item]) -> Iterator[Result]:
        """The results in order. No item's may depend on which thread does it."""
        if self.threads == 1 or len(items) == 1:
            yield from map(work, items)
            return
        # Only a few are under way, so results don't pile up, and Ctrl-C waits for no more.
        pool = _pool(self.threads, os.getpid())
        started: deque[Any] = deque()
        for item in items:
            started.append(pool.submit(work, item))
            if len(started) > 2 * self.threads:
                yield started.popleft().result()
        yield from (future.result() for future in started)

    def each(self, work: Callable[[Item], object], items: list[Item]) -> None:
        """The caller works too, and never waits for a helper that hasn't begun. So these nest."""
        if self.threads == 1:
            for item in items:
                work(item)
            return
        waiting = iter(items)

        def drain() -> None:
            for item in waiting:
                work(item)

        helpers = range(min(self.threads, len(items)) - 1)
        started = [_pool(self.threads - 1, os.getpid()).submit(drain) for _ in helpers]
        drain()
        for helper in started:
            if not helper.cancel():
                helper.result()

    def both(self, first: Callable[[], Item], second: Callable[[], Result]) -> tuple[Item, Result]:
        """Two pieces of work at once. The first should be the longer."""
        results: list[Any] = [first, second]
        self.each(lambda k: results.__setitem__(k, results[k]()), [0, 1])
        return results[0], results[1]


NUMPY = Backend()
