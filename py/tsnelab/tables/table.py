"""The finished table: the features and labels that a draft's roles select."""

from dataclasses import dataclass, field

import numpy as np

from ..arrays import Floats, Integers, Task
from ..errors import InputError
from ..messages import Message, say
from . import features
from .draft import DraftTable
from .inference.roles import FEATURE, IDS, LABEL, ROW_NUMBERS
from .labels import Annotation, annotation
from .notes import draft_notes, missing_values_note
from .wording import quoted


@dataclass(frozen=True, eq=False)
class Table:
    features: Floats
    feature_names: list[str]
    annotations: dict[str, Annotation]
    notes: list[str]
    is_distance_matrix: bool
    source_rows: Integers = field(default_factory=lambda: np.arange(0))
    """Each point's place among the file's rows of data, from 0."""


@dataclass(frozen=True, eq=False)
class BuiltTable:
    """A table, and what the page needs to show it as its file does."""

    table: Table
    notes: list[Message]
    """The table's notes, in a form that can be translated."""
    label_texts: dict[str, list[str]]
    """For the labels that have become numbers, their cells as written."""
    units: tuple[Floats, Floats] | None
    """If standardised, each feature's mean and standard deviation."""


def build_table(draft: DraftTable, missing: str, standardize: bool) -> Task[BuiltTable]:
    """`missing` and `standardize` are as for `read_table`."""
    if missing not in ("keep", "drop", "fill"):
        raise InputError(say("table.missing_choice", got=repr(missing)))
    notes = draft_notes(draft)
    indices = draft.indices_of(FEATURE)
    if not indices:
        raise _no_feature_error(draft, notes)
    columns = [draft.columns[index] for index in indices]

    if draft.missing_cell_count:
        notes.append(say(f"table.missing_{missing}", missing=missing_values_note(draft)))
    rows: Integers = np.arange(draft.row_count)
    if missing == "drop":
        rows = draft.complete_rows
        if not len(rows):
            raise InputError(say("table.none_left"))
    matrix = yield from features.select(draft.raw.values, rows, indices)
    if missing == "fill":
        with_missing = [index for index, column in enumerate(columns) if column.missing_as_feature]
        yield from features.fill_with_medians(matrix, with_missing)

    units = None
    if standardize and draft.is_distance_matrix:
        notes.append(say("matrix.not_standardised"))
    elif standardize:
        units = yield from features.standardize(matrix)
        notes.append(say("table.standardised"))
    elif dominant := draft.dominant_feature():
        name, share = dominant
        notes.append(say("table.dominant", name=quoted(name), percent=round(100 * share)))

    names = [column.name for column in columns]
    annotations, label_texts = yield from _labels(draft, rows.tolist())
    if draft.is_distance_matrix and draft.raw.header and not annotations:
        annotations = {"name": list(names)}
    table = Table(matrix, names, annotations, [*map(str, notes)], draft.is_distance_matrix, rows)
    return BuiltTable(table, notes, label_texts, units)


def _no_feature_error(draft: DraftTable, notes: list[Message]) -> InputError:
    causes = [column.why_not_numeric for column in draft.raw.columns if column.why_not_numeric]
    reasons = [say("table.no_column"), *notes[-2:], *causes[-1:]]
    return InputError(say("table.no_feature", reasons=reasons))


def _labels(
    draft: DraftTable, rows: list[int]
) -> Task[tuple[dict[str, Annotation], dict[str, list[str]]]]:
    """The label columns by name, and the written cells of those that became numbers."""
    indices = draft.indices_of(LABEL)
    width = len(draft.raw.columns)
    texts = yield from draft.raw.read_texts([index for index in indices if index < width])
    texts += [draft.metadata.columns[index - width] for index in indices if index >= width]
    annotations = {}
    label_texts = {}
    for index, column in zip(indices, texts, strict=True):
        name = draft.columns[index].name
        cells = [column[row] for row in rows]
        is_id = draft.guesses[index].why in (IDS, ROW_NUMBERS)
        annotations[name] = yield from annotation(cells, draft.raw.decimal, is_id=is_id)
        if not isinstance(annotations[name], list):
            label_texts[name] = [cell.strip() for cell in cells]
    return annotations, label_texts
