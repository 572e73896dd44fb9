"""t-SNE as a method: P is its graph, KL its loss, and a step goes down KL's gradient."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np

from ... import memory
from ...arrays import Floats, Task
from ...errors import DivergedError, InputError
from ...forces.pairs import Pairs
from ...forces.similarity import SMALLEST_WEIGHT, Similarity
from ...messages import say
from ...neighbors.metric_space import MetricSpace
from ..declarations import Slider
from ..method import Method, State
from ..placement import place_new_points
from . import affinities, page, placement, views
from .formulas import Formulas
from .kernels import Forces, choose_kernels
from .perplexity import largest_perplexity, neighbors_needed
from .settings import Settings

THREADED_FROM = 4000
"""With fewer points, waking a thread takes longer than its work."""
REUSED_ABOVE = 20_000
"""A larger map changes so slowly that its repulsion serves for two steps. A small one's doesn't."""
LARGEST_REUSED_CHANGE = 0.1
"""Of ln Z in one step. It changes by more while the map bursts open after the exaggeration."""
BYTES_PER_POINT, BYTES_PER_NEIGHBOR = 300, 30
EARLY_MOMENTUM = 0.5
COLDEST = 1 / 40
"""The share of the learning rate at which a warm-up begins."""
SMALLEST_MAP = 1e-6
SHRINK_AT = (0, 10, 25, 50, 100)
"""Steps after a live change at which the map is shrunk, if that lowers KL."""


@dataclass(slots=True)
class Descent(State):
    attraction: Floats
    repulsion: Floats
    z: float
    velocity: Floats
    gains: Floats
    changed_at: float


def _carried_over(before: Descent, y: Floats) -> Forces | None:
    """The repulsion of the step before, and Z to first order: its gradient is −4 × repulsion."""
    change = -4 * float(np.sum(before.repulsion * (y - before.positions))) / before.z
    if abs(change) > LARGEST_REUSED_CHANGE:
        return None
    return before.repulsion, before.z * math.exp(change)


class Tsne(Method[Settings, Formulas, Descent]):
    settings_type = Settings
    formulas_type = Formulas
    views = views.VIEWS
    loss = "kl"
    sliders = (Slider("perplexity", 2, 100, 1),)
    cost = page.COST
    panels = page.PANELS
    wording = page.WORDING

    def __init__(
        self, space: MetricSpace, settings: Settings, formulas: Formulas | None = None
    ) -> None:
        super().__init__(space, settings, formulas)
        self.kernels = choose_kernels(settings, self.formulas, space.n, space.backend)
        self.sums = self.kernels.sums
        self.calibrate = self.kernels.calibrate
        widest = max(settings.perplexities)
        needed = neighbors_needed(widest, space.n, dense=self.sums == "exact")
        self.neighbor_count = min(needed, space.most_neighbors)
        if widest >= self.neighbor_count:
            raise InputError(say("tsne.thin_graph", count=self.neighbor_count, perplexity=widest))
        memory.check(space.n * (BYTES_PER_POINT + BYTES_PER_NEIGHBOR * self.neighbor_count))
        self.similarity = Similarity(settings.tail_weight, self.formulas.kernel)

    @staticmethod
    def capped(settings: Settings, points: int) -> Settings:
        first, *more = (min(p, largest_perplexity(points)) for p in settings.perplexities)
        return replace(settings, perplexity=first, more_perplexities=tuple(more))

    @property
    def neighbors_key(self) -> object:
        settings, formula = self.settings, self.formulas.conditional
        intrinsic = settings.intrinsic and settings.intrinsic_target
        return self.space, self.neighbor_count, settings.perplexities, intrinsic, formula

    def graph(self) -> Task[Pairs]:
        count, backend = self.neighbor_count, self.space.backend
        near = yield from self.space.neighbors(count)
        return (yield from affinities.joint(near, count, self.settings, self.calibrate, backend))

    def at_rest(self, positions: Floats, steps: int) -> Descent:
        # Column-major, so that sums over points and the native kernels both read memory in order.
        y = np.array(positions, dtype=np.float64, order="F")
        return Descent(y, steps, *self._measure(y), np.zeros_like(y), np.ones_like(y), -math.inf)

    def _measure(
        self, y: Floats, reused: Forces | None = None
    ) -> tuple[float, Floats, Floats, float]:
        """KL = Σ p ln p − Σ p ln w + ln Z, with P not exaggerated; then both forces, and Z."""
        attract = partial(self.kernels.attraction, y, self.pairs, self.similarity)
        repel: Callable[[], Forces] = (
            (lambda: reused)
            if reused
            else partial(self.kernels.repel, y, self.similarity, self.settings.theta)
        )
        if len(y) < THREADED_FROM:
            attraction, p_log_w = attract()
            repulsion, z = repel()
        else:
            (attraction, p_log_w), (repulsion, z) = self.space.backend.both(attract, repel)
        if z < 0:
            raise DivergedError(say("tsne.negative_weights"))
        if z <= len(y) ** 2 * SMALLEST_WEIGHT and self.formulas.kernel is not Formulas.kernel:
            raise DivergedError(say("tsne.zero_weights"))
        z = max(z, SMALLEST_WEIGHT)
        kl = self.pairs.p_log_p - p_log_w + math.log(z)
        if not math.isfinite(kl):
            raise DivergedError(say("tsne.kl_not_finite"))
        return max(0.0, kl), attraction, repulsion, z  # Rounding, or the tree's Z, can dip below 0.

    def take_over(self, state: Descent, before: Self | None) -> Descent:
        now = self.at_rest(state.positions, state.steps)
        if before and (before.graph_key, before.similarity) == (self.graph_key, self.similarity):
            return replace(
                now, velocity=state.velocity, gains=state.gains, changed_at=state.changed_at
            )
        return replace(now, changed_at=state.steps) if state.steps else now

    def exaggeration(self, step: int) -> float:
        early, held = self.settings.exaggeration, self.settings.held_exaggeration
        return max(early, held) if step < self.settings.exaggeration_steps else held

    def learning_rate(self, step: int) -> float:
        """By default n / (4 · exaggeration): a step takes a point to its neighbours' mean."""
        rate, warm_up = self.settings.learning_rate, self.settings.warm_up
        full = (
            self.space.n / (4 * max(1, self.exaggeration(step))) if rate == "auto" else float(rate)
        )
        return full * COLDEST ** (1 - step / warm_up) if step < warm_up else full

    def gradient(self, state: Descent) -> Floats:
        return self.formulas.gradient(
            state.attraction, state.repulsion, state.z, self.exaggeration(state.steps)
        )

    def step(self, state: Descent) -> Descent:
        momentum, early_steps = self.settings.momentum, self.settings.exaggeration_steps
        if state.steps < early_steps:
            momentum = min(momentum, EARLY_MOMENTUM)
        elif state.steps - state.changed_at in SHRINK_AT:
            state = self._shrunk_to_fit(state)
        rate = self.learning_rate(state.steps)
        y, velocity, gains = self.kernels.update(
            state.positions, self.gradient(state), state.velocity, state.gains, rate, momentum
        )
        size = float(np.abs(y).max())
        if not size < 1e15 or y.shape != state.positions.shape:
            raise DivergedError(say("tsne.step_not_finite"))
        if 0 < size < SMALLEST_MAP:
            # Exaggeration shrinks unclustered data without end. Forces are linear on a map this
            # small, so enlarging it changes nothing, and saves it from underflow.
            y, velocity = y * (SMALLEST_MAP / size), velocity * (SMALLEST_MAP / size)
        if state.steps + 1 == early_steps:
            velocity, gains = np.zeros_like(y), np.ones_like(y)
        reuses = len(y) > REUSED_ABOVE and self.kernels.tree == "dual" and state.steps % 2 == 0
        measured = self._measure(y, _carried_over(state, y) if reuses else None)
        return Descent(y, state.steps + 1, *measured, velocity, gains, state.changed_at)

    def _shrunk_to_fit(self, state: Descent) -> Descent:
        """Helps a map made for one objective to settle under another.

        A map that is too large for its new P barely feels the springs and sets into a lattice,
        which no fresh run shows. Enlarging is never tried: it hides what low perplexity breaks up.
        """
        for _ in range(30):
            smaller = self.at_rest(state.positions * 0.8, state.steps)
            if smaller.loss >= state.loss:
                break
            state = replace(smaller, changed_at=state.changed_at)
        return state

    def weights_of(self, distances: Floats) -> tuple[Floats, int]:
        given, _ = affinities.conditional_rows(distances[None], self.settings, self.calibrate)
        return given[0], round(math.exp(affinities.entropy(given)[0]))

    def place(self, positions: Floats, data: Any) -> Floats:
        settle = partial(placement.settle, self, positions)
        return place_new_points(self.space, positions, data, placement.neighbor_count(self), settle)

    def describe(self) -> dict[str, Any]:
        return {
            "perplexity": self.settings.perplexity,
            "method": self.sums,
            **({"tree": self.kernels.tree} if self.kernels.tree else {}),
            "kernels": self.kernels.name,
            "code": self.kernels.code,
        }
