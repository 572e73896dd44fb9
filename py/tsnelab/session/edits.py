"""The reader's own versions of the engine's functions."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

import numpy as np

from ..errors import InputError, locate
from ..messages import say

EDITED_FILE = "<edited {}>"


def sources(formulas: type[Any]) -> dict[str, dict[str, str]]:
    """Each formula's code and file."""
    return {
        name: {
            "code": inspect.getsource(function),
            "file": function.__module__.replace(".", "/") + ".py",
        }
        for name, function in vars(formulas()).items()
    }


class Edits:
    """Turns edited code into formulas, and explains what goes wrong with them."""

    def __init__(self) -> None:
        self._names: list[str] = []
        self._compiled: dict[tuple[str, str], Callable[..., Any]] = {}

    def apply(self, formulas: type[Any], edits: Mapping[str, str]) -> Any:
        """Code that was seen before keeps its function, so that P isn't made again for nothing."""
        self._names = list(edits)
        own = {name: code for name, code in edits.items() if hasattr(formulas, name)}
        for name, code in own.items() - self._compiled.keys():
            self._compiled[name, code] = _compile(name, getattr(formulas, name), code)
        return formulas(**{name: self._compiled[name, code] for name, code in own.items()})

    def blame(self, error: BaseException) -> dict[str, Any] | None:
        """The edit and the line that an error came from. None if no edit is at fault."""
        if not self._names:
            return None
        names = {EDITED_FILE.format(name): name for name in self._names}
        text, place = locate(error, names)
        message = say("as_is", text=text)
        if place:
            return {"message": message.plain(), "edit": names[place[0]], "line": place[1]}
        if type(error) is InputError:
            edit = error.values.get("edit")
            return {"message": error.message.plain(), "edit": edit} if edit else None
        message = say("edit.bad_result", error=message)
        return {"message": message.plain(), "edit": self._names[-1]}


def _compile(edit: str, original: Callable[..., Any], code: str) -> Callable[..., Any]:
    """Run the code in a copy of its module's namespace, which leaves the module as it is."""
    namespace, name = dict(original.__globals__), original.__name__
    del namespace[name]
    exec(compile(code, EDITED_FILE.format(edit), "exec"), namespace)
    if not callable(namespace.get(name)):
        raise InputError(say("edit.no_function", name=name, edit=edit))
    return _on_copies(namespace[name])


def _on_copies(function: Callable[..., Any]) -> Callable[..., Any]:
    """Code such as `d2 += 1` must not alter the arrays that the engine goes on with."""

    @wraps(function)
    def call(*arguments: Any) -> Any:
        return function(*(x.copy("K") if isinstance(x, np.ndarray) else x for x in arguments))

    return call
