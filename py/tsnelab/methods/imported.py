"""A map made elsewhere, as a method: it has no steps, and its points stay where they were put."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..arrays import Floats, Integers, Task
from ..forces.pairs import Pairs
from ..settings import CommonSettings
from .declarations import Cost, Panels
from .method import Method, State
from .placement import place_new_points
from .tsne import Tsne

IMPORTED = "imported"
PLACED_BY = 5
"""Neighbours. Nothing is known of the forces that would have placed a new row."""


@dataclass(frozen=True)
class NoFormulas:
    pass


class Imported(Method[CommonSettings, NoFormulas, State]):
    """Its settings only say by which distances it is judged."""

    settings_type = CommonSettings
    formulas_type = NoFormulas
    views = {}  # noqa: RUF012
    loss = ""
    sliders = ()
    cost = Cost(reach=(), pairs_per_reach=0)
    panels = Panels(advanced={"distances": ("metric", "pca")}, comparisons=(), export=None)
    length = ""
    ignores = ("seed", "dims", "init", "start_spread", "shuffle", "supervision")
    neighbor_count = 0

    @property
    def neighbors_key(self) -> object:
        return self.space

    def graph(self) -> Task[Pairs]:
        yield from self.space.reduce()
        return Pairs(np.zeros(self.space.n + 1, int), np.arange(0), np.empty(0))

    supervised_graph = graph

    def for_reruns(self) -> Method[Any, Any, Any]:
        settings = Tsne.settings_type(**vars(self.settings))
        return Tsne(self.space, Tsne.capped(settings, self.space.n))

    def at_rest(self, positions: Floats, steps: int) -> State:
        return State(positions, 0, math.nan)

    def take_over(self, state: State, before: Self | None) -> State:
        return state

    def step(self, state: State) -> State:
        return state

    def weights_of(self, distances: Floats) -> tuple[Floats, int]:
        return np.ones(len(distances)), len(distances)

    def place(self, positions: Floats, data: Any) -> Floats:
        def amid(neighbors: Integers, _: Floats) -> Floats:
            middles: Floats = np.median(positions[neighbors], axis=1)
            return middles

        count = min(PLACED_BY, self.space.n - 1)
        return place_new_points(self.space, positions, data, count, amid)

    def describe(self) -> dict[str, Any]:
        return {"method": IMPORTED}
