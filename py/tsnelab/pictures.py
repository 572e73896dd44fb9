"""Small square pictures, which a map draws in place of its points."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Task, row_blocks

LARGEST_SIDE = 64
SMALLEST_SIDE = 6
SAMPLED_ROWS = 300


class Pictures(NamedTuple):
    values: NDArray[np.uint8]
    """Shaped (points, side, side, channels). One channel is ink on paper, and three are RGB."""

    def for_page(self) -> Any:
        _, side, _, channels = self.values.shape
        return {"values": self.values.ravel(), "side": side, "channels": channels}


def are_picture_shaped(shape: tuple[int, ...]) -> bool:
    """Of one item of an array: (height, width), or that with 1, 3 or 4 channels at either end."""
    if len(shape) == 3 and {shape[0], shape[2]} & {1, 3, 4}:
        shape = shape[:2] if shape[2] <= 4 else shape[1:]
    return len(shape) == 2 and min(shape) >= SMALLEST_SIDE and max(shape) <= 2 * min(shape)


def square_shape(rows: Floats) -> tuple[int, ...]:
    """The shape of flattened square pictures, or (). A pixel is like those beside and below it."""
    side = math.isqrt(rows.shape[1])
    if side < 8 or side * side != rows.shape[1]:
        return ()
    sample = np.nan_to_num(rows[:: max(1, len(rows) // SAMPLED_ROWS)])
    sample = sample - sample.mean(axis=0)
    spread = (sample**2).mean() or 1
    beside, between, below = (
        (sample[:, gap:] * sample[:, :-gap]).mean() / spread for gap in (1, side // 2, side)
    )
    return (side, side) if min(beside, below) > max(0.3, between + 0.2) else ()


def from_pixels(rows: Floats, shape: tuple[int, ...]) -> Task[Pictures]:
    """`rows` are pictures of that shape, flattened, in any range of values."""
    sample = np.nan_to_num(_squares(rows[:: max(1, len(rows) // SAMPLED_ROWS)], shape))
    low = float(sample.min())
    scale = 255 / (float(sample.max()) - low or 1)
    edge = (np.median(np.concatenate([sample[:, 0], sample[:, :, 0]])) - low) * scale
    # Grey pictures on a plain ground are drawings, which take their class's colour.
    is_ink = sample.shape[3] == 1 and not 25 < edge < 230
    values = np.empty((len(rows), *sample.shape[1:3], 1 if is_ink else 3), np.uint8)
    for block in row_blocks(*rows.shape):
        levels = (_squares(rows[block], shape) - low) * scale
        if not 0 <= levels.min() <= levels.max() <= 255:
            levels = np.fmin(np.fmax(levels, 0), 255)  # NaN becomes 0.
        values[block] = 255 - levels if is_ink and edge > 25 else levels
        yield "stage.pictures", block.stop / len(rows)
    return Pictures(values)


def _squares(rows: Floats, shape: tuple[int, ...]) -> Floats:
    """The middle of each picture, with its channels last and no transparency, and small enough."""
    pictures = rows.reshape(len(rows), *shape)
    if len(shape) == 2:
        pictures = pictures[..., None]
    elif shape[2] > 4:
        pictures = np.moveaxis(pictures, 1, 3)
    _, height, width, _ = pictures.shape
    shrink = math.ceil(min(height, width) / LARGEST_SIDE)
    side = min(height, width) // shrink
    top = (height - side * shrink) // 2
    left = (width - side * shrink) // 2
    middle = pictures[:, top : top + side * shrink, left : left + side * shrink, :3]
    if shrink == 1:
        return middle
    return middle.reshape(len(rows), side, shrink, side, shrink, -1).mean(axis=(2, 4))
