"""Which columns of numbers are measurements, and which only name, count or class the rows."""

import re
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Task
from ...column_stats import STAGE, ColumnStats
from ..raw_table import Column, RawTable
from .numbers import BOOLEAN

FEATURE = "feature"
LABEL = "label"
IGNORED = "ignored"
ROLES = (FEATURE, LABEL, IGNORED)

# Why a column of numbers is not a feature, as codes of messages.
ROW_NUMBERS = "why.row_numbers"
IDS = "why.ids"
YEARS = "why.years"
CODES = "why.codes"
NOT_ALL_NUMBERS = "why.not_all_numbers"
EARLIER_MAP = "why.earlier_map"
BOOLEANS = "why.boolean"

MAX_CLASSES = 100
WRITTEN_AS_ID = re.compile(r"0\d{3,}|\d{16,}")
"""Leading zeros, or more digits than a float holds: as a number, the cell would lose them."""

# These match a whole name, written as lower-case words.
_ROW_NUMBER = re.compile(r"#|unnamed 0|index|idx|row( ?(num|number|name)s?)?|s no")
_ID = re.compile(
    r"(.* )?(ids?|uid|uuid|zip|zipcode|postcode|barcode|fips)|id .*|(user|sample|row|cell|item)id"
)
_ID_IF_DISTINCT = re.compile(r"(.* )?(no|nr|num|number|key|code)|sample|subject|patient|case|name")
_DATE = re.compile(r"(.* )?(date|datetime|timestamp)|year")
_MAP_AXIS = re.compile(r"(x )?(\w* ?sne|umap|phate|pacmap) ?(dim)? ?[0-3xyz]")
_CLASS = re.compile(
    r"(.* )?(class|label|cluster|cell ?type)(e?s)?"
    r"|target|outcome|diagnosis|quality|species|topic|group|type|batch|leiden|louvain"
)


class RoleGuess(NamedTuple):
    role: str
    why: str = ""
    """If a numeric column is not a feature, the code of a message that says what it holds."""
    may_be_codes: bool = False


def guess_roles(raw: RawTable, stats: ColumnStats) -> Task[list[RoleGuess]]:
    numeric = [index for index, column in enumerate(raw.columns) if column.numeric]
    like_years = stats.whole & (stats.low >= 1900) & (stats.high <= 2100)
    like_years &= like_years[numeric].sum() <= len(numeric) / 2 and raw.row_count >= 10
    guesses = []
    for index, column in enumerate(raw.columns):
        if column.numeric:
            guesses.append(_guess_for_numbers(raw, stats, index, like_years[index]))
        else:
            guesses.append(_guess_for_text(column, raw.row_count))
        if index % 200 == 199:
            yield STAGE, 1

    # If an earlier map is all that there is, it is what the user wants to see.
    if all(guess.role != FEATURE for guess in guesses):
        return [RoleGuess(FEATURE) if guess.why == EARLIER_MAP else guess for guess in guesses]

    # Class codes with no telling name are looked for only in the first and the last feature.
    features = [index for index in numeric if guesses[index].role == FEATURE]
    for index in {features[0], features[-1]} if len(features) > 2 else ():
        column = raw.columns[index]
        if not column.declared_role and _stands_out_as_codes(raw.dense, index, features):
            # A column that has a name stays a feature, and a note raises the doubt.
            is_named = column.title.strip("0123456789")
            if is_named and index != features[-1] and len(np.unique(raw.dense[:, index])) > 10:
                continue  # More likely a count, such as of children.
            guesses[index] = (
                RoleGuess(FEATURE, may_be_codes=True) if is_named else RoleGuess(LABEL, CODES)
            )
    return guesses


