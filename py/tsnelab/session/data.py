"""The data that the page has loaded."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .. import datasets, limits
from ..arrays import Floats, Task, flat
from ..backend import Backend
from ..datasets.entry import Data
from ..neighbors.metric_space import MetricSpace
from ..settings import CommonSettings
from .protocol import Description, Overview, Picture, Points

GLIMPSE_ROWS, GLIMPSE_COLUMNS = 8, 6


def as_rows(points: Points) -> Floats:
    values: Floats = np.asarray(points["values"])
    return values.reshape(-1, points["dims"])


class LoadedData:
    """Features, and the spaces that they make under each metric and reduction in use."""

    def __init__(self, data: Data, backend: Backend) -> None:
        self.features = limits.as_matrix(data.features)
        self.file_values = self.features if data.file_values is None else data.file_values
        self._backend = backend
        self._spaces: dict[object, MetricSpace] = {}

    def spaces(self, wanted: Iterable[CommonSettings]) -> list[MetricSpace]:
        """A space for each of the settings. All others are let go."""
        by_key = [(MetricSpace.key(settings), settings) for settings in wanted]
        self._spaces = {key: self._spaces[key] for key, _ in by_key if key in self._spaces}
        for key, settings in by_key:
            if key not in self._spaces:
                self._spaces[key] = MetricSpace(self.features, settings, self._backend)
        return [self._spaces[key] for key, _ in by_key]

    def overview(self, space: MetricSpace, dims: int) -> Task[Overview]:
        """A picture of the data, and the map that plain PCA makes of it."""
        components = yield from space.overview(3)
        is_plain = self.features.shape[1] <= 3 and space.metric != "precomputed"
        view = self.features - self.features.mean(axis=0) if is_plain else components[:, :2]
        view = np.pad(view, [(0, 0), (0, max(0, 2 - view.shape[1]))])
        picture: Picture = {
            "positions": _unit_sized(view),
            "dims": view.shape[1],
            "plain": is_plain,
            "unit": float(np.abs(view).max()),
            "corner": self.features[:GLIMPSE_ROWS, :GLIMPSE_COLUMNS].tolist(),
        }
        return {"input": picture, "baseline": _unit_sized(components[:, :dims])}


def describe(data: Data, name: str) -> Description:
    """What the page needs of a gallery set, to name and colour its points."""
    features = data.features
    description: Description = {
        "points": len(features),
        "dimensions": features.shape[1],
        "columns": [{"name": key, "values": value} for key, value in data.annotations.items()],
        "featureNames": list(data.feature_names),
    }
    if data.feature_names:
        description["features"] = flat(features, np.float64)
    if datasets.ENTRIES[name].drawn_as == "pictures":
        description["pictures"] = flat(features * (255 / features.max()), np.uint8)
    return description


def _unit_sized(points: Floats) -> Any:
    return flat(points / max(np.abs(points).max(), 1e-300))
