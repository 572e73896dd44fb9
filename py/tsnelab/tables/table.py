"""The finished table: the features and labels that a draft's roles select."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from .. import limits, pictures, prepare, words
from ..arrays import Floats, Integers, Task
from ..errors import InputError
from ..lazy_matrix import Rows
from ..messages import Message, say
from ..pictures import Pictures
from ..prepare.categories import one_hot_weight
from ..prepare.kinds import Preparation
from ..settings import check
from ..sparse import select, select_lazily, submatrix
from . import missing as missing_values
from .draft import DraftTable
from .inference.mapping_roles import find_class_column
from .inference.roles import FEATURE, IDS, LABEL, ROW_NUMBERS
from .inference.text_roles import find_text_column
from .labels import Annotation, annotation
from .notes import draft_notes, missing_values_note, preparation_notes


@dataclass(frozen=True, eq=False)
class Table:
    features: Rows
    """From `read_table`, always an array."""
    feature_names: list[str]
    annotations: dict[str, Annotation]
    notes: list[str]
    is_distance_matrix: bool
    source_rows: Integers = field(default_factory=lambda: np.arange(0))
    """Each point's place among the file's rows of data, from 0."""


@dataclass(frozen=True, eq=False)
class BuiltTable:
    """A table, and what the page needs to show it as its file does."""

    name: str
    table: Table
    row_count: int
    """In the file, before any were dropped."""
    notes: list[Message]
    """The table's notes, in a form that can be translated."""
    label_texts: dict[str, list[str]]
    """For the labels that have become numbers, their cells as written."""
    file_values: Rows | None
    """The features as the file has them, with NaN for a gap. None if they are the same."""
    category_features: list[str]
    """The labels that are features too."""
    class_column: str
    """The label to colour by, if one stands out."""
    text_column: str = ""
    """The label with the texts that the features stand for."""
    pictures: Pictures | None = None
    layers: dict[str, int] = field(default_factory=dict)
    model: str = ""
    """The model that made the features or, if there are none yet, that suits the texts."""

    def part(self, points: Integers, note: Message) -> "BuiltTable":
        """Some of the points, of a table that has features."""

        def taken(columns: dict[str, Any]) -> dict[str, Any]:
            return {
                name: [cells[k] for k in points] if isinstance(cells, list) else cells[points]
                for name, cells in columns.items()
            }

        table = replace(
            self.table,
            features=self.table.features[points],
            annotations=taken(self.table.annotations),
            notes=[*self.table.notes, str(note)],
            source_rows=self.table.source_rows[points],
        )
        return replace(
            self,
            table=table,
            notes=[*self.notes, note],
            label_texts=taken(self.label_texts),
            file_values=None if self.file_values is None else self.file_values[points],
            pictures=self.pictures and Pictures(self.pictures.values[points]),
        )


def build_table(draft: DraftTable, missing: str, standardize: bool = False) -> Task[BuiltTable]:
    """`missing` and `standardize` are as for `read_table`."""
    check("missing", missing, {"choices": missing_values.CHOICES})
    notes = draft_notes(draft)
    if not draft.indices_of(FEATURE):
        raise _no_feature_error(draft, notes)
    if draft.text_feature is not None:
        return (yield from _table_of_texts(draft, draft.text_feature, notes))
    if standardize and draft.is_distance_matrix:
        notes.append(say("matrix.not_standardised"))
    elif standardize:
        draft = replace(draft, preparation=Preparation("standardize", "kind.asked"))
    rows = _rows_to_keep(draft, missing, notes)
    notes += preparation_notes(draft)

    features, file_values, kept, columns = yield from _numeric_features(draft, rows, missing)
    if len(kept) < len(rows):
        notes.append(say("prepare.empty_rows", rows=say("count.rows", count=len(rows) - len(kept))))
    names = [draft.columns[index].name for index in columns]
    if draft.category_features:
        levels, weights, level_names = _one_hot(draft, kept, len(names))
        file_values = np.hstack([features if file_values is None else file_values, levels])
        features = np.hstack([features, levels * weights])
        names += level_names

    annotations, label_texts = yield from _labels(draft, kept.tolist())
    if draft.is_distance_matrix and draft.raw.header and not annotations:
        annotations = {"name": list(names)}
    category_names = [draft.columns[index].name for index in draft.category_features]
    table = Table(features, names, annotations, [*map(str, notes)], draft.is_distance_matrix, kept)
    return BuiltTable(
        draft.name,
        table,
        draft.row_count,
        notes,
        label_texts,
        file_values,
        category_names,
        _class_column(draft, [name for name in annotations if name not in category_names]),
        text_column=find_text_column(annotations, names),
        pictures=(yield from _pictures(draft, kept)),
        layers=_layers(draft, columns),
    )


def _table_of_texts(draft: DraftTable, index: int, notes: list[Message]) -> Task[BuiltTable]:
    """It has no features yet. `encoders` adds them, or the page does."""
    name, texts = draft.columns[index].name, draft.texts[index]
    rows = [row for row, text in enumerate(texts) if text.strip()]
    limits.check_count(len(rows))
    limits.check_texts(len(rows))
    notes += preparation_notes(draft)
    if len(rows) < len(texts):
        notes.append(say("prepare.no_text", rows=say("count.rows", count=len(texts) - len(rows))))
    labels, label_texts = yield from _labels(draft, rows)
    class_column = _class_column(draft, list(labels))
    labels[name] = [texts[row].strip() for row in rows]
    table = Table(np.empty((len(rows), 0)), [], labels, [*map(str, notes)], False, np.array(rows))
    model = "english" if words.are_english(texts) else "multilingual"
    return BuiltTable(
        draft.name, table, len(texts), notes, label_texts, None, [], class_column, name, model=model
    )


