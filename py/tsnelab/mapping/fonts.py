"""The installed fonts that a figure's text needs."""

import re
import unicodedata
import warnings
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ..messages import say

_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
"""XML has no way to write a control character, so one would break an SVG."""
_BOXES = "Last Resort"
"""A family that has a box for every character."""
NO_GLYPH = "□"
MOST_LISTED = 8


class Fonts:
    """matplotlib's own font, and then as few others as have the rest of some texts' characters."""

    def __init__(self, font_manager: Any, texts: Iterable[str]) -> None:
        self._library = font_manager
        usual = font_manager.FontProperties()
        self.families: list[str] = list(usual.get_family())
        self.has_bold = True
        signs = set(_UNPRINTABLE.sub("", "".join(texts)))
        self._missing = {sign for sign in signs if unicodedata.category(sign)[0] not in "CZ"}
        self._missing -= self._held_by(font_manager.findfont(usual))
        if self._missing:
            self._add_families()
        if self._missing:
            some = " ".join(sorted(self._missing)[:MOST_LISTED])
            warnings.warn(str(say("library.no_font", signs=some)), stacklevel=1)

    def printable(self, text: str) -> str:
        text = _UNPRINTABLE.sub(" ", text)
        return "".join(NO_GLYPH if sign in self._missing else sign for sign in text)

    def style(self, bold: bool = False) -> dict[str, Any]:
        """Arguments for any text of matplotlib's."""
        weight = "bold" if bold and self.has_bold else "normal"
        return {"fontfamily": self.families, "fontweight": weight, "parse_math": False}

    def _held_by(self, path: str) -> set[str]:
        font = self._library.get_font(path)
        return {sign for sign in self._missing if font.get_char_index(ord(sign))}

    def _add_families(self) -> None:
        manager = self._library.fontManager
        # matplotlib's list is made once, and lacks the fonts that were installed since.
        known = {entry.fname for entry in manager.ttflist}
        for path in sorted(set(self._library.findSystemFonts()) - known):
            with suppress(OSError, RuntimeError):  # It can't draw some, such as bitmaps of emoji.
                manager.addfont(path)
        held: dict[str, set[str]] = {}
        for entry in sorted(manager.ttflist, key=lambda entry: entry.name):
            is_plain = entry.style == "normal" and not entry.name.startswith(_BOXES)
            if is_plain and entry.name not in held:
                with suppress(OSError, RuntimeError):  # It may have been removed since.
                    held[entry.name] = self._held_by(entry.fname)
        bold = {entry.name for entry in manager.ttflist if entry.weight == 700}
        while self._missing & set().union(*held.values()):
            family = max(held, key=lambda name: (len(held[name] & self._missing), "Sans" in name))
            self.families.append(family)
            self.has_bold &= family in bold
            self._missing -= held[family]
