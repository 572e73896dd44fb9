"""A file's bytes, and its lines."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ..errors import InputError
from ..limits import MAX_FILE_BYTES
from ..messages import say
from .wording import SAVE_AS_CSV

ARCHIVE_ERRORS = (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError)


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
    def extension(self) -> str:
        return self.name.lower().removesuffix(".gz").rpartition(".")[2]

    @property
    def is_npy(self) -> bool:
        return self.content.startswith(b"\x93NUMPY")

    @property
    def is_zip(self) -> bool:
        return self.content.startswith(b"PK\x03\x04")

    @cached_property
    def zip_names(self) -> list[str]:
        """The names of its members. Empty unless it is a zip archive that opens."""
        try:
            return self.archive().namelist() if self.is_zip else []
        except InputError:
            return []

    def archive(self) -> zipfile.ZipFile:
        """Checking the declared sizes is enough: `zipfile` never unpacks more than those."""
        try:
            archive = zipfile.ZipFile(io.BytesIO(self.content))
        except ARCHIVE_ERRORS as error:
            raise InputError(say("file.damaged", file=self.name)) from error
        _check_unpacked_size(self.name, sum(member.file_size for member in archive.infolist()))
        return archive

    def count_line_ends(self, start: int, end: int) -> int:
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
                line = 1 + self.count_line_ends(0, stream.tell() - len(error.object) + error.start)
                raise InputError(
                    say("file.not_utf8", file=self.name, line=line, advice=SAVE_AS_CSV)
                ) from error

    def first_lines(self) -> list[str]:
        """Enough lines to judge a file by: 60 that are not comments, or fewer if they are long."""
        lines: list[str] = []
        data_lines = 0
        characters = 0
        for line in islice(self.lines(), 2000):
            lines.append(line)
            characters += len(line)
            if line.strip() and not line.startswith("#"):
                data_lines += 1
            if data_lines >= 60 or (data_lines >= 6 and characters > 30_000):
                break
        return lines


def _check_unpacked_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(say("file.unpacks_too_large", file=name, limit=MAX_FILE_BYTES // 10**6))


def decompress(name: str, content: bytes) -> File:
    """The file itself, or what it unpacks to if it is gzip."""
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_FILE_BYTES + 1)
        except ARCHIVE_ERRORS as error:
            raise InputError(say("file.damaged", file=name)) from error
        _check_unpacked_size(name, len(content))
    return File(name, content)