def _class_column(draft: DraftTable, labels: list[str]) -> str:
    asked = [name for name in draft.asked_labels if name in labels]
    return next(iter(asked), "" if draft.options.prepare == "none" else find_class_column(labels))


def _pictures(draft: DraftTable, rows: Integers) -> Task[Pictures | None]:
    raw = draft.raw
    if raw.is_sparse or draft.is_distance_matrix:
        return None
    if raw.layers:
        columns = list(range(next(iter(raw.layers.values()))))
    else:
        # A corner that is blank in every picture may have been left out of the features.
        blank = np.flatnonzero(draft.stats.std == 0).tolist()
        columns = sorted({*draft.numeric_features, *blank})
    if math.isqrt(len(columns)) ** 2 != len(columns) and not raw.picture_shape:
        return None
    pixels = yield from submatrix(raw.values, rows, columns)
    assert isinstance(pixels, np.ndarray)
    shape = raw.picture_shape or pictures.square_shape(pixels)
    if not shape or math.prod(shape) != len(columns):
        return None
    return (yield from pictures.from_pixels(pixels, shape))


def _layers(draft: DraftTable, columns: list[int]) -> dict[str, int]:
    """How many of the features are of each layer."""
    ends = np.searchsorted(columns, np.cumsum([0, *draft.raw.layers.values()]))
    widths = zip(draft.raw.layers, np.diff(ends).tolist(), strict=True)
    return {name: width for name, width in widths if width}


def _rows_to_keep(draft: DraftTable, missing: str, notes: list[Message]) -> Integers:
    """Adds to `notes` what becomes of the missing values."""
    most_gaps = {"drop": 0, "auto": len(draft.indices_of(FEATURE)) // 2}.get(missing, np.inf)
    rows = np.flatnonzero(draft.gaps <= most_gaps)
    if not len(rows):
        raise InputError(say("table.none_left"))
    if draft.missing_cell_count:
        found = missing_values_note(draft)
        dropped = draft.row_count - len(rows)
        if missing == "auto" and dropped:
            rows_dropped = say("count.rows", count=dropped)
            notes.append(say("table.missing_auto", missing=found, dropped=rows_dropped))
        else:
            notes.append(say(f"table.missing_{missing.replace('auto', 'fill')}", missing=found))
    return rows


def _numeric_features(
    draft: DraftTable, rows: Integers, missing: str
) -> Task[tuple[Rows, Rows | None, Integers, list[int]]]:
    """The features, the file's values if they differ, and the rows and columns of both."""
    columns = draft.numeric_features
    values = yield from submatrix(draft.raw.values, rows, columns)
    is_filled = missing != "keep" and bool(draft.gaps[rows].any())
    if is_filled:
        values = filled = yield from select(values, np.arange(len(rows)), np.arange(len(columns)))
        with_gaps = [
            j for j, index in enumerate(columns) if draft.columns[index].missing_as_feature
        ]
        yield from missing_values.fill_with_medians(filled, with_gaps)
    prepared = yield from prepare.apply(draft.preparation, values)
    del values
    rows = rows[prepared.rows]
    columns = [columns[position] for position in prepared.columns]
    file_values = None
    if is_filled or draft.preparation.method not in ("none", "variable"):
        file_values = yield from select_lazily(draft.raw.values, rows, columns)
    return prepared.features, file_values, rows, columns


def _one_hot(draft: DraftTable, rows: Integers, width: int) -> tuple[Floats, Floats, list[str]]:
    """A column of 0 and 1 for each level, its weight and its name. `width` others come first."""
    chosen = {index: draft.categories[index] for index in draft.category_features}
    limits.check_table(len(rows), width + sum(len(own.levels) for own in chosen.values()))
    blocks = []
    weights = []
    names = []
    for index, (levels, codes) in chosen.items():
        blocks.append(codes[rows, None] == np.arange(len(levels)))
        weights += [one_hot_weight(codes[rows])] * len(levels)
        names += [f"{draft.columns[index].name} = {level}" for level in levels]
    return np.hstack(blocks, dtype=float), np.array(weights), names


def _no_feature_error(draft: DraftTable, notes: list[Message]) -> InputError:
    causes = [column.why_not_numeric for column in draft.raw.columns if column.why_not_numeric]
    hints = [note for note in draft.raw.notes if note.code == "workbook.formulas"] or notes[-2:]
    reasons = [say("table.no_column"), *hints, *causes[-1:]]
    return InputError(say("table.no_feature", reasons=reasons))


def _labels(
    draft: DraftTable, rows: list[int]
) -> Task[tuple[dict[str, Annotation], dict[str, list[str]]]]:
    """The label columns by name, and the written cells of those that became numbers."""
    indices = draft.indices_of(LABEL) + draft.category_features
    indices.sort(key=lambda index: draft.columns[index].name not in draft.asked_labels)
    unread = [index for index in indices if index not in draft.texts]
    found = yield from draft.raw.read_texts(unread)
    texts = draft.texts | dict(zip(unread, found, strict=True))
    annotations = {}
    label_texts = {}
    for index in indices:
        name = draft.columns[index].name
        cells = [texts[index][row] for row in rows]
        is_id = draft.guesses[index].why in (IDS, ROW_NUMBERS)
        annotations[name] = yield from annotation(cells, draft.raw.decimal, is_id=is_id)
        if not isinstance(annotations[name], list):
            label_texts[name] = [cell.strip() for cell in cells]
    return annotations, label_texts
