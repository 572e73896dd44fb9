"""What learn.html declares: its figures. Also the plans of the two talks."""

import json
from html import escape
from html.parser import HTMLParser

from .tools import ROOT, STATIC

PAGE = ROOT / "learn.html"
DECKS = {"lecture": STATIC / "learn" / "lecture.json", "course": STATIC / "course" / "course.json"}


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
            self.figures[self._name] = {key: values[key] for key in values if key != "mode"}


def figures() -> dict[str, dict[str, str]]:
    """The settings of each figure's element, by the figure's id."""
    finder = _FigureFinder()
    finder.feed(PAGE.read_text("utf-8"))
    return finder.figures


def plan_rows(deck: str) -> str:
    rows = (
        "".join(f"<td>{escape(str(scene[key]))}</td>" for key in ("minute", "caption", "action"))
        for scene in json.loads(DECKS[deck].read_text("utf-8"))
    )
    return "".join(f"<tr>{row}</tr>" for row in rows)
