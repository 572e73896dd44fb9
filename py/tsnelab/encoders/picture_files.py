"""Reads a picture file as the small square that the model takes."""

import math
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from .. import limits
from . import loading
from .models import MOST_PIXELS, PICTURE_SIDE

UNREADABLE = "library.unreadable_pictures"
TOO_LARGE = "library.large_pictures"
DECODING_ERRORS = (OSError, ValueError, SyntaxError)
WORKING_PIXELS = 4_000_000
"""A larger picture is thinned at once, as each later step makes a copy."""
BITS_PER_SAMPLE = 258
"""A tag of TIFF."""


def fault(path: Path) -> str | None:
    """The code of the message that says why a file can't be used. Only its header is read."""
    images = loading.needed("PIL.Image")
    try:
        if path.stat().st_size > limits.MAX_PICTURE_BYTES:
            return TOO_LARGE
        # Pillow warns of sizes that are refused here, and of damage that decoding will meet again.
        with warnings.catch_warnings(action="ignore"), images.open(path) as picture:
            return TOO_LARGE if math.prod(picture.size) > MOST_PIXELS else None
    except images.DecompressionBombError:
        return TOO_LARGE
    except DECODING_ERRORS:
        return UNREADABLE


def upright_square(path: Path) -> Any:
    """The middle of a picture, on white where it is transparent. None if it can't be decoded."""
    images, operations = loading.needed("PIL.Image"), loading.needed("PIL.ImageOps")
    size = (PICTURE_SIDE, PICTURE_SIDE)
    try:
        with images.open(path) as picture:
            picture.draft("RGB", (4 * PICTURE_SIDE,) * 2)  # A large JPEG is decoded small.
            picture.load()
            step = math.ceil(math.sqrt(math.prod(picture.size) / WORKING_PIXELS))
            thinned_size = [math.ceil(side / step) for side in picture.size]
            upright = operations.exif_transpose(picture.resize(thinned_size, images.NEAREST))
            if _has_over_8_bits(picture):
                upright = images.fromarray(_stretched(np.asarray(upright, np.float32)))
            square = operations.fit(upright.convert("RGBA"), size)
    except DECODING_ERRORS:
        return None
    return images.alpha_composite(images.new("RGBA", size, "white"), square).convert("RGB")


def _has_over_8_bits(picture: Any) -> bool:
    if picture.format == "TIFF" and picture.mode == "RGB":
        return bool(max(picture.tag_v2[BITS_PER_SAMPLE]) > 8)
    return bool(picture.mode.startswith(("I", "F")))


def _stretched(levels: Any) -> Any:
    """From black to white, as instruments seldom fill the range that their files could hold."""
    known = levels[np.isfinite(levels)]
    if not known.size:
        return np.zeros(levels.shape, np.uint8)
    low, high = np.percentile(known, (0.1, 99.9))  # A few hot pixels don't darken the rest.
    if low == high:
        low, high = known.min(), known.max()
    return np.nan_to_num(np.interp(levels, (low, high), (0, 255))).round().astype(np.uint8)
