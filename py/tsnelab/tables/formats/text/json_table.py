"""Reads JSON and JSON Lines: rows, records, and the layouts that pandas writes."""

import json
import re
from typing import Any

from .... import limits
from ....arrays import Task, row_blocks
from ....errors import InputError
from ....messages import say
from ....table import Doubt
from ...files import File
from ...inference.column_types import STAGE, parse_columns
from ...options import ReadOptions
from ...raw_table import RawTable
from ...tokenizer import Row

EXTENSIONS = ("json", "jsonl", "ndjson")
# Numbers stay as they are written, so that an id keeps all its digits.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_COMMENTS = re.compile(r"(?:\s+|(?://|#|```).*)*+")


def _skip_comments(text: str, start: int) -> int:
    """Where white space, lines of comment and code fences end."""
    found = _COMMENTS.match(text, start)
    return found.end() if found else start


def read_json(file: File, options: ReadOptions) -> Task[RawTable | None]:
    """None if it is some other text."""
    head = file.content[:100_000].decode("utf-8-sig", errors="ignore").replace("\r", "\n")
    if not head.startswith(("[", "{"), _skip_comments(head, 0)):
        return None
    # Parsed JSON takes many times its size in memory, so it is measured first.
    containers = file.content.count(b"[") + file.content.count(b"{")
    if file.content.count(b",") > limits.MAX_JSON_VALUES or containers > limits.MAX_JSON_LISTS:
        if _starts_with_a_csv_row(file, head):
            return None
        raise InputError(
            say(
                "json.too_large",
                file=file.name,
                values=limits.MAX_JSON_VALUES,
                lists=limits.MAX_JSON_LISTS,
            )
        )
    try:
        document = yield from _documents("".join(file.lines()))
        titles, rows = _titles_and_rows(document)
    except (json.JSONDecodeError, RecursionError) as error:
        if file.extension not in EXTENSIONS:
            return None
        raise InputError(say("json.damaged", file=file.name, cause=str(error))) from error
    if not rows or not titles:
        raise InputError(say("json.no_table", file=file.name))
    limits.check_table(len(rows), len(titles))
    for number, cells in enumerate(rows, 1):
        if len(cells) != len(titles):
            raise InputError(say("json.ragged", row=number, found=len(cells), usual=len(titles)))
    chunks = (
        [Row(row + 1, list(map(_as_text, rows[row]))) for row in range(block.start, block.stop)]
        for block in row_blocks(len(rows), len(titles) + 10, 4000)
    )
    parsing = parse_columns(titles, chunks, len(rows), ".", place="cell.place_in_row")
    columns, values, notes = yield from parsing

    def read_texts(wanted: list[int]) -> Task[list[list[str]]]:
        found: list[list[str]] = []
        for index in wanted:
            yield "stage.labels", len(found) / len(wanted)
            found.append([_as_text(cells[index]) for cells in rows])
        return found

    is_ambiguous = titles == list(document) and all(column.numeric for column in columns)
    raw = RawTable(columns, values, read_texts, notes, header=any(titles))
    if is_ambiguous and options.transpose is None:
        remedy = {"transpose": True}
        raw.doubts.append(Doubt(say("json.maybe_rows"), say("remedy.transpose"), remedy))
    return raw


def _starts_with_a_csv_row(file: File, head: str) -> bool:
    """A first column may be named "[id]", or hold vectors."""
    return file.extension in ("csv", "tsv", "txt") and "\n" in head.strip()


def _documents(text: str) -> Task[Any]:
    """The one document, or a list of those that follow each other."""
    documents = []
    end = 0
    while (start := _skip_comments(text, end)) < len(text):
        document, end = _DECODER.raw_decode(text, start)
        documents.append(document)
        limits.check_table(len(documents), 1)
        if len(documents) % 50 == 0:
            yield STAGE, end / len(text)
    return documents[0] if len(documents) == 1 else documents


def _titles_and_rows(document: Any) -> tuple[list[str], list[list[Any]]]:
    if isinstance(document, dict):
        return _object_titles_and_rows(document)
    limits.check_table(len(document), 1)
    if all(isinstance(row, dict) for row in document):
        records = [_flattened(row) for row in document]
        titles = list(dict.fromkeys(title for record in records for title in record))
        limits.check_table(len(records), len(titles))
        return titles, [[record.get(title) for title in titles] for record in records]
    rows = [row if isinstance(row, list) else [row] for row in document]
    return [""] * len(rows[0]), rows


def _object_titles_and_rows(document: dict[str, Any]) -> tuple[list[str], list[list[Any]]]:
    lists = {key: value for key, value in document.items() if isinstance(value, list)}
    if {"columns", "data"} <= lists.keys() and all(isinstance(row, list) for row in lists["data"]):
        return list(map(_as_text, lists["columns"])), lists["data"]
    if len(lists) == 1:  # A wrapper, as web services put round their results.
        return _titles_and_rows(*lists.values())
    if lists:
        length = max(map(len, lists.values()))
        limits.check_table(length, len(lists))
        padded = (values + [None] * (length - len(values)) for values in lists.values())
        return list(lists), list(map(list, zip(*padded, strict=True)))
    inner, outer = _titles_and_rows([part for part in document.values() if isinstance(part, dict)])
    if len(outer) != len(document):
        return [], []
    # An object of objects. The rows are the level whose keys are numbers, as pandas writes them.
    # If both are, they are the inner level, which is pandas' default. If neither is, the larger.
    outer_is_numbered = all(map(str.isdecimal, document))
    inner_is_numbered = all(map(str.isdecimal, inner))
    if not inner_is_numbered and (outer_is_numbered or len(outer) > len(inner)):
        return ["", *inner], [[key, *row] for key, row in zip(document, outer, strict=True)]
    return ["", *document], list(map(list, zip(inner, *outer, strict=True)))


def _flattened(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        is_nested = isinstance(value, dict)
        flat |= _flattened(value, f"{prefix}{key}.") if is_nested else {prefix + key: value}
    return flat


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value.replace("\r", "\n")
    if isinstance(value, list):
        return f"[{', '.join('null' if item is None else _as_text(item) for item in value)}]"
    return "" if value is None else json.dumps(value, ensure_ascii=False)
