"""Reads tables as people save them: text, JSON, workbooks, arrays and distance matrices.

The way of a file through the package:

1. `formats.open_file` unpacks gzip and decodes text, and gives a `File`.
2. The first of `formats.READERS` to recognise it gives a `RawTable`: its columns, with no roles.
3. `pipeline.make_draft` guesses each column's role and joins the metadata, and `Draft.choose`
   applies the user's own choices. The page shows the draft as its preview.
4. `build.build_table` prepares the features, checks them, and gives the `Table`.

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
from ..table import Table
from .build import build_table
from .draft import Choices, Draft
from .inference.roles import FEATURE, IGNORED
from .options import ReadOptions
from .pipeline import read_draft
from .sources import open_paths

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
    lines: bool | None = None,
    positions: str | Sequence[str] | None = None,
) -> Table:
    """Read features and labels from a file. Its `notes` tell every guess that was made.

    `path` may also be the folder or the files of a 10x matrix. `metadata` is a file of labels.
    `roles` maps a column's name to "feature", "label" or "ignored". `missing` is "keep" (NaN),
    "drop" (those rows), "fill" (the column's median) or "auto". `transpose` makes each column a
    point. `positions` names an earlier map in the file. An option left as None is decided from
    the file.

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
        lines=lines,
        standardize=standardize,
        prepare=prepare or "none",
    )
    draft = finish(read_draft(files, options))
    draft = finish(draft.choose(Choices(roles or {}, text=False, positions=positions)))
    if prepare is None:
        _refuse_typos(draft, roles or {})
    asks_for_prose = any((roles or {}).get(name) == FEATURE for name in draft.names_of(draft.prose))
    if asks_for_prose or (draft.guessed_text is not None and not draft.indices_of(FEATURE)):
        raise InputError(say("library.needs_model"))
    table = finish(build_table(draft, missing))
    limits.check_size(*table.features.shape)
    return replace(table, features=np.asarray(table.features))


def _refuse_typos(draft: Draft, roles: Mapping[str, str]) -> None:
    """The library has no preview, so a note about a column left out would go unseen."""
    for column, role in zip(draft.columns, draft.roles, strict=True):
        if column.has_typo and role == IGNORED and column.name not in roles:
            remedy = repr({column.name: "feature"})
            raise InputError(say("table.typo", obstacle=column.why_not_numeric, roles=remedy))
