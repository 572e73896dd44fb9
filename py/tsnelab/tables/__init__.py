"""Reads tables as people save them: text, JSON, workbooks, arrays and distance matrices.

The way of a file through the package:

1. `formats.open_file` unpacks gzip, and gives a `File`.
2. The first of `formats.READERS` to recognise it gives a `RawTable`: its columns, with no roles.
3. `pipeline.make_draft` guesses each column's role and attaches the metadata: a `DraftTable`.
   The page shows that as its preview, and the user may change the roles.
4. `table.build_table` takes the features and labels out of the draft, and gives the `Table`.

The guesses are in `inference`. Slow steps are generators (`Task`) that yield their progress.
"""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from ..arrays import finish
from ..errors import InputError
from ..messages import say
from .draft import DraftTable
from .files import File, check_file_size
from .formats import open_file
from .options import ReadOptions
from .pipeline import read_draft
from .table import Table, build_table
from .wording import listed

__all__ = ["Table", "read_table"]


def read_table(
    path: str | PathLike[str],
    metadata: str | PathLike[str] | None = None,
    *,
    header: bool | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    roles: Mapping[str, str] | None = None,
    missing: str = "keep",
    standardize: bool = False,
    distances: bool | None = None,
    transpose: bool = False,
) -> Table:
    """Read features and labels from a file. Its `notes` tell every guess that was made.

    `metadata` is a file of labels, matched by row order. `roles` maps a column's name to
    "feature", "label" or "ignored". `missing` is "keep" (NaN), "drop" (those rows) or "fill"
    (the column's median). `transpose` makes each column a point. An option left as None is
    decided from the file.
    """
    files = [_open(Path(given)) for given in (path, metadata) if given is not None]
    options = ReadOptions(
        header=header,
        delimiter=delimiter,
        decimal=decimal,
        distances=distances,
        transpose=transpose,
    )
    draft = finish(read_draft(files, options))
    draft = _apply_roles(draft, roles or {})
    return finish(build_table(draft, missing, standardize)).table


def _apply_roles(draft: DraftTable, roles: Mapping[str, str]) -> DraftTable:
    names = [column.name for column in draft.columns]
    if unknown := sorted(map(str, roles.keys() - set(names))):
        raise InputError(say("table.unknown_column", unknown=listed(unknown), names=listed(names)))
    for column in draft.columns:
        # The library has no preview, so a note about a column left out would go unseen.
        if column.has_typo and column.name not in roles:
            remedy = repr({column.name: "feature"})
            raise InputError(say("table.typo", obstacle=column.why_not_numeric, roles=remedy))
    if not roles:
        return draft
    chosen = [roles.get(name, role) for name, role in zip(names, draft.roles, strict=True)]
    return finish(draft.with_roles(chosen))


def _open(path: Path) -> File:
    check_file_size(path.name, path.stat().st_size)
    return open_file(path.name, path.read_bytes())
