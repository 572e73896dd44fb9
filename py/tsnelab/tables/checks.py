"""Checks a table for what would make its map mislead. No rule for guessing is always right."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, compress

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Integers, Task
from ..column_stats import column_stats, dominant_column
from ..columns import class_count
from ..messages import Message, say
from ..prepare import kinds
from ..table import Doubt, Table, mask_of
from ..words import unknown_script
from .draft import Draft
from .inference import orientation
from .inference.roles import IDS, LABEL
from .wording import listed, quoted

SAMPLED_ROWS = 400
SAMPLED_VALUES = 500_000
NEIGHBORS = 10
MOST_TESTED = 20
"""Of the yes/no features."""


def of_draft(draft: Draft) -> list[Doubt]:
    """Those that can be told before the features are made."""
    doubts = list(draft.raw.doubts)
    if draft.text is not None:
        script = unknown_script(draft.texts[draft.text])
        return doubts + ([Doubt(say("prepare.unknown_script", script=script))] if script else [])
    if draft.is_only_a_map:
        return [*doubts, Doubt(say("positions.alone"))]
    may_be_turned = not (draft.is_transposed or draft.is_distance_matrix or doubts)
    is_undecided = may_be_turned and draft.options.transpose is None
    if is_undecided and orientation.may_be_genes_by_cells(draft.raw, draft.stats):
        doubts.append(Doubt(say("table.maybe_genes"), say("remedy.transpose"), {"transpose": True}))
    if len(draft.numeric_features) == 1 and not draft.category_features:
        doubts.append(_one_column(draft))
    return doubts


def with_doubts(table: Table, draft: Draft, complete: Integers) -> Task[Table]:
    """`complete` are the rows that were not dropped for their missing values."""
    doubts = of_draft(draft)
    if lost := _lost_class(draft, ~mask_of(complete, draft.row_count)):
        doubts.append(
            Doubt(say("doubt.lost_class", **lost), say("remedy.fill"), {"missing": "fill"})
        )
    if table.is_distance_matrix or table.layers or table.pictures or draft.is_only_a_map:
        return replace(table, doubts=doubts)
    points, width = table.features.shape
    count = min(points, max(SAMPLED_ROWS, SAMPLED_VALUES // width))
    sample = table.features[np.linspace(0, points - 1, count).astype(int)].astype(float)
    names = list(table.feature_names)
    levels = sum(len(draft.categories[index].levels) for index in draft.category_features)
    numbers = names[: width - levels]
    exposed = names[0] if width == 1 else ""
    with np.errstate(all="ignore"):
        sample = np.nan_to_num(sample - (yield from column_stats(sample)).mean)
        sample /= abs(sample).max() or 1  # No square can overflow then.
        if dominant := _dominant(sample, draft):
            exposed = names[dominant[0]]
            doubts.append(_outweighs(exposed, dominant[1], draft))
        elif width > 1 and draft.positions is None:  # They tell what a new map would show.
            doubts += _row_order(sample, numbers) + _yes_or_no(sample, numbers, draft)
    return replace(table, doubts=doubts, exposed=exposed)


def is_a_group(draft: Draft, is_dropped: NDArray[np.bool_]) -> bool:
    """Whether some rows are a class, or are so many that they may be one with no label."""
    return is_dropped.sum() >= max(10, len(is_dropped) / 20) or bool(_lost_class(draft, is_dropped))


def _lost_class(draft: Draft, is_dropped: NDArray[np.bool_]) -> dict[str, str] | None:
    """A class that loses most of its rows, while the table keeps most of its own."""
    if not is_dropped.any():
        return None
    most = max(0.5, 2 * is_dropped.mean())
    for index in draft.labels:
        cells = draft.texts[index]
        sizes = Counter(cells) if class_count(cells) else {}
        for level, lost in Counter(compress(cells, is_dropped) if sizes else ()).most_common():
            if level.strip() and lost >= 3 and lost / sizes[level] > min(most, 0.99):
                return {"level": quoted(level), "name": quoted(draft.columns[index].name)}
    return None


def _one_column(draft: Draft) -> Doubt:
    """Two repeating labels that tell the rows apart mean that each row is one cell of a table."""
    name = quoted(draft.names_of(draft.numeric_features)[0])
    repeating = [
        index
        for index in draft.labels[:10]
        if len(set(draft.texts[index])) <= draft.row_count / 2
        and (draft.guesses[index].why == IDS or not draft.columns[index].numeric)
    ]
    for pair in combinations(repeating, 2):
        if len(set(zip(*map(draft.texts.__getitem__, pair), strict=True))) > 0.95 * draft.row_count:
            rows, columns = map(quoted, draft.names_of(pair))
            return Doubt(say("doubt.long_table", name=name, rows=rows, columns=columns))
    return Doubt(say("doubt.one_column", name=name))


def _dominant(sample: Floats, draft: Draft) -> tuple[int, float] | None:
    is_meant = draft.preparation.why in kinds.WITH_TRUE_SPREADS
    return None if is_meant else dominant_column(sample.std(axis=0))


def _outweighs(name: str, share: float, draft: Draft) -> Doubt:
    message = say("table.dominant", name=quoted(name), percent=round(100 * share))
    if draft.positions is not None:
        message = say("positions.dominant", **message.values)
    if draft.preparation.method == "standardize":  # The others are constant.
        return Doubt(message)
    return Doubt(message, say("remedy.standardize"), {"prepare": "standardize"})


def _with_remedy(message: Message, names: list[str]) -> Doubt:
    remedy = {"roles": dict.fromkeys(names, LABEL)}
    return Doubt(message, say("remedy.label", names=listed(names)), remedy)


def _row_order(sample: Floats, names: list[str]) -> list[Doubt]:
    """Features that follow the row number, if they hold a good part of the variance."""
    if len(sample) < 20:
        return []
    order = np.linspace(-1, 1, len(sample))
    variances = sample.var(axis=0)
    correlations = order @ sample / np.sqrt(variances * order.var()) / len(sample)
    following = np.flatnonzero(abs(correlations[: len(names)]) > 0.95)
    # Rows are often sorted by one measurement, which does no harm.
    if len(following) < 2 or variances[following].sum() < variances.sum() / 4:
        return []
    found = [names[j] for j in following]
    message = say("doubt.row_order", names=listed(found))
    return [_with_remedy(message, found) if len(found) < sample.shape[1] - 1 else Doubt(message)]


def _yes_or_no(sample: Floats, names: list[str], draft: Draft) -> list[Doubt]:
    """A feature with two values that parts neighbours which the other features leave mixed."""
    sample = sample[np.random.default_rng(0).permutation(len(sample))[:SAMPLED_ROWS]]
    has_two = ((sample == sample.min(axis=0)) | (sample == sample.max(axis=0))).all(axis=0)
    # Where all the features are categories, any of them parts the points, and should.
    if len(sample) < 4 * NEIGHBORS or has_two.all():
        return []
    columns = {name: [j] for j, name in enumerate(names) if has_two[j]}
    first = len(names)
    for index in draft.category_features:
        levels = len(draft.categories[index].levels)
        if levels == 2:
            columns[draft.columns[index].name] = [first, first + 1]
        first += levels
    even = [
        (name, own)
        for name, own in columns.items()
        if 0.1 < (sample[:, own[0]] > sample[:, own[0]].mean()).mean() < 0.9
    ]
    squared = _squared_distances(sample) if even else np.empty(0)
    splits = {}
    for name, own in even[:MOST_TESTED]:
        sides = sample[:, own[0]]
        mixed = _mixed_share(squared - _squared_distances(sample[:, own]), sides)
        if mixed > 0.1 and _mixed_share(squared, sides) < mixed / 5:
            splits[name] = mixed
    if not splits:
        return []
    name = max(splits, key=splits.__getitem__)
    return [_with_remedy(say("doubt.yes_or_no", name=quoted(name)), [name])]


def _squared_distances(rows: Floats) -> Floats:
    lengths = (rows**2).sum(axis=1)
    return lengths[:, None] + lengths - 2 * rows @ rows.T


def _mixed_share(squared: Floats, sides: Floats) -> float:
    """The share of each point's nearest that are on the other side."""
    nearest = (squared + np.diag(np.full(len(sides), np.inf))).argsort(axis=1)[:, :NEIGHBORS]
    return float((sides[nearest] != sides[:, None]).mean())
