"""A map as a figure of matplotlib's: its points, its names, and its pictures or texts."""

import io
import re
import textwrap
from importlib import import_module
from typing import Any

import numpy as np

from ..arrays import Floats, Integers
from ..errors import InputError
from ..messages import say
from .palette import SCALE_END, class_colors, region_colors
from .picture import Level, Picture

SIZE_INCHES = (8, 6)
CELLS = 120
"""Across the axes. Names, pictures and texts take whole cells, so that none covers another."""
MOST_NAMES = 30
MOST_VECTOR_POINTS = 20_000
NAME_POINTS, TEXT_POINTS, PICTURE_POINTS = 10, 6, 20
DRAWN_SAMPLE = 5000


def _matplotlib(module: str) -> Any:
    try:
        return import_module(f"matplotlib.{module}")
    except ImportError as error:
        raise InputError(say("library.no_matplotlib")) from error


def as_file(picture: Picture, kind: str) -> bytes:
    """With no window, and no change to pyplot's state."""
    figure = _matplotlib("figure").Figure(figsize=SIZE_INCHES)
    draw(picture, figure.add_axes((0.02, 0.02, 0.96, 0.9 if picture.title else 0.96)))
    buffer = io.BytesIO()
    figure.savefig(buffer, dpi=200, format=kind)
    return buffer.getvalue()


def draw(picture: Picture, ax: Any = None) -> Any:
    ax = ax or _matplotlib("pyplot").subplots(figsize=SIZE_INCHES)[1]
    y, colors = picture.positions[:, :2], picture.colors
    if colors is None:
        inks = np.tile(class_colors(["all"]), (len(y), 1))
    elif isinstance(colors, Level):
        are_regions = bool(colors.typical)
        palette = (
            region_colors(picture.positions, colors.of)
            if are_regions
            else class_colors(colors.names)
        )
        inks = palette[colors.of]
    else:
        viridis = _matplotlib("cm").ScalarMappable(cmap="viridis").get_cmap()
        ramp = _matplotlib("colors").ListedColormap(viridis(np.linspace(0, SCALE_END, 256)))
        scale = _matplotlib("cm").ScalarMappable(cmap=ramp.with_extremes(bad="0.88"))
        inks = scale.to_rgba(colors)[:, :3]
        bar = ax.figure.colorbar(scale, ax=ax, shrink=0.5)
        bar.set_label(_printable(picture.color_name), parse_math=False)
    size = np.clip(12_000 / len(y) ** 0.9, 0.15, 30) / (4 if picture.pictures else 1)
    ax.scatter(*y.T, s=size, c=inks, linewidths=0, rasterized=len(y) > MOST_VECTOR_POINTS)
    ax.set_title(_printable(picture.title), loc="left", fontweight="bold", parse_math=False)
    ax.set_axis_off()

    floor = _Floor(ax, y)
    if isinstance(colors, Level) and len(colors.names) <= MOST_NAMES:
        for number, name in enumerate(colors.names):
            _name(ax, floor, name, np.flatnonzero(colors.of == number), 0.8 * palette[number])
    for row in np.random.default_rng(0).permutation(len(y))[:DRAWN_SAMPLE]:
        if picture.pictures:
            _picture(ax, floor, row, picture.pictures.values[row], inks[row])
        elif picture.texts:
            _text(ax, floor, row, picture.texts[row])
    return ax


