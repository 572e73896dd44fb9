"""Pieces of messages and notes."""

from collections.abc import Sequence

from ..messages import Message, say


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'


def listed(names: Sequence[str]) -> Message | str:
    shown = ", ".join(map(quoted, names[:5]))
    return shown if len(names) <= 5 else say("table.and_more", names=shown, count=len(names) - 5)
