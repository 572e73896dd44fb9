"""What learn.html declares: its figures."""

from html.parser import HTMLParser

from .tools import ROOT

PAGE = ROOT / "learn.html"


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
