"""Reads Parquet, with arro3."""

import io
from typing import Any

from ... import limits
from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ..files import File
from ..from_columns import TypedColumn, from_columns, typed_column
from ..options import ReadOptions
from ..raw_table import RawTable
from .library import import_reader, reading

PANDAS_INDEX = "__index_level_0__"


def recognizes(file: File) -> bool:
    return file.content.startswith(b"PAR1\x15")


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    if not file.content.endswith(b"PAR1"):
        raise InputError(say("file.damaged", file=file.name))
    arrow = import_reader("arro3.core", "parquet", file)
    parquet = import_reader("arro3.io", "parquet", file)
    with reading(file):
        reader = parquet.read_parquet(io.BytesIO(file.content))
        batches = []
        rows = 0
        for batch in reader:
            batches.append(batch)
            rows += batch.num_rows
            limits.check_table(rows, batch.num_columns)
            yield "stage.table", 0
        limits.check_count(rows)
        table = arrow.Table.from_batches(batches)
        names = sorted(table.column_names, key=lambda name: name != PANDAS_INDEX)
        columns = []
        for name in names:
            columns.append(_column(table.column(name), arrow.DataType))
            yield "stage.table", len(columns) / len(names)
    titles = ["" if name == PANDAS_INDEX else name for name in names]
    return (yield from from_columns(titles, columns))


def _column(column: Any, types: Any) -> TypedColumn:
    is_number = types.is_integer(column.type) or types.is_floating(column.type)
    if is_number and not column.null_count:
        return column.to_numpy()
    if types.is_temporal(column.type) or types.is_dictionary(column.type):
        column = column.cast(types.string())
    elif types.is_numeric(column.type):
        column = column.cast(types.float64())
    return typed_column(column.to_pylist())
