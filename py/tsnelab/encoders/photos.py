"""Picture files as vectors of unit length, and as thumbnails."""

import os
import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .. import limits
from ..arrays import Floats, Task
from ..backend import Backend
from ..errors import InputError
from ..messages import Message, say
from ..pictures import Pictures
from . import loading, picture_files
from .models import MOST_NAMED_FILES, MOST_PIXELS, THUMBNAIL_SIDE

ENDINGS = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".avif", ".heic", ".tif", ".tiff")
MOST_THREADS = 4
"""They share the model, but each holds a decoded picture."""


class Encoded(NamedTuple):
    rows: list[int]
    """Those of the files that could be decoded."""
    vectors: Floats
    thumbnails: Pictures


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in ENDINGS and not path.name.startswith(".")


def encode(paths: Sequence[Path], folder: Path | None = None) -> Task[Encoded]:
    """Warns of the files that it leaves out, and refuses if that leaves too few for a map."""
    faults = {row: fault for row, path in enumerate(paths) if (fault := picture_files.fault(path))}
    _refuse_too_few(paths, faults)  # Before a model is downloaded for nothing.
    usable = [row for row in range(len(paths)) if row not in faults]
    encode_one = partial(_encode_one, loading.start("pictures", folder, threads=1))
    rows, vectors, thumbnails = [], [], []
    pool = Backend(threads=min(os.cpu_count() or 1, MOST_THREADS))
    for k, result in enumerate(pool.map(encode_one, [paths[row] for row in usable])):
        if result:
            rows.append(usable[k])
            vectors.append(result[0])
            thumbnails.append(result[1])
        else:
            faults[usable[k]] = picture_files.UNREADABLE
        yield "stage.encoding", (k + 1) / len(usable)
    _refuse_too_few(paths, faults)
    for reason in _reasons(paths, faults):
        warnings.warn(str(reason), stacklevel=1)
    return Encoded(rows, np.array(vectors), Pictures(np.array(thumbnails, np.uint8)))


def _encode_one(session: Any, path: Path) -> tuple[Floats, Any] | None:
    """Its vector and its thumbnail. Pillow and the model both let other threads run."""
    if not (picture := picture_files.upright_square(path)):
        return None
    [[vector]] = session.run(None, {"pixels": np.asarray(picture, np.float32)[None]})
    thumbnail = np.asarray(picture.resize((THUMBNAIL_SIDE, THUMBNAIL_SIDE)))
    return vector / (np.linalg.norm(vector) or 1), thumbnail


def _refuse_too_few(paths: Sequence[Path], faults: dict[int, str]) -> None:
    if faults and len(paths) - len(faults) < limits.MIN_POINTS:
        reasons = _reasons(paths, faults)
        raise InputError(say("library.too_few_pictures", reasons=reasons, least=limits.MIN_POINTS))


def _reasons(paths: Sequence[Path], faults: dict[int, str]) -> list[Message]:
    most = {"megapixels": MOST_PIXELS / 1e6, "megabytes": limits.MAX_PICTURE_BYTES / 1e6}
    reasons = []
    for code in sorted(set(faults.values())):
        names = [paths[row].name for row in sorted(faults) if faults[row] == code]
        shown: Message | str = ", ".join(names[:MOST_NAMED_FILES])
        if (more := len(names) - MOST_NAMED_FILES) > 0:
            shown = say("table.and_more", names=shown, count=more)
        reasons.append(say(code, count=len(names), names=shown, **most))
    return reasons
