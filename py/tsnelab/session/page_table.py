"""A finished table, in the form that the page takes."""

import numpy as np

from ..arrays import flat
from ..datasets.entry import Data
from ..tables.table import BuiltTable
from .data import as_page_layers
from .protocol import Column, Table


def as_data(built: BuiltTable) -> Data:
    return Data(built.table.features, file_values=built.file_values, layers=built.layers)


def as_page_table(built: BuiltTable, table_id: str) -> Table:
    table = built.table
    shown: Table = {
        "id": table_id,
        "name": built.name,
        "points": len(table.features),
        "features": np.ravel(table.features),
        "columns": [as_page_column(built, name) for name in table.annotations],
        "featureNames": table.feature_names,
        "distances": table.is_distance_matrix,
        "notes": [note.plain() for note in built.notes],
    }
    if len(table.features) < built.row_count:
        shown["sourceRows"] = flat(table.source_rows, np.int32)
    if built.file_values is not None:
        shown["fileValues"] = np.ravel(built.file_values)
    if built.pictures:
        shown["pictures"] = built.pictures.for_page()
    if built.layers:
        shown["layers"] = as_page_layers(built.layers)
    if built.model:
        shown["model"] = built.model
    return shown


def as_page_column(built: BuiltTable, name: str) -> Column:
    column: Column = {"name": name, "values": built.table.annotations[name]}
    if name in built.label_texts:
        column["texts"] = built.label_texts[name]
    if name in built.category_features:
        column["role"] = "feature"
    elif name == built.text_column:
        column["role"] = "text"
    elif name == built.class_column:
        column["role"] = "class"
    return column
