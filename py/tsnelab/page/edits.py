"""The reader's own versions of the engine's functions."""

import inspect
import traceback
from collections.abc import Callable, Mapping
from typing import Any

from ..errors import InputError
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
        places = [(at.filename, at.lineno) for at in traceback.extract_tb(error.__traceback__)]
        text = str(error)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
            text = error.msg
        names = {EDITED_FILE.format(name): name for name in self._names}
        message = say("as_is", text=f"{type(error).__name__}: {text}")
        for file, line in reversed(places):
            if file in names:
                return {"message": message.plain(), "edit": names[file], "line": line}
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
    function: Callable[..., Any] = namespace[name]
    return function
