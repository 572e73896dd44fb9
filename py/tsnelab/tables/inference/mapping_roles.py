"""The further guesses about roles that are made when a table is prepared for a map."""

import re
from collections.abc import Mapping

from ...prepare import cytometry
from ...prepare.categories import Categories
from ..raw_table import Column, RawTable
from .roles import BOOLEANS, CODES, FEATURE, IGNORED, LABEL, RoleGuess, words_of

MAX_GUESSED_LEVELS = 50
_SURELY_CLASS = re.compile(
    r"(.* )?(class|label|target|cluster|species|segment|outcome|diagnosis|cell ?type|population)"
    r"(e?s)?|leiden|louvain|churn|topic|y"
)
_LIKELY_CLASS = re.compile(r"(.* )?(group|category|kind|digit|variety|genre|condition)")
_DATE = re.compile(r"\d{4}-\d\d|\d\d?[./]\d\d?[./]\d\d")


def roles_for_a_map(
    raw: RawTable, guesses: list[RoleGuess], categories: Mapping[int, Categories], prepare: str
) -> list[RoleGuess]:
    titles = [column.title for column in raw.columns]
    is_cytometry = prepare == "arcsinh" or raw.content == "cytometry"
    is_cytometry |= prepare == "auto" and raw.content != "genes" and cytometry.are_channels(titles)
    guesses = [
        _reconsidered(column, guess, raw.row_count, is_cytometry)
        for column, guess in zip(raw.columns, guesses, strict=True)
    ]
    numbers = sum(guess.role == FEATURE for guess in guesses)
    candidates = [
        index
        for index, guess in enumerate(guesses)
        if not raw.columns[index].declared_role
        and (guess.why == BOOLEANS or _is_category(raw, index, categories))
    ]
    held_back = _class_among(raw, candidates, guesses, categories)
    features = [index for index in candidates if index != held_back]
    are_the_bulk = len(features) > max(2, numbers) or (len(features) > 1 and not numbers)
    if are_the_bulk and prepare in ("auto", "standardize"):
        for index in features:
            guesses[index] = RoleGuess(FEATURE)
    return guesses


def find_class_column(names: list[str]) -> str:
    """Of some labels' names, the one that most surely names classes, or ""."""
    for pattern in (_SURELY_CLASS, _LIKELY_CLASS):
        for name in names:
            if pattern.fullmatch(words_of(name)):
                return name
    return ""


def _reconsidered(column: Column, guess: RoleGuess, rows: int, is_cytometry: bool) -> RoleGuess:
    if column.declared_role:
        return guess
    if guess.may_be_codes:
        return RoleGuess(LABEL, CODES)
    if column.has_typo and guess.role == IGNORED:
        guess = RoleGuess(FEATURE)
    if guess.role != FEATURE:
        return guess
    if is_cytometry and cytometry.is_not_marker(column.title):
        return RoleGuess(LABEL, "why.not_markers")
    if column.missing_as_feature > 0.8 * rows:
        return RoleGuess(LABEL, "why.mostly_missing")
    return guess


def _is_category(raw: RawTable, index: int, categories: Mapping[int, Categories]) -> bool:
    if index not in categories or any(map(_DATE.match, raw.columns[index].sample)):
        return False
    return 1 < len(categories[index].levels) <= min(MAX_GUESSED_LEVELS, raw.row_count / 3)


def _class_among(
    raw: RawTable,
    candidates: list[int],
    guesses: list[RoleGuess],
    categories: Mapping[int, Categories],
) -> int | None:
    """The column that is to colour the map, and so must not place the points."""
    names = [raw.columns[index].name for index in candidates]
    if named := find_class_column(names):
        return candidates[names.index(named)]
    if any(guess.why == CODES for guess in guesses):
        return None
    # One more question of a survey has the answers of the others. A class has its own.
    levels = {index: set(categories[index].levels) for index in candidates if index in categories}
    ends = [len(raw.columns) - 1, 0] if raw.header else [0, len(raw.columns) - 1]
    for end in ends:
        others = [own for index, own in levels.items() if index != end]
        if end in levels and not any(levels[end] <= own for own in others):
            return end
    return None
