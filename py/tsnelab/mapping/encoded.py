"""Tables whose features a model makes: of texts, and of picture files."""

import os
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from .. import limits
from ..arrays import Floats, Task
from ..encoders import photos, sentences
from ..encoders.models import MODELS
from ..errors import InputError
from ..messages import Message, say
from ..tables.formats import tenx
from ..tables.labels import Annotation
from ..tables.sources import given_labels
from ..tables.table import BuiltTable, Table
from ..tables.wording import listed


def with_text_vectors(built: BuiltTable, asked: str, folder: Path | None) -> Task[BuiltTable]:
    model = built.model if asked == "auto" else asked
    doubts = [note for note in built.notes if note.code == "prepare.unknown_script"]
    notes = []
    if model == "english" != built.model:
        notes.append(say("prepare.not_english"))
    for doubt in doubts + notes:
        warnings.warn(str(doubt), stacklevel=1)
    texts = list(map(str, built.table.annotations[built.text_column]))
    vectors = yield from sentences.encode(texts, model, folder)
    return _with_vectors(built, vectors, model, notes)


def picture_paths(data: Any) -> list[Path]:
    """Empty unless `data` is a folder of pictures, or a list of their paths."""
    items = list(data) if isinstance(data, list | tuple) else [data]
    if not all(isinstance(item, str | os.PathLike) and os.path.exists(item) for item in items):
        return []
    paths = []
    for path in map(Path, items):
        if path.is_dir() and not any(tenx.is_part(part.name) for part in path.iterdir()):
            paths += sorted(part for part in path.rglob("*") if not _is_hidden(part, path))
        else:
            paths.append(path)
    return list(filter(photos.is_picture, paths))


def _is_hidden(path: Path, folder: Path) -> bool:
    return any(part.startswith(".") for part in path.relative_to(folder).parts)


def of_pictures(paths: list[Path], labels: Any, folder: Path | None) -> Task[BuiltTable]:
    """Subfolders' names are labels, as in the page."""
    if len(paths) > limits.MAX_PICTURES:
        count, limit = len(paths), limits.MAX_PICTURES
        raise InputError(say("data.too_many_pictures", count=count, limit=limit))
    columns = given_labels(labels, len(paths))
    top = Path(os.path.commonpath([path.absolute().parent for path in paths]))
    folders = [path.absolute().parent.relative_to(top).parts[:1] for path in paths]
    if any(folders):
        columns["folder"] = ["".join(parts) for parts in folders]
    columns["file"] = [path.name for path in paths]

    rows, vectors, thumbnails = yield from photos.encode(paths, folder)
    notes = []
    if failed := sorted(set(range(len(paths))) - set(rows)):
        names = listed([paths[row].name for row in failed])
        notes.append(say("prepare.undecoded", count=len(failed), names=names))
    limits.check_count(len(rows))
    kept: dict[str, Annotation] = {
        name: [cells[row] for row in rows] for name, cells in columns.items()
    }
    table = Table(vectors, [], kept, [], False, np.array(rows))
    first = next(iter(columns)) if len(columns) > 1 else ""
    built = BuiltTable(top.name, table, len(paths), [], {}, None, [], first, pictures=thumbnails)
    return _with_vectors(built, vectors, "pictures", notes)


def _with_vectors(built: BuiltTable, vectors: Floats, name: str, more: list[Message]) -> BuiltTable:
    model = MODELS[name]
    made_by = say("prepare.model", model=model.repository, revision=model.revision[:7])
    notes = [*built.notes, made_by, *more]
    names = [f"vector {j + 1}" for j in range(vectors.shape[1])]
    table = replace(built.table, features=vectors, feature_names=names, notes=[*map(str, notes)])
    return replace(built, table=table, notes=notes, model=name)
