"""What a method tells the page, as plain values, since the page needs them before Python starts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

Condition: TypeAlias = Mapping[str, tuple[Any, ...]]
"""It holds when each of these settings has one of its listed values."""


@dataclass(frozen=True)
class Slider:
    name: str
    low: float
    high: float
    step: float


@dataclass(frozen=True)
class Comparison:
    """A preset of the Compare panel: one map for each value of a setting."""

    setting: str
    values: tuple[Any, ...]
    needs: Mapping[str, Any] | None = None
    """Other settings, without which the maps would be alike. They last as long as it does."""


SEEDS = Comparison("seed", (1, 2, 3), needs={"init": "random"})
STARTS = Comparison("init", ("random", "pca", "spectral"))


@dataclass(frozen=True)
class StepCost:
    """The time of a step that sums over all pairs, or over a tree's cells."""

    seconds_per_pair: float
    all_pairs_when: Condition
    all_pairs_edits: tuple[str, ...]
    """With one of these formulas edited, there is no tree either."""
    angle: str
    """The setting by whose square the tree's work is divided."""
    tree_pairs: float
    """For each point, at an angle of 1."""
    numpy_edits: tuple[str, ...]
    """With one of these formulas edited, NumPy does the sums."""


@dataclass(frozen=True)
class Cost:
    """How static/model/cost.js estimates a run's memory and time."""

    reach: tuple[str, ...]
    """The settings whose largest value says how far each point looks."""
    pairs_per_reach: float
    """A point has this many pairs in the graph for each unit of that value."""
    dense_when: Condition | None = None
    """When the graph has every pair."""
    graph_settings: tuple[str, ...] = ()
    """Its other settings that make another graph."""
    step: StepCost | None = None
    """None if a step is always quick."""


@dataclass(frozen=True)
class Argument:
    """A keyword argument in the exported Python."""

    name: str
    setting: str | None = None
    """The setting that gives its value, if that has another name."""
    default: Any = None
    """The estimator's own, at which the argument is left out."""
    cases: tuple[tuple[Condition, Any], ...] | None = None
    """The first condition that holds gives the value instead. None leaves the argument out."""
    least: float | None = None
    more: str | None = None
    """A setting with further values. If it has any, the argument is a list of them all."""


@dataclass(frozen=True)
class Export:
    """The calls that repeat a run: with tsnelab, and with the method's usual library."""

    estimator: str
    """The class's name in both."""
    library: str
    module: str
    ours: tuple[Argument, ...]
    theirs: tuple[Argument, ...]
    lacking: tuple[Argument, ...] = ()
    """What the usual library can't do. A comment names each that isn't left out."""


@dataclass(frozen=True)
class Panels:
    """A method's share of the panels and dialogs that every method has."""

    advanced: Mapping[str, tuple[str, ...]]
    """The settings in each group of the Advanced panel."""
    comparisons: tuple[Comparison, ...]
    export: Export | None


@dataclass(frozen=True)
class Exaggeration:
    """The settings that multiply the attraction."""

    early: str
    early_steps: str
    held: str


@dataclass(frozen=True)
class Variant:
    """Settings under which a method is another one. The other fields are codes of messages."""

    when: Condition
    name: str
    caveat: str


@dataclass(frozen=True)
class Wording:
    """What captions, titles and the methods paragraph must know of a method's settings."""

    idle: Mapping[str, Condition] = field(default_factory=dict)
    """When a setting has no effect."""
    attraction: Exaggeration | None = None
    variant: Variant | None = None
