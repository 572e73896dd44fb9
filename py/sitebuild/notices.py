"""NOTICES.txt: the licence of everything that the site ships."""

import json
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from tsnelab import datasets

from .tools import ROOT

LICENCE_FILE = re.compile(r"(^|/)(licen[cs]e|copying)[^/]*$", re.IGNORECASE)


def text(npm_packages: Iterable[str], wheels: Iterable[Path]) -> str:
    sections = {"t-SNE Lab": (ROOT / "LICENSE").read_text()}
    sections |= {f.stem: f.read_text("utf-8") for f in sorted((ROOT / "licenses").glob("*.txt"))}
    for name, entry in datasets.ENTRIES.items():
        if entry.credit:
            sections[f"Data: {name}"] = entry.credit
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                if ".dist-info/" in name and LICENCE_FILE.search(name):
                    sections[name] = archive.read(name).decode()
    for name in sorted(npm_packages):
        folder = ROOT / "node_modules" / name
        version = json.loads((folder / "package.json").read_text("utf-8"))["version"]
        licence = next(file for file in sorted(folder.iterdir()) if LICENCE_FILE.search(file.name))
        sections[f"{name} {version}"] = licence.read_text("utf-8")
    return "\n".join(f"{'=' * 78}\n{title}\n\n{body.strip()}\n" for title, body in sections.items())
