"""Maps a table by the steps that the page's session takes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Task
from ..errors import InputError
from ..messages import say
from ..methods import METHODS
from ..session.data import LoadedData
from ..session.edits import Edits
from ..session.maps import Maps
from ..session.page_table import as_data
from ..session.protocol import Recipe
from ..tables.table import BuiltTable
from .request import Request


@dataclass(frozen=True)
class Result:
    """A map, and what a recording tells of its making."""

    positions: Floats
    settings: dict[str, Any]
    step: int
    loss: float | None
    used: Any


def run(built: BuiltTable, request: Request) -> Task[Result]:
    settings = request.settings
    if built.table.is_distance_matrix:
        settings["metric"] = "precomputed"
    steps = int(settings[METHODS[settings["algorithm"]].length])
    recipe: Recipe = {
        "maps": [{"algorithm": settings["algorithm"], "settings": settings}],
        "edits": {},
        "layer": int(settings["layer"]),
    }
    if settings["supervise"]:
        recipe["classes"] = _classes(built, settings["supervise"])
    maps = Maps(LoadedData(as_data(built), request.backend), Edits())
    status = yield from maps.start(recipe, steps)
    [last], [used] = status["frame"]["maps"], status["used"]
    return Result(
        last["positions"].reshape(-1, settings["dims"]), settings, steps, last["loss"], used
    )


def _classes(built: BuiltTable, name: str) -> Any:
    labels = built.table.annotations
    if name not in labels:
        raise InputError(say("library.no_label", name=repr(name)))
    cells = np.array(built.label_texts.get(name, labels[name]))
    return np.where(cells == "", -1, np.unique(cells, return_inverse=True)[1]).astype(np.int32)
