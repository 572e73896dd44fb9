"""Pieces of messages and notes."""

from collections.abc import Sequence

from ..messages import Message, say

SAVE_AS_CSV = say("file.save_as_csv")


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'


def listed(names: Sequence[str]) -> Message | str:
    shown = ", ".join(map(quoted, names[:5]))
    return shown if len(names) <= 5 else say("table.and_more", names=shown, count=len(names) - 5)


def cell_place(line: int, name: str, cell: str) -> Message:
    return say("cell.place", line=line, column=quoted(name), cell=quoted(cell))
