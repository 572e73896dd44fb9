"""A table, in the form that the page takes."""

import numpy as np

from ..arrays import flat
from ..table import Doubt, Table
from . import protocol


def as_page_table(table: Table, has_features: bool = True) -> protocol.Table:
    shown: protocol.Table = {
        "name": table.name,
        "points": len(table.features),
        "features": np.ravel(table.features) if has_features else np.empty(0),
        "columns": list(table.columns),
        "featureNames": list(table.feature_names),
        "distances": table.is_distance_matrix,
        "notes": [note.plain() for note in table.preparation],
        "doubts": [as_page_doubt(doubt) for doubt in table.doubts],
    }
    if not has_features:
        shown["dimensions"] = table.features.shape[1]
    elif table.file_values is not None:
        shown["fileValues"] = np.ravel(table.file_values)
    if len(table.features) < table.row_count:
        shown["sourceRows"] = flat(table.source_rows, np.int32)
    if table.positions is not None:
        shown["positions"] = flat(table.positions)
        shown["positionsName"] = table.positions_name
    if table.pictures:
        shown["pictures"] = table.pictures.for_page()
    if table.layers:
        shown["layers"] = [{"name": name, "width": width} for name, width in table.layers.items()]
    if table.model:
        shown["model"] = table.model
    if table.exposed:
        shown["exposed"] = table.exposed
    return shown


def as_page_doubt(doubt: Doubt) -> protocol.Doubt:
    shown: protocol.Doubt = {"message": doubt.message.plain(), "remedy": doubt.remedy}
    if doubt.action:
        shown["action"] = doubt.action.plain()
    return shown
