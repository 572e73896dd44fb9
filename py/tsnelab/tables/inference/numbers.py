"""Parses numbers as people write them: with separators, units, currencies, in any script."""

import contextlib
import math
import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from ...arrays import Floats

# A cell's kind is one of these, or else the unit that its number carries.
PLAIN = ""
BOOLEAN = "<boolean>"
MISSING = "<missing>"
TEXT = "<text>"
INFINITE = "<infinite>"
OTHER_MARK = "<other decimal mark>"
NOT_NUMBERS = frozenset({MISSING, TEXT, INFINITE, OTHER_MARK})

CURRENCIES = frozenset("$€£¥₹₩₽₺₪￥")
THOUSANDS_MARK = {".": ",", ",": "."}

_MISSING_WORDS = """
    na n/a n.a. nan -nan <na> null none nil missing ? . .. - -- – — \\n
    #n/a #nv #div/0! #value! #ref! #num! #name? #null!
"""
_WORDS = {
    **dict.fromkeys(["", *_MISSING_WORDS.split()], (math.nan, MISSING)),
    **dict.fromkeys(["inf", "+inf", "-inf", "infinity", "-infinity", "∞"], (math.nan, INFINITE)),
    "true": (1.0, BOOLEAN),
    "false": (0.0, BOOLEAN),
}
# Not Unicode's own normalisation, which would turn 10² into 102.
_PUNCTUATION = str.maketrans("−–－＋．，％٪’\xa0\u202f\u2009", "---+.,%%'   ", "\u200e\u200f\u061c")
_DIGIT = re.compile(r"\d")
_BRACKETED = re.compile(r"(?s)(?:array\(|tensor\()?[\[({](.*?)[\])}](?:(?:,\s*\w+=[^][]*)?\))?")
_FLOAT = r"-?\d+(?:\.\d*)?(?:[eE][+-]?\d+)?"
_BARE_VECTOR = re.compile(rf"{_FLOAT}(?:(?:, ?{_FLOAT}){{2,}}|(?: +{_FLOAT}){{2,}})")
_HAS_SEPARATOR = re.compile(r"[.,]\d")


def _pattern(decimal: str) -> re.Pattern[str]:
    point = f"[{decimal}٫]"
    group = f"[{THOUSANDS_MARK[decimal]} '٬]"
    currency = f"[{''.join(sorted(CURRENCIES))}]"
    lakhs = r"(?:,\d\d)*" if decimal == "." else ""  # India's 12,34,567
    return re.compile(
        rf"""(?P<sign>[+-]?) (?: (?P<currency>{currency}) \ ? (?P<late_sign>-?) )?
        (?={point}?\d)
        (?P<whole> (?!0) \d{{1,3}} {lakhs} (?:{group}\d{{3}})+ | \d* )
        (?: {point} (?P<fraction>\d*) )?
        (?: (?: [eE] | [dD](?=[+-]) ) (?P<exponent>[+-]?\d+) )?
        (?P<last_sign>-?)
        \ ? (?P<unit> % | {currency} | (?:°|[^\W\d_¹²³⁰-⁹¼-¾⅐-⅞])(?:[^\W\d_]|/){{0,9}} )?""",
        re.VERBOSE,
    )


_PATTERNS = {decimal: _pattern(decimal) for decimal in THOUSANDS_MARK}


def _parse_formatted(text: str, decimal: str) -> tuple[float, str] | None:
    bracketed = text[0] == "(" and text[-1] == ")"
    match = _PATTERNS[decimal].fullmatch(text[1:-1] if bracketed else text)
    if not match:
        return None
    sign, currency, late_sign, whole, fraction, exponent, last_sign, unit = match.groups("")
    signs = sign + late_sign + last_sign + "-" * bracketed
    if len(signs) > 1 or (unit and (currency or last_sign)):
        return None
    value = float(f"{signs}0{''.join(filter(str.isdecimal, whole))}.{fraction}e{exponent or 0}")
    if math.isinf(value):
        return math.nan, INFINITE
    return value / 100 if unit == "%" else value, currency or unit


def parse(cell: str, decimal: str) -> tuple[float, str]:
    """A cell's value (NaN if it has none) and its kind."""
    text = cell.strip()
    if word := _WORDS.get(text.lower()):
        return word
    if text[0].isalpha() or not _DIGIT.search(text):
        return math.nan, TEXT
    if not text.isascii():
        text = text.translate(_PUNCTUATION)
    if number := _parse_formatted(text, decimal):
        return number
    return math.nan, OTHER_MARK if _parse_formatted(text, THOUSANDS_MARK[decimal]) else TEXT


def parse_any_decimal(cell: str) -> tuple[float, str]:
    """`parse` for when the decimal mark is not known yet."""
    with contextlib.suppress(ValueError):
        if "_" not in cell and math.isfinite(value := float(cell)):
            return value, PLAIN
    value, kind = parse(cell, ".")
    return parse(cell, ",") if kind == OTHER_MARK else (value, kind)


def is_number(cell: str) -> bool:
    return parse_any_decimal(cell)[1] not in NOT_NUMBERS


def vector_items(cell: str) -> list[str]:
    """The items of `[1, 2]`, `[1 2]`, `{1,2}`, `array([1, 2])` or `0.5 1.5 2.5`."""
    inside = _BRACKETED.fullmatch(cell.strip())
    return re.sub(r"np\.\w+\(|[][(),;]", " ", inside[1] if inside else cell).split()


def is_vector(cell: str) -> bool:
    """Whether a cell holds a list of numbers. With no brackets, it takes three and a fraction."""
    if not _BRACKETED.fullmatch(cell.strip()):
        return bool(_BARE_VECTOR.fullmatch(cell.strip())) and "." in cell and not is_number(cell)
    if cell.strip()[0] + cell.strip()[-1] in ("(]", "[)"):
        return False  # An interval, as pandas and R write a band of values.
    parts = vector_items(cell)
    return len(parts) > 1 and all(map(is_number, parts[:2])) and not is_number(cell)


def has_numbers(cell: str) -> bool:
    return is_number(cell) or is_vector(cell)


def parse_plain(cells: Iterable[str], decimal: str) -> Floats:
    """Many cells at once. Those that don't come out finite need `parse`."""
    # The cells are joined by a character that none holds, so that each replacement is one call.
    # Underscores are spoiled on purpose: Python would read the sample name 1_2 as 12.
    text = "\r".join(cells).replace("_", "?")
    if decimal == ",":
        text = text.replace(".", "?").replace(",", ".")
    numbers = map(float, text.split("\r"))
    values: list[float] = []
    while True:
        try:
            values.extend(numbers)
            return np.array(values)
        except ValueError:
            # The values so far are kept, and the iterator goes on after the cell that failed.
            values.append(math.nan)


def decimal_votes(cells: Iterable[str]) -> Counter[str]:
    """How many cells make sense with only one decimal mark, for each mark."""
    votes: Counter[str] = Counter()
    for cell in filter(_HAS_SEPARATOR.search, cells):
        for decimal, other in THOUSANDS_MARK.items():
            if parse(cell, other)[1] == OTHER_MARK:
                votes[decimal] += 1
    return votes


def is_ambiguous(cell: str) -> bool:
    """Whether it is like 1.234, a number with either decimal mark but not the same number."""
    return bool(_HAS_SEPARATOR.search(cell)) and abs(parse(cell, ".")[0] - parse(cell, ",")[0]) > 0
