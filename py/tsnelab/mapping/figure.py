"""A map as a figure of matplotlib's: its points, its names, and its pictures or words."""

import io
import textwrap
from importlib import import_module
from typing import Any

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..messages import say
from .floor import Floor
from .fonts import Fonts
from .palette import SCALE_END, class_colors, legible, region_colors
from .picture import Level, Picture

SIZE_INCHES = (8, 6)
MOST_NAMES = 30
MOST_VECTOR_POINTS = 20_000
NAME_POINTS = (9, 13)
"""For the smallest and the largest of classes."""
TITLE_POINTS, KEY_POINTS, WORD_POINTS, PICTURE_POINTS = 15, 9, 6.5, 20
SHADE_POINTS = (7, 18)
"""How far the shade reaches from a point, among many and among few."""
SHADE_OPACITY = 0.22
LINE_LETTERS = 20
LONGEST_WORD = 20
LEAST_PARTED = 0.4
"""A class with a smaller share of the points around its own is named in a key."""
DRAWN_SAMPLE = 5000


def _matplotlib(module: str) -> Any:
    try:
        return import_module(f"matplotlib.{module}")
    except ImportError as error:
        raise InputError(say("library.no_matplotlib")) from error


def as_file(picture: Picture, kind: str) -> bytes:
    """With no window, and no change to pyplot's state."""
    figure = _matplotlib("figure").Figure(figsize=SIZE_INCHES)
    draw(picture, _whole_axes(figure, picture))
    buffer = io.BytesIO()
    figure.savefig(buffer, dpi=200, format=kind)
    return buffer.getvalue()


def _whole_axes(figure: Any, picture: Picture) -> Any:
    return figure.add_axes((0.03, 0.02, 0.94, 0.89 if picture.title else 0.96))


def draw(picture: Picture, ax: Any = None) -> Any:
    ax = ax or _whole_axes(_matplotlib("pyplot").figure(figsize=SIZE_INCHES), picture)
    y, colors, words = picture.positions[:, :2], picture.colors, _words_of(picture)
    level = colors if isinstance(colors, Level) and len(colors.names) <= MOST_NAMES else None
    written = [picture.title, picture.color_name, *words, *(level.names if level else [])]
    fonts = Fonts(_matplotlib("font_manager"), written)
    if colors is None:
        inks = np.tile(class_colors(["all"]), (len(y), 1))
    elif isinstance(colors, Level):
        inks = _palette_of(colors, picture.positions)[colors.of]
    else:
        inks = _draw_scale(ax, fonts, colors, picture.color_name)
    size = np.clip(9000 / len(y) ** 0.95, 0.15, 45) / (4 if picture.pictures or words else 1)
    size *= min(1, _width_inches(ax) / 7) ** 2
    ax.scatter(*y.T, s=size, c=inks, linewidths=0, rasterized=len(y) > MOST_VECTOR_POINTS)
    ax.set_axis_off()
    scale = _lettering_scale(ax)
    title = fonts.printable(picture.title)
    ax.set_title(title, loc="left", fontsize=TITLE_POINTS * scale, **fonts.style(bold=True))

    floor = _draw_level(ax, fonts, y, level, picture) if level else Floor(ax, y)
    for row in np.random.default_rng(0).permutation(len(y))[:DRAWN_SAMPLE]:
        if picture.pictures:
            pixels = picture.pictures.values[row]
            side = PICTURE_POINTS * (0.7 if pixels.shape[2] == 1 else 1.4)
            if floor.claim(floor.cells[row], (side, side)):
                _draw_picture(ax, y[row], pixels, side, inks[row])
        elif words and floor.claim(floor.cells[row], _word_size(words[row])):
            _write(ax, fonts, words[row], WORD_POINTS, "0.2").set_position(y[row])
    return ax


def _palette_of(level: Level, positions: Floats) -> Floats:
    return region_colors(positions, level.of) if level.typical else class_colors(level.names)


def _words_of(picture: Picture) -> list[str]:
    """The texts, if they are short enough to be their points. Sentences would hide others."""
    texts = picture.texts
    if not texts or np.quantile([len(text.split()) for text in texts], 0.9) > 2:
        return []
    are_words = all(len(text) <= LONGEST_WORD and not text.endswith("。") for text in texts[:200])
    return texts if are_words else []


def _word_size(word: str) -> tuple[float, float]:
    """Measuring thousands would be slow. Chinese and Korean letters are square."""
    width = sum(1 if sign >= "\u2e80" else 0.62 for sign in word)
    return WORD_POINTS * (width + 0.5), 1.3 * WORD_POINTS


def _width_inches(ax: Any) -> float:
    return float(ax.get_window_extent().width / ax.figure.dpi)


def _lettering_scale(ax: Any) -> float:
    """One panel of many has smaller letters."""
    return float(np.clip(_width_inches(ax) / 6, 0.65, 1))


