"""A draft from whatever a script has: paths, an array, a sparse matrix, a data frame or AnnData."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from ..arrays import Task
from ..errors import InputError
from ..messages import say
from .draft import Choices, Draft
from .file_order import table_first
from .files import File, check_file_size
from .formats import in_memory, open_file, tenx
from .from_columns import column_texts
from .join import Ids, find_join
from .options import ReadOptions
from .pipeline import make_draft, read_draft

MAX_FILES = 4
"""The three of a 10x matrix, and its metadata."""
MAX_NAMED_LABELS = 9
"""Before a file is read, a longer list of texts is taken for a column of labels."""


def as_paths(data: Any) -> list[Path]:
    """Empty unless `data` is a path, or a list of a few files."""
    if isinstance(data, str | PathLike):
        return [Path(data)]
    if not (isinstance(data, list | tuple) and 0 < len(data) <= MAX_FILES):
        return []
    are_paths = all(isinstance(item, str | PathLike) for item in data)
    return list(map(Path, data)) if are_paths and os.path.exists(data[0]) else []


def open_paths(paths: Sequence[Path], encoding: str | None) -> list[File]:
    """A folder stands for the files of a 10x matrix in it."""
    files = []
    for path in paths:
        if path.is_dir():
            parts = [part for part in sorted(path.iterdir()) if tenx.is_part(part.name)]
            if not parts:
                raise InputError(say("file.folder", file=str(path)))
            files += table_first(open_paths(parts, encoding))
        else:
            check_file_size(path.name, path.stat().st_size)
            files.append(open_file(path.name, path.read_bytes(), encoding))
    return files


def draft_of(data: Any, labels: Any, options: ReadOptions, choices: Choices) -> Task[Draft]:
    """`labels` has one for each row, or holds such columns, or names some of the data's."""
    if paths := as_paths(data):
        names, columns = _split_labels(labels, MAX_NAMED_LABELS + 1)
        files = open_paths(paths, options.encoding)
        draft = yield from read_draft(table_first(files) if files[1:] else files, options, columns)
    else:
        raw = yield from in_memory.read(data, options)
        rows = raw.row_count if raw.header else 0
        names, columns = _split_labels(_in_order_of(data, labels), rows)
        choices = replace(choices, positions=_in_order_of(data, choices.positions))
        draft = yield from make_draft(raw, in_memory.NAME, options, labels=columns)
    given = [column.name for column in draft.columns[len(draft.raw.columns) :][: len(columns)]]
    return (yield from draft.choose(replace(choices, labels=[*names, *given, *choices.labels])))


def _in_order_of(data: Any, labels: Any) -> Any:
    """Where both the data and its labels have pandas' index, the rows are matched by it."""
    index: Any = getattr(data, "obs_names", getattr(data, "index", None))
    if isinstance(labels, Mapping):
        return {name: _in_order_of(data, column) for name, column in labels.items()}
    if not (hasattr(index, "is_unique") and hasattr(labels, "iloc")) or index.equals(labels.index):
        return labels
    own, theirs = (Ids("", list(map(str, each)), True) for each in (index, labels.index))
    join = find_join([own], [theirs], "labels")
    if not join:
        return labels
    # An index that only counts the rows may be a new one, or the data's before it was sorted.
    if own.counts_the_rows or theirs.counts_the_rows:
        raise InputError(say("library.other_index"))
    rows = [-1 if row is None else row for row in join.rows()]
    return labels.reset_index(drop=True).reindex(rows)


def given_labels(labels: Any, rows: int) -> dict[str, list[str]]:
    """For data that has no columns to name."""
    columns = _split_labels(labels, 0)[1]
    for name, cells in columns.items():
        if len(cells) != rows:
            counts = {"found": len(cells), "points": rows}
            raise InputError(say("table.label_count", name=repr(name), **counts))
    return columns


def _split_labels(labels: Any, rows: int) -> tuple[list[str], dict[str, list[str]]]:
    """The columns that are named, and those that are given. A list of `rows` texts is a column."""
    if labels is None:
        return [], {}
    if isinstance(labels, str):
        return [labels], {}
    is_texts = isinstance(labels, list) and all(isinstance(item, str) for item in labels)
    if is_texts and len(labels) < rows:
        return labels, {}
    if isinstance(labels, Mapping) or hasattr(labels, "columns"):
        names = getattr(labels, "columns", labels)
        return [], {str(name): column_texts(in_memory.as_column(labels[name])) for name in names}
    name = str(getattr(labels, "name", None) or "label")
    return [], {name: column_texts(in_memory.as_column(labels))}
