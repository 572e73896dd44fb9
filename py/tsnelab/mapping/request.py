"""What a script asks of `make_map` or `show`, checked before any work is done."""

import json
import math
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from .. import datasets, limits
from .. import settings as rules
from ..arrays import Task
from ..backend import Backend
from ..errors import InputError
from ..messages import say
from ..methods import METHODS
from ..native import choose_backend, threads_for
from ..session.settings import table as all_settings
from ..tables.notes import missing_values_note
from ..tables.options import ReadOptions
from ..tables.sources import draft_of
from ..tables.table import BuiltTable, build_table
from . import encoded

READING = {option.name for option in fields(ReadOptions)} - {"prepare"} | {"roles"}
ABOUT_THE_TABLE = ("reading", "prepare", "missing", "standardize")
"""The page's settings that have done their work once the table is built."""
FEW_PICTURES = 150


@dataclass(frozen=True)
class Request:
    given: dict[str, Any]
    """The page's settings that the script has set."""
    reading: dict[str, Any]
    backend: Backend
    model: str = "auto"
    """For texts."""
    models: Path | None = None
    """A folder to take models from, in place of the Hub."""

    @classmethod
    def of(cls, owner: str, arguments: dict[str, Any]) -> "Request":
        """`owner` is the function's name, for messages."""
        given = {name: rules.plain(value) for name, value in arguments.items()}
        backend = choose_backend(threads=threads_for(given.pop("n_jobs", None)))
        reading = {name: given.pop(name) for name in READING & given.keys()}
        model, models = given.pop("model", "auto"), given.pop("models", None)
        rules.check("model", model, {"choices": ("auto", "english", "multilingual")})
        known = all_settings()
        if owner == "make_map":
            known["metric"]["choices"] = rules.METRICS
        for name, value in given.items():
            if name not in known:
                raise InputError(say("fit.no_parameter", owner=owner, name=repr(name)))
            for item in value if isinstance(value, list | tuple) else [value]:
                rules.check(name, item, known[name])
        reading = json.loads(given.get("reading") or "{}") | reading
        return cls(given, reading, backend, model, models and Path(models))

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting, as the page has it for a table of the user's own."""
        defaults = {name: rule["default"] for name, rule in all_settings().items()}
        method = METHODS[self.given.get("algorithm", defaults["algorithm"])]
        return defaults | dict(datasets.OWN_PRESETS) | dict(method.presets) | self.given

    def suited_to(self, built: BuiltTable) -> "Request":
        """Among few photos, the usual number of neighbours would be nearly all of them."""
        points = len(built.table.features)
        if built.model != "pictures" or points >= FEW_PICTURES:
            return self
        reach = METHODS[self.settings["algorithm"]].sliders[0].name
        return replace(self, given={reach: max(2, math.ceil(points / 5))} | self.given)

    def table(self, data: Any, labels: Any) -> Task[BuiltTable]:
        if paths := encoded.picture_paths(data):
            return (yield from encoded.of_pictures(paths, labels, self.models))
        settings = self.settings
        options = {name: value for name, value in self.reading.items() if name != "roles"}
        if settings["metric"] == "precomputed":
            options.setdefault("distances", True)
        draft = yield from draft_of(
            data, labels, ReadOptions(**options, prepare=settings["prepare"])
        )
        draft = yield from draft.with_named_roles(self.reading.get("roles") or {})
        if settings["missing"] == "keep" and draft.missing_cell_count:
            raise InputError(say("table.missing_refused", missing=missing_values_note(draft)))
        built = yield from build_table(draft, settings["missing"], settings["standardize"])
        if built.model:
            built = yield from encoded.with_text_vectors(built, self.model, self.models)
        limits.check_points(built.table.features)
        return built
