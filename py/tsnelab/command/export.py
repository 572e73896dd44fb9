"""Writes the site to a folder. It replaces and removes only what an earlier export wrote."""

import hashlib
import json
import shutil
from pathlib import Path

from ..errors import InputError
from ..messages import say

MANIFEST = ".tsnelab-export.json"
"""Each file's hash, by which the next export knows its own files from the user's."""


def _hashes(folder: Path, names: list[str]) -> dict[str, str]:
    files = {name: folder / name for name in names if ".." not in name}
    return {
        name: hashlib.sha256(file.read_bytes()).hexdigest()
        for name, file in files.items()
        if file.is_relative_to(folder) and file.is_file()
    }


def _written_before(folder: Path) -> dict[str, str]:
    """The files of an earlier export, and their hashes as it wrote them."""
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def copy_site(site: Path, folder: Path) -> None:
    before = _written_before(folder)
    if not before and folder.exists() and any(folder.iterdir()):
        raise InputError(say("command.other_files", folder=str(folder)))
    names = {file.relative_to(site).as_posix() for file in site.rglob("*")} - {MANIFEST}
    new = _hashes(site, sorted(names))
    found = _hashes(folder, [*before, *new])
    users = {name for name, hash in found.items() if hash not in (before.get(name), new.get(name))}
    if in_the_way := sorted(users & new.keys()):
        raise InputError(say("command.in_the_way", path=str(folder / in_the_way[0])))
    shutil.copytree(site, folder, dirs_exist_ok=True)
    for name in found.keys() - new.keys() - users:
        (file := folder / name).unlink()
        if not any(file.parent.iterdir()):
            file.parent.rmdir()
    (folder / MANIFEST).write_text(json.dumps(new, indent=0))
