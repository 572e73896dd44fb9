"""What the page sends and gets back. static/engine/operations.d.ts says the same for the page."""

from typing import Any, NotRequired, TypedDict


class Plan(TypedDict):
    """One map's settings, and the step at which it stops if the others go on."""

    algorithm: str
    settings: dict[str, Any]
    stop: NotRequired[int]


class Recipe(TypedDict):
    """All that makes the maps, apart from the data. `edits` is code, by the formula's name."""

    maps: list[Plan]
    edits: dict[str, str]
    align: NotRequired[bool]
    """Whether each map is shown turned to match the first."""
    classes: NotRequired[Any]
    """Each point's class, if a label supervises the maps."""


class Points(TypedDict):
    """Rows of `dims` numbers, end to end."""

    values: Any
    dims: int


class Frame(TypedDict):
    step: int
    maps: list[dict[str, Any]]


class Film(TypedDict):
    """Frames from a step on, end to end, as many small arrays are slow to hand over."""

    step: int
    positions: Any
    losses: Any


class Standing(TypedDict):
    """Where the runs are, and what each made of its recipe."""

    frame: Frame
    used: list[dict[str, Any]]
