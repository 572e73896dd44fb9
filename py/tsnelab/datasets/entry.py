"""What a data set is, and how it describes itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..lazy_matrix import Rows


@dataclass(frozen=True)
class Data:
    features: Rows
    annotations: dict[str, Any] = field(default_factory=dict)
    """Columns that t-SNE never sees: lists of text for classes, or arrays of numbers."""
    feature_names: Sequence[str] = ()
    """Given where a feature means enough to colour by."""
    file_values: Rows | None = None
    """The features as their file has them, if they were prepared. A missing value is NaN."""
    layers: Mapping[str, int] = field(default_factory=dict)
    """If the features are several representations side by side, the width of each."""

    def layer(self, number: int) -> Rows:
        """The features of one layer, counted from 1. Past the last, that one's."""
        widths = list(self.layers.values())[:number]
        return self.features[:, sum(widths[:-1]) : sum(widths)] if widths else self.features


@dataclass(frozen=True)
class Slider:
    label: str
    """The name of a `setting.` message."""
    default: float
    low: float
    high: float


@dataclass(frozen=True)
class Entry:
    """Its title and its lesson are in the page's catalogue of messages."""

    make: Callable[..., Data]
    """Takes a random generator and a value for each slider, or else the arrays of its file."""
    sliders: Mapping[str, Slider] = field(default_factory=dict)
    presets: Mapping[str, Any] = field(default_factory=dict)
    """Settings that suit this data better than the table's defaults."""
    credit: str = ""
    """Set for real data, which comes from files/<name>.npz."""
    drawn_as: str = "dots"
    standardised: bool = False
    model: str = ""
    """The model that made its features from its texts."""
    has_clusters: bool = False
    """Whether its classes were made as round clusters, which Between ÷ within can judge."""
    is_featured: bool = True
    """The others are folded away in the gallery."""