def words_of(title: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def names_ids(title: str) -> bool:
    name = words_of(title)
    return any(pattern.fullmatch(name) for pattern in (_ID, _ROW_NUMBER, _ID_IF_DISTINCT))


def names_map_axis(title: str) -> bool:
    return bool(_MAP_AXIS.fullmatch(words_of(title)))


def names_classes(title: str) -> bool:
    return bool(_CLASS.fullmatch(words_of(title)))


def _guess_for_text(column: Column, rows: int) -> RoleGuess:
    if column.has_typo and _ID.fullmatch(words_of(column.title)):
        return RoleGuess(LABEL, IDS)
    is_ignored = column.missing == rows or column.has_typo or column.declared_role == IGNORED
    return RoleGuess(IGNORED if is_ignored else LABEL)


def _guess_for_numbers(
    raw: RawTable, stats: ColumnStats, index: int, like_years: bool
) -> RoleGuess:
    column = raw.columns[index]
    if column.declared_role == FEATURE:
        return RoleGuess(FEATURE)
    why = "" if raw.is_sparse else _reason_from_name(raw, stats, index)
    if column.declared_role and not why:
        return RoleGuess(column.declared_role, column.declared_why)
    why = why or _reason_from_values(raw, stats, index) or (YEARS if like_years else "")
    if not why:
        return RoleGuess(FEATURE)
    return RoleGuess(IGNORED if why == ROW_NUMBERS else LABEL, why)


def _reason_from_name(raw: RawTable, stats: ColumnStats, index: int) -> str:
    """Why its name shows that a column is not a feature. Empty if it doesn't."""
    column = raw.columns[index]
    values = raw.dense[:, index]
    name = words_of(column.title)
    if column.unit == BOOLEAN:
        return BOOLEANS
    if _DATE.fullmatch(name):
        return YEARS
    if _MAP_AXIS.fullmatch(name):
        return EARLIER_MAP
    if name in ("target", "label"):
        are_codes = stats.whole[index] and len(np.unique(values)) <= MAX_CLASSES
        return CODES if are_codes else "why.target"
    if not stats.whole[index]:
        return ""
    if _ROW_NUMBER.fullmatch(name) or (raw.header and index == 0 and not name):
        return ROW_NUMBERS if _are_consecutive(values) else IDS
    if _ID.fullmatch(name):
        return IDS
    if _ID_IF_DISTINCT.fullmatch(name) and (_distinct_share(values) == 1 or _count_up(values, 0.6)):
        return IDS
    is_y = name == "y" and all(other.title.lower() != "x" for other in raw.columns)
    is_class = is_y or _CLASS.fullmatch(name)
    return CODES if is_class and len(np.unique(values)) <= MAX_CLASSES else ""


def _reason_from_values(raw: RawTable, stats: ColumnStats, index: int) -> str:
    """Why its values show that a column is not a feature. Empty if they don't."""
    values = raw.dense[:, index]
    if not stats.whole[index] or len(values) < 5:
        return ""
    if _are_consecutive(values):
        return ROW_NUMBERS
    if _are_dates(values, stats.low[index], stats.high[index]):
        return YEARS
    if _is_written_as_id(raw.columns[index]) and _distinct_share(values) > 0.9:
        # If many columns look like ids, the file just pads all its numbers.
        alike = sum(map(_is_written_as_id, raw.columns[:20]))
        return IDS if alike <= max(1, len(raw.columns[:20]) // 3) else ""
    if len(values) < 20:
        return ""
    spans_the_rows = stats.high[index] == stats.low[index] + len(values) - 1
    if _count_up(values, 0.9) or (spans_the_rows and _distinct_share(values) == 1):
        return IDS
    return IDS if index == 0 and _begins_with_ids(raw, stats) else ""


def _begins_with_ids(raw: RawTable, stats: ColumnStats) -> bool:
    """Whether a first column with no real name has a number for each row, unlike the others."""

    def is_like_ids(index: int) -> bool:
        is_whole = stats.whole[index] and stats.high[index] < 2**63  # Any vast float is whole.
        return bool(is_whole) and _distinct_share(raw.dense[:, index]) > 0.8

    has_name = sum(map(str.isalpha, raw.columns[0].title)) > 2
    if has_name or not is_like_ids(0):
        return False
    others = [index for index, column in enumerate(raw.columns[:20]) if index and column.numeric]
    return bool(others) and sum(map(is_like_ids, others)) < len(others) / 2


def _count_up(values: Floats, share: float) -> bool:
    """Whether most values are one more than the last, as numbers that restart in each class are."""
    return len(values) >= 10 and bool((np.diff(values[:1000]) == 1).mean() >= share)


def _are_dates(values: Floats, low: float, high: float) -> bool:
    """Whether they are like 20240131, or are seconds or milliseconds since 1970."""
    if high < 19000101:
        return False
    known = values[~np.isnan(values)].astype(float)
    if 19000101 <= low <= high <= 21001231:
        months = known // 100 % 100
        days = known % 100
        return bool(((months >= 1) & (months <= 12) & (days >= 1) & (days <= 31)).all())
    is_recent = any(9e8 < low / unit <= high / unit < 2.2e9 for unit in (1, 1000))
    return is_recent or (3e11 < high < 4e12 and not (known % 86_400_000).any())


def _is_written_as_id(column: Column) -> bool:
    return any(map(WRITTEN_AS_ID.fullmatch, column.sample))


def _distinct_share(values: Floats) -> float:
    return len(np.unique(values)) / len(values)


def _are_consecutive(values: Floats) -> bool:
    return bool(values[-1] - values[0] == len(values) - 1 and (np.diff(values) == 1).all())


def _stands_out_as_codes(values: Floats, index: int, features: list[int]) -> bool:
    """Whether a column looks like class codes, and the other features don't.

    Either few of the others have so few values, or only this one uses its values evenly.
    """
    sample = values[:: len(values) // 2000 + 1]

    def describe_levels(column: int) -> tuple[bool, bool]:
        """Whether a column has few whole values, and whether it uses them about equally."""
        levels, counts = np.unique(sample[:, column], return_counts=True)
        is_few = len(levels) <= min(20, len(sample) / 3) and (levels == np.floor(levels)).all()
        is_even = is_few and len(levels) > 1 and counts.max() <= 2 * counts.min()
        return bool(is_few), bool(is_even)

    is_few, is_even = describe_levels(index)
    # Codes are close together. Amounts such as 0, 50 and 750 are not.
    if not is_few or not 0 < np.ptp(sample[:, index]) <= 4 * len(np.unique(sample[:, index])):
        return False
    others = [column for column in features if column != index]
    is_mostly_zero = (sample[:, index] == 0).mean() > 0.9
    if is_mostly_zero and len(others) >= 16 and (np.floor(sample) == sample)[:, others].all():
        return False  # A corner pixel of some pictures.
    few, even = np.mean(
        [describe_levels(column) for column in others[:: len(others) // 50 + 1]], axis=0
    )
    return bool(few < 0.25 or (is_even and even == 0 and len(others) >= 16))
