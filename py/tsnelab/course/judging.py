"""What an exercise is, and how an answer is judged."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..arrays import Floats
from ..messages import Message, say

_SIGNS = str.maketrans("−–—,٫٪⁄", "---..%/")
_ABOUT_A_NUMBER = re.compile(r"^(about|[≈~=])\s*|\s*(times|x|×)?\.?$")


@dataclass(frozen=True)
class Pane:
    """A picture of points in two dimensions. `groups` counts from 0, for A."""

    title: Message
    points: Floats
    groups: Sequence[int]


@dataclass(frozen=True)
class Exercise:
    question: Message
    answer: float | str
    """A number, or the name of a choice."""
    slips: dict[float | str, Message]
    """Likely wrong answers, each with the hint that fits it."""
    working: Message
    choices: dict[str, Message] = field(default_factory=dict)
    tolerance: float = 0.0
    hint: Message | None = None
    """For a number that is neither the answer nor a slip."""
    panes: Sequence[Pane] = ()
    revealed: Sequence[Pane] = ()
    """Held back until a prediction has been made, or the answer found."""
    rows: Floats | None = None
    """Data for the student to map."""
    halfway: dict[float | str, Message] = field(default_factory=dict)
    """Results on the way to the answer. Unlike slips, they don't decide what numbers are posed."""

    def matches(self, given: float | str, wanted: float | str) -> bool:
        if isinstance(given, str) or isinstance(wanted, str):
            return given == wanted
        return abs(given - wanted) <= self.tolerance

    def is_fair(self) -> bool:
        """Whether no slip could be taken for the answer, or for another slip."""
        values = sorted(float(value) for value in (self.answer, *self.slips))
        gaps = [after - before for before, after in pairwise(values)]
        return len(self.slips) >= 3 and min(gaps) > 2.5 * self.tolerance

    def judge(self, text: str) -> tuple[bool | None, Message]:
        """Right or wrong, with the working or a hint. None if the text is no answer at all."""
        given = text if text in self.choices else None if self.choices else read_number(text)
        if given is None:
            return None, say("course.choose" if self.choices else "course.no_number")
        if self.matches(given, self.answer):
            return True, self.working
        hints = self.halfway | self.slips
        near = [slip for slip in hints if self.matches(given, slip)]
        if isinstance(given, float):
            near.sort(key=lambda slip: abs(float(slip) - given))
        return False, hints[near[0]] if near else self.hint or self.working


def read_number(text: str) -> float | None:
    """A number as people write one: 0.25, 0,25, ≈0.25, 1/4, 25% or 4 times, in any script."""
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS).lower()
    text = _ABOUT_A_NUMBER.sub("", text.strip())
    top, _, bottom = text.removesuffix("%").partition("/")
    try:
        value = float(top) / float(bottom or 1) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        return None
    return value if math.isfinite(value) else None
