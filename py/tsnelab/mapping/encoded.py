"""Tables whose features a model makes: of texts, and of picture files."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from .. import limits
from ..arrays import Floats, Task
from ..encoders import photos, sentences
from ..encoders.models import MODELS
from ..errors import InputError
from ..messages import say
from ..table import Doubt, Table, mask_of
from ..tables.folders import picture_columns
from ..tables.formats import tenx
from ..tables.sources import given_labels
from ..tables.wording import listed


def with_text_vectors(table: Table, asked: str, folder: Path | None) -> Task[Table]:
    model = table.model if asked == "auto" else asked
    if model == "english" != table.model:
        table = replace(table, doubts=[*table.doubts, Doubt(say("prepare.not_english"))])
    vectors = yield from sentences.encode(table.texts, model, folder)
    encode = partial(sentences.encode_terms, name=model, folder=folder)
    return _with_vectors(replace(table, encode=encode), vectors, model)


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


def of_pictures(paths: list[Path], labels: Any, folder: Path | None) -> Task[Table]:
    """Subfolders' names are labels, as in the page."""
    if len(paths) > limits.MAX_PICTURES:
        count, limit = len(paths), limits.MAX_PICTURES
        raise InputError(say("data.too_many_pictures", count=count, limit=limit))
    given = given_labels(labels, len(paths))
    top = Path(os.path.commonpath([path.absolute().parent for path in paths]))
    rows, vectors, thumbnails = yield from photos.encode(paths, folder)
    notes = []
    if failed := sorted(set(range(len(paths))) - set(rows)):
        names = listed([paths[row].name for row in failed])
        notes.append(say("prepare.undecoded", count=len(failed), names=names))
    limits.check_count(len(rows))
    columns = picture_columns(
        [paths[row].absolute().relative_to(top).parts for row in rows],
        {name: [cells[row] for row in rows] for name, cells in given.items()},
    )
    kept = mask_of(rows, len(paths))
    table = Table(
        vectors, columns, name=top.name, kept=kept, pictures=thumbnails, preparation=notes
    )
    return _with_vectors(table, vectors, "pictures")


def _with_vectors(table: Table, vectors: Floats, name: str) -> Table:
    model = MODELS[name]
    made_by = say("prepare.model", model=model.repository, revision=model.revision[:7])
    return replace(
        table,
        features=vectors,
        feature_names=[f"vector {j + 1}" for j in range(vectors.shape[1])],
        preparation=[*table.preparation, made_by],
        model=name,
    )
