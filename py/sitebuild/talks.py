"""The ready talks. They share their scenes, which the engine makes at build time."""

import json
from html import escape
from pathlib import Path
from typing import Any

from .languages import OTHERS
from .tools import STATIC

FOLDER = STATIC / "features" / "present" / "talks"
WORDS = ("caption", "notes")


def _read(name: str) -> Any:
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))


SCENES: dict[str, list[dict[str, Any]]] = _read("scenes")
"""Each scene's slides: the one that it opens on, and then what each click does."""
PLANS: dict[str, dict[str, int]] = _read("plans")
"""Each talk's scenes, with the minutes at which they begin."""
STORY = [name for name in SCENES if name.startswith("story")]
"""The sample in docs/embedding.md, which has no words of its own."""
TEXTS: dict[str, dict[str, list[dict[str, Any]]]] = {"en": SCENES} | {
    tag: _read(tag) for tag in OTHERS
}


def runs() -> dict[str, list[dict[str, Any]]]:
    """What the engine must make for each scene."""
    return {
        name: [{key: slide[key] for key in slide if key not in WORDS} for slide in slides]
        for name, slides in SCENES.items()
    }


def plan_rows(talk: str, tag: str = "en") -> str:
    """A table's rows: each scene's minute, headline and first notes."""
    rows = [
        [str(minute), *(TEXTS[tag][name][0][key] for key in WORDS)]
        for name, minute in PLANS[talk].items()
    ]
    return "".join(f"<tr>{''.join(f'<td>{escape(c)}</td>' for c in row)}</tr>" for row in rows)


def _words(name: str, click: int, tag: str, minute: int) -> dict[str, str]:
    words = {key: TEXTS[tag][name][click].get(key, "") for key in WORDS}
    return words if click else words | {"notes": f"{minute}:00 · {words['notes']}"}


def _joined(names: list[str], recorded: Path) -> dict[str, Any]:
    files = [json.loads((recorded / f"{name}.json").read_text("utf-8")) for name in names]
    return files[0] | {"scenes": [file["scenes"][0] for file in files]}


def scene_files(recorded: Path) -> dict[str, dict[str, Any]]:
    """Each talk's file, with its words in every language, and the story's."""
    files = {"story": _joined(STORY, recorded)}
    for talk, plan in PLANS.items():
        files[talk] = _joined(list(plan), recorded)
        for scene, (name, minute) in zip(files[talk]["scenes"], plan.items(), strict=True):
            for click, slide in enumerate([scene, *scene.get("clicks", [])]):
                slide |= _words(name, click, "en", minute)
                slide["translations"] = {tag: _words(name, click, tag, minute) for tag in OTHERS}
    return files
