"""How a setting is declared and checked, and the settings that every method has."""

import math
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np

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
PREPARATIONS = ("auto", "none", "standardize", "counts", "arcsinh", "unit")
DIMS = {"range": (1, 100), "whole": True}


def setting(default: Any, effect: Effect, **rules: Any) -> Any:
    """One row of the table. Rules: `range`, `whole`, `choices`, and a number's other `words`."""
    return field(default=default, metadata={"effect": effect, **rules})


def plain(value: Any) -> Any:
    """The Python value that a NumPy scalar, a 0-d array or another kind of number stands for."""
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, Real) and not isinstance(value, bool):
        return int(value) if isinstance(value, Integral) else float(value)
    return value


def check(name: str, value: Any, rules: Any) -> None:
    """Refuse a value that breaks its row's rules. A `default` that is a bool asks for one."""
    is_text = isinstance(value, str)
    is_number = isinstance(value, Real | np.bool_)
    if "choices" in rules and not (is_text and value in rules["choices"]):
        choices = ", ".join(rules["choices"])
        raise InputError(say("value.not_a_choice", name=name, choices=choices, got=repr(value)))
    if isinstance(rules.get("default"), bool) and not (is_number and value in (0, 1)):
        choices = "True, False"
        raise InputError(say("value.not_a_choice", name=name, choices=choices, got=repr(value)))
    if "range" not in rules or (is_text and value in rules.get("words", ())):
        return
    low, high = rules["range"]
    if not (is_number and low <= value <= high) or (rules.get("whole") and value % 1):
        given = {"name": name, "low": low, "high": high, "got": repr(value)}
        if "words" in rules:
            raise InputError(say("value.not_a_number_or_word", **given, word=rules["words"][0]))
        if rules.get("whole"):
            raise InputError(say("value.not_whole", **given))
        raise InputError(say("value.not_a_number", **given))


def checked(name: str, value: Any, rules: Any) -> Any:
    """The value, checked, as the plain bool, int, float or text that the engine works with."""
    value = plain(value)
    check(name, value, rules)
    if isinstance(rules.get("default"), bool):
        return bool(value)
    return int(value) if rules.get("whole") or isinstance(value, bool) else value


@dataclass(frozen=True)
class CommonSettings:
    """A method adds its own. Together they are all that decides a run, apart from its data."""

    seed: int = setting(1, "restart", range=(0, 2**32 - 1), whole=True)
    dims: int = setting(2, "restart", **DIMS)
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
            rules = {"default": row.default, **row.metadata}
            if isinstance(row.default, tuple):
                value = tuple(checked(row.name, item, rules) for item in value)
            else:
                value = checked(row.name, value, rules)
            object.__setattr__(self, row.name, value)  # The class is frozen.
