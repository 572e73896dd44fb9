"""Lets labels shape the graph. A map made so is no evidence that the classes differ."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from ..arrays import Integers
from ..errors import InputError
from ..forces.pairs import Pairs
from ..messages import say

WEAKEST = 1e-4
"""At full strength, the factor on a pair of two classes."""


def classes_of(labels: Any) -> Integers:
    """A number for each label, from 0. It is −1 for none: −1, None, NaN, NaT or pandas' NA."""
    labels = np.asarray(labels, dtype=object)  # Among text, NaN and −1 would else become text.
    classes = np.full(labels.shape, -1)
    numbers: dict[Hashable, int] = {}
    for place, label in np.ndenumerate(labels):
        if not isinstance(label, Hashable):
            raise InputError(say("fit.labels", points=len(np.atleast_1d(labels))))
        if not _is_missing(label):
            classes[place] = numbers.setdefault(label, len(numbers))
    return classes


def _is_missing(label: Any) -> bool:
    equals_itself = label == label  # False for NaN and NaT, and NA for pandas' NA.
    if not isinstance(equals_itself, bool | np.bool_) or not equals_itself:
        return True
    return label is None or label == -1


def supervised(pairs: Pairs, classes: Integers, strength: float) -> Pairs:
    """Pairs of two classes are weakened, and each point's other pairs make up for what it loses.

    A point of class −1 has no label, and its pairs are not weakened.
    """
    first, second = classes[pairs.i], classes[pairs.j]
    differ = (first != second) & (np.minimum(first, second) >= 0)
    weights = pairs.p * np.where(differ, WEAKEST**strength, 1)
    left = pairs.totals(weights) / np.maximum(pairs.totals(pairs.p), 1e-300)
    weights /= np.sqrt(left[pairs.i] * left[pairs.j])
    return Pairs(pairs.starts, pairs.j, weights * (pairs.p.sum() / weights.sum()), pairs.order)
