"""What the page sends and gets back. The build makes the page's types from these.

An array reaches JavaScript as a typed array, and None as `undefined`.
"""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from ..messages import PlainMessage

Float32s: TypeAlias = NDArray[np.float32]
Float64s: TypeAlias = NDArray[np.float64]
Int32s: TypeAlias = NDArray[np.int32]
Bytes: TypeAlias = NDArray[np.uint8]


# Runs


class Plan(TypedDict):
    """One map's settings, and the step at which it stops if the others go on."""

    algorithm: str
    settings: dict[str, Any]
    stop: NotRequired[int]


class Recipe(TypedDict):
    """All that makes the maps, apart from the data."""

    maps: list[Plan]
    edits: dict[str, str]
    """Code, by the name of the formula that it replaces."""
    align: NotRequired[bool]
    """Whether each map is shown turned to match the first."""
    classes: NotRequired[Int32s]
    """Each point's class, if a label supervises the maps."""
    layer: NotRequired[int]
    """Which of the data's layers is mapped, from 1."""


class Points(TypedDict):
    """Rows of `dims` numbers, end to end."""

    values: Float32s | Float64s
    dims: int


class MapState(TypedDict):
    positions: Float32s
    loss: float


class Frame(TypedDict):
    step: int
    maps: list[MapState]


class FrameBatch(TypedDict):
    """Frames from a step on, end to end, as many small arrays are slow to hand over."""

    step: int
    positions: Float32s
    losses: Float64s


class Links(TypedDict):
    """The neighbours that one point listens to, with their weights as shares of the largest."""

    point: int
    count: int
    """How many of them count: for t-SNE, the point's perplexity."""
    neighbors: list[int]
    shares: list[float]


class Used(TypedDict):
    """What a run made of its settings. It also has the value of its method's first slider."""

    method: str
    tree: NotRequired[Literal["single", "dual"]]
    kernels: NotRequired[Literal["numpy", "native", "approximate"]]
    code: NotRequired[dict[str, Literal["compiled", "numpy"]]]
    """How each formula in use is run."""
    links: NotRequired[Links]


class RunStatus(TypedDict):
    """Where the runs are, and what each made of its recipe."""

    frame: Frame
    used: list[Used]


# Data


class Column(TypedDict):
    name: str
    values: list[str] | Float64s
    levels: NotRequired[list[str]]
    """Fixes the classes and their order, and so their colours."""
    texts: NotRequired[list[str]]
    """Numbers as the file has them."""
    role: NotRequired[Literal["class", "feature", "text", "region"]]
    """A "class" colours the map by default. A "feature" places the points, so it never does.
    A "text" is what the features stand for, and is drawn as the points."""


class Pictures(TypedDict):
    """Square pictures, end to end."""

    values: Bytes
    side: int
    channels: int
    """1 for ink on paper, or 3 for red, green and blue."""


class Layer(TypedDict):
    """One of several representations of the rows. Their features lie side by side."""

    name: str
    width: int


class Description(TypedDict):
    """What the page needs to name and colour the points."""

    points: int
    dimensions: int
    columns: list[Column]
    featureNames: NotRequired[list[str]]
    features: NotRequired[Float32s | Float64s]
    """Present where they have names, to colour by."""
    pictures: NotRequired[Pictures]
    layers: NotRequired[list[Layer]]
    fileValues: NotRequired[Float32s | Float64s]
    """The features as the file has them, if they were prepared. A missing value is NaN."""
    sourceRows: NotRequired[Int32s]
    """Each point's row in its file, from 0, if some have been left out."""


class Picture(TypedDict):
    """The data itself if it is `plain`, or else its first principal components."""

    positions: Float32s
    dims: int
    plain: bool
    unit: float
    """One of its units, in the data's."""
    corner: list[list[float]]
    """The table's first values."""


class Overview(TypedDict):
    input: Picture
    baseline: Float32s
    """The map that plain PCA makes."""


# Reading tables


class NamedBytes(TypedDict):
    name: str
    content: Bytes


class PreviewColumn(TypedDict):
    name: str
    role: str
    canBeFeature: bool
    why: PlainMessage | None
    missing: int
    sample: list[str]


class MissingCounts(TypedDict):
    cells: int
    rows: int


class Preview(TypedDict):
    """What the table reader understood."""

    name: str
    rows: int
    features: int
    header: bool
    delimiter: str
    decimal: str
    distances: bool
    square: bool
    columns: list[PreviewColumn]
    missing: MissingCounts
    transposed: bool
    sheets: list[str]
    """If the file has several tables. The one that was read is first."""
    preparation: list[PlainMessage]
    notes: list[PlainMessage]


class Table(TypedDict):
    """The user's own data."""

    name: str
    points: int
    features: Float32s | Float64s
    columns: list[Column]
    id: NotRequired[str]
    """By which Python may still have the features, so that they needn't be sent back."""
    dimensions: NotRequired[int]
    """The number of features, where those are left out."""
    featureNames: NotRequired[list[str]]
    fileValues: NotRequired[Float32s | Float64s]
    """The features as the file has them, if they were prepared. A missing value is NaN."""
    sourceRows: NotRequired[Int32s]
    pictures: NotRequired[Pictures]
    layers: NotRequired[list[Layer]]
    model: NotRequired[str]
    """The model that made the features or, if there are none yet, that suits the texts."""
    distances: NotRequired[bool]
    isGiven: NotRequired[bool]
    """A notebook's kernel has the features, and the page has them only if they are few."""
    notes: NotRequired[list[PlainMessage]]


class Given(TypedDict):
    """What a notebook was asked to show."""

    table: Table
    settings: dict[str, Any]
    selection: Int32s


# The course


class Pane(TypedDict):
    """A picture in an exercise."""

    title: PlainMessage
    positions: Float32s
    groups: list[int]


class Question(TypedDict):
    question: PlainMessage
    choices: list[tuple[str, PlainMessage]]
    panes: list[Pane]
    rows: list[list[float]]


class Verdict(TypedDict):
    isAnswer: bool
    isRight: bool
    message: PlainMessage
    revealed: list[Pane]


class CodeCheck(TypedDict):
    hint: PlainMessage | None
    printed: str


class StudentsMap(TypedDict):
    step: int
    positions: Float32s
