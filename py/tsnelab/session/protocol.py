"""What the page sends and gets back. The build makes the page's types from these.

An array reaches JavaScript as a typed array, and None as `undefined`.
"""

from typing import TYPE_CHECKING, Any, Literal, NotRequired, TypedDict

from ..arrays import Bytes, Float32s, Float64s, Int32s
from ..columns import Column
from ..messages import PlainMessage

if TYPE_CHECKING:
    from .. import answers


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
    loss: float | None


class Frame(TypedDict):
    step: int
    maps: list[MapState]


class FrameBatch(TypedDict):
    """Frames from a step on, end to end, as many small arrays are slow to hand over."""

    step: int
    positions: Float32s
    losses: Float64s


class Used(TypedDict):
    """What a run made of its settings. It also has the value of its method's first slider."""

    method: str
    tree: NotRequired[Literal["single", "dual"]]
    kernels: NotRequired[Literal["numpy", "native", "approximate"]]
    code: NotRequired[dict[str, Literal["compiled", "numpy"]]]
    """How each formula in use is run."""
    links: NotRequired["answers.Links"]


class RunStatus(TypedDict):
    """Where the runs are, and what each made of its recipe."""

    frame: Frame
    used: list[Used]


# Data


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


class Doubt(TypedDict):
    """A reason why the map may mislead."""

    message: PlainMessage
    action: NotRequired[PlainMessage]
    """The words on the button that applies the remedy."""
    remedy: dict[str, Any]
    """Changes to how the files are read and prepared."""


class StoredTable(TypedDict):
    """The table as it is mapped. Scene files and kept work hold just these parts."""

    name: str
    points: int
    features: Float32s | Float64s
    """Empty where the page needn't have them, or mustn't."""
    columns: list[Column]
    dimensions: NotRequired[int]
    """The number of features, where those are left out."""
    featureNames: NotRequired[list[str]]
    fileValues: NotRequired[Float32s | Float64s]
    """The features as the file has them, if they were prepared. A missing value is NaN."""
    sourceRows: NotRequired[Int32s]
    """Each point's row in its file, from 0, if some have been left out."""
    rowIds: NotRequired[Float64s]
    """A digest of each point's row as the file has it, by which it is known in a later version."""
    positions: NotRequired[Float32s]
    """A map of the points that was made elsewhere."""
    positionsName: NotRequired[str]
    """What its file calls that map."""
    pictures: NotRequired[Pictures]
    layers: NotRequired[list[Layer]]
    model: NotRequired[str]
    """The model that made the features or, if there are none yet, that suits the texts."""
    distances: NotRequired[bool]
    notes: NotRequired[list[PlainMessage]]
    doubts: NotRequired[list[Doubt]]
    exposed: NotRequired[str]
    """A feature whose values a map gives away."""


class Table(StoredTable):
    id: NotRequired[str]
    """By which Python may still have the features, so that they needn't be sent back."""
    isGiven: NotRequired[bool]
    """A notebook's kernel has the features, and the page has them only if they are few."""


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
    canColor: bool
    """Whether it has numbers, or few enough classes."""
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
    lines: bool
    """Whether each line was read as one text."""
    sheets: list[str]
    obeys: list[str]
    """The reading options that have a meaning for this file."""
    """If the file has several tables. The one that was read is first."""
    prose: list[str]
    """The columns of which a model could make the features."""
    text: str
    """The one of those that is mapped, or ""."""
    maps: list[str]
    """The earlier maps that the file has."""
    positions: str
    """The one that is to be shown, or ""."""
    color: str
    """The label that will colour the map, or "" for its regions."""
    preparation: list[PlainMessage]
    doubts: list[Doubt]
    notes: list[PlainMessage]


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
