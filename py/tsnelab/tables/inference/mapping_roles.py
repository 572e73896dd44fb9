"""The further guesses about roles that are made when a table is prepared for a map.

They go by a column's values and its place, and not by what it is called.
"""

import re
from collections import Counter
from collections.abc import Mapping

import numpy as np

from ...arrays import Floats
from ...column_stats import ColumnStats
from ...prepare import cytometry
from ...prepare.categories import Categories
from ...prepare.evidence import stem
from ..raw_table import Column, RawTable
from .channels import is_not_marker
from .roles import BOOLEANS, CODES, FEATURE, IGNORED, LABEL, RoleGuess, names_classes

MAX_GUESSED_LEVELS = 50
FEWEST_ROWS = 20
"""In fewer, a measurement may well have two values, or happen to rise."""
SAMPLED_ROWS = 2000
WIDE = 32
"""From so many columns on, a table is one measurement of many things: pixels, genes, vectors."""
SHORTEST_SERIES = 8
TWO_VALUES = "why.two_values"
_DATE = re.compile(r"\d{4}-\d\d|\d\d?[./]\d\d?[./]\d\d")


def roles_for_a_map(
    raw: RawTable,
    stats: ColumnStats,
    guesses: list[RoleGuess],
    categories: Mapping[int, Categories],
    prepare: str,
) -> list[RoleGuess]:
    titles = [column.title for column in raw.columns]
    is_cytometry = prepare == "arcsinh" or raw.content == "cytometry"
    is_cytometry |= prepare == "auto" and raw.content != "genes" and cytometry.are_channels(titles)
    guesses = [
        _reconsidered(column, guess, raw.row_count, is_cytometry)
        for column, guess in zip(raw.columns, guesses, strict=True)
    ]
    features = [index for index, guess in enumerate(guesses) if guess.role == FEATURE]
    undeclared = [index for index in features if not raw.columns[index].declared_role]
    if undeclared and raw.row_count >= FEWEST_ROWS:
        for index, why in _no_measurements(raw, stats, undeclared).items():
            guesses[index] = RoleGuess(LABEL, why)

    numbers = sum(guess.role == FEATURE for guess in guesses)
    candidates = [
        index
        for index, guess in enumerate(guesses)
        if not raw.columns[index].declared_role
        and (guess.why in (BOOLEANS, TWO_VALUES) or _is_category(raw, index, categories))
    ]
    answer = _answer_among(raw, candidates, guesses, categories)
    others = [index for index in candidates if index != answer]
    are_the_bulk = len(others) > max(2, numbers) or (len(others) > 1 and not numbers)
    for index in others if are_the_bulk else ():
        if raw.columns[index].numeric or prepare in ("auto", "standardize"):
            guesses[index] = RoleGuess(FEATURE)
    return guesses


def _reconsidered(column: Column, guess: RoleGuess, rows: int, is_cytometry: bool) -> RoleGuess:
    if column.declared_role:
        return guess
    if guess.may_be_codes:
        return RoleGuess(LABEL, CODES)
    if column.has_typo and guess.role == IGNORED:
        guess = RoleGuess(FEATURE)
    if guess.role != FEATURE:
        return guess
    if is_cytometry and is_not_marker(column.title):
        return RoleGuess(LABEL, "why.not_markers")
    if column.missing_as_feature > 0.8 * rows:
        return RoleGuess(LABEL, "why.mostly_missing")
    return guess


def _no_measurements(raw: RawTable, stats: ColumnStats, features: list[int]) -> dict[int, str]:
    """The columns that should place no points, each with the reason."""
    reasons = dict.fromkeys(_strays(raw, features), "why.stray")
    features = [index for index in features if index not in reasons]
    own = stats.of(features)
    # Among pixels or genes, many a column has two values, or few.
    if len(features) >= WIDE and (own.whole | (own.low == 0)).mean() > 0.5:
        return reasons
    sample = raw.dense[:: raw.row_count // SAMPLED_ROWS + 1]
    are_fractions = own.whole.mean() <= 0.2 and len(features) >= 10
    is_scale = own.whole.all() and own.high.max() - own.low.min() <= 10
    # Two values may have been scaled. In a wide table, looking for that would take too long.
    for index in np.compress(own.whole | (len(features) < WIDE), features).tolist():
        values = raw.dense[:, index]
        is_between = (values > stats.low[index]) & (values < stats.high[index])
        if stats.low[index] < stats.high[index] and not is_between.any():
            # On a scale of answers, nearly everyone may have chosen one of two neighbouring steps.
            is_on_the_scale = is_scale and stats.low[index] + 1 == stats.high[index] > 2
            if is_on_the_scale and index != features[-1]:
                continue
            reasons[index] = TWO_VALUES
        elif not (are_fractions and stats.whole[index]):
            continue
        elif 1 < len(np.unique(values)) <= min(30, raw.row_count / 10):
            reasons[index] = CODES
    rising = [index for index in features[:WIDE] if _rises_evenly(sample[:, index])]
    if len(rising) < len(features[:WIDE]) / 2:
        reasons = dict.fromkeys(rising, "why.time") | reasons
    return reasons


def _strays(raw: RawTable, features: list[int]) -> list[int]:
    """Where most columns are one numbered series, those that are in none."""
    stems = [stem(raw.columns[index].title) for index in features]
    counts = Counter(stems)
    longest = max(counts.values())
    if longest < max(SHORTEST_SERIES, 0.7 * len(features)):
        return []
    return [index for index, own in zip(features, stems, strict=True) if counts[own] == 1]


def _rises_evenly(values: Floats) -> bool:
    """As time and ids do. A measurement that the rows are sorted by rises in an S."""
    if not (np.diff(values) >= 0).all() or values[0] == values[-1]:
        return False
    with np.errstate(all="ignore"):
        return bool(np.corrcoef(values, np.arange(len(values)))[0, 1] > 0.99)


def _is_category(raw: RawTable, index: int, categories: Mapping[int, Categories]) -> bool:
    if index not in categories or any(map(_DATE.match, raw.columns[index].sample)):
        return False
    return 1 < len(categories[index].levels) <= min(MAX_GUESSED_LEVELS, raw.row_count / 3)


def _answer_among(
    raw: RawTable,
    candidates: list[int],
    guesses: list[RoleGuess],
    categories: Mapping[int, Categories],
) -> int | None:
    """The category that is to colour the map, and so must not place the points."""
    for index in candidates:
        if names_classes(raw.columns[index].title):
            return index
    if any(guess.why == CODES for guess in guesses):
        return None
    ends = [end for end in (len(raw.columns) - 1, 0) if end in candidates]
    # One more question of a survey has the answers of the others. A class has its own.
    levels = {index: set(categories[index].levels) for index in candidates if index in categories}
    for end in ends:
        others = [own for index, own in levels.items() if index != end]
        if end in levels and not any(levels[end] <= own for own in others):
            return end
    # A yes or no at the end is the answer, unless the table is nothing but such columns.
    are_all_alike = len(candidates) >= WIDE or len(candidates) == len(levels) == len(raw.columns)
    is_last = len(raw.columns) - 1 in ends and len(levels.get(ends[0], "ny")) == 2
    return ends[0] if is_last and not are_all_alike else None
