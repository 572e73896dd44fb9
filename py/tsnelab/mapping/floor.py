"""A figure's axes as a grid of cells. Names, pictures and words take whole cells, so none meet."""

from typing import Any

import numpy as np

from ..arrays import Floats, Integers

CELLS = 192
"""Across the axes."""
MARGIN = 1.16
NEAR_POINTS = 14
"""How far a point's colour reaches, in printer's points."""


class Floor:
    """Sets the axes' limits, at one scale, and hands out its cells."""

    def __init__(self, ax: Any, y: Floats, reserved: float = 0) -> None:
        """`reserved` is the width that stays empty on the right, in printer's points."""
        box = ax.get_window_extent()
        self.shape = np.array([CELLS, max(1, round(CELLS * box.height / box.width))])
        self.cell_points = box.width * 72 / ax.figure.dpi / CELLS
        used = self.shape - [min(CELLS // 2, int(reserved / self.cell_points)), 0]
        self.unit = max(MARGIN * (np.ptp(y, axis=0) / used).max(), 1e-6)
        self.corner = (y.min(axis=0) + y.max(axis=0) - self.unit * used) / 2
        far = self.corner + self.unit * self.shape
        self.extent = self.corner[0], far[0], self.corner[1], far[1]
        ax.set(xlim=self.extent[:2], ylim=self.extent[2:], aspect="equal")
        self.cells = ((y - self.corner) / self.unit).astype(int)
        self.taken = np.zeros(self.shape, bool)
        self.taken[used[0] :] = True

    def counts(self, rows: Integers | slice) -> Floats:
        """How many of some points are in each cell."""
        places = np.ravel_multi_index(tuple(self.cells[rows].T), tuple(self.shape))
        return np.bincount(places, minlength=self.shape.prod()).reshape(self.shape).astype(float)

    def blurred(self, values: Floats, points: float) -> Floats:
        """By a Gaussian whose width is in printer's points."""
        steps = (np.arange(side) * self.cell_points / points for side in self.shape)
        across, up = (np.exp(-((step[:, None] - step) ** 2) / 2) for step in steps)
        return across @ values @ up

    def claim(self, cell: Integers, size: tuple[float, float]) -> bool:
        """Takes the cells of a box whose size is in printer's points, if they are all free."""
        low, high = cell - self._half(size), cell + self._half(size)
        box = slice(low[0], high[0]), slice(low[1], high[1])
        if (low < 0).any() or (high > self.shape).any() or self.taken[box].any():
            return False
        self.taken[box] = True
        return True

    def place_name(self, rows: Integers, share: Floats, size: tuple[float, float]) -> Floats | None:
        """Takes the best place on or beside some points, if any is free, and gives its middle.

        A name has no line to its points, so it stands where they have most of the density. `share`
        is theirs in each cell.
        """
        half, own, every = self._half(size), self.counts(rows), self.counts(slice(None))
        around = half + round(NEAR_POINTS / self.cell_points)
        own_near, all_near = _box_sums(own, around), _box_sums(every, around)
        purity = own_near / np.maximum(1, all_near)
        is_free = _box_sums(self.taken.astype(float), half, outside=1) == 0
        allowed = is_free & (share > 0.5) & (own_near > 0)
        if not allowed.any():
            return None
        # A point is hidden by the letters, and so is one that they touch.
        hidden = _box_sums(every, half + 1) / _box_sums(own, half + 1).max()
        nearness = np.sqrt(own_near / own_near.max())
        merit = nearness + purity + share - 1.2 * np.sqrt(np.minimum(hidden, 2))
        best = np.array(np.unravel_index(np.where(allowed, merit, -np.inf).argmax(), merit.shape))
        self.claim(best, size)
        return self.corner + self.unit * best

    def _half(self, size: tuple[float, float]) -> Integers:
        return np.ceil(np.array(size) / self.cell_points / 2).astype(int)


def _box_sums(values: Floats, half: Integers, outside: float = 0) -> Floats:
    """For each cell, the sum over the box from `half` cells before it to `half` after its start."""
    padded = np.pad(values, [(side + 1, side - 1) for side in half], constant_values=outside)
    sums = padded.cumsum(axis=0).cumsum(axis=1)
    width, height = 2 * half
    strips = sums[width:] - sums[:-width]
    return strips[:, height:] - strips[:, :-height]
