"""What a script asks of `make_map` or `show`. Each argument is obeyed or refused."""

import json
import math
import warnings
from dataclasses import dataclass, fields, replace
from os import PathLike
from pathlib import Path
from typing import Any

from .. import datasets, limits
from .. import settings as rules
from ..arrays import Task
from ..backend import Backend
from ..errors import InputError
from ..messages import say
from ..methods import METHODS
from ..methods.imported import IMPORTED
from ..native import choose_backend, threads_for
from ..session import settings as page
from ..table import Table
from ..tables import earlier_maps
from ..tables.build import build_table, refuse_gaps
from ..tables.draft import Choices
from ..tables.options import ReadOptions
from ..tables.sources import as_paths, draft_of
from . import encoded
from .picture import color_column

CHOICES = {choice.name for choice in fields(Choices)}
READING = {option.name for option in fields(ReadOptions)} - {"prepare"} | CHOICES
PREPARING = ("prepare", "missing")
"""The page's settings that have done their work once the table is built."""
OF_ANY_MAP = ("algorithm", "supervise", "layer", "color", *PREPARING)
"""With a method's own, these are all that bear on a map with no page around it."""
FEW_ITEMS = 150


@dataclass(frozen=True, eq=False)
class Request:
    data: Any
    given: dict[str, Any]
    """The page's settings that the script has set."""
    reading: dict[str, Any]
    backend: Backend
    model: str = "auto"
    """For texts."""
    models: Path | None = None
    """A folder to take models from, in place of the Hub."""

    @classmethod
    def of(cls, owner: str, data: Any, arguments: dict[str, Any]) -> "Request":
        """`owner` is the function's name."""
        given = {name: rules.plain(value) for name, value in arguments.items()}
        backend = choose_backend(threads=threads_for(given.pop("n_jobs", None)))
        options = {name: given.pop(name) for name in READING & given.keys()}
        reading = _parsed_reading(given.pop("reading", ""))
        reading |= {name: value for name, value in options.items() if value is not None}
        if metadata := given.pop("metadata", None):
            if not (as_paths(data) and isinstance(metadata, str | PathLike)):
                raise InputError(say("library.metadata_needs_files"))
            data = [*as_paths(data), Path(metadata)]
        model, models = given.pop("model", "auto"), given.pop("models", None)
        rules.check("model", model, {"choices": ("auto", "english", "multilingual")})
        if "positions" in reading:
            _refuse_beside_positions(owner, given)
            given.setdefault("algorithm", IMPORTED)
        _check_settings(owner, given)
        return cls(data, given, reading, backend, model, models and Path(models))

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting, as the page has it for a table of the user's own."""
        defaults = {name: rule["default"] for name, rule in page.table().items()}
        method = METHODS[self.given.get("algorithm", defaults["algorithm"])]
        return defaults | dict(datasets.OWN_PRESETS) | dict(method.presets) | self.given

    def suited_to(self, table: Table) -> "Request":
        """Among few texts or photos, the usual number of neighbours would be nearly all of them.

        A map made elsewhere has its own number of axes.
        """
        if table.positions is not None:
            return replace(self, given={"dims": table.positions.shape[1]} | self.given)
        points = len(table.features)
        if not (table.model or table.texts) or points >= FEW_ITEMS:
            return self
        reach = METHODS[self.settings["algorithm"]].sliders[0].name
        suited = min(self.settings[reach], max(2, math.ceil(points / 5)))
        return replace(self, given={reach: suited} | self.given)

    def table(self, labels: Any) -> Task[Table]:
        """Its doubts are given as warnings too."""
        if paths := encoded.picture_paths(self.data):
            table = yield from self._of_pictures(paths, labels)
        else:
            table = yield from self._read(labels)
        limits.check_points(table.features)
        color_column(table, self.settings["color"])
        if self.settings["layer"] > (layers := max(1, len(table.layers))):
            raise InputError(say("library.no_layer", layer=self.settings["layer"], count=layers))
        for doubt in table.doubts:
            warnings.warn(str(doubt), stacklevel=1)
        return table

    def _of_pictures(self, paths: list[Path], labels: Any) -> Task[Table]:
        idle = [name for name in self.reading if name != "positions"]
        self._refuse([*idle, *PREPARING, "model"], "library.idle_for_pictures")
        given = self.reading.get("positions")
        positions = None if given is None else earlier_maps.checked(given, len(paths))
        table = yield from encoded.of_pictures(paths, labels, self.models)
        return table if positions is None else earlier_maps.with_positions(table, positions)

    def _read(self, labels: Any) -> Task[Table]:
        settings = self.settings
        options = {name: value for name, value in self.reading.items() if name not in CHOICES}
        choices = Choices(**{name: self.reading[name] for name in CHOICES & self.reading.keys()})
        if settings["metric"] == "precomputed":
            options.setdefault("distances", True)
        how = ReadOptions(**options, prepare=settings["prepare"])
        draft = yield from draft_of(self.data, labels, how, choices)
        refuse_gaps(draft, settings["missing"])
        table = yield from build_table(draft, settings["missing"])
        if not table.model:
            self._refuse(["model"], "library.idle_for_numbers")
            return table
        self._refuse([*PREPARING, "standardize"], "library.idle_for_texts")
        return (yield from encoded.with_text_vectors(table, self.model, self.models))

    def _refuse(self, names: list[str], code: str) -> None:
        """Refuses the first of some arguments that asks for anything."""
        asked = self.given | self.reading | {"model": self.model}
        for name in names:
            if asked.get(name) not in (None, "auto", "none", False):
                raise InputError(say(code, name=name))


def files_of(data: Any) -> list[Path]:
    """The files that some data is in, if it is in any."""
    paths = encoded.picture_paths(data) or as_paths(data)
    return [file for path in paths for file in (path.iterdir() if path.is_dir() else [path])]


def _parsed_reading(text: Any) -> dict[str, Any]:
    """The `reading` setting, which a link or a snippet may have given the user."""
    try:
        reading = json.loads(text or "{}")
    except (ValueError, TypeError):
        reading = None
    if not (isinstance(reading, dict) and reading.keys() <= READING):
        raise InputError(say("library.bad_reading", names=", ".join(sorted(READING))))
    return reading


def _refuse_beside_positions(owner: str, given: dict[str, Any]) -> None:
    """`make_map` makes no map then. The widget may yet, so any setting has a use there."""
    methods = page.methods()
    of_runs = {name for method in methods.values() for name in method["settings"]}
    idle = of_runs - set(methods[IMPORTED]["settings"]) | {"algorithm", "supervise"}
    for name in given if owner == "make_map" else ():
        if name in idle:
            raise InputError(say("library.idle_for_positions", name=name))


def _check_settings(owner: str, given: dict[str, Any]) -> None:
    known = page.table()
    if owner == "make_map":
        known["metric"]["choices"] = rules.METRICS
    for name, value in given.items():
        if name not in known or (known[name]["effect"] == "data" and name not in PREPARING):
            raise InputError(say("fit.no_parameter", owner=owner, name=repr(name)))
        for item in value if isinstance(value, list | tuple) else [value]:
            rules.check(name, item, known[name])
    algorithm = given.get("algorithm", known["algorithm"]["default"])
    obeyed = [*OF_ANY_MAP, *page.methods()[algorithm]["settings"]]
    for name in given if owner == "make_map" else ():
        if name not in obeyed:
            is_of_a_method = known[name]["engine"] or name == "steps"
            code = "library.idle_for_method" if is_of_a_method else "library.only_shown"
            raise InputError(say(code, name=name, algorithm=algorithm))
