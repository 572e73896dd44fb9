"""The one table of settings. The build exports it, so the page repeats no default and no range."""

from dataclasses import asdict, dataclass, fields
from typing import Any

from ..methods import METHODS
from ..settings import PAGE_METRICS, PREPARATIONS, setting

LINK_VERSION = 4
"""That of the links that are written today. static/formats/migrate-settings.js reads the older."""

CONTROLS = ("run", "perplexity", "stats", "caption", "data", "tools")
PANELS: tuple[str, ...]
PANELS = ("", "explore", "inspect", "springs", "matrices", "timeline", "compare", "break", "trust")
PANELS += ("cells", "python", "advanced", "step", "sweep", "unroll")
SLIDE_CONTROLS = ("auto", "none", "run", "perplexity", "attraction", "layer", "sentence")


@dataclass(frozen=True)
class PageSettings:
    """What the page adds: which data, for how long, and how it is shown."""

    data: str = setting("blobs", "data")
    src: str = setting("", "data")
    metadata: str = setting("", "data")
    recording: str = setting("", "data")
    reading: str = setting("", "data")
    text: str = setting("", "data")
    positions: str = setting("", "data")
    prepare: str = setting("auto", "data", choices=PREPARATIONS)
    missing: str = setting("auto", "data", choices=("auto", "keep", "drop", "fill"))
    points: int = setting(80, "data", range=(8, 100_000), whole=True)
    dimensions: int = setting(6, "data", range=(2, 1000), whole=True)
    spread: float = setting(1, "data", range=(0.01, 100))
    data_seed: int = setting(1, "data", range=(0, 2**32 - 1), whole=True)
    algorithm: str = setting("tsne", "restart", choices=tuple(METHODS))
    supervise: str = setting("", "live")
    layer: int = setting(1, "live", range=(1, 1000), whole=True)
    compare: str = setting("", "restart")
    baseline: bool = setting(False, "restart")
    align: bool = setting(True, "restart")
    steps: int = setting(500, "view", range=(1, 1_000_000), whole=True)
    step: int = setting(0, "view", range=(0, 1_000_000), whole=True)
    speed: float | str = setting(1, "view", range=(0.05, 100), words=("max",))
    color: str = setting("", "view")
    labels: bool = setting(True, "view")
    shapes: bool = setting(True, "view")
    panel: str = setting("", "view", choices=PANELS)
    stage: int = setting(1, "view", range=(1, 7), whole=True)
    beat: int = setting(0, "view", range=(0, 4), whole=True)
    look: str = setting("demo", "view", choices=("demo", "map", "figure"))
    beside: str = setting("auto", "view", choices=("auto", "data", "none"))
    slide: str = setting("auto", "view", choices=SLIDE_CONTROLS)
    scenes: str = setting("", "view")
    scene: int = setting(0, "view", range=(0, 10_000), whole=True)
    theme: str = setting("auto", "view", choices=("auto", "light", "dark"))
    bare: bool = setting(False, "view")
    caption: str = setting("", "view")
    lang: str = setting("", "view")
    controls: tuple[str, ...] = setting(CONTROLS, "view", choices=(*CONTROLS, "attraction"))
    autoplay: bool = setting(False, "view")
    loop: bool = setting(False, "view")


def _on_the_page(settings: Any) -> list[Any]:
    return [row for row in fields(settings) if not row.metadata.get("library_only")]


def _names_used_by(method: Any) -> list[str]:
    names = [row.name for row in _on_the_page(method.settings_type)] + [method.length]
    return [name for name in dict.fromkeys(names) if name and name not in method.ignores]


def _plain(declared: Any) -> dict[str, Any]:
    """A dataclass as a dict, without the fields that are None."""
    return asdict(declared, dict_factory=lambda items: {k: v for k, v in items if v is not None})


def methods() -> dict[str, dict[str, Any]]:
    """What the page must know of each method, so that it need never ask for one by name."""
    return {
        name: {
            "settings": _names_used_by(method),
            "formulas": list(vars(method.formulas_type())),
            "views": list(method.views),
            "sliders": [asdict(slider) for slider in method.sliders],
            "loss": method.loss,
            "length": method.length,
            "presets": method.presets,
            "cost": _plain(method.cost),
            "wording": _plain(method.wording),
        }
        for name, method in METHODS.items()
    }


def panels() -> dict[str, dict[str, Any]]:
    """Each method's share of the panels. It is apart from `methods`, which every embed loads."""
    return {name: _plain(method.panels) for name, method in METHODS.items()}


def table() -> dict[str, dict[str, Any]]:
    """Every setting's default and rules, as plain values."""
    owners: list[Any] = [PageSettings, *(method.settings_type for method in METHODS.values())]
    rows = {
        row.name: {"default": row.default, "engine": owner is not PageSettings, **row.metadata}
        for owner in owners
        for row in _on_the_page(owner)
    }
    rows["dims"]["range"] = (2, 3)  # All that the page can draw.
    rows["metric"]["choices"] = PAGE_METRICS
    return rows
