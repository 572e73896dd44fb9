"""Reads a text with a sentence, or a word, on each line."""

import csv
import re
from collections import Counter

from ....arrays import Task
from ....words import are_words
from ...files import File
from ...from_columns import from_columns
from ...raw_table import RawTable

SAMPLED_BYTES = 50_000
TITLE = "text"
_BETWEEN_CELLS = re.compile(r"\t|[,;|]\S|\s\s")
"""In prose, a space follows each comma."""


def read_lines(file: File) -> Task[RawTable | None]:
    if not _is_prose(_lines(file.content[:SAMPLED_BYTES].decode(errors="ignore"))):
        return None
    lines = _lines(file.content.decode())
    title = TITLE
    if file.name.lower().endswith((".csv", ".tsv")):
        lines = [_unquoted(line) for line in lines]
    if " " not in lines[0] and lines[0].isascii() and all(" " in line for line in lines[1:6]):
        title = lines.pop(0)
    raw = yield from from_columns([title], [lines])
    raw.content = "texts"
    return raw


def _lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line]


def _unquoted(line: str) -> str:
    return ",".join(next(csv.reader([line]))) if line.startswith('"') else line


def _is_prose(lines: list[str]) -> bool:
    if not are_words(lines) or lines[0].startswith("<"):
        return False
    if sum(bool(_BETWEEN_CELLS.search(line)) for line in lines) > len(lines) / 2:
        return False
    # A table has as many separators on one line as on the next.
    for mark in ",;| ":
        [(count, times)] = Counter(line.count(mark) for line in lines).most_common(1)
        if count and times > max(0.95 * len(lines), 5 * (mark == " ")):
            return False
    return not (_BETWEEN_CELLS.search(lines[0]) and " " not in lines[0])
