"""The file formats. Each has a reader: a module with the two functions of `Reader`.

To add a format, write its module and put it at the top of `READERS`. If its files keep numbers
and labels apart, `raw_table.from_array` makes the result, as in `npy.py`.
"""

from typing import Protocol

from ...arrays import Task
from ..files import File, decompress
from ..options import ReadOptions
from ..raw_table import RawTable
from . import matrix_market, npy, npz, text, unsupported, unsupported_zip, xlsx


class Reader(Protocol):
    def recognizes(self, file: File) -> bool:
        """A quick look, as a rule at the first bytes."""

    def read(self, file: File, options: ReadOptions) -> Task[RawTable]:
        """Raises `InputError`, with the cause, if the file can't be read."""


READERS: list[Reader] = [
    unsupported,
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


def open_file(name: str, content: bytes) -> File:
    """Unpacks gzip. An unsupported format is refused here, so that metadata is checked too."""
    file = decompress(name, content)
    if find_reader(file) is unsupported:
        raise unsupported.refusal(file)
    return file
