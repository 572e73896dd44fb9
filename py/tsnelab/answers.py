"""What the questions and the views answer. The build makes the page's types from these.

Only type checkers and the build import this module, so it adds nothing to Python's start.
"""

from typing import Literal, NotRequired, TypedDict

from .arrays import Float32s, Float64s, Int32s

# How faithful a map is


class DataAndMap(TypedDict):
    """The same distances, as they are and as they are drawn."""

    data: Float64s
    map: Float32s | Float64s


class SampleSizes(TypedDict):
    """How many points each measure was taken on."""

    kept: int
    trustworthiness: int
    pairs: int


class Faithfulness(TypedDict):
    k: int
    kept: float
    """The share of the k nearest neighbours that the map keeps."""
    lost: Float32s
    """How many of them each point lacks. NaN for a point outside the sample."""
    trustworthiness: float
    sampled: SampleSizes
    shepard: DataAndMap
    classes: NotRequired[DataAndMap]
    """The mean distance between each two classes, row after row."""


class Quality(Faithfulness):
    reduced: bool
    """Whether PCA reduced the data before it was measured."""


class Driver(TypedDict, total=False):
    """A column, or the rows' depth, with its share of the variance. Empty if neither has much."""

    column: int
    depth: bool
    share: float


Scores = TypedDict("Scores", {"local": float, "middle": float, "global": float})


class SweptScores(Scores):
    value: int
    """Of the method's first slider."""


class Suggestion(TypedDict):
    """A range of the first slider's values, and one within it."""

    low: int
    high: int
    chosen: int


class Sweep(Suggestion):
    runs: list[SweptScores]
    pca: Scores
    among: int


class Fractures(TypedDict):
    scores: Float32s
    loose: float
    """The score from which a point is loose."""


class TooManyPoints(TypedDict):
    limit: int


# A group of points


class Histograms(TypedDict):
    range: tuple[float, float]
    shares: list[Float32s]
    """The group's, and then the others'."""


class MarkingFeature(Histograms):
    index: int
    effect: float
    means: list[float]


class TellingWord(TypedDict):
    word: str
    shares: tuple[float, float]
    """Of the group's texts that use it, and of the others."""


class Marks(TypedDict):
    features: list[MarkingFeature]
    words: list[TellingWord]
    others: int


class Apartness(TypedDict):
    """A group's cut fractions: in the data, on the map, and in one Gaussian."""

    verdict: Literal["real", "weak", "drawn", "piece"]
    data: float
    onMap: float
    null: float
    among: int


class TooFewPoints(TypedDict):
    verdict: Literal["few"]
    least: int


class Rerun(TypedDict):
    value: int
    positions: Float32s
    """In two dimensions, with the group's members first."""
    isInPieces: bool
    holds: bool


class Stability(TypedDict):
    runs: list[Rerun]
    among: int
    members: int


class RegionLevel(TypedDict):
    names: list[str]
    of: Int32s
    """Each point's region."""
    typical: NotRequired[list[int]]
    """Each region's most typical row. Files of earlier releases have none."""


class Candidate(TypedDict):
    """A word or a phrase that could name a region."""

    text: str
    stems: list[str]
    count: int
    """How many of the region's texts have it."""
    score: float


class Shortlist(TypedDict):
    terms: list[str]
    """What the model must read."""
    candidates: list[list[list[Candidate]]]
    """For each level, and each of its regions."""


class Regions(TypedDict):
    levels: list[RegionLevel]
    shortlist: NotRequired[Shortlist]
    """With it, the model that made the texts' vectors can choose better names."""


class Names(TypedDict):
    names: list[list[str]]
    """For each level."""


class Alike(TypedDict):
    rows: Int32s
    """The same number for each point, end to end."""


class Values(TypedDict):
    values: Float32s | Float64s


# One point


class Links(TypedDict):
    """The neighbours that one point listens to, with their weights as shares of the largest."""

    point: int
    count: int
    """How many of them count: for t-SNE, the point's perplexity."""
    neighbors: list[int]
    shares: list[float]


class Placement(TypedDict):
    position: list[float]
    nearest: list[int]


class Distances(TypedDict):
    point: int
    values: Float64s
    far: float


class Inspection(TypedDict):
    """A point's neighbours in the graph, its k nearest, and those that the map gets wrong."""

    point: int
    neighbors: Int32s
    distances: Float64s
    k: int
    nearest: Int32s
    nearestDistances: Float64s
    missing: list[int]
    false: list[int]
    p: Float32s
    """Each neighbour's weight."""
    sigma: float
    perplexity: NotRequired[float]
    klShare: NotRequired[float]
    rho: NotRequired[float]
    curve: NotRequired[list[list[float]]]
    """Distances with their weights, where those are no Gaussian."""


class Springs(TypedDict):
    """The strongest forces on a point, and the sums of all that pull it and all that push it."""

    point: int
    others: Int32s
    strengths: Float32s
    pull: list[float]
    push: list[float]
    pulling: int
    pushing: int
    gradient: NotRequired[list[float]]
    exaggeration: NotRequired[float]


class Cells(TypedDict):
    point: int
    singles: int
    """How many points push it one by one."""
    corners: Float32s
    widths: Float32s
    centres: Float32s
    masses: Int32s


# The maths


class Matrices(TypedDict):
    rows: Int32s
    p: Float32s
    q: Float32s


class SigmaTry(TypedDict):
    """One try of the bisection, for each point."""

    sigma: list[float]
    perplexity: list[float]
    entropy: list[float]
    low: list[float]
    high: list[float]


class Board(TypedDict):
    """Every number of one step on a few points. A list has an item for each point."""

    data: list[list[float]]
    map: list[list[float]]
    perplexity: float
    rate: float
    distance: list[list[float]]
    sigma: list[float]
    bell: list[list[float]]
    conditional: list[list[float]]
    p: list[list[float]]
    mapDistance: list[list[float]]
    w: list[list[float]]
    z: float
    q: list[list[float]]
    kl: float
    klRows: list[float]
    spring: list[list[float]]
    pairForce: list[list[list[float]]]
    force: list[list[float]]
    moved: list[list[float]]
    klAfter: float
    tries: list[SigmaTry]
