"""The sentences that tell the user what was guessed about a draft table."""

import numpy as np

from ..messages import Message, say
from .draft import UNPREPARED, Draft
from .inference.roles import FEATURE
from .wording import listed, quoted

MAX_INVALID_COLUMN_NOTES = 5


def draft_notes(draft: Draft) -> list[Message]:
    """Every guess that was made and that still holds under the draft's roles."""
    notes = [
        *draft.raw.notes,
        *draft.notes,
        *(_role_notes(draft) if draft.text is None else ()),
        *_invalid_cell_notes(draft),
    ]
    if empty := [column.name for column in draft.raw.columns if column.missing == draft.row_count]:
        notes.append(say("table.empty_columns", names=listed(empty)))
    if not draft.indices_of(FEATURE) and len(draft.columns) == len(draft.raw.columns):
        notes.append(say("table.only_metadata"))
    if draft.near_miss:
        notes.append(say("matrix.near_miss", objection=draft.near_miss))
    if draft.is_distance_matrix:
        notes.append(say("matrix.accepted"))
    elif _last_row_is_sums(draft):
        notes.append(say("table.ends_in_sums"))
    return notes


def preparation_notes(draft: Draft) -> list[Message]:
    """What is done to the features' values, and why."""
    if draft.text is not None:
        return [say("prepare.texts", name=quoted(draft.columns[draft.text].name))]
    notes = [] if draft.preparation is UNPREPARED else [draft.preparation.sentence()]
    if names := draft.names_of(draft.category_features):
        notes.append(say("prepare.categories", names=listed(names)))
    return notes


def missing_values_note(draft: Draft) -> Message:
    features = [draft.columns[index] for index in draft.numeric_features]
    return say(
        "table.missing",
        count=int(draft.gaps.sum()),
        rows=say("count.rows", count=int(np.count_nonzero(draft.gaps))),
        names=listed([column.name for column in features if column.missing_as_feature]),
    )


def _role_notes(draft: Draft) -> list[Message]:
    """Features that may be class codes, and columns of numbers that are not features."""
    notes = []
    names_by_reason: dict[str, list[str]] = {}
    for column, guess, role in zip(draft.columns, draft.guesses, draft.roles, strict=True):
        if guess.why and role != FEATURE:
            names_by_reason.setdefault(guess.why, []).append(column.name)
        elif guess.may_be_codes and role == FEATURE:
            notes.append(say("table.may_be_codes", name=quoted(column.name)))
    for why, names in names_by_reason.items():
        notes.append(say("table.set_aside", why=say(why), names=listed(names)))
    return notes


def _invalid_cell_notes(draft: Draft) -> list[Message]:
    """Columns that are mostly numbers, but not all."""
    notes = []
    left_out = []
    for column, guess, role in zip(draft.columns, draft.guesses, draft.roles, strict=True):
        if column.invalid and role == FEATURE:
            notes.append(say("table.faults_missing", obstacle=column.why_not_numeric))
        elif column.invalid and not guess.why:
            left_out.append(column)
    for column in left_out[:MAX_INVALID_COLUMN_NOTES]:
        notes.append(say("table.faulty_column", obstacle=column.why_not_numeric))
    if rest := left_out[MAX_INVALID_COLUMN_NOTES:]:
        notes.append(say("table.more_faulty", names=listed([column.name for column in rest])))
    return notes


def _last_row_is_sums(draft: Draft) -> bool:
    if draft.raw.is_sparse:
        return False
    features = draft.numeric_features
    last_row = draft.raw.dense[-1, features]
    with np.errstate(all="ignore"):
        # A value that is the sum of those above it is half of its whole column's sum.
        half_sums = draft.stats.mean[features] * draft.row_count / 2
        is_sum = abs(half_sums / last_row - 1) < 1e-3
    return draft.row_count > 5 and bool(is_sum.sum() > max(1, len(features) / 2))
