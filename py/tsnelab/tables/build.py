"""From a draft to the table as it is mapped: the features and labels that its roles select."""

import math
from dataclasses import replace

import numpy as np

from .. import limits, pictures, prepare, words
from ..arrays import Floats, Integers, Task
from ..errors import InputError
from ..messages import Message, say
from ..pictures import Pictures
from ..prepare.categories import one_hot_weight
from ..prepare.kinds import Preparation
from ..settings import check
from ..sparse import select, select_lazily, submatrix
from ..table import Table, mask_of
from . import checks
from . import missing as missing_values
from .draft import Draft
from .earlier_maps import with_positions
from .inference.roles import FEATURE
from .labels import label_columns
from .notes import draft_notes, missing_values_note, preparation_notes


def build_table(draft: Draft, missing: str) -> Task[Table]:
    """`missing` is as for `read_table`."""
    table = yield from _table_of(draft, missing)
    if draft.positions is None:
        return table
    return with_positions(table, draft.positions, draft.positions_name)


def _table_of(draft: Draft, missing: str) -> Task[Table]:
    check("missing", missing, {"choices": missing_values.CHOICES})
    notes = draft_notes(draft)
    if not draft.indices_of(FEATURE):
        raise _no_feature_error(draft, notes)
    if draft.text is not None:
        return (yield from _table_of_texts(draft, draft.texts[draft.text], notes))
    if draft.options.standardize and draft.is_distance_matrix:
        notes.append(say("matrix.not_standardised"))
    elif draft.options.standardize:
        draft = replace(draft, preparation=Preparation("standardize", "kind.asked"))
    complete = _rows_to_keep(draft, missing, notes)
    notes += preparation_notes(draft)

    table, columns = yield from _numeric_features(draft, complete, missing)
    rows = table.source_rows
    if empty := len(complete) - len(rows):
        notes.append(say("prepare.empty_rows", rows=say("count.rows", count=empty)))
    if draft.category_features:
        table = _with_categories(table, draft)
    table = replace(
        table,
        name=draft.name,
        columns=(yield from label_columns(draft, rows.tolist(), table.feature_names)),
        is_distance_matrix=draft.is_distance_matrix,
        preparation=notes,
        pictures=(yield from _pictures(draft, rows)),
        layers=_layers(draft, columns),
    )
    return (yield from checks.with_doubts(table, draft, complete))


def refuse_gaps(draft: Draft, missing: str) -> None:
    """For a map, which can't be made with a value missing."""
    if missing == "keep" and draft.gaps.any():
        raise InputError(say("table.missing_refused", missing=missing_values_note(draft)))


def _table_of_texts(draft: Draft, texts: list[str], notes: list[Message]) -> Task[Table]:
    """It has no features yet. `encoders` adds them, or the page does."""
    rows = [row for row, text in enumerate(texts) if text.strip()]
    limits.check_count(len(rows))
    limits.check_texts(len(rows))
    notes += preparation_notes(draft)
    if len(rows) < len(texts):
        notes.append(say("prepare.no_text", rows=say("count.rows", count=len(texts) - len(rows))))
    return Table(
        np.empty((len(rows), 0)),
        (yield from label_columns(draft, rows, [])),
        name=draft.name,
        kept=mask_of(rows, len(texts)),
        model="english" if words.are_english(texts) else "multilingual",
        preparation=notes,
        doubts=checks.of_draft(draft),
    )


def _pictures(draft: Draft, rows: Integers) -> Task[Pictures | None]:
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


def _layers(draft: Draft, columns: list[int]) -> dict[str, int]:
    """How many of the features are of each layer."""
    ends = np.searchsorted(columns, np.cumsum([0, *draft.raw.layers.values()]))
    widths = zip(draft.raw.layers, np.diff(ends).tolist(), strict=True)
    return {name: width for name, width in widths if width}


def _rows_to_keep(draft: Draft, missing: str, notes: list[Message]) -> Integers:
    """Adds to `notes` what becomes of the missing values."""
    width = len(draft.indices_of(FEATURE))
    is_dropped = draft.gaps > {"drop": 0, "auto": width // 2}.get(missing, np.inf)
    if missing == "auto" and checks.is_a_group(draft, is_dropped):
        is_dropped = draft.gaps == width
    if is_dropped.all():
        raise InputError(say("table.none_left"))
    if draft.gaps.any():
        found = missing_values_note(draft)
        if missing == "auto" and is_dropped.any():
            dropped = say("count.rows", count=int(is_dropped.sum()))
            notes.append(say("table.missing_auto", missing=found, dropped=dropped))
        else:
            notes.append(say(f"table.missing_{missing.replace('auto', 'fill')}", missing=found))
    return np.flatnonzero(~is_dropped)


def _numeric_features(draft: Draft, rows: Integers, missing: str) -> Task[tuple[Table, list[int]]]:
    """A table of the prepared numbers alone, and the draft's columns that it has."""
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
    table = Table(
        prepared.features,
        feature_names=draft.names_of(columns),
        file_values=file_values,
        kept=mask_of(rows, draft.row_count),
    )
    return table, columns


def _with_categories(table: Table, draft: Draft) -> Table:
    """Adds a weighted column of 0 and 1 for each level."""
    rows, names = table.source_rows, list(table.feature_names)
    chosen = {index: draft.categories[index] for index in draft.category_features}
    limits.check_table(len(rows), len(names) + sum(len(own.levels) for own in chosen.values()))
    blocks = []
    weights = []
    for index, (levels, codes) in chosen.items():
        blocks.append(codes[rows, None] == np.arange(len(levels)))
        weights += [one_hot_weight(codes[rows])] * len(levels)
        names += [f"{draft.columns[index].name} = {level}" for level in levels]
    one_hot: Floats = np.hstack(blocks, dtype=float)
    numbers = table.features if table.file_values is None else table.file_values
    return replace(
        table,
        features=np.hstack([table.features, one_hot * weights]),
        file_values=np.hstack([numbers, one_hot]),
        feature_names=names,
    )


def _no_feature_error(draft: Draft, notes: list[Message]) -> InputError:
    if draft.raw.doubts:
        return InputError(draft.raw.doubts[0].message)
    causes = [column.why_not_numeric for column in draft.raw.columns if column.why_not_numeric]
    hints = [note for note in draft.raw.notes if note.code == "workbook.formulas"] or notes[-2:]
    reasons = [say("table.no_column"), *hints, *causes[-1:]]
    return InputError(say("table.no_feature", reasons=reasons))
