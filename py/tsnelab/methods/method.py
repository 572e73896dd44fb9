"""What a method must declare."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, Self, TypeAlias, TypeVar

from ..arrays import Floats, Integers, Resumable, Task
from ..forces.pairs import Pairs
from ..neighbors.metric_space import MetricSpace
from ..settings import CommonSettings
from .declarations import Cost, Panels, Slider, Wording
from .supervision import supervised

View: TypeAlias = Mapping[str, object]
"""Any of the records in `answers.py`."""
KernelsName: TypeAlias = Literal["numpy", "native", "approximate"]
"""What computes the forces: NumPy, C that equals it, or C that only comes near it."""


@dataclass(slots=True)
class State:
    """A map and its loss. A method adds what its next step needs, and never alters a state."""

    positions: Floats
    steps: int
    loss: float


OwnSettings = TypeVar("OwnSettings", bound=CommonSettings)
OwnFormulas = TypeVar("OwnFormulas")
OwnState = TypeVar("OwnState", bound=State)

Leap: TypeAlias = tuple[OwnState, Floats, list[float]]
"""The state after some steps, and each step's positions and loss."""


class Method(ABC, Generic[OwnSettings, OwnFormulas, OwnState]):
    """A method, bound to some data, settings and formulas. It holds no map.

    So it can measure any map without disturbing a run, and other settings make another one.
    """

    settings_type: ClassVar[type[Any]]
    """A dataclass that adds to `CommonSettings`."""
    formulas_type: ClassVar[type[Any]]
    """A dataclass of the functions that a reader may edit, with the engine's own as defaults."""
    views: ClassVar[Mapping[str, Callable[..., View | Task[View]]]]
    """Each takes the method and a state, and then what the page asks.

    Views of one name have the same annotations in every method, as one component shows them.
    """
    loss: ClassVar[str]
    """The name of what it lowers."""
    sliders: ClassVar[tuple[Slider, ...]]
    """The settings that go under the map. The first says how far each point looks."""
    cost: ClassVar[Cost]
    panels: ClassVar[Panels]
    wording: ClassVar[Wording] = Wording()
    length: ClassVar[str] = "steps"
    """The setting that says where a run ends, or "" if there is no run."""
    presets: ClassVar[Mapping[str, Any]] = {}
    """Where it wants other defaults for the common settings."""
    ignores: ClassVar[tuple[str, ...]] = ()
    """The common settings that have no bearing on its maps."""

    classes: Integers | None = None
    """Labels to supervise by. Without them, it is given nothing but distances."""
    neighbor_count: int
    pairs: Pairs
    """The graph, which `prepare` makes."""

    def __init__(
        self, space: MetricSpace, settings: OwnSettings, formulas: OwnFormulas | None = None
    ) -> None:
        """A method refuses here whatever won't fit, before any long work."""
        self.space, self.settings = space, settings
        self.formulas: OwnFormulas = formulas or self.formulas_type()
        self._graph = Resumable(self.supervised_graph)

    @staticmethod
    def capped(settings: OwnSettings, points: int) -> OwnSettings:
        """The page's way with a setting that is too large for the data: the largest there is."""
        return settings

    @property
    @abstractmethod
    def neighbors_key(self) -> object:
        """Equal for methods that would make the same graph of the data."""

    @abstractmethod
    def graph(self) -> Task[Pairs]: ...

    @property
    def graph_key(self) -> object:
        if self.classes is None:
            return self.neighbors_key
        return self.neighbors_key, self.classes.tobytes(), self.settings.supervision

    def supervised_graph(self) -> Task[Pairs]:
        pairs = yield from self.graph()
        if self.classes is None or not self.settings.supervision:
            return pairs
        return supervised(pairs, self.classes, self.settings.supervision)

    def share_graph(self, others: Iterable["Method[Any, Any, Any]"]) -> Self:
        """Takes up another method's graph, finished or not, if it would make the same."""
        self._graph = next(
            (other._graph for other in others if other.graph_key == self.graph_key), self._graph
        )
        return self

    def prepare(self) -> Task[Self]:
        self.pairs = yield from self._graph.result()
        return self

    def for_reruns(self) -> "Method[Any, Any, Any]":
        """The method that makes the other maps which one of its own is held against."""
        return self

    def scaled_start(self, start: Floats) -> Floats:
        """A start at the size that this method begins with."""
        return start

    @abstractmethod
    def at_rest(self, positions: Floats, steps: int) -> OwnState:
        """Points that have been put down at some step, with their loss."""

    def undisturbed(self, state: OwnState) -> OwnState:
        """Points that were put down where their own run had left them."""
        return state

    @abstractmethod
    def take_over(self, state: OwnState, before: Self | None) -> OwnState:
        """A map that other settings or formulas made, ready to go on under these."""

    @abstractmethod
    def step(self, state: OwnState) -> OwnState: ...

    def leap(self, state: OwnState, most: int) -> Leap[OwnState] | None:
        """What `step` would give several times over, if there is a quicker way to it."""
        return None

    @abstractmethod
    def weights_of(self, distances: Floats) -> tuple[Floats, int]:
        """A point's weight for each neighbour, by their distances, and how many count."""

    @abstractmethod
    def place(self, positions: Floats, data: Any) -> Floats:
        """Where new rows of data would lie on a finished map."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """What it made of its settings.

        `kernels` is the name of its choice of kernels, and `code` says of each formula in use
        whether it runs "compiled" or as "numpy".
        """
