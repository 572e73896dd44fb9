"""What `make_map` gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np

from .. import limits
from ..analysis import markers
from ..analysis.region_names import name_regions
from ..analysis.regions import find_regions, typical_rows
from ..arrays import Floats, Integers, finish, flat
from ..columns import Annotation, Column
from ..errors import InputError
from ..lazy_matrix import LazyMatrix
from ..messages import say
from ..session.data import LoadedData
from ..session.edits import Edits
from ..session.maps import Maps
from ..session.protocol import Recipe
from ..table import Table
from ..tables.raw_table import unique_names
from . import csv_file, data_frame, figure, recording_file
from .picture import NO_COLOR, REGIONS, Level, Picture, as_colors, color_column
from .progress import finish_aloud
from .request import Request, files_of
from .run import Result
from .whole_file import check_output, write_whole

_OF_A_FIGURE = ("title", "color")
OBEYED = {
    ".html": ("title", "columns", "color"),
    ".tsne": ("title", "columns", "color"),
    ".png": _OF_A_FIGURE,
    ".svg": _OF_A_FIGURE,
    ".pdf": _OF_A_FIGURE,
    ".csv": ("columns",),
}
"""The kinds of file that `save` writes, and the arguments that bear on each."""


@dataclass(frozen=True, eq=False)
class Region:
    """A part of the map to read it by. It need not be a cluster of the data."""

    name: str
    rows: Integers
    """Of `positions`."""
    typical: int
    """The row whose features are nearest to the region's mean."""


