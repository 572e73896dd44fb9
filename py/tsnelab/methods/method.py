"""What a method must declare."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from ..arrays import Floats, Task
from ..forces.pairs import Pairs
from ..neighbors.metric_space import MetricSpace
from ..settings import CommonSettings

View: TypeAlias = dict[str, Any]


@dataclass(slots=True)
class State:
    """A map and its loss. A method adds what its next step needs, and never alters a state."""

    positions: Floats
    steps: int
    loss: float


OwnSettings = TypeVar("OwnSettings", bound=CommonSettings)
OwnFormulas = TypeVar("OwnFormulas")
OwnState = TypeVar("OwnState", bound=State)


class Method(ABC, Generic[OwnSettings, OwnFormulas, OwnState]):
    """A method, bound to some data, settings and formulas. It holds no map.

    So it can measure any map without disturbing a run, and other settings make another one.
    """

    settings_type: ClassVar[type[Any]]
    """A dataclass that adds to `CommonSettings`."""
    formulas_type: ClassVar[type[Any]]
    """A dataclass of the functions that a reader may edit, with the engine's own as defaults."""
    views: ClassVar[Mapping[str, Callable[..., View | Task[View]]]]
    """Each takes the method and a state, and then what the page asks."""

    neighbor_count: int
    pairs: Pairs
    """The graph, which `prepare` makes."""

    def __init__(
        self, space: MetricSpace, settings: OwnSettings, formulas: OwnFormulas | None = None
    ) -> None:
        """A method refuses here whatever won't fit, before any long work."""
        self.space, self.settings = space, settings
        self.formulas: OwnFormulas = formulas or self.formulas_type()

    @staticmethod
    def capped(settings: OwnSettings, points: int) -> OwnSettings:
        """The page's way with a setting that is too large for the data: the largest there is."""
        return settings

    @property
    @abstractmethod
    def graph_key(self) -> object:
        """Equal for methods that would make the same graph."""

    @abstractmethod
    def graph(self) -> Task[Pairs]: ...

    def prepare(self, before: Self | None = None) -> Task[Self]:
        is_same = before and before.graph_key == self.graph_key
        self.pairs = before.pairs if before and is_same else (yield from self.graph())
        return self

    @abstractmethod
    def at_rest(self, positions: Floats, steps: int) -> OwnState:
        """Points that have been put down at some step, with their loss."""

    @abstractmethod
    def take_over(self, state: OwnState, before: Self | None) -> OwnState:
        """A map that other settings or formulas made, ready to go on under these."""

    @abstractmethod
    def step(self, state: OwnState) -> OwnState: ...

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """What it made of its settings, and under `code` how each formula in use is run."""
