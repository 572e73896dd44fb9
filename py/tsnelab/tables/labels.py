"""A draft's labels: as classes (text) or a scale (numbers), and which one colours the map."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from ..arrays import Task
from ..columns import Annotation, Column, as_columns, class_count, first_with_classes
from .draft import Draft
from .inference import numbers
from .inference.roles import IDS, MAX_CLASSES, ROW_NUMBERS, WRITTEN_AS_ID, YEARS, names_classes
from .inference.text_roles import find_text_column

MAX_FRACTIONAL_CLASSES = 12
_CHUNK = 4000


def cleaned(cells: list[str]) -> list[str]:
    """An accent can be part of its letter or follow it, and that must not make two classes."""
    return [unicodedata.normalize("NFC", cell.strip()) for cell in cells]


def default_color(draft: Draft) -> str:
    """The label that was asked for, or else the table's answer, or the first with classes."""
    indices = [index for index in draft.labels if index not in draft.category_features]
    labels: dict[str, Annotation] = {draft.columns[i].name: draft.texts[i] for i in indices}
    why = {draft.columns[index].name: draft.guesses[index].why for index in indices}
    asked = [name for name in draft.choices.labels if name in labels]
    if asked and (class_count(labels[asked[0]]) or _are_numbers(labels[asked[0]], draft)):
        return asked[0]
    counted = {name: labels[name] for name in labels if why[name] not in (IDS, ROW_NUMBERS)}
    with_classes = [name for name, cells in counted.items() if class_count(cells)]
    last = draft.raw.columns[-1].name
    # A number that is set aside beside a series is what that series is to predict.
    targets = [name for name in labels if why[name] in ("why.target", "why.stray")]
    answers = [
        *filter(names_classes, with_classes),
        *(name for name in targets if names_classes(name)),
        *(name for name in with_classes if name == last and why[name] != YEARS),
        first_with_classes({name: counted[name] for name in with_classes if why[name] != YEARS}),
        *targets,
    ]
    return next(filter(None, answers), "")


def _are_numbers(cells: Annotation, draft: Draft) -> bool:
    kinds = {numbers.parse(str(cell), draft.raw.decimal)[1] for cell in cells[:100]}
    return numbers.TEXT not in kinds


def label_columns(
    draft: Draft, rows: list[int], feature_names: Sequence[str]
) -> Task[list[Column]]:
    """Of the `rows` that are points."""
    labels: dict[str, Annotation] = {}
    written = {}
    for index in draft.labels:
        name = draft.columns[index].name
        cells = [draft.texts[index][row] for row in rows]
        is_id = draft.guesses[index].why in (IDS, ROW_NUMBERS)
        labels[name] = yield from annotation(cells, draft.raw.decimal, is_id=is_id)
        if not isinstance(labels[name], list):
            written[name] = [cell.strip() for cell in cells]
    if draft.is_distance_matrix and draft.raw.header and not labels:
        labels["name"] = list(feature_names)
    if draft.text is None:
        text = find_text_column(labels, feature_names)
    else:
        text = draft.columns[draft.text].name
        labels[text] = [draft.texts[draft.text][row].strip() for row in rows]
    features = draft.names_of(draft.category_features)
    return as_columns(labels, default_color(draft), text, features, written)


def annotation(cells: list[str], decimal: str, *, is_id: bool) -> Task[Annotation]:
    """Numbers if the cells are numbers with too many values to be classes, else text."""
    texts: list[str] = []
    values: list[float] = []
    kinds = {numbers.TEXT} if is_id else set()
    for start in range(0, len(cells), _CHUNK):
        chunk = cleaned(cells[start : start + _CHUNK])
        texts += chunk
        if not kinds & numbers.NOT_NUMBERS:
            for cell in chunk:
                value, kind = numbers.parse(cell, decimal)
                values.append(value)
                if WRITTEN_AS_ID.fullmatch(cell):
                    kind = numbers.TEXT
                if kind != numbers.MISSING:
                    kinds.add(kind)
        yield "stage.labels", len(texts) / len(cells)
    if len(kinds) != 1 or kinds & numbers.NOT_NUMBERS:
        return texts
    array = np.array(values)
    levels = np.unique(array[~np.isnan(array)])
    are_whole = (levels == np.floor(levels)).all()
    max_classes = MAX_CLASSES if are_whole else MAX_FRACTIONAL_CLASSES
    return array if len(levels) > max_classes else texts
