"""What `make_map` gives."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from ..analysis import markers
from ..arrays import Floats, Integers, Task, finish
from ..errors import InputError
from ..messages import say
from ..methods import METHODS
from ..session.data import LoadedData
from ..session.edits import Edits
from ..session.maps import Maps
from ..session.page_table import as_data
from ..session.protocol import Recipe
from ..tables.labels import Annotation
from ..tables.table import BuiltTable
from . import csv_file
from .request import Request


@dataclass(frozen=True)
class Marker:
    """A feature that tells some rows from the rest. The means are in the file's own units."""

    name: str
    effect: float
    """Cohen's d, on the prepared feature."""
    mean: float
    other_mean: float


class Map:
    positions: Floats
    """A row for each point."""
    source_rows: Integers
    """Each point's row in the data, from 0. Preparing may have dropped some."""
    labels: dict[str, Annotation]
    preparation: list[str]
    """What was done to the data, and why."""

    def __init__(self, built: BuiltTable, request: Request) -> None:
        self._built = built
        self._data = LoadedData(as_data(built), request.backend)
        self._settings = request.settings
        if built.table.is_distance_matrix:
            self._settings["metric"] = "precomputed"
        self.source_rows = built.table.source_rows
        self.labels = built.table.annotations
        self.preparation = built.table.notes

    def __repr__(self) -> str:
        return f"<Map of {len(self.source_rows):,} points from {self._built.name}>"

    def run(self) -> Task[None]:
        """Makes `positions`, by the steps that the page's session takes."""
        settings = self._settings
        steps = int(settings[METHODS[settings["algorithm"]].length])
        recipe: Recipe = {
            "maps": [{"algorithm": settings["algorithm"], "settings": settings}],
            "edits": {},
        }
        if settings["supervise"]:
            recipe["classes"] = self._classes(settings["supervise"])
        status = yield from Maps(self._data, Edits()).start(recipe, steps)
        self.positions = status["frame"]["maps"][0]["positions"].reshape(-1, settings["dims"])

    def markers(self, rows: Any, count: int = 8) -> list[Marker]:
        """The features that best tell some points from the rest. `rows` are numbers or a mask."""
        chosen = np.zeros(len(self.positions), bool)
        try:
            chosen[np.asarray(rows) if len(rows) else []] = True
        except (IndexError, TypeError) as error:
            raise InputError(say("library.bad_rows", points=len(chosen))) from error
        if chosen.all() or not chosen.any():
            raise InputError(say("library.no_contrast"))
        if self._built.table.is_distance_matrix:
            return []
        sides = np.flatnonzero(chosen), np.flatnonzero(~chosen)
        effects = finish(markers.effect_sizes(self._data.features, *sides))[0]
        found = []
        for j in markers.strongest(effects, count):
            known = [markers.known_values(self._data.file_values[side, j]) for side in sides]
            means = [float(values.mean()) if len(values) else np.nan for values in known]
            found.append(Marker(self._built.table.feature_names[j], float(effects[j]), *means))
        return found

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the kind of file that the path's ending names."""
        path = Path(path)
        check_ending(path)
        csv_file.write(path, self.positions, self._built)

    def _classes(self, name: str) -> Any:
        if name not in self.labels:
            raise InputError(say("library.no_label", name=repr(name)))
        cells = np.array(self._built.label_texts.get(name, self.labels[name]))
        return np.where(cells == "", -1, np.unique(cells, return_inverse=True)[1]).astype(np.int32)


ENDINGS = (".csv",)


def check_ending(path: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise InputError(say("library.bad_ending", file=path.name, endings=", ".join(ENDINGS)))