def _draw_scale(ax: Any, fonts: Fonts, values: Floats, name: str) -> Floats:
    """Gives each point's colour."""
    viridis = _matplotlib("cm").ScalarMappable(cmap="viridis").get_cmap()
    ramp = _matplotlib("colors").ListedColormap(viridis(np.linspace(0, SCALE_END, 256)))
    scale = _matplotlib("cm").ScalarMappable(cmap=ramp.with_extremes(bad="0.88"))
    inks = scale.to_rgba(values)[:, :3]
    bar = ax.figure.colorbar(scale, ax=ax, shrink=0.45, fraction=0.08, pad=0.01)
    bar.outline.set_visible(False)
    bar.set_label(fonts.printable(name), **fonts.style())
    return inks


def _draw_level(ax: Any, fonts: Fonts, y: Floats, level: Level, picture: Picture) -> Floor:
    """Each name stands on or beside its points. If any can't, all go in a key."""
    floor, palette = Floor(ax, y), _palette_of(level, picture.positions)
    members = [np.flatnonzero(level.of == k) for k in range(len(level.names))]
    reach = np.clip(70 / len(y) ** 0.3, *SHADE_POINTS) * _lettering_scale(ax)
    densities = np.array([floor.blurred(floor.counts(rows), reach) for rows in members])
    shares = densities / densities.sum(axis=0).clip(1e-300)
    is_parted = [
        own[tuple(floor.cells[rows].T)].mean() > LEAST_PARTED
        for own, rows in zip(shares, members, strict=True)
    ]
    largest, written, keyed = max(map(len, members)), [], []
    for k, (name, rows) in enumerate(zip(level.names, members, strict=True)):
        if not name and picture.pictures and level.typical:
            side, row = 2.2 * PICTURE_POINTS, level.typical[k]
            if floor.claim(floor.cells[row], (side, side)):
                _draw_picture(ax, y[row], picture.pictures.values[row], side - 4, palette[k], 2)
        elif name:
            points = np.interp(len(rows) / largest, (0, 1), NAME_POINTS) * _lettering_scale(ax)
            text = _write(ax, fonts, _in_lines(name), points, legible(palette[k]), bold=True)
            width, height = text.get_window_extent().size * 72 / ax.figure.dpi
            place = (
                floor.place_name(rows, shares[k], (width + 8, height + 5)) if is_parted[k] else None
            )
            if place is None:
                text.remove()
                keyed.append(k)
            else:
                text.set_position(place)
                written.append(text)
    if keyed:
        for text in written:
            text.remove()
        return Floor(ax, y, _draw_key(ax, fonts, level.names, palette))
    _draw_shade(ax, floor, densities, palette)
    return floor


def _draw_shade(ax: Any, floor: Floor, densities: Floats, palette: Floats) -> None:
    total = densities.sum(axis=0)
    usual = np.median(total[tuple(floor.cells.T)])
    weights = (densities / total.clip(1e-300)) ** 4  # So that neighbours' colours hardly mix.
    colors = np.einsum("kxy,kc->yxc", weights / weights.sum(axis=0).clip(1e-300), palette)
    image = np.dstack([colors.clip(0, 1), SHADE_OPACITY * np.tanh(2 * total.T / usual)])
    ax.imshow(image, extent=floor.extent, origin="lower", interpolation="bilinear", zorder=0)


def _draw_key(ax: Any, fonts: Fonts, names: list[str], palette: Floats) -> float:
    """Gives its width, in printer's points."""
    line = _matplotlib("lines").Line2D
    named = [k for k, name in enumerate(names) if name]
    dots = [line([], [], marker="o", linestyle="", color=palette[k]) for k in named]
    size = KEY_POINTS * _lettering_scale(ax)
    options = {"frameon": False, "handletextpad": 0.2, "borderaxespad": 0, "labelspacing": 0.4}
    key = ax.legend(dots, [" "] * len(dots), loc="center right", fontsize=size, **options)
    for text, k in zip(key.get_texts(), named, strict=True):
        text.set(text=fonts.printable(_shortened(names[k], 2 * LINE_LETTERS)), **fonts.style())
    return float(key.get_window_extent().width * 72 / ax.figure.dpi)


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _in_lines(name: str) -> str:
    """A name of two terms breaks between them."""
    terms = name.replace(", ", ",\n", 1).split("\n") if len(name) > 14 else [name]
    lines = [line for term in terms for line in textwrap.wrap(term, LINE_LETTERS + 4)]
    return "\n".join(lines[:3]) + "…" * (len(lines) > 3)


def _write(ax: Any, fonts: Fonts, text: str, points: float, color: Any, bold: bool = False) -> Any:
    rim = _matplotlib("patheffects").withStroke(linewidth=points / 3, foreground="white")
    style = {"ha": "center", "va": "center", "linespacing": 1.05, **fonts.style(bold)}
    text = fonts.printable(text)
    return ax.text(0, 0, text, fontsize=points, color=color, path_effects=[rim], zorder=5, **style)


def _draw_picture(
    ax: Any, place: Floats, pixels: Any, side: float, ink: Floats, frame: float = 0
) -> None:
    image = pixels / 255 if pixels.shape[2] == 3 else 1 - pixels / 255 * (1 - ink)
    boxes = _matplotlib("offsetbox")
    stamp = boxes.OffsetImage(image, zoom=side / len(pixels))
    border = {"edgecolor": ink, "linewidth": 2 * frame}
    ax.add_artist(boxes.AnnotationBbox(stamp, place, frameon=frame > 0, pad=0, bboxprops=border))
