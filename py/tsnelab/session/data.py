"""The data that the page has loaded."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from .. import limits, pictures
from ..arrays import Floats, Task, finish, flat
from ..backend import Backend
from ..errors import InputError
from ..messages import say
from ..neighbors.metric_space import MetricSpace
from ..settings import CommonSettings
from ..table import Table
from .protocol import Overview, Picture, Points

GLIMPSE_ROWS, GLIMPSE_COLUMNS = 8, 6


def as_rows(points: Points) -> Floats:
    values: Floats = np.asarray(points["values"])
    return values.reshape(-1, points["dims"])


class LoadedData:
    """Features, and the spaces that they make under each metric and reduction in use."""

    def __init__(self, data: Table, backend: Backend) -> None:
        self.features = limits.as_rows(data.features)
        self.file_values = self.features if data.file_values is None else data.file_values
        self.encode = data.encode
        self._data = replace(data, features=self.features)
        self._backend = backend
        self._spaces: dict[object, MetricSpace] = {}

    def spaces(self, wanted: Iterable[CommonSettings], layer: int = 1) -> list[MetricSpace]:
        """A space for each of the settings. All others are let go."""
        layer = min(layer, len(self._data.layers))
        by_key = [((MetricSpace.key(settings), layer), settings) for settings in wanted]
        self._spaces = {key: self._spaces[key] for key, _ in by_key if key in self._spaces}
        for key, settings in by_key:
            if key not in self._spaces:
                self._spaces[key] = MetricSpace(self._data.layer(layer), settings, self._backend)
        return [self._spaces[key] for key, _ in by_key]

    def positions(self, dims: int) -> Floats:
        """The map that came with the data."""
        positions = self._data.positions
        if positions is None:
            raise InputError(say("positions.none"))
        if positions.shape[1] != dims:
            raise InputError(say("positions.other_dims", dims=positions.shape[1]))
        return positions

    def overview(self, space: MetricSpace, dims: int, layer: int = 1) -> Task[Overview]:
        """A picture of the data, and the map that plain PCA makes of it."""
        components = yield from space.overview(3)
        features = self._data.layer(layer)
        is_plain = features.shape[1] <= 3 and space.metric != "precomputed"
        view = features[:] - features[:].mean(axis=0) if is_plain else components[:, :2]
        view = np.pad(view, [(0, 0), (0, max(0, 2 - view.shape[1]))])
        picture: Picture = {
            "positions": _unit_sized(view),
            "dims": view.shape[1],
            "plain": is_plain,
            "unit": float(np.abs(view).max()),
            "corner": features[:GLIMPSE_ROWS, :GLIMPSE_COLUMNS].tolist(),
        }
        return {"input": picture, "baseline": _unit_sized(components[:, :dims])}


def as_drawn(table: Table, drawn_as: str) -> Table:
    """A gallery set, with the pictures or the texts that are its points."""
    if drawn_as == "pictures":
        side = math.isqrt(table.layer(1).shape[1])
        found = finish(pictures.from_pixels(table.layer(1)[:], (side, side)))
        return replace(table, pictures=found)
    if drawn_as == "words":
        first, *others = table.columns
        return replace(table, columns=[{**first, "role": "text", "isPublic": True}, *others])
    return table


def _unit_sized(points: Floats) -> Any:
    return flat(points / max(np.abs(points).max(), 1e-300))
