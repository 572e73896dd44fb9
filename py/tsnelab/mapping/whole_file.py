"""Writes a file whole, or not at all."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError
from ..messages import say


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """`inputs` are the files that were read."""
    if not path.parent.is_dir():
        raise InputError(say("command.no_folder", path=str(path.parent)))
    if path.exists() and any(given.exists() and given.samefile(path) for given in inputs):
        raise InputError(say("command.output_is_input", path=str(path)))


def write_whole(path: Path, content: bytes) -> None:
    """An earlier file stays as it is until the new one is complete."""
    path = path.resolve()  # A link goes on pointing to the file.
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
