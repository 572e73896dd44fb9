"""The sizes that a Parquet file declares. arro3 doesn't tell them, and unpacks before it counts.

They are Thrift structures, in its compact protocol. Their fields have numbers, and no names.
"""

import io
import math
from typing import Any, NamedTuple

BYTE_ARRAY = 6
DICTIONARY_PAGE = 2
TRUE, FALSE, BYTE, DOUBLE, BINARY, LIST, SET, STRUCT = 1, 2, 3, 7, 8, 9, 10, 12


class Sizes(NamedTuple):
    rows: int
    values: int
    """Each item of a list counts."""
    stored_text: int
    """In bytes, as is the next."""
    longest_row: int
    """A bound on the text that a row takes from dictionaries, of which each use is a copy."""


def declared_sizes(content: bytes) -> Sizes:
    stream = io.BytesIO(content)
    stream.seek(len(content) - 8 - int.from_bytes(content[-8:-4], "little"))
    footer = _read(stream, STRUCT)
    row_groups = footer[4]
    stored_text = 0
    longest_row = 0
    for group in row_groups:
        row = 0
        for chunk in (column[3] for column in group[1]):
            kind, count, unpacked_size, first_page = chunk[1], chunk[5], chunk[6], chunk.get(11)
            if kind != BYTE_ARRAY or not count:
                continue
            stored_text += unpacked_size
            stream.seek(first_page or chunk[9])
            page = _read(stream, STRUCT)
            if page[1] == DICTIONARY_PAGE:
                row += page[2] * math.ceil(count / group[3])
        longest_row = max(longest_row, row)
    rows = sum(group[3] for group in row_groups)
    values = sum(column[3][5] for group in row_groups for column in group[1])
    return Sizes(rows, values, stored_text, longest_row)


def _read(stream: io.BytesIO, kind: int) -> Any:
    if kind == STRUCT:
        fields = {}
        number = 0
        while head := stream.read(1)[0]:
            step, own_kind = divmod(head, 16)
            number = number + step if step else _integer(stream)
            fields[number] = None if own_kind in (TRUE, FALSE) else _read(stream, own_kind)
        return fields
    if kind in (LIST, SET):
        count, own_kind = divmod(stream.read(1)[0], 16)
        return [_read(stream, own_kind) for _ in range(_varint(stream) if count == 15 else count)]
    if kind in (TRUE, FALSE, BYTE, DOUBLE):
        return stream.read(8 if kind == DOUBLE else 1)[0]  # Of no use here, but it must be there.
    return stream.read(_varint(stream)) if kind == BINARY else _integer(stream)


def _varint(stream: io.BytesIO) -> int:
    value = 0
    for shift in range(0, 70, 7):
        byte = stream.read(1)[0]
        value |= (byte & 127) << shift
        if byte < 128:
            break
    return value


def _integer(stream: io.BytesIO) -> int:
    zigzag = _varint(stream)
    return (zigzag >> 1) ^ -(zigzag & 1)
