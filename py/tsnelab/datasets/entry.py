"""What a data set is, and how it describes itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..columns import Annotation, as_columns, first_with_classes
from ..lazy_matrix import Rows
from ..table import Table


def labelled(features: Rows, labels: Mapping[str, Annotation]) -> Table:
    """A set with no classes is coloured by its numbers, such as the place along a curve."""
    numbers = (name for name, cells in labels.items() if not isinstance(cells, list))
    return Table(features, as_columns(labels, first_with_classes(labels) or next(numbers, "")))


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

    make: Callable[..., Table]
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
