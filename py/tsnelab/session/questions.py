"""What the page asks about any map, whichever method made it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..analysis import markers
from ..analysis.alike import like_rows
from ..analysis.apartness import apartness
from ..analysis.quality import Yardstick
from ..analysis.region_names import name_regions, names_by_meaning
from ..analysis.regions import find_regions, typical_rows
from ..analysis.scores import Scorer
from ..arrays import Float32s, Float64s, Floats, Int32s, Integers, Task, flat
from ..lazy_matrix import Rows
from ..methods import reruns
from ..methods.method import Method, View
from ..table import Encode

if TYPE_CHECKING:
    from .. import answers

LISTED_FEATURES, LISTED_WORDS = 8, 12
NEAREST_SHOWN = 5


@dataclass(frozen=True)
class Subject:
    features: Rows
    """As they were loaded."""
    file_values: Rows
    """The same before they were prepared, to show to the user. A missing value is NaN."""
    method: Method[Any, Any, Any]
    y: Floats
    encode: Encode | None = None

    @property
    def has_features(self) -> bool:
        return self.method.space.metric != "precomputed"


def _some(rows: Integers, most: int) -> Integers:
    return rows if len(rows) <= most else np.random.default_rng(0).choice(rows, most, replace=False)


def quality(subject: Subject, classes: Int32s | None = None) -> Task[answers.Quality]:
    space = subject.method.space
    yardstick = yield from space.once(Yardstick.of)
    return {**yardstick.measure(subject.y, classes), "reduced": space.axes is not None}


def driver(subject: Subject) -> Task[answers.Driver]:
    """The one column, or the rows' depth, if that holds much of the variance."""
    from ..analysis.drivers import find_driver  # It brings `prepare`, which few visits need.

    is_one_layer = subject.method.space.columns < subject.features.shape[1]
    if is_one_layer or not subject.has_features:
        return {}
    return (yield from find_driver(subject.features, subject.file_values))


def scores(subject: Subject, classes: Int32s | None = None) -> Task[answers.Scores]:
    return (yield from subject.method.space.once(Scorer.of)).measure(subject.y, classes)


def marks(
    subject: Subject, rows: Int32s, others: Int32s, texts: list[str], only_words: bool = False
) -> Task[answers.Marks]:
    """What tells some rows from others: from all the rest, if no others are given.

    `only_words` is for features that are the texts' vectors, and mean nothing one by one.
    """
    rows, features = np.asarray(rows), subject.features
    others = np.setdiff1d(np.asarray(others) if len(others) else np.arange(len(features)), rows)
    view: answers.Marks = {"features": [], "words": [], "others": len(others)}
    if not len(others):
        return view
    if texts:
        view["words"] = yield from markers.telling_words(texts, rows, others, LISTED_WORDS)
    if only_words or not subject.has_features:
        return view
    effects, *_ = yield from markers.effect_sizes(features, rows, others)
    for j in markers.strongest(effects, LISTED_FEATURES):
        sides = [markers.known_values(subject.file_values[side, j]) for side in (rows, others)]
        if all(map(len, sides)):
            feature: answers.MarkingFeature = {
                **markers.histograms(*sides),
                "index": j,
                "effect": float(effects[j]),
                "means": [float(side.mean()) for side in sides],
            }
            view["features"].append(feature)
    return view


def regions(subject: Subject, texts: list[str], feature_names: list[str]) -> Task[answers.Regions]:
    """Two levels of regions, each with its names and each point's place among them."""
    levels = yield from find_regions(subject.y, subject.method.space.backend)
    known = feature_names if subject.has_features else []
    found, shortlist = yield from name_regions(
        levels, subject.features, known, texts, subject.encode
    )
    answer: answers.Regions = {"levels": []}
    if shortlist:
        answer["shortlist"] = shortlist
    for own, level in zip(found, levels, strict=True):
        typical = yield from typical_rows(level, subject.features)
        answer["levels"].append({"names": own, "of": flat(level, np.int32), "typical": typical})
    return answer


def names(subject: Subject, regions: answers.Regions, vectors: Float32s) -> answers.Names:
    """Better names for regions of texts, from the model's vectors of their shortlist."""
    levels, shortlist = [np.asarray(own["of"]) for own in regions["levels"]], regions["shortlist"]
    rows = np.asarray(vectors).reshape(len(shortlist["terms"]), -1)
    return {"names": names_by_meaning(levels, subject.features, shortlist, rows)}


def alike(subject: Subject, point: int | None = None) -> Task[answers.Alike]:
    """The rows that are most like one point, or like each."""
    rows = yield from like_rows(subject.method.space)
    return {"rows": flat(rows if point is None else rows[point], np.int32)}


def place(subject: Subject, features: Float32s | Float64s) -> Task[answers.Placement]:
    """Where one more row would lie, and the points that are nearest to it in the data."""
    method, row = subject.method, np.asarray(features)[None]
    yield from method.space.reduce()
    [(nearest, _)] = method.space.nearest_to(row, min(NEAREST_SHOWN, method.space.n))
    return {"position": method.place(subject.y, row)[0].tolist(), "nearest": nearest[0].tolist()}


def apart(subject: Subject, rows: Int32s) -> Task[answers.Apartness | answers.TooFewPoints]:
    return apartness(subject.method.space, subject.y, np.asarray(rows))


def stability(subject: Subject, rows: Int32s, steps: int) -> Task[answers.Stability]:
    return reruns.stability(subject.method.for_reruns(), np.asarray(rows), steps)


def sweep(subject: Subject, steps: int, classes: Int32s | None = None) -> Task[answers.Sweep]:
    return reruns.sweep(subject.method.for_reruns(), steps, classes)


def distances(subject: Subject, point: int) -> Task[answers.Distances]:
    """From one point to every point, and a distance that is far for any point."""
    space = subject.method.space
    yield from space.reduce()
    sample = _some(np.arange(space.n), 50)
    far = np.quantile(space.distances(sample, sample), 0.9) * space.unit
    return {
        "values": flat(space.distances(np.array([point])) * space.unit, float),
        "far": float(far),
        "point": point,
    }


def values(
    subject: Subject, rows: Int32s | None = None, column: int | None = None
) -> answers.Values:
    """Some rows of the data, or one of its columns as the file has it."""
    if column is not None:
        return {"values": flat(subject.file_values[:, column], float)}
    rows = np.asarray(rows)
    part = subject.features[rows] if subject.has_features else subject.features[np.ix_(rows, rows)]
    return {"values": flat(part, part.dtype)}


QUESTIONS: dict[str, Callable[..., View | Task[View]]] = {
    question.__name__: question
    for question in (
        quality,
        driver,
        scores,
        marks,
        regions,
        names,
        alike,
        place,
        apart,
        stability,
        sweep,
        distances,
        values,
    )
}
