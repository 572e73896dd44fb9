"""What learn.html declares: its figures. Also the plans of the two talks."""

import json
import re
from html import escape, unescape
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

from .tools import ROOT, STATIC

FEATURES = STATIC / "features"
PAGE = ROOT / "learn.html"
TALKS = {
    "lecture": FEATURES / "lesson" / "lecture.json",
    "course": FEATURES / "course" / "course.json",
}
DECKS = TALKS | {"story": FEATURES / "lesson" / "story.json"}
"""The story is the sample in docs/embedding.md, and has no words of its own."""
COLUMNS = ("minute", "caption", "action")


class _FigureFinder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.figures: dict[str, dict[str, str]] = {}
        self._name = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        if tag == "figure":
            self._name = values["id"]
        elif tag == "tsne-lab":
            self.figures[self._name] = values


def figures() -> dict[str, dict[str, str]]:
    """The settings of each figure's element, by the figure's id."""
    finder = _FigureFinder()
    finder.feed(PAGE.read_text("utf-8"))
    return finder.figures


def _plan(deck: str) -> list[dict[str, Any]]:
    return json.loads(DECKS[deck].read_text("utf-8"))


def runs(deck: str) -> list[dict[str, Any]]:
    """What the engine must make for each scene."""
    return [{key: row[key] for key in ("settings", "step") if key in row} for row in _plan(deck)]


def plan_rows(deck: str) -> str:
    rows = ("".join(f"<td>{escape(str(row[key]))}</td>" for key in COLUMNS) for row in _plan(deck))
    return "".join(f"<tr>{row}</tr>" for row in rows)


def worded(deck: str, recorded: Path, translation: str = "") -> dict[str, Any]:
    """A talk's scene file, in the words of its plan, or of the table in a translated lesson."""
    rows = re.findall(f"<tr>{'<td>(.*?)</td>' * len(COLUMNS)}</tr>", translation)
    plan = [dict(zip(COLUMNS, map(unescape, row), strict=True)) for row in rows] or _plan(deck)
    file = json.loads((recorded / f"{deck}.json").read_text("utf-8"))
    if deck not in TALKS:
        return file
    for scene, row in zip(file["scenes"], plan, strict=True):
        notes = f"{row['minute']}:00 · {row['action']}\n\n{row.get('notes', '')}"
        scene |= {"caption": row["caption"], "notes": notes.strip()}
    return file
