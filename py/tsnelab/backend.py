"""Which code does the inner loops. The maths is given a backend, and never looks for one."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., object])
Item = TypeVar("Item")
Result = TypeVar("Result")


@cache
def _pool(threads: int, process: int) -> Any:
    """A forked process needs a pool of its own, as it has none of its parent's threads."""
    from concurrent.futures import ThreadPoolExecutor  # A browser never needs it.

    return ThreadPoolExecutor(threads, "tsnelab")


@dataclass(frozen=True, eq=False)
class Backend:
    twins: Mapping[Callable[..., Any], Any]
    """Faster functions that take and give what their NumPy references do."""
    shortcuts: Mapping[Callable[..., Any], Any] = field(default_factory=dict)
    """Faster still, for a flat map with Student's kernel, and with errors of their own."""
    threads: int = 1
    elsewhere: Mapping[Callable[..., Any], Any] = field(default_factory=dict)
    """For some of those functions, a way to `begin` them in another place."""

    @property
    def name(self) -> str:
        return "compiled" if self.twins else "numpy"

    def native(self, reference: Function) -> Function:
        """The function's twin, or the function itself if it has none."""
        fastest: Function = self.twins.get(reference, reference)
        return fastest

    def shortcut(self, reference: Function) -> Function:
        fastest: Function = self.shortcuts.get(reference) or self.native(reference)
        return fastest

    def is_compiled(self, function: Callable[..., Any]) -> bool:
        return function in [*self.twins.values(), *self.shortcuts.values()]

    def map(self, work: Callable[[Item], Result], items: list[Item]) -> Iterator[Result]:
        """The results in order. No item's may depend on which thread does it."""
        if self.threads == 1 or len(items) == 1:
            return map(work, items)
        return _pool(self.threads, os.getpid()).map(work, items)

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

    def begin(self, function: Callable[..., Result], *arguments: Any) -> Callable[[], Result]:
        """A call to be finished later. It may be under way meanwhile."""
        started = self.elsewhere.get(function)
        return started(*arguments) if started else partial(function, *arguments)

    def both(self, first: Callable[[], Item], second: Callable[[], Result]) -> tuple[Item, Result]:
        """Two pieces of work at once. The first should be the longer."""
        results: list[Any] = [first, second]
        self.each(lambda k: results.__setitem__(k, results[k]()), [0, 1])
        return results[0], results[1]


NUMPY = Backend({})
