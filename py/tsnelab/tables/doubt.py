"""A reason why a map may mislead, and what to change."""

from dataclasses import dataclass, field
from typing import Any

from ..messages import Message


@dataclass(frozen=True)
class Doubt:
    message: Message
    action: Message | None = None
    """The words on the button that applies the remedy, if there is one."""
    remedy: dict[str, Any] = field(default_factory=dict)
    """Arguments of `read_table`, such as {"transpose": True}."""
