"""Reads NumPy's .npy files. Their header is checked first, and nothing is ever unpickled."""

import io
import math
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib import format as npy_format

from .. import limits
from ..arrays import Task, row_blocks
from ..errors import InputError
from ..messages import say
from .files import File
from .sheet import SAMPLE_ROWS, Column, Sheet, float_type

STAGE = "stage.array"


def view(file: File) -> np.ndarray[Any, Any]:
    """The file's array of numbers or strings, without a copy."""
    stream = io.BytesIO(file.content)
    damaged = InputError(say("npy.damaged", file=file.name))
    try:
        if npy_format.read_magic(stream) == (1, 0):
            shape, by_column, dtype = npy_format.read_array_header_1_0(stream)
        else:
            shape, by_column, dtype = npy_format.read_array_header_2_0(stream)
    except (ValueError, TypeError, SyntaxError, TokenError) as error:
        raise damaged from error
    if dtype.kind not in "biufU":
        held = say("npy.objects") if dtype.hasobject else say("npy.values", type=str(dtype))
        raise InputError(say("npy.wrong_type", file=file.name, held=held))
    if not shape or min(shape) < 1:
        raise InputError(say("npy.wrong_shape", file=file.name, shape=str(shape)))
    limits.check_size(shape[0], math.prod(shape[1:]))
    try:
        array = np.frombuffer(file.content, dtype, math.prod(shape), stream.tell())
    except ValueError as error:
        raise damaged from error
    return array.reshape(shape, order="F" if by_column else "C")


def read_npy(file: File) -> Task[Sheet]:
    array = view(file)
    if array.dtype.kind == "U":
        raise InputError(say("npy.text", file=file.name))
    rows, width = len(array), array.size // len(array)
    values = np.empty((rows, width), float_type(array.size))
    missing = np.zeros(width, int)
    for block in row_blocks(rows, width):
        with np.errstate(over="ignore", invalid="ignore"):
            values[block] = array[block].reshape(-1, width)
        if np.isinf(values[block]).any():
            row, column = np.argwhere(np.isinf(values[block]))[0] + (block.start + 1, 1)
            raise InputError(say("npy.infinite", file=file.name, row=row, column=column))
        missing += np.isnan(values[block]).sum(axis=0)
        yield STAGE, block.stop / rows

    columns = []
    for index in range(width):
        sample = [f"{value:.6g}" for value in values[:SAMPLE_ROWS, index].tolist()]
        columns.append(Column("", sample, f"column {index + 1}", int(missing[index])))
        if missing[index] == rows:
            columns[-1].obstacle = say("table.no_values", name=index + 1)
        if index % 500 == 499:
            yield STAGE, 1

    def texts(wanted: list[int]) -> Task[list[list[str]]]:
        cells = []
        for index in wanted:
            cells.append([f"{value:.15g}" for value in values[:, index].tolist()])
            yield "stage.labels", len(cells) / len(wanted)
        return cells

    flattened = say("npy.flattened", shape=" × ".join(map(str, array.shape[1:])))
    return Sheet(columns, values, texts, [flattened] if array.ndim > 2 else [])
