"""A file's bytes, and its lines."""

import io
from collections.abc import Iterator
from dataclasses import dataclass

from ..errors import InputError
from ..limits import MAX_FILE_BYTES
from ..messages import say

_SAVE_AS_CSV = say("file.save_as_csv")
_REFUSALS = {
    b"PK\x03\x04": "file.zip",
    b"\xd0\xcf\x11\xe0": "file.excel",
    b"\x1f\x8b": "file.gzip",
    b"\x89HDF": "file.hdf5",
    b"PAR1\x15": "file.parquet",
    b"%PDF-": "file.pdf",
}


def check_file_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            say(
                "file.too_large",
                file=name,
                size=round(size / 1000000.0, 1),
                limit=MAX_FILE_BYTES // 10**6,
            )
        )


@dataclass(frozen=True)
class File:
    name: str
    content: bytes

    @property
    def is_npy(self) -> bool:
        return self.content.startswith(b"\x93NUMPY")

    def check_format(self) -> None:
        """Refuse what is neither text nor .npy, with advice."""
        for signature, code in _REFUSALS.items():
            if self.content.startswith(signature):
                raise InputError(say(code, file=self.name, advice=_SAVE_AS_CSV))
        start = self.content[:1000]
        if not self.is_npy and start.count(0) > len(start) / 4:
            raise InputError(say("file.binary", file=self.name, advice=_SAVE_AS_CSV))

    def line_ends(self, start: int, end: int) -> int:
        """How many lines end between two bytes."""
        count = self.content.count(b"\n", start, end)
        if returns := self.content.count(b"\r", start, end):
            count += returns - self.content.count(b"\r\n", start, end + 1)
        return count

    def lines(self) -> Iterator[str]:
        """Decoded as they are needed, each ending in a line feed whatever the file uses."""
        stream = io.BytesIO(self.content)
        with io.TextIOWrapper(stream, encoding="utf-8-sig") as text:
            try:
                yield from text
            except UnicodeDecodeError as error:
                line = 1 + self.line_ends(0, stream.tell() - len(error.object) + error.start)
                raise InputError(
                    say("file.not_utf8", file=self.name, line=line, advice=_SAVE_AS_CSV)
                ) from error
