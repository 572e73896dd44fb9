"""The hills of a map's density, joined unless a deep valley lies between them.

Regions are cut from them. Their number is never shown, as hills may touch.
"""

from typing import Any

import numpy as np

from ..arrays import Floats, Integers, Task, row_blocks
from ..backend import Backend
from ..neighbors import exact

SAMPLED_POINTS, LINKS, WEIGHED = 2500, 8, 60
VALLEY = 0.5
"""Hills stay apart if the pass between them is under this share of the lower one's height."""
LONGEST_LINK = 3
"""In widths of the density's kernel."""
MOST_HILLS = 20


def find_hills(y: Floats, backend: Backend) -> Task[Integers]:
    """Each point's hill, from 0 for the largest, or −1 in a speck that is too small."""
    y = y / max(np.abs(y).max(), 1e-30)
    sample = y[np.random.default_rng(0).permutation(len(y))[:SAMPLED_POINTS]]
    n, search = len(sample), backend.native(exact.searcher)(sample, False)
    near, distances = search(sample, min(n, WEIGHED))
    width = max(float(np.median(distances[:, min(n - 1, 6 + n // 300)])), 1e-3)
    density = np.exp(-((distances / width) ** 2) / 2).sum(axis=1)
    yield "stage.regions", 0.2
    is_link = distances[:, 1 : LINKS + 1] < LONGEST_LINK * np.maximum(
        width, distances[:, [min(3, n - 1)]]
    )
    peaks = _peaks(near[:, 1 : LINKS + 1], is_link, density)
    owners = np.empty(len(y), int)
    for block in row_blocks(len(y), n, 5_000_000):
        owners[block] = peaks[search(y[block], 1)[0][:, 0]]
        yield "stage.regions", 0.3 + 0.7 * block.stop / len(y)
    sizes = np.bincount(owners)
    largest = np.argsort(-sizes, kind="stable")[:MOST_HILLS]
    largest = largest[sizes[largest] >= max(3, min(len(y) // 100, 100))]
    numbers = np.full(len(sizes), -1)
    numbers[largest] = np.arange(len(largest))
    return numbers[owners]


def _peaks(near: Integers, is_link: Any, density: Floats) -> Integers:
    """Each point's peak. Links are taken from the highest down (Chazal and others 2013)."""
    first, place = np.nonzero(is_link)
    second, heights = near[first, place], density.tolist()
    passes, above = np.minimum(density[first], density[second]), list(range(len(density)))

    def peak(point: int) -> int:
        while above[point] != point:
            above[point] = above[above[point]]
            point = above[point]
        return point

    for link in np.argsort(-passes, kind="stable").tolist():
        lower, higher = sorted((peak(first[link]), peak(second[link])), key=heights.__getitem__)
        if passes[link] >= VALLEY * heights[lower]:
            above[lower] = higher
    return np.array([peak(point) for point in range(len(above))])
