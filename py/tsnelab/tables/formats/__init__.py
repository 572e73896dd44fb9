"""The file formats. Each has a reader: a module with the two functions of `Reader`.

To add a format, write its module and put it at the top of `READERS`. If its files keep numbers
and labels apart, `raw_table.from_array` makes the result, as in `npy.py`.
"""

from typing import Protocol

from ...arrays import Task
from ..files import File, as_utf8, decompress
from ..options import ReadOptions
from ..raw_table import RawTable
from . import (
    fcs,
    hdf5,
    matrix_market,
    npy,
    npz,
    parquet,
    tenx,
    text,
    unsupported,
    unsupported_zip,
    xlsx,
)


class Reader(Protocol):
    def recognizes(self, file: File) -> bool:
        """A quick look, as a rule at the first bytes."""

    def read(self, file: File, options: ReadOptions) -> Task[RawTable]:
        """Raises `InputError`, with the cause, if the file can't be read."""


READERS: list[Reader] = [
    unsupported,
    parquet,
    hdf5,
    fcs,
    npy,
    matrix_market,
    npz,
    xlsx,
    unsupported_zip,
    text,
]
"""The first to recognise a file reads it. `text` takes whatever is left."""


def find_reader(file: File) -> Reader:
    return next(reader for reader in READERS if reader.recognizes(file))


def read_raw(files: list[File], options: ReadOptions) -> Task[RawTable]:
    """The first file's table. The others are its metadata, or the rest of a 10x matrix."""
    file = files[0]
    if companions := tenx.companions(files):
        raw = yield from tenx.read(file, companions)
    else:
        raw = yield from find_reader(file).read(file, options)
    if any(map(_is_text, files)):
        raw.obeys += ("encoding",)
    options.check_obeyed(raw, file.name)
    return raw


def _is_text(file: File) -> bool:
    return find_reader(file) in (text, matrix_market)


def open_file(name: str, content: bytes, encoding: str | None = None) -> File:
    """Unpacks gzip and decodes text. It refuses an unsupported format, of metadata too."""
    file = decompress(name, content)
    if find_reader(file) is unsupported:
        raise unsupported.refusal(file)
    return as_utf8(file, encoding) if _is_text(file) else file
