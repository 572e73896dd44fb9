"""What `make_map` gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from .. import limits
from ..analysis import markers
from ..analysis.region_names import name_regions
from ..analysis.regions import find_regions
from ..arrays import Floats, Integers, finish
from ..backend import Backend
from ..errors import InputError
from ..messages import say
from ..tables.labels import Annotation
from ..tables.raw_table import unique_names
from ..tables.table import BuiltTable
from . import csv_file, figure, recording_file
from .picture import Level, Picture, are_public, as_colors, color_column
from .run import Result

ENDINGS = (".html", ".tsne", ".png", ".svg", ".pdf", ".csv")


@dataclass(frozen=True, eq=False)
class Region:
    """A part of the map to read it by. It need not be a cluster of the data."""

    name: str
    rows: Integers
    """Of `positions`."""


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

    def __init__(self, built: BuiltTable, result: Result, backend: Backend) -> None:
        self._built = built
        self._result = result
        self._backend = backend
        self.positions = result.positions
        self.source_rows = built.table.source_rows
        self.labels = built.table.annotations
        self.preparation = built.table.notes

    def __repr__(self) -> str:
        return f"<Map of {len(self.source_rows):,} points from {self._built.name}>"

    def regions(self, fine: bool = False) -> list[Region]:
        """Named regions that cover the map, largest first. `fine` gives their parts."""
        level = self._named(self._levels[bool(fine)])
        return [Region(name, np.flatnonzero(level.of == k)) for k, name in enumerate(level.names)]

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
        features = self._built.table.features
        file_values = features if self._built.file_values is None else self._built.file_values
        effects = finish(markers.effect_sizes(features, *sides))[0]
        found = []
        strongest = markers.strongest(effects, count)
        for j, column in zip(strongest, file_values[:, strongest].T, strict=True):
            known = [markers.known_values(column[side]) for side in sides]
            means = [float(values.mean()) if len(values) else np.nan for values in known]
            found.append(Marker(self._built.table.feature_names[j], float(effects[j]), *means))
        return found

    def plot(self, ax: Any = None, *, title: str = "") -> Any:
        """Draws the map with matplotlib, on new axes if none are given, and returns them."""
        return figure.draw(self._picture(title), ax)

    def save(
        self, path: str | PathLike[str], *, title: str = "", columns: Sequence[str] | None = None
    ) -> None:
        """Writes the kind of file that the path's ending names.

        A page or a recording holds no features, and only the labels in `columns`: by default,
        those that the map shows.
        """
        path = Path(path)
        check_ending(path)
        ending = path.suffix.lower()
        if ending == ".csv":
            csv_file.write(path, self.positions, self._built)
        elif ending == ".tsne":
            path.write_bytes(self._recording(columns))
        elif ending == ".html":
            if len(self.positions) > limits.PAGE_POINTS:
                note = say("library.sample", shown=limits.PAGE_POINTS, points=len(self.positions))
                title = f"{title} {note}".strip()
            path.write_text(recording_file.page(self._recording(columns), title), "utf-8")
        else:
            figure.write(path, self._picture(title))

    @property
    def _texts(self) -> list[str]:
        return list(map(str, self.labels.get(self._built.text_column, [])))

    @property
    def _color(self) -> str:
        return color_column(self._built, self._result.settings["color"])

    @cached_property
    def _levels(self) -> list[Level]:
        table = self._built.table
        levels = finish(find_regions(self.positions, self._backend))
        known = [] if table.is_distance_matrix else table.feature_names
        names = finish(name_regions(levels, self.positions, table.features, known, self._texts))
        return [Level(*both) for both in zip(names, levels, strict=True)]

    @staticmethod
    def _named(level: Level) -> Level:
        return Level(unique_names(level.names, "Region"), level.of)

    def _picture(self, title: str) -> Picture:
        if self.positions.shape[1] < 2:
            raise InputError(say("library.not_drawable"))
        color, pictures = self._color, self._built.pictures
        if color:
            colors = as_colors(self.labels[color])
        elif self._result.settings["color"] == "none":
            colors = Level([""], np.zeros(len(self.positions), int))
        else:
            colors = self._levels[0] if pictures else self._named(self._levels[0])
        return Picture(self.positions, colors, color, self._texts, pictures, title)

    def _recording(self, asked: Sequence[str] | None) -> bytes:
        text, color = self._built.text_column, self._color
        if asked is None:
            asked = [name for name in (color, are_public(self._texts) and text) if name]
        columns = list(dict.fromkeys([asked] if isinstance(asked, str) else asked))
        for name in columns:
            if name not in self.labels:
                raise InputError(say("library.no_label", name=repr(name)))
        regions = []
        if color not in columns:
            color = "none" if self._result.settings["color"] == "none" else "region"
        if color == "region":
            # Their names are made of the texts' words.
            is_named = not text or text in columns
            regions = [Level([n * is_named for n in own.names], own.of) for own in self._levels]
        rows = limits.page_sample(len(self.positions))
        return recording_file.pack(self._built, self._result, rows, columns, color, regions)


def check_ending(path: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise InputError(say("library.bad_ending", file=path.name, endings=", ".join(ENDINGS)))
