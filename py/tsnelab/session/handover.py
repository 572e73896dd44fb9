"""Passes a large table from the session that read it to a map's, with no trip through the page."""

import os

from ..arrays import Floats

WORTH_IT_FROM = 5_000_000

_waiting: dict[str, Floats] = {}


def leave(features: Floats) -> str | None:
    """A ticket, which no other Python would take for its own. Only the latest is good."""
    _waiting.clear()
    if features.size < WORTH_IT_FROM:
        return None
    _waiting[ticket := os.urandom(8).hex()] = features
    return ticket


def collect(ticket: str) -> Floats | None:
    return _waiting.pop(ticket, None)