@dataclass(frozen=True)
class Marker:
    """A feature or a word that tells some rows from the rest.

    A feature's means are in the file's own units. A word's are the shares of texts that have it.
    """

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
    doubts: list[str]
    """Why this map may mislead."""

    def __init__(self, table: Table, result: Result, request: Request) -> None:
        self._table = table
        self._result = result
        self._backend = request.backend
        self._inputs = [path.absolute() for path in files_of(request.data)]
        self._index = data_frame.index_of(request.data, bool(request.reading.get("transpose")))
        self._given_names: list[dict[int, str]] = [{}, {}]
        self.positions = result.positions
        self.source_rows = table.source_rows
        self.labels = table.annotations
        self.preparation = list(map(str, table.preparation))
        components = result.settings["pca"]
        if (
            0 < components < table.layer(result.settings["layer"]).shape[1]
            and not table.is_distance_matrix
        ):
            self.preparation.append(str(say("library.reduced", count=components)))
        self.doubts = list(map(str, table.doubts))

    def __repr__(self) -> str:
        return f"<Map of {len(self.source_rows):,} points from {self._table.name}>"

    def regions(self, fine: bool = False) -> list[Region]:
        """Named regions that cover the map, largest first. `fine` gives their parts."""
        level = self._named(self._levels[bool(fine)])
        return [
            Region(name, np.flatnonzero(level.of == k), level.typical[k])
            for k, name in enumerate(level.names)
        ]

    def rename(self, names: Mapping[str, str]) -> Self:
        """Gives regions new names, as {"old": "new"}. It changes this map, and returns it."""
        coarse, fine = levels = [self._named(level) for level in self._levels]
        given = [dict(own) for own in self._given_names]
        for old, new in names.items():
            level = next((level for level in levels if old in level.names), None)
            if not level:
                known = ", ".join(map(repr, coarse.names))
                raise InputError(say("library.no_region", name=repr(old), names=known))
            if not (isinstance(new, str) and new.strip()):
                raise InputError(say("library.bad_name", name=repr(old)))
            members = level.of == level.names.index(old)
            # A region that has no parts is in both levels.
            for own, each in zip(given, (coarse, fine), strict=True):
                if np.array_equal(members, each.of == (k := each.of[members.argmax()])):
                    own[int(k)] = new
        self._given_names = given
        return self

    def scores(self) -> dict[str, float]:
        """How faithful the map is to the data, as the page's Trust has it. 1 is best.

        "local" is the share of each point's 10 nearest that the map keeps, and "global" is
        Spearman's correlation of the distances in the data with those on the map.
        """
        found = self._ask("scores", self._table, self.positions)
        return {name: found[name] for name in ("local", "global")}

    def _ask(self, question: str, table: Table, positions: Floats) -> Any:
        """One of the page's questions."""
        settings = self._result.settings
        recipe: Recipe = {
            "maps": [{"algorithm": settings["algorithm"], "settings": settings}],
            "edits": {},
            "layer": int(settings["layer"]),
        }
        maps = Maps(LoadedData(table, self._backend), Edits())
        return finish_aloud(maps.view(recipe, question, 0, flat(positions), 0, {}))

    @cached_property
    def _alike(self) -> Integers:
        """Among the points that a page shows."""
        table, rows = self._table, limits.page_sample(len(self.positions))
        if len(rows) < len(self.positions):
            whole = table.features
            shape = len(rows), whole.shape[1]
            part = LazyMatrix(shape, whole.dtype, lambda block: whole[rows[block]])
            table = Table(part, layers=table.layers)
        return np.asarray(self._ask("alike", table, self.positions[rows])["rows"])

    def to_frame(self) -> Any:
        """The positions, labels and regions as a data frame of pandas, on the data's own index."""
        levels = [self._named(level) for level in self._levels]
        return data_frame.as_frame(self._table, self.positions, levels, self._index)

    def markers(self, rows: Any, count: int = 8) -> list[Marker]:
        """The features or words that best tell some `rows` (numbers or a mask) from the rest."""
        chosen = np.zeros(len(self.positions), bool)
        try:
            chosen[np.asarray(rows) if len(rows) else []] = True
        except (IndexError, TypeError) as error:
            raise InputError(say("library.bad_rows", points=len(chosen))) from error
        if chosen.all() or not chosen.any():
            raise InputError(say("library.no_contrast"))
        sides = np.flatnonzero(chosen), np.flatnonzero(~chosen)
        if texts := self._table.texts:
            sizes = len(sides[0]), len(sides[1])
            return [
                Marker(own["word"], markers.effect_of_shares(own["shares"], sizes), *own["shares"])
                for own in finish(markers.telling_words(texts, *sides, count))
            ]
        if self._table.is_distance_matrix:
            return []
        features = self._table.features
        file_values = features if self._table.file_values is None else self._table.file_values
        effects = finish(markers.effect_sizes(features, *sides))[0]
        found = []
        strongest = markers.strongest(effects, count)
        for j, column in zip(strongest, file_values[:, strongest].T, strict=True):
            known = [markers.known_values(column[side]) for side in sides]
            means = [float(values.mean()) if len(values) else np.nan for values in known]
            found.append(Marker(self._table.feature_names[j], float(effects[j]), *means))
        return found

    def plot(self, ax: Any = None, *, title: str = "", color: str | None = None) -> Any:
        """Draws the map with matplotlib, on new axes if none are given, and returns them.

        `color` is a label, a feature, "region" or "none".
        """
        return figure.draw(self._picture(title, self._asked_color(color)), ax)

    def save(
        self,
        path: str | PathLike[str],
        *,
        title: str = "",
        columns: Sequence[str] | None = None,
        color: str | None = None,
    ) -> None:
        """Writes the kind of file that the path's ending names.

        A page or a recording holds no features, and only the labels in `columns`: by default,
        those that the map shows.
        """
        path = Path(path)
        ending = checked_ending(path)
        check_output(path, self._inputs)
        given = {"title": title or None, "columns": columns, "color": color}
        for name, value in given.items():
            if value is not None and name not in OBEYED[ending]:
                raise InputError(say("library.idle_for_file", name=name, ending=ending))
        chosen = None if columns is None else self._columns_named(columns)
        color = self._asked_color(color)
        if ending == ".csv":
            written = self._table.columns if chosen is None else chosen
            content = csv_file.as_csv(self.positions, written, self.source_rows)
        elif ending in (".tsne", ".html"):
            if len(self.positions) > limits.PAGE_POINTS:
                note = say("library.sample", shown=limits.PAGE_POINTS, points=len(self.positions))
                title = f"{title} {note}".strip()
            content = self._recording(chosen, color, title)
            if ending == ".html":
                content = recording_file.page(content, title).encode(errors="replace")
        else:
            content = figure.as_file(self._picture(title, color), ending[1:])
        write_whole(path, content)

    def _asked_color(self, color: str | None) -> str:
        return str(self._result.settings["color"] if color is None else color)

    def _columns_named(self, names: Sequence[str]) -> list[Column]:
        columns = []
        for name in dict.fromkeys([names] if isinstance(names, str) else names):
            if not (column := self._table.column_named(name)):
                raise InputError(say("library.no_label", name=repr(name)))
            columns.append(column)
        return columns

    @cached_property
    def _found_levels(self) -> list[Level]:
        table = self._table
        levels = finish(find_regions(self.positions, self._backend))
        known = [] if table.is_distance_matrix else table.feature_names
        names, _ = finish(name_regions(levels, table.features, known, table.texts, table.encode))
        typical = [finish(typical_rows(level, table.features)) for level in levels]
        return [Level(*parts) for parts in zip(names, levels, typical, strict=True)]

    @property
    def _levels(self) -> list[Level]:
        return self._with_given_names(self._found_levels)

    def _with_given_names(self, levels: list[Level]) -> list[Level]:
        return [
            replace(level, names=[given.get(k, name) for k, name in enumerate(level.names)])
            for level, given in zip(levels, self._given_names, strict=True)
        ]

    @staticmethod
    def _named(level: Level) -> Level:
        return replace(level, names=unique_names(level.names, "Region"))

    def _picture(self, title: str, color: str) -> Picture:
        if self.positions.shape[1] < 2:
            raise InputError(say("library.not_drawable"))
        table = self._table
        colors: Level | Floats | None = None
        if column := color_column(table, color):
            colors = as_colors(column["values"])
        elif color != NO_COLOR:
            colors = self._levels[0] if table.pictures else self._named(self._levels[0])
        name = column["name"] if column else ""
        return Picture(self.positions, colors, name, table.texts, table.pictures, title)

    def _recording(self, columns: list[Column] | None, color: str, title: str) -> bytes:
        """To ask for a colour is to publish its column."""
        colored, text = color_column(self._table, color), self._table.column_with_role("text")
        shown = (
            [colored] if colored and (color or (columns is None and colored["isPublic"])) else []
        )
        if columns is None:
            columns = [text] if text and text["isPublic"] else []
        by_name = {column["name"]: column for column in [*shown, *columns]}
        recording_file.check_public(self._table, self._result, list(by_name))
        regions = []
        if colored and colored["name"] in by_name:
            color = colored["name"]
        elif color != NO_COLOR:
            color = REGIONS
            # Their names are made of the texts' words.
            is_named = not text or text["name"] in by_name
            found = self._found_levels
            blank = [replace(level, names=[""] * len(level.names)) for level in found]
            regions = self._with_given_names(found if is_named else blank)
        shows = {"color": color, "caption": title}
        columns = [*by_name.values()]
        return recording_file.pack(self._table, self._result, columns, shows, regions, self._alike)


def checked_ending(path: Path) -> str:
    if path.suffix.lower() not in OBEYED:
        raise InputError(say("library.bad_ending", file=path.name, endings=", ".join(OBEYED)))
    return path.suffix.lower()
