"""Reads NumPy's files. An array's header is checked first, and nothing is ever unpickled."""

import io
import math
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib import format as npy_format

from ... import limits
from ...arrays import Floats, Task, row_blocks
from ...errors import InputError
from ...messages import say
from ...pictures import are_picture_shaped
from ..files import File
from ..options import ReadOptions
from ..raw_table import RawTable, float_type, from_array

STAGE = "stage.array"


def recognizes(file: File) -> bool:
    return file.is_npy


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    return read_array(file)


def view_array(file: File, is_table: bool = True) -> np.ndarray[Any, Any]:
    """The file's array of numbers or strings, without a copy."""
    stream = io.BytesIO(file.content)
    damaged = InputError(say("npy.damaged", file=file.name))
    try:
        if npy_format.read_magic(stream) == (1, 0):
            shape, is_fortran_order, dtype = npy_format.read_array_header_1_0(stream)
        else:
            shape, is_fortran_order, dtype = npy_format.read_array_header_2_0(stream)
    except (ValueError, TypeError, SyntaxError, TokenError) as error:
        raise damaged from error
    if dtype.kind not in "biufUS":
        held = say("npy.objects") if dtype.hasobject else say("npy.values", type=str(dtype))
        raise InputError(say("npy.wrong_type", file=file.name, held=held))
    if is_table and (not shape or min(shape) < 1):
        raise InputError(say("npy.wrong_shape", file=file.name, shape=str(shape)))
    if is_table:
        limits.check_table(shape[0], math.prod(shape[1:]))
    try:
        array = np.frombuffer(file.content, dtype, math.prod(shape), stream.tell())
    except ValueError as error:
        raise damaged from error
    return array.reshape(shape, order="F" if is_fortran_order else "C")


def read_array(file: File, labels: dict[str, list[str]] | None = None) -> Task[RawTable]:
    array = view_array(file)
    if array.dtype.kind in "US":
        raise InputError(say("npy.text", file=file.name))
    return (yield from as_table(array, file.name, labels))


def as_table(
    array: np.ndarray[Any, Any], name: str, labels: dict[str, list[str]] | None = None
) -> Task[RawTable]:
    """Each item along the first axis is a row."""
    values = yield from finite_floats(array, name)
    are_pictures = array.ndim > 2
    role = "feature" if are_pictures else ""
    raw = yield from from_array(values, labels=labels, declared_role=role)
    if are_pictures:
        raw.content = "pictures"
        raw.picture_shape = array.shape[1:] if are_picture_shaped(array.shape[1:]) else ()
        raw.notes.append(say("npy.flattened", shape=" × ".join(map(str, array.shape[1:]))))
    return raw


def finite_floats(array: np.ndarray[Any, Any], name: str) -> Task[Floats]:
    """A copy, as a matrix. NaN is let through, as a missing value."""
    rows = len(array)
    width = array.size // rows
    values = np.empty((rows, width), float_type(array.size))
    for block in row_blocks(rows, width):
        with np.errstate(over="ignore", invalid="ignore"):
            values[block] = array[block].reshape(-1, width)
        if array.dtype.kind == "f" and np.isinf(values[block]).any():
            row, column = np.argwhere(np.isinf(values[block]))[0] + (block.start + 1, 1)
            raise InputError(say("npy.infinite", file=name, row=row, column=column))
        yield STAGE, block.stop / rows
    return values
