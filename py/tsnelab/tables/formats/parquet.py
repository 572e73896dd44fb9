"""Reads Parquet, with arro3."""

import io
import json
from typing import Any

import numpy as np

from ... import limits
from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ...words import are_phrases
from ..files import File, check_unpacked_size
from ..from_columns import TypedColumn, from_columns, typed_column
from ..options import ReadOptions
from ..raw_table import RawTable
from ..wording import listed
from .library import import_reader, reading
from .parquet_sizes import declared_sizes
from .unsupported import image_format

UNNAMED_INDEX = "__index_level_"
BATCH_ROWS = 1024
BATCH_BYTES = 100_000_000


def recognizes(file: File) -> bool:
    return file.content.startswith(b"PAR1\x15")


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    if not file.content.endswith(b"PAR1"):
        raise InputError(say("file.damaged", file=file.name))
    arrow = import_reader("arro3.core", "parquet", file)
    parquet = import_reader("arro3.io", "parquet", file)
    with reading(file):
        sizes = declared_sizes(file.content)
        limits.check_count(sizes.rows)
        limits.check_table(sizes.rows, sizes.values // sizes.rows)
        limits.check_table(1, 1, stored=sizes.values)
        check_unpacked_size(file.name, sizes.stored_text)
        batch_rows = min(BATCH_ROWS, 1 + BATCH_BYTES // (1 + sizes.longest_row))
        reader = parquet.read_parquet(io.BytesIO(file.content), batch_size=batch_rows)
        names = reader.schema.names
        about = json.loads(reader.schema.metadata_str.get("pandas", "{}"))
        levels = about.get("index_columns", [])
        index = [i for i, name in enumerate(names) if name in levels or UNNAMED_INDEX in name]
        parts: dict[int, list[Any]] = {i: [] for i in [*index, *range(len(names))]}
        pictures = []
        rows = 0
        characters = 0
        for batch in reader:
            for i in list(parts):
                cells = _cells(batch.column(i), arrow.DataType)
                if isinstance(cells, list) and any(map(_is_picture, cells[:20])):
                    pictures.append(names[i])
                    del parts[i]
                    continue
                parts[i].append(cells)
                if isinstance(cells, list):
                    characters += sum(len(cell) for cell in cells if isinstance(cell, str | bytes))
            rows += batch.num_rows
            # The rows so far tell what all will take, long before that is unpacked.
            check_unpacked_size(file.name, characters * sizes.rows // rows)
            yield "stage.table", rows / sizes.rows
        titles = ["" if UNNAMED_INDEX in names[i] else names[i] for i in parts]
        columns = [_joined(parts.pop(i)) for i in list(parts)]
    if pictures and not any(map(_can_be_mapped, columns)):
        raise InputError(say("parquet.pictures", file=file.name, names=listed(pictures)))
    raw = yield from from_columns(titles, columns, index_levels=len(index))
    if pictures:
        raw.notes.append(say("parquet.pictures_left_out", names=listed(pictures)))
    return raw


def _cells(array: Any, types: Any) -> Any:
    """One batch of a column: an array if it is all numbers or vectors, and else a list."""
    if types.is_temporal(array.type) or types.is_dictionary(array.type):
        array = array.cast(types.string())
    elif types.is_numeric(array.type):
        array = array if types.is_integer(array.type) else array.cast(types.float64())
        if not array.null_count:
            return array.to_numpy()
    cells = array.to_pylist()
    if any(isinstance(cell, list) for cell in cells):
        vectors = typed_column(cells)
        return cells if isinstance(vectors, list) else vectors
    return cells


def _joined(batches: list[Any]) -> TypedColumn:
    are_arrays = all(isinstance(batch, np.ndarray) for batch in batches)
    if are_arrays and len({batch.shape[1:] for batch in batches}) == 1:
        return np.concatenate(batches)
    lists = (batch if isinstance(batch, list) else batch.tolist() for batch in batches)
    return typed_column([cell for cells in lists for cell in cells])


def _is_picture(cell: Any) -> bool:
    """A file's bytes, by themselves or with its path, as Hugging Face's data sets have them."""
    content = cell.get("bytes") if isinstance(cell, dict) else cell
    return isinstance(content, bytes) and bool(image_format(content))


def _can_be_mapped(column: TypedColumn) -> bool:
    return are_phrases(column) if isinstance(column, list) else column.dtype.kind == "f"
