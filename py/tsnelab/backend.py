"""Which code does the inner loops. The maths is given a backend, and never looks for one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., object])


@dataclass(frozen=True, eq=False)
class Backend:
    twins: Mapping[Callable[..., Any], Any]
    """Faster functions that take and give what their NumPy references do."""

    def twin(self, reference: Function) -> Function:
        """The function's twin, or the function itself if it has none."""
        fastest: Function = self.twins.get(reference, reference)
        return fastest


NUMPY = Backend({})
