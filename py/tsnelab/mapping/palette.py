"""The page's colours on white paper, as static/plot/palette.js has them. A test compares them."""

import numpy as np

from ..arrays import Floats, Integers

FIRST = "0072b2 d98200 009e73 c2569b 3d9fd6 c43c14 6a4bb5 8a8a14 7a4b2a 4d5761"
BLANK = "8b8796"
"""For points with no class."""
SCALE_END = 0.85
"""Of viridis, whose yellow end would vanish against the paper."""

PASSES, CLEAR_DIFFERENCE = 4, 40
"""As in static/plot/region-colors.js."""

_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
_WHITE = np.array([0.96422, 1, 0.82521])
_XYZ_TO_RGB = np.array(
    [
        [3.1338561, -1.6168667, -0.4906146],
        [-0.9787684, 1.9161415, 0.0334540],
        [0.0719453, -0.2289914, 1.4052427],
    ]
)


def class_colors(names: list[str]) -> Floats:
    """Red, green and blue, from 0 to 1, for each class."""
    return np.array([_color(k) if name else _from_hex(BLANK) for k, name in enumerate(names)])


def region_colors(y: Floats, of: Integers) -> Floats:
    """The class colours, in an order in which neighbouring regions differ."""
    near = _nearness(y, of)
    count = len(near)
    colors = np.array([_color(k) for k in range(max(count, len(FIRST.split())))])
    tints = _tints(colors)
    alike = np.exp(-((_gaps(tints) / CLEAR_DIFFERENCE) ** 2))
    near = np.pad(near, (0, len(colors) - count))
    order = np.arange(len(colors))
    for _ in range(PASSES):
        for a in range(count):
            for b in range(a + 1, len(order)):
                gains = (near[a] - near[b]) * (alike[order[a], order] - alike[order[b], order])
                if np.delete(gains, [a, b]).sum() > 1e-6:
                    order[[a, b]] = order[[b, a]]
    return colors[order[:count]]


def _gaps(points: Floats) -> Floats:
    return np.linalg.norm(points[:, None] - points, axis=2)


def _nearness(y: Floats, of: Integers) -> Floats:
    """For each two regions, from 1 if they lie on each other down to 0 if they are far apart."""
    regions = [y[of == k].astype(np.float64) for k in range(of.max() + 1)]
    centres = np.array([region.mean(axis=0) for region in regions])
    radii = np.sqrt([region.var(axis=0).sum() for region in regions])
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.nan_to_num(1 / (1 + (_gaps(centres) / (radii[:, None] + radii)) ** 4))


def _tints(colors: Floats) -> Floats:
    """CIELAB's a and b, of the colours as a screen has them."""
    shown = np.round(255 * colors) / 255
    linear = np.where(shown > 0.04045, ((shown + 0.055) / 1.055) ** 2.4, shown / 12.92)
    xyz = np.linalg.solve(_XYZ_TO_RGB, linear.T).T / _WHITE
    x, y, z = np.where(xyz > (6 / 29) ** 3, np.cbrt(xyz), xyz / (3 * (6 / 29) ** 2) + 4 / 29).T
    return np.column_stack([500 * (x - y), 200 * (y - z)])


def legible(color: Floats) -> Floats:
    """Deep enough to read as text on white."""
    return color * min(1, (0.15 / max(color**2.2 @ _LUMINANCE, 1e-9)) ** (1 / 2.2))


def _color(k: int) -> Floats:
    first = FIRST.split()
    return _from_hex(first[k]) if k < len(first) else _from_hcl(k * 137.508, 55, 38 + k % 3 * 11)


def _from_hex(digits: str) -> Floats:
    return np.array(list(bytes.fromhex(digits))) / 255


def _from_hcl(hue: float, chroma: float, lightness: float) -> Floats:
    """By way of CIELAB, under the D50 white."""
    a, b = chroma * np.cos(np.radians(hue)), chroma * np.sin(np.radians(hue))
    roots = (lightness + 16) / 116 + np.array([a / 500, 0, -b / 200])
    xyz = _WHITE * np.where(roots > 6 / 29, roots**3, 3 * (6 / 29) ** 2 * (roots - 4 / 29))
    linear = np.clip(_XYZ_TO_RGB @ xyz, 0, 1)
    return np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
