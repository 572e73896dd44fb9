"""Picture files as vectors of unit length, and as thumbnails."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .. import limits
from ..arrays import Floats, Task
from ..pictures import Pictures
from . import loading
from .models import PICTURE_SIDE, THUMBNAIL_SIDE

ENDINGS = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".avif", ".heic", ".tif", ".tiff")


class Encoded(NamedTuple):
    rows: list[int]
    """Those of the files that could be decoded."""
    vectors: Floats
    thumbnails: Pictures


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in ENDINGS and not path.name.startswith(".")


def encode(paths: Sequence[Path], folder: Path | None = None) -> Task[Encoded]:
    session = loading.start("pictures", folder)
    rows, vectors, thumbnails = [], [], []
    for row, path in enumerate(paths):
        if picture := _upright_square(path):
            pixels = np.asarray(picture, np.float32)[None]
            [[vector]] = session.run(None, {"pixels": pixels})
            rows.append(row)
            vectors.append(vector / (np.linalg.norm(vector) or 1))
            thumbnails.append(np.asarray(picture.resize((THUMBNAIL_SIDE, THUMBNAIL_SIDE))))
        yield "stage.encoding", row / len(paths)
    return Encoded(rows, np.array(vectors), Pictures(np.array(thumbnails, np.uint8)))


def _upright_square(path: Path) -> Any:
    """The middle of a picture, on white where it is transparent. None if it can't be decoded."""
    images, operations = loading.needed("PIL.Image"), loading.needed("PIL.ImageOps")
    size = (PICTURE_SIDE, PICTURE_SIDE)
    try:
        if path.stat().st_size > limits.MAX_PICTURE_BYTES:
            return None
        with images.open(path) as picture:
            picture.draft("RGB", (4 * PICTURE_SIDE,) * 2)  # A large JPEG is decoded small.
            upright = operations.exif_transpose(picture)
            if upright.mode.startswith("I;16"):
                upright = upright.point(lambda level: level / 256)
            square = operations.fit(upright.convert("RGBA"), size)
    except (OSError, ValueError, SyntaxError, images.DecompressionBombError):
        return None
    return images.alpha_composite(images.new("RGBA", size, "white"), square).convert("RGB")
