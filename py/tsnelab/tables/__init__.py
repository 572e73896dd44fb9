"""Reads tables as people save them: text, JSON, workbooks, arrays and distance matrices.

The way of a file through the package:

1. `formats.open_file` unpacks gzip and decodes text, and gives a `File`.
2. The first of `formats.READERS` to recognise it gives a `RawTable`: its columns, with no roles.
3. `pipeline.make_draft` guesses each column's role and attaches the metadata: a `DraftTable`.
   The page shows that as its preview, and the user may change the roles.
4. `table.build_table` prepares the draft's features, and gives the `Table`.

Arrays and data frames join at step 3, by `sources.py`.
The guesses are in `inference`. Slow steps are generators (`Task`) that yield their progress.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import numpy as np

from .. import limits
from ..arrays import finish
from ..errors import InputError
from ..messages import say
from .draft import DraftTable
from .inference.roles import IGNORED
from .options import ReadOptions
from .pipeline import read_draft
from .sources import open_paths
from .table import Table, build_table

__all__ = ["Table", "read_table"]

AnyPath: TypeAlias = str | PathLike[str]


def read_table(
    path: AnyPath | Sequence[AnyPath],
    metadata: AnyPath | None = None,
    *,
    header: bool | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    roles: Mapping[str, str] | None = None,
    missing: str = "keep",
    standardize: bool = False,
    distances: bool | None = None,
    transpose: bool | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    prepare: str | None = None,
) -> Table:
    """Read features and labels from a file. Its `notes` tell every guess that was made.

    `path` may also be the folder or the files of a 10x matrix. `metadata` is a file of labels.
    `roles` maps a column's name to "feature", "label" or "ignored". `missing` is "keep" (NaN),
    "drop" (those rows), "fill" (the column's median) or "auto". `transpose` makes each column a
    point. An option left as None is decided from the file.

    The values are the file's own, unless `prepare` asks for one of the page's preparations.
    """
    paths = [path] if isinstance(path, str | PathLike) else list(path)
    files = open_paths([Path(given) for given in (*paths, metadata) if given is not None], encoding)
    options = ReadOptions(
        header=header,
        delimiter=delimiter,
        decimal=decimal,
        distances=distances,
        transpose=transpose,
        encoding=encoding,
        sheet=sheet,
        prepare=prepare or "none",
    )
    draft = finish(read_draft(files, options))
    draft = finish(draft.with_named_roles(roles or {}))
    if prepare is None:
        _refuse_typos(draft, roles or {})
    if draft.text_feature is not None:
        raise InputError(say("library.needs_model"))
    table = finish(build_table(draft, missing, standardize)).table
    limits.check_size(*table.features.shape)
    return replace(table, features=np.asarray(table.features))


def _refuse_typos(draft: DraftTable, roles: Mapping[str, str]) -> None:
    """The library has no preview, so a note about a column left out would go unseen."""
    for column, role in zip(draft.columns, draft.roles, strict=True):
        if column.has_typo and role == IGNORED and column.name not in roles:
            remedy = repr({column.name: "feature"})
            raise InputError(say("table.typo", obstacle=column.why_not_numeric, roles=remedy))