def _printable(text: str) -> str:
    """XML has no way to write a control character, so one would break an SVG."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)


class _Floor:
    """Sets the axes' limits, at one scale, and hands out its cells."""

    def __init__(self, ax: Any, y: Floats) -> None:
        box = ax.get_window_extent()
        self.shape = np.array([CELLS, round(CELLS * box.height / box.width)])
        self.cell_points = box.width * 72 / ax.figure.dpi / CELLS
        self.unit = max(1.2 * (np.ptp(y, axis=0) / self.shape).max(), 1e-12)
        self.corner = (y.min(axis=0) + y.max(axis=0) - self.unit * self.shape) / 2
        far = self.corner + self.unit * self.shape
        ax.set(xlim=(self.corner[0], far[0]), ylim=(self.corner[1], far[1]), aspect="equal")
        self.y = y
        self.cells = ((y - self.corner) / self.unit).astype(int)
        self.counts = np.zeros(self.shape)
        np.add.at(self.counts, tuple(self.cells.T), 1)
        self.taken = np.zeros(self.shape, bool)

    def box(self, cell: Integers, width: float, height: float) -> tuple[slice, slice] | None:
        """The cells of a box whose size is in points, if they are all free."""
        half = np.ceil(np.array([width, height]) / self.cell_points / 2).astype(int)
        low, high = cell - half, cell + half
        box = slice(low[0], high[0]), slice(low[1], high[1])
        is_free = (low >= 0).all() and (high <= self.shape).all() and not self.taken[box].any()
        return box if is_free else None

    def claim(self, cell: Integers, width: float, height: float) -> bool:
        if box := self.box(cell, width, height):
            self.taken[box] = True
        return bool(box)


def _size_of(text: str, points: float) -> tuple[float, float]:
    lines = text.split("\n")
    return 0.62 * points * max(map(len, lines)), 1.25 * points * len(lines)


def _name(ax: Any, floor: _Floor, name: str, rows: Integers, color: Floats) -> None:
    """In the nearest place that hides no points, with a line to its class."""
    text = textwrap.fill(_printable(name), 22, max_lines=3, placeholder="…")
    if not text:
        return
    size = _size_of(text, NAME_POINTS)
    own = floor.cells[rows[:: max(1, len(rows) // 200)]]
    gaps = np.linalg.norm(own[:, None] - own, axis=2)
    anchor = own[np.median(gaps, axis=1).argmin()]
    places = np.indices(floor.shape // 2).reshape(2, -1).T * 2
    distances = np.linalg.norm(places - anchor, axis=1)
    best, least = anchor, np.inf
    for place in distances.argsort():
        if distances[place] >= least:
            break
        if box := floor.box(places[place], *size):
            cost = distances[place] + floor.counts[box].sum() * 8 * min(1, 2000 / len(floor.y))
            best, least = (places[place], cost) if cost < least else (best, least)
    floor.claim(best, *size)
    target = own[np.linalg.norm(own - (anchor + best) / 2, axis=1).argmin()]
    ax.annotate(
        text,
        floor.corner + floor.unit * (target + 0.5),
        floor.corner + floor.unit * best,
        arrowprops={"arrowstyle": "-", "color": color, "linewidth": 0.6},
        **_lettering(NAME_POINTS, color),
        fontweight="bold",
        zorder=5,
    )


def _lettering(points: float, color: Any) -> dict[str, Any]:
    rim = {"facecolor": "white", "alpha": 0.6, "linewidth": 0, "pad": 0.5}
    centred = {"ha": "center", "va": "center"}
    return {"fontsize": points, "color": color, "bbox": rim, "parse_math": False, **centred}


def _text(ax: Any, floor: _Floor, row: int, whole: str) -> None:
    text = textwrap.fill(_printable(whole[:200]), 26, max_lines=2, placeholder="…")
    width, height = _size_of(text, TEXT_POINTS)
    room = 2.2 if " " in whole else 1  # Sentences leave the points in sight.
    if floor.claim(floor.cells[row], width * room**0.5, height * room):
        ax.text(*floor.y[row], text, **_lettering(TEXT_POINTS, "0.25"))


def _picture(ax: Any, floor: _Floor, row: int, pixels: Any, ink: Floats) -> None:
    points = PICTURE_POINTS * (0.7 if pixels.shape[2] == 1 else 1.4)
    if not floor.claim(floor.cells[row], points, points):
        return
    image = pixels / 255 if pixels.shape[2] == 3 else 1 - pixels / 255 * (1 - ink)
    boxes = _matplotlib("offsetbox")
    stamp = boxes.OffsetImage(image, zoom=points / len(pixels))
    ax.add_artist(boxes.AnnotationBbox(stamp, floor.y[row], frameon=False, pad=0))
