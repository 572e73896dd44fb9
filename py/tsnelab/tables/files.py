"""A file's bytes, and its lines."""

import gzip
import io
import json
import math
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from .. import memory
from ..errors import InputError
from ..limits import IN_PAGE, MAX_FILE_BYTES, MAX_LINES, MAX_POINTS
from ..messages import say
from .wording import SAVE_AS_CSV

ARCHIVE_ERRORS = (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError)
MEMORY_PER_BYTE = 3
"""A file is read whole, and its table is made beside it."""


def check_file_size(name: str, size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise InputError(
            say(
                "file.too_large",
                file=name,
                size=math.ceil(size / 100_000) / 10,
                limit=limit // 10**6,
            )
        )
    memory.check(MEMORY_PER_BYTE * size)


@dataclass(frozen=True)
class File:
    """`formats.open_file` gives the content of a text file as UTF-8, whatever it was saved as."""

    name: str
    content: bytes

    @property
    def extension(self) -> str:
        return self.name.lower().removesuffix(".gz").rpartition(".")[2]

    def is_named(self, *endings: str) -> bool:
        return self.name.lower().removesuffix(".gz").endswith(endings)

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
        check_unpacked_size(self.name, sum(member.file_size for member in archive.infolist()))
        return archive

    def count_line_ends(self, start: int, end: int) -> int:
        """How many lines end between two bytes."""
        count = self.content.count(b"\n", start, end)
        if returns := self.content.count(b"\r", start, end):
            count += returns - self.content.count(b"\r\n", start, end + 1)
        return count

    def lines(self) -> Iterator[str]:
        """Decoded as they are needed, each ending in a line feed whatever the file uses."""
        with io.TextIOWrapper(io.BytesIO(self.content), encoding="utf-8-sig") as text:
            yield from text

    def check_line_count(self) -> None:
        lines = self.count_line_ends(0, len(self.content))
        if lines > MAX_LINES:
            raise InputError(
                say(
                    "file.too_many_lines",
                    file=self.name,
                    lines=lines,
                    limit=MAX_LINES,
                    rows=MAX_POINTS,
                )
            )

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


def check_unpacked_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(say("file.unpacks_too_large", file=name, limit=MAX_FILE_BYTES // 10**6))
    memory.check(MEMORY_PER_BYTE * size)


def decompress(name: str, content: bytes) -> File:
    """The file itself, or what it unpacks to if it is gzip."""
    if content.startswith(b"\x1f\x8b"):
        most = int(min(MAX_FILE_BYTES, memory.available() / MEMORY_PER_BYTE))
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(most + 1)
        except ARCHIVE_ERRORS as error:
            raise InputError(say("file.damaged", file=name)) from error
        check_unpacked_size(name, len(content))
    return File(name, content)


def as_utf8(file: File, encoding: str | None) -> File:
    """With no `encoding`, the text must be Unicode. Others can't be told apart reliably."""
    content = file.content
    is_binary = InputError(say("file.binary", file=file.name, advice=SAVE_AS_CSV))
    chosen = encoding or json.detect_encoding(content)
    try:
        if not (chosen == "utf-8" and content.isascii()):  # That saves two copies of most files.
            content = content.decode(chosen).encode()
    except LookupError as error:
        raise InputError(say("file.unknown_encoding", got=repr(encoding))) from error
    except UnicodeError as error:
        if not encoding and 0 in content[:1000]:
            raise is_binary from error
        line = 1 + file.count_line_ends(0, getattr(error, "start", 0))
        advice = say("file.choose_encoding" if IN_PAGE else "file.pass_encoding")
        where = {"file": file.name, "encoding": chosen.upper(), "line": line}
        raise InputError(say("file.other_encoding", **where, advice=advice)) from error
    if content[:1000].count(0) > len(content[:1000]) / 4:
        raise is_binary
    return File(file.name, content)
