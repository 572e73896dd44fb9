"""Made-up data whose true shape is known.

Most are after Wattenberg, Viégas and Johnson, "How to Use t-SNE Effectively" (Distill, 2016).
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from .. import limits
from ..arrays import Floats, Integers
from ..table import Table
from .entry import Entry, Slider, labelled


def _classes(features: Floats, cluster: Integers) -> Table:
    return labelled(features, {"cluster": ["ABCD"[c] for c in cluster]})


def _along(features: Floats) -> Table:
    """Points that lie in order along a curve."""
    return labelled(features, {"position": np.linspace(0, 1, len(features))})


def _angles(points: int) -> Floats:
    return np.linspace(0, 2 * np.pi, points, endpoint=False)


def _by_first_axis(features: Floats) -> Table:
    return labelled(features, {"first coordinate": features[:, 0].astype(np.float64)})


def blobs(random: Generator, points: int, dimensions: int, spread: float) -> Table:
    centres = random.normal(0, 5, (4, dimensions))
    cluster = np.arange(points) % 4
    noise = spread * random.standard_normal((points, dimensions))
    return _classes(centres[cluster] + noise, cluster)


def subgroups(random: Generator, points: int, spread: float) -> Table:
    """Three groups, of four subgroups each. Perplexity decides which of the two the map shows."""
    subgroup = np.arange(points) % 12
    centres = random.normal(0, 3, (3, 30))[subgroup % 3] + random.normal(0, 1, (12, 30))[subgroup]
    return _classes(centres + spread * random.standard_normal((points, 30)), subgroup % 3)


def _in_a_row(random: Generator, shape: tuple[int, int], places: Any, widths: Any) -> Table:
    """Gaussian clusters at `places` along the first axis."""
    cluster = np.arange(shape[0]) % len(places)
    features = random.standard_normal(shape) * np.take(widths, cluster)[:, None]
    features[:, 0] += np.take(places, cluster)
    return _classes(features, cluster)


def two_clusters(random: Generator, points: int, dimensions: int, spread: float) -> Table:
    return _in_a_row(random, (points, dimensions), [0, 10], [spread] * 2)


def three_clusters(random: Generator, points: int, dimensions: int, spread: float) -> Table:
    return _in_a_row(random, (points, dimensions), [0, 10, 50], [spread] * 3)


def unequal(random: Generator, points: int, dimensions: int, spread: float) -> Table:
    return _in_a_row(random, (points, dimensions), [0, 20], [1, 1 / spread])


def nested(random: Generator, points: int, dimensions: int, spread: float) -> Table:
    return _in_a_row(random, (points, dimensions), [0, 0], [1, spread])


def long_clusters(random: Generator, points: int, spread: float) -> Table:
    cluster = np.arange(points) % 2
    line = np.linspace(0, 100, points)[:, None] + np.outer(cluster, [20, -20])
    return _classes(line + random.normal(0, spread, (points, 2)), cluster)


def grid(random: Generator, points: int) -> Table:
    side = round(points**0.5)
    return _by_first_axis(np.indices((side, side), float).reshape(2, -1).T)


def circle(random: Generator, points: int) -> Table:
    t = _angles(points)
    return _along(np.column_stack([np.cos(t), np.sin(t)]))


def random_circle(random: Generator, points: int) -> Table:
    t = np.sort(random.uniform(0, 2 * np.pi, points))
    return _along(np.column_stack([np.cos(t), np.sin(t)]))


def noisy_circle(random: Generator, points: int, spread: float) -> Table:
    """After Kobak and Linderman (2021)."""
    t = _angles(points)
    ring = np.column_stack([np.cos(t), np.sin(t), np.zeros(points)])
    return _along(ring + random.normal(0, spread / 100, ring.shape))


def noise(random: Generator, points: int, dimensions: int) -> Table:
    return Table(random.standard_normal((points, dimensions)))


def ellipsoid(random: Generator, points: int, dimensions: int) -> Table:
    return _by_first_axis(random.normal(0, 1 / np.arange(1, dimensions + 1), (points, dimensions)))


def trefoil(random: Generator, points: int) -> Table:
    t = _angles(points)
    knot = [np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t), -np.sin(3 * t)]
    return _along(np.column_stack(knot))


def _rings(points: int, gap: float) -> Table:
    """Two unit rings at right angles, with their centres `gap` apart."""
    t, second = _angles(points), np.arange(points) % 2
    features = [np.cos(t) + gap * second, np.sin(t) * (1 - second), np.sin(t) * second]
    return _classes(np.column_stack(features), second)


def linked_rings(random: Generator, points: int) -> Table:
    return _rings(points, 1)


def unlinked_rings(random: Generator, points: int) -> Table:
    return _rings(points, 3)


def swiss_roll(random: Generator, points: int, spread: float) -> Table:
    t = 1.5 * np.pi * (1 + 2 * np.sort(random.random(points)))
    sheet = np.column_stack([t * np.cos(t), t * np.sin(t), random.uniform(0, 21, points)])
    return _along(sheet + random.normal(0, spread, sheet.shape))


def orthogonal_steps(random: Generator, points: int) -> Table:
    limits.check_size(points, points)
    return _along(np.tri(points))


def random_walk(random: Generator, points: int, dimensions: int) -> Table:
    return _along(random.standard_normal((points, dimensions)).cumsum(axis=0))


def random_jumps(random: Generator, points: int, dimensions: int, spread: float) -> Table:
    walk = random_walk(random, points, dimensions).features
    return _along(walk + random.normal(0, spread, walk.shape))


def equidistant(random: Generator, points: int, spread: float) -> Table:
    limits.check_size(points, points)
    return Table(np.diag(1 + spread * random.random(points)))


def cube(random: Generator, points: int, dimensions: int) -> Table:
    return _by_first_axis(random.random((points, dimensions)))


SLOW_MOTION = {"exaggeration": 1, "start_spread": 0.2, "warm_up": 200}
"""For the first run that anyone sees. Exaggeration would crush each blob to a dot at once."""
CLUSTERED = (blobs, subgroups, two_clusters, three_clusters, unequal)


def _toy(
    make: Callable[..., Table],
    points: int,
    dimensions: int = 0,
    spread: Slider | None = None,
    **presets: Any,
) -> Entry:
    sliders = {"points": Slider("points", points, 20, 2000)}
    if dimensions:
        sliders["dimensions"] = Slider("dimensions", dimensions, 2, 100)
    if spread:
        sliders["spread"] = spread
    usual = SLOW_MOTION if make is blobs else {"perplexity": 30, "steps": 1000, "speed": 2}
    return Entry(make, sliders, usual | presets, has_clusters=make in CLUSTERED)


SPREAD = Slider("spread", 1, 0.2, 8)
_ENTRIES = [
    _toy(blobs, 80, 6, SPREAD),
    _toy(subgroups, 240, 0, Slider("spread", 0.8, 0.2, 8), perplexity=15),
    _toy(two_clusters, 100, 2, SPREAD),
    _toy(three_clusters, 150, 2, SPREAD),
    _toy(unequal, 150, 2, Slider("size_ratio", 10, 1, 50)),
    _toy(long_clusters, 150, 0, Slider("spread", 2, 0.2, 8)),
    _toy(nested, 150, 50, Slider("size_ratio", 50, 1, 100)),
    _toy(noise, 500, 100),
    _toy(ellipsoid, 200, 50),
    _toy(grid, 225),
    _toy(circle, 100),
    _toy(random_circle, 100),
    _toy(noisy_circle, 1000, 0, Slider("spread", 0.5, 0.1, 8), perplexity=15),
    _toy(trefoil, 150),
    _toy(linked_rings, 200),
    _toy(unlinked_rings, 200),
    _toy(swiss_roll, 1000, 0, Slider("spread", 0.1, 0.01, 2)),
    _toy(orthogonal_steps, 200),
    _toy(random_walk, 200, 100),
    _toy(random_jumps, 200, 100, Slider("spread", 2, 0.2, 8)),
    _toy(equidistant, 100, 0, Slider("spread", 0.1, 0.01, 1)),
    _toy(cube, 300, 10),
]
TOYS = {entry.make.__name__: entry for entry in _ENTRIES}
