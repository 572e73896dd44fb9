"""What the engine says: a code and values, which a page can put in its reader's language."""

from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

from . import course, engine, files, models, tables

ENGLISH = engine.ENGLISH | files.ENGLISH | tables.ENGLISH | models.ENGLISH | course.ENGLISH
"""A template for each code, or a pair of them: for a `count` of one, and for any other."""


class PlainMessage(TypedDict):
    """A message as the page takes it. `text` is the English, for want of a translation."""

    code: str
    values: NotRequired[dict[str, Any]]
    text: NotRequired[str]


@dataclass(frozen=True)
class Message:
    code: str
    values: dict[str, Any]
    """Numbers, text, other messages, and lists of sentences."""

    def __str__(self) -> str:
        template = ENGLISH[self.code]
        if isinstance(template, tuple):
            template = template[self.values["count"] != 1]
        return template.format_map({name: _text(value) for name, value in self.values.items()})

    def plain(self) -> PlainMessage:
        values = {name: _plain(value) for name, value in self.values.items()}
        return {"code": self.code, "values": values, "text": str(self)}


def say(code: str, /, **values: Any) -> Message:
    return Message(code, values)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(str, value))
    if isinstance(value, str | Message):
        return str(value)
    return f"{int(value):,}" if abs(value) < 1e15 and value % 1 == 0 else f"{value:g}"


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, Message):
        return value.plain()
    return value if isinstance(value, str) else float(value)
