"""A column of categories as features: one for each level."""

from typing import NamedTuple

import numpy as np

from ..arrays import Integers

MAX_LEVELS = 200


class Categories(NamedTuple):
    levels: list[str]
    codes: Integers
    """Each row's level."""


def as_categories(cells: list[str]) -> Categories | None:
    """None if the cells have too many different values."""
    levels = sorted(set(cells))
    if len(levels) > MAX_LEVELS:
        return None
    code_of = {level: code for code, level in enumerate(levels)}
    return Categories(levels, np.fromiter(map(code_of.__getitem__, cells), np.int16, len(cells)))


def one_hot_weight(codes: Integers) -> float:
    """Gives the levels a variance of 1 together, which is that of one standardised number."""
    shares = np.bincount(codes) / len(codes)
    variance = 1 - float((shares**2).sum())
    return variance**-0.5 if variance > 0 else 1
