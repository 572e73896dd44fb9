"""How a setting is declared and checked, and the settings that every method has."""

import math
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, Literal

from .errors import InputError
from .messages import say

Effect = Literal["data", "restart", "live", "view"]
"""What a change does: makes new data, starts a new run, morphs the map, or only alters the view."""


PAGE_METRICS = ("euclidean", "cosine", "manhattan", "precomputed")
METRICS = (
    *PAGE_METRICS,
    "sqeuclidean",
    "correlation",
    "chebyshev",
    "minkowski",
    "hamming",
    "jaccard",
)


def setting(default: Any, effect: Effect, **rules: Any) -> Any:
    """One row of the table. Rules: `range`, `whole`, `choices`, and a number's other `words`."""
    return field(default=default, metadata={"effect": effect, **rules})


def check(name: str, value: object, rules: Any) -> None:
    """Refuse a value that breaks its row's rules."""
    if "choices" in rules and value not in rules["choices"]:
        choices = ", ".join(rules["choices"])
        raise InputError(say("value.not_a_choice", name=name, choices=choices, got=repr(value)))
    if "range" not in rules or (isinstance(value, str) and value in rules.get("words", ())):
        return
    low, high = rules["range"]
    number = float(value) if isinstance(value, Real) else math.nan
    if not low <= number <= high or (rules.get("whole") and not number.is_integer()):
        given = {"name": name, "low": low, "high": high, "got": repr(value)}
        if "words" in rules:
            raise InputError(say("value.not_a_number_or_word", **given, word=rules["words"][0]))
        if rules.get("whole"):
            raise InputError(say("value.not_whole", **given))
        raise InputError(say("value.not_a_number", **given))


@dataclass(frozen=True)
class CommonSettings:
    """A method adds its own. Together they are all that decides a run, apart from its data."""

    seed: int = setting(1, "restart", range=(0, 2**32 - 1), whole=True)
    dims: int = setting(2, "restart", range=(1, 100), whole=True)
    metric: str = setting("euclidean", "restart", choices=METRICS)
    metric_power: float = setting(2, "restart", range=(1, math.inf), library_only=True)
    """Minkowski's p."""
    pca: int = setting(0, "restart", range=(0, 1000), whole=True)
    init: str = setting("random", "restart", choices=("random", "pca", "spectral", "given"))
    start_spread: float = setting(1e-4, "restart", range=(1e-6, 100))
    shuffle: bool = setting(False, "restart")
    supervision: float = setting(0.5, "live", range=(0, 1))

    def __post_init__(self) -> None:
        for row in fields(self):
            value = getattr(self, row.name)
            for item in value if isinstance(row.default, tuple) else [value]:
                check(row.name, item, row.metadata)
