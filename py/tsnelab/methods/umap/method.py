"""UMAP as a method: its graph is fuzzy, its loss a cross-entropy, and a step is an epoch."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from ... import limits, memory
from ...arrays import Floats, Integers, Task
from ...errors import DivergedError, InputError
from ...forces.pairs import Pairs
from ...messages import say
from ...neighbors.metric_space import MetricSpace
from ..declarations import Slider
from ..method import Method, State
from ..placement import place_new_points
from . import epoch, graph, page, placement, views
from .formulas import Formulas
from .kernel import fit_kernel
from .kernels import choose_kernels
from .settings import Settings

START_SIDE = 10
WARMED_RATE, WARMED_EPOCHS = 0.5, 300
"""The rate falls to nothing, so after a change it is raised to this share, and falls again."""


@dataclass(slots=True)
class Layout(State):
    changed_at: float


BYTES_PER_NEIGHBOR = 80


class Umap(Method[Settings, Formulas, Layout]):
    settings_type = Settings
    formulas_type = Formulas
    views = views.VIEWS
    loss = "cross_entropy"
    sliders = (Slider("n_neighbors", 2, 100, 1), Slider("min_dist", 0, 1, 0.01))
    cost = page.COST
    panels = page.PANELS
    length = "n_epochs"
    ignores = ("start_spread",)  # It scales any start to one size.
    presets = {"init": "spectral"}  # noqa: RUF012

    def __init__(
        self, space: MetricSpace, settings: Settings, formulas: Formulas | None = None
    ) -> None:
        super().__init__(space, settings, formulas)
        self.neighbor_count = min(settings.n_neighbors - 1, space.most_neighbors)
        if self.neighbor_count * space.n > limits.MAX_NEIGHBOR_PAIRS:
            most = limits.MAX_NEIGHBOR_PAIRS // space.n
            raise InputError(say("umap.too_many_neighbours", points=space.n, largest=most))
        memory.check(space.n * BYTES_PER_NEIGHBOR * self.neighbor_count)
        if settings.min_dist > settings.kernel_spread:
            raise InputError(say("umap.min_dist", spread=settings.kernel_spread))
        a, b = fit_kernel(settings.min_dist, settings.kernel_spread)
        self.rules = epoch.Rules(
            a, b, int(settings.negative_sample_rate), settings.repulsion_strength
        )
        self.kernels = choose_kernels(settings, self.formulas, space.backend)

    @staticmethod
    def capped(settings: Settings, points: int) -> Settings:
        return replace(settings, n_neighbors=min(settings.n_neighbors, points - 1))

    @property
    def neighbors_key(self) -> object:
        formulas = self.formulas.membership, self.formulas.union
        return self.space, self.neighbor_count, self.settings.n_epochs, formulas

    def graph(self) -> Task[Pairs]:
        count, formulas = self.neighbor_count, self.formulas
        near = yield from self.space.neighbors(count)
        never_drawn = 1 / (self.settings.n_epochs if self.settings.n_epochs > 10 else 500)
        return (
            yield from graph.fuzzy_graph(
                near, count, never_drawn, formulas.membership, formulas.union
            )
        )

    @cached_property
    def edges(self) -> epoch.Edges:
        return epoch.Edges.of(self.pairs)

    @cached_property
    def _measured(self) -> Integers:
        return self.edges.measured(self.space.n)

    def scaled_start(self, start: Floats) -> Floats:
        sides = np.ptp(start, axis=0)
        return START_SIDE * (start - start.min(axis=0)) / np.where(sides > 0, sides, 1)

    def at_rest(self, positions: Floats, steps: int) -> Layout:
        y = np.array(positions, dtype=np.float64)
        loss = self.kernels.cross_entropy(y, self._measured, self.rules)
        return Layout(y, steps, loss, steps or -math.inf)

    def undisturbed(self, state: Layout) -> Layout:
        return replace(state, changed_at=-math.inf)

    def take_over(self, state: Layout, before: Self | None) -> Layout:
        made_by = before and (before.settings, before.formulas, before.graph_key)
        if made_by == (self.settings, self.formulas, self.graph_key):
            return state
        return self.at_rest(state.positions, state.steps)

    def rate(self, state: Layout) -> float:
        planned = 1 - state.steps / self.settings.n_epochs
        warmed = WARMED_RATE * (1 - (state.steps - state.changed_at) / WARMED_EPOCHS)
        return self.settings.first_rate * max(0, planned, warmed)

    def step(self, state: Layout) -> Layout:
        if not (rate := self.rate(state)):
            return replace(state, steps=state.steps + 1)
        key = (int(self.settings.seed) * 0x9E3779B1 + state.steps * 0x85EBCA6B) % 2**31
        y = self.kernels.epoch(state.positions, self.edges, self.rules, state.steps, key, rate)
        loss = self.kernels.cross_entropy(y, self._measured, self.rules)
        if not math.isfinite(loss + y.sum()):
            raise DivergedError(say("tsne.step_not_finite"))
        return Layout(y, state.steps + 1, loss, state.changed_at)

    def weights_of(self, distances: Floats) -> tuple[Floats, int]:
        weights = graph.calibrate(distances[None], 0, self.formulas.membership)[0]
        return weights[0], len(distances)

    def place(self, positions: Floats, data: Any) -> Floats:
        space, count = self.space, self.neighbor_count
        settle = partial(placement.settle, self, positions)
        return place_new_points(space, positions, data, count, settle, space.disconnection)

    def describe(self) -> dict[str, Any]:
        return {
            "n_neighbors": self.settings.n_neighbors,
            "method": "sampled",
            "kernels": self.kernels.name,
            "code": self.kernels.code,
        }
