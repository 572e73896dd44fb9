"""Checks a student's own t-SNE, and runs it."""

import copy
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ..arrays import Floats
from ..errors import locate
from ..messages import Message, say
from . import given
from .parts import PARTS

FILE = "<your {}>"
TRIALS = 3


def define(code: Mapping[str, str], upto: str = "update") -> dict[str, Any]:
    """Runs each part in turn, in one namespace, as they stand in the file that is handed in."""
    names: dict[str, Any] = {
        "np": np,
        "squared_distances": given.squared_distances,
        "find_sigmas": given.find_sigmas,
    }
    for part in list(PARTS)[: list(PARTS).index(upto) + 1]:
        exec(compile(code.get(part, PARTS[part].starter), FILE.format(part), "exec"), names)
    return names


def explain(error: BaseException) -> Message:
    """An error, with the student's line that it came from."""
    parts = {FILE.format(part): part for part in PARTS}
    text, place = locate(error, parts)
    if place:
        return say("course.code.error", part=parts[place[0]], line=place[1] or 1, text=text)
    return say("as_is", text=text)


def _fault(part: str, result: Any, arguments: tuple[Any, ...]) -> Message | None:
    model = PARTS[part].model
    right = model(*arguments)
    if result is None or result is ...:
        return say("course.code.nothing")
    try:
        got = np.array(result, float)
    except (TypeError, ValueError):
        return say("course.code.pair" if part == "update" else "course.code.no_array")
    points = len(arguments[0])
    if got.shape != right.shape:
        if part == "update":
            return say("course.code.pair")
        return say("course.code.shape", points=points, got=str(got.shape), wanted=str(right.shape))

    def equals(other: Floats) -> bool:
        return np.allclose(got, other, rtol=1e-4, atol=1e-7)

    if equals(right):
        return None
    if not np.isfinite(got).all():
        return say("course.code.not_finite")
    for slip in PARTS[part].slips:
        if equals(model(*arguments, slip=slip)):
            return say(f"course.slip.{slip}")
    if part == "update":
        return say("course.code.still" if equals(np.array(arguments[:2])) else "course.code.update")
    if part != "gradient" and got.diagonal().any():
        return say("course.slip.self")
    row, column = divmod(int(abs(got - right).argmax()), got.shape[1])
    values = {"got": f"{got[row, column]:.6g}", "wanted": f"{right[row, column]:.6g}"}
    return say("course.code.differs", points=points, row=row, column=column, **values)


def check(part: str, code: Mapping[str, str]) -> Message | None:
    """The hint that fits what is wrong with a part, or None if it is right."""
    if part == "gradient" and check("similarities", code):
        return say("course.code.first", part="similarities")
    try:
        function = define(code, part).get(part)
        if not callable(function):
            return say("course.code.no_function", part=part)
        for trial in range(TRIALS):
            arguments = PARTS[part].arguments(np.random.default_rng(trial))
            lent = copy.deepcopy(arguments)
            if fault := _fault(part, function(*lent), arguments):
                return fault
            # An update may move the map in place, as it returns the map.
            if part != "update" and not all(map(np.array_equal, lent, arguments)):
                return say("course.code.changed")
    except BaseException as error:  # Even SystemExit.
        return explain(error)
    return None


def run(code: Mapping[str, str], X: Floats) -> Iterator[Floats]:
    """The map, after each step."""
    own = define(code)
    P = own["affinities"](X, 30.0)
    yield from given.descend(P, own["gradient"], own["update"])
