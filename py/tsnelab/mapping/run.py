"""Maps a table by the steps that the page's session takes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Task
from ..columns import written_cells
from ..errors import InputError
from ..messages import say
from ..methods import METHODS
from ..session.data import LoadedData
from ..session.edits import Edits
from ..session.maps import Maps
from ..session.protocol import Recipe
from ..table import Table
from .request import Request


@dataclass(frozen=True)
class Result:
    """A map, and what a recording tells of its making."""

    positions: Floats
    settings: dict[str, Any]
    step: int
    loss: float | None
    used: Any


def run(table: Table, request: Request) -> Task[Result]:
    settings = request.settings
    if table.is_distance_matrix:
        settings["metric"] = "precomputed"
    steps = int(settings.get(METHODS[settings["algorithm"]].length, 0))
    recipe: Recipe = {
        "maps": [{"algorithm": settings["algorithm"], "settings": settings}],
        "edits": {},
        "layer": int(settings["layer"]),
    }
    if settings["supervise"]:
        recipe["classes"] = _classes(table, settings["supervise"])
    maps = Maps(LoadedData(table, request.backend), Edits())
    status = yield from maps.start(recipe, steps)
    [last], [used] = status["frame"]["maps"], status["used"]
    # The session's are in single precision.
    positions = last["positions"] if table.positions is None else table.positions.copy()
    return Result(positions.reshape(-1, settings["dims"]), settings, steps, last["loss"], used)


def _classes(table: Table, name: str) -> Any:
    column = next((column for column in table.columns if column["name"] == name), None)
    if not column:
        raise InputError(say("library.no_label", name=repr(name)))
    cells = np.array(written_cells(column))
    return np.where(cells == "", -1, np.unique(cells, return_inverse=True)[1]).astype(np.int32)
