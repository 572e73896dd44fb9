"""The page's types for the settings, the protocol and the views, made from Python's own."""

import inspect
import json
from collections.abc import Callable, Generator, Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import numpy as np

from tsnelab import answers
from tsnelab.methods import METHODS
from tsnelab.session import protocol, settings
from tsnelab.session.course import Course
from tsnelab.session.importer import Importer
from tsnelab.session.maps import Maps
from tsnelab.session.questions import QUESTIONS
from tsnelab.session.session import OPERATIONS, Session

PLAIN = {
    object: "unknown",
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "undefined",
}
TYPED_ARRAYS = {
    np.float32: "Float32Array",
    np.float64: "Float64Array",
    np.int32: "Int32Array",
    np.uint8: "Uint8Array",
}
OWNERS = {"": Session, "maps": Maps, "importer": Importer, "course": Course}
IMPORTED_FOR_TYPES = {"answers": answers}
"""What the engine's annotations name, though it doesn't import it when it runs."""


def _one_of(values: Any) -> str:
    return " | ".join(map(json.dumps, values))


def type_of(hint: Any) -> str:
    """A Python annotation, as TypeScript."""
    origin = get_origin(hint)
    arguments = get_args(hint)
    if hint is Any:
        return "any"
    if is_typeddict(hint):
        return hint.__name__
    if hint in PLAIN:
        return PLAIN[hint]
    if origin is Literal:
        return _one_of(arguments)
    if origin in (Union, UnionType):
        return " | ".join(map(type_of, arguments))
    if origin is NotRequired:
        return type_of(arguments[0])
    if origin is Generator:  # A task's progress travels apart from its result.
        return type_of(arguments[-1] or NoneType)
    if origin is np.ndarray:
        return TYPED_ARRAYS[get_args(arguments[1])[0]]
    if origin is list:
        return f"Array<{type_of(arguments[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(type_of, arguments))}]"
    if origin in (dict, Mapping):
        return f"Record<string, {type_of(arguments[1])}>"
    raise TypeError(f"{hint} can't be sent to the page.")


def shape_of(hint: Any) -> Any:
    """A Python annotation as plain values, from which the page builds a schema for its files."""
    origin = get_origin(hint)
    arguments = get_args(hint)
    if is_typeddict(hint):
        members = get_type_hints(hint).items()
        return {
            "members": {
                name + "?" * (name in hint.__optional_keys__): shape_of(own)
                for name, own in members
            }
        }
    if origin is Literal:
        return {"choices": arguments}
    if origin is list and arguments[0] is not str:
        return {"items": shape_of(arguments[0])}
    return type_of(hint)


def _interface(name: str, members: list[str]) -> str:
    body = "".join(f"  {member};\n" for member in members)
    return f"export type {name} = {{\n{body}}};\n"


def _record(record: Any) -> str:
    members = [
        f"{name}{'?' * (name in record.__optional_keys__)}: {type_of(hint)}"
        for name, hint in get_type_hints(record, localns=IMPORTED_FOR_TYPES).items()
    ]
    comment = f"/** {record.__doc__} */\n" if record.__doc__ else ""
    return comment + _interface(record.__name__, members)


def _signature(function: Callable[..., Any], given: int, **names: Any) -> tuple[str, str]:
    """What the page passes, after the arguments that Python has `given`, and what it gets."""
    signature = inspect.signature(function, eval_str=True, locals=IMPORTED_FOR_TYPES | names)
    arguments = "; ".join(
        f"{each.name}{'?' * (each.default is not each.empty)}: {type_of(each.annotation)}"
        for each in list(signature.parameters.values())[given:]
    )
    passed = f"{{ {arguments} }}" if arguments else "Record<string, never>"
    return passed, type_of(signature.return_annotation or NoneType)


def _operations() -> str:
    members = []
    for name, part in OPERATIONS.items():
        arguments, result = _signature(getattr(OWNERS[part], name), given=1)
        members.append(f"{name}(args: {arguments}): {result}")
    return _interface("Operations", members)


def _views() -> str:
    """The questions about any map, and every method's views."""
    signatures = {name: _signature(question, given=1) for name, question in QUESTIONS.items()}
    for method in METHODS.values():
        own_classes = vars(inspect.getmodule(method))
        for name, view in method.views.items():
            signature = _signature(view, given=2, **own_classes)
            if signatures.setdefault(name, signature) != signature:
                raise TypeError(
                    f'{method.__name__}\'s view "{name}" is unlike another of its name.'
                )
    members = [
        f"{name}: {{ asked: {asked}; answer: {answer} }}"
        for name, (asked, answer) in signatures.items()
    ]
    return (
        _interface("Views", members)
        + "export type ViewName = keyof Views;\n"
        + 'export type Asked<Name extends ViewName> = Views[Name]["asked"];\n'
        + 'export type Answer<Name extends ViewName> = Views[Name]["answer"];\n'
    )


def protocol_types() -> str:
    declared = [*vars(protocol).values(), *vars(answers).values()]
    records = [_record(value) for value in declared if is_typeddict(value)]
    return "".join([*records, _operations(), _views()])


def _setting_type(rule: dict[str, Any]) -> str:
    default = rule["default"]
    if "choices" in rule:
        item = _one_of(rule["choices"])
    elif "range" in rule:
        item = " | ".join(["number", *map(json.dumps, rule.get("words", ()))])
    else:
        item = PLAIN[type(default)]
    return f"ReadonlyArray<{item}>" if isinstance(default, tuple) else item


def settings_types() -> str:
    members = [f"readonly {name}: {_setting_type(rule)}" for name, rule in settings.table().items()]
    numbers = [name for name, rule in settings.table().items() if _setting_type(rule) == "number"]
    return (
        _interface("Settings", members)
        + "export type SettingName = keyof Settings;\n"
        + "/** The name of a setting whose value is always a number. */\n"
        + f"export type NumberName = {_one_of(numbers)};\n"
    )


def write(folder: Path) -> None:
    """The page imports these as "#protocol" and "#settings"."""
    (folder / "protocol.d.ts").write_text(protocol_types(), "utf-8")
    (folder / "settings.d.ts").write_text(settings_types(), "utf-8")
