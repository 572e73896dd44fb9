"""Reads a text with a sentence, or a word, on each line."""

import csv
import re
from collections import Counter
from dataclasses import replace

from ....arrays import Task
from ....messages import say
from ....words import STOP_WORDS, are_words, words_in
from ...files import File
from ...from_columns import from_columns
from ...inference.numbers import is_number
from ...options import ReadOptions
from ...raw_table import RawTable

SENTENCE_WORDS = 4
SAMPLED_BYTES = 50_000
TITLE = "text"
_BETWEEN_CELLS = re.compile(r"\t|[,;|]\S|\s\s")
"""In prose, a space follows each comma."""


def read_lines(file: File, options: ReadOptions) -> Task[RawTable]:
    lines = _lines(file.content.decode())
    notes = []
    if options.lines:  # Subtitles have more lines of numbers and times than of words.
        worded = [line for line in lines if any(map(str.isalpha, line))]
        if skipped := len(lines) - len(worded):
            notes.append(say("text.skipped", lines=say("count.lines", count=skipped)))
        lines = worded
    if file.name.lower().endswith((".csv", ".tsv")):
        lines = [_unquoted(line) for line in lines]
    has_title = bool(lines) and (_has_title(lines) if options.header is None else options.header)
    title = lines.pop(0) if has_title else TITLE
    raw = yield from from_columns([title], [lines])
    return replace(raw, content="texts", notes=notes, obeys=("header", "lines"))


def _has_title(lines: list[str]) -> bool:
    return " " not in lines[0] and lines[0].isascii() and all(" " in line for line in lines[1:6])


def _first_lines(file: File) -> list[str]:
    return _lines(file.content[:SAMPLED_BYTES].decode(errors="ignore"))


def _lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line]


def _unquoted(line: str) -> str:
    return ",".join(next(csv.reader([line]))) if line.startswith('"') else line


def has_sentences(file: File) -> bool:
    """Whether the lines read as sentences, if those with no word are left out."""
    worded = [line for line in _first_lines(file) if any(map(str.isalpha, line))]
    sentences = [
        line
        for line in worded
        if sum(map(str.isalpha, line.split())) >= SENTENCE_WORDS and not _BETWEEN_CELLS.search(line)
    ]
    return len(sentences) > max(2, len(worded) / 2)


def is_prose(file: File) -> bool:
    lines = _first_lines(file)
    if not are_words(lines) or lines[0].startswith("<"):
        return False
    if sum(bool(_BETWEEN_CELLS.search(line)) for line in lines) > len(lines) / 2:
        return False
    # A table has as many separators on one line as on the next.
    for mark in ",;| ":
        [(count, times)] = Counter(line.count(mark) for line in lines).most_common(1)
        if count and times > 0.95 * len(lines) and (mark != " " or _are_cells(lines)):
            return False
    return not (_BETWEEN_CELLS.search(lines[0]) and " " not in lines[0])


def _are_cells(lines: list[str]) -> bool:
    """Whether lines that have as many words each are a table's rows, and not sentences."""
    columns = list(zip(*map(str.split, lines[1:-1]), strict=False))
    has_full_stops = sum(line[-1] in ".!?؟" for line in lines) > len(lines) / 2
    has_stop_words = sum(len(words_in(line) & STOP_WORDS) > 1 for line in lines) > len(lines) / 2
    if len(lines) <= 5 or has_full_stops or (has_stop_words and len(columns) > SENTENCE_WORDS):
        return False
    categories = sum(len(set(column)) <= len(column) / 2 for column in columns)
    return categories > len(columns) / 2 or any(all(map(is_number, own)) for own in columns)
