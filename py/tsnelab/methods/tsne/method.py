"""t-SNE as a method: P is its graph, KL its loss, and a step goes down KL's gradient."""

import math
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
from ..method import Leap, Method, State
from ..placement import place_new_points
from . import affinities, page, placement, views
from .formulas import Formulas
from .kernels import FAINTEST_WEIGHT, Forces, choose_kernels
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
SMALLEST_MAP, LARGEST_MAP = 1e-6, 1e15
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


def _carried_over(before: Descent, moves: Floats) -> Forces | None:
    """The repulsion of the step before, and Z to first order: its gradient is −4 × repulsion."""
    change = -4 * float(np.einsum("ij,ij", before.repulsion, moves)) / before.z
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
        """KL, both forces, and Z."""
        attract = partial(self.kernels.attraction, y, self.pairs, self.similarity)
        repel = partial(self.kernels.repel, y, self.similarity, self.settings.theta)
        if reused or len(y) < THREADED_FROM:
            attraction, p_log_w = attract()
            repulsion, z = reused or repel()
        else:
            (repulsion, z), (attraction, p_log_w) = self.space.backend.both(repel, attract)
        if z < 0:
            raise DivergedError(say("tsne.negative_weights"))
        if z <= len(y) ** 2 * SMALLEST_WEIGHT and self.formulas.kernel is not Formulas.kernel:
            raise DivergedError(say("tsne.zero_weights"))
        z = max(z, SMALLEST_WEIGHT)
        return self._kl(p_log_w, z), attraction, repulsion, z

    def _kl(self, p_log_w: float, z: float) -> float:
        """KL = Σ p ln p − Σ p ln w + ln Z, with P not exaggerated."""
        kl = self.pairs.p_log_p - p_log_w + math.log(z)
        if not math.isfinite(kl):
            raise DivergedError(say("tsne.kl_not_finite"))
        return max(0.0, kl)  # Rounding, or the tree's Z, can dip below 0.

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

    def momentum(self, step: int) -> float:
        is_early = step < self.settings.exaggeration_steps
        return min(self.settings.momentum, EARLY_MOMENTUM) if is_early else self.settings.momentum

    def gradient(self, state: Descent) -> Floats:
        return self.formulas.gradient(
            state.attraction, state.repulsion, state.z, self.exaggeration(state.steps)
        )

    def step(self, state: Descent) -> Descent:
        early_steps = self.settings.exaggeration_steps
        if state.steps >= early_steps and state.steps - state.changed_at in SHRINK_AT:
            state = self._shrunk_to_fit(state)
        rate, momentum = self.learning_rate(state.steps), self.momentum(state.steps)
        y, velocity, gains = self.kernels.update(
            state.positions, self.gradient(state), state.velocity, state.gains, rate, momentum
        )
        size = float(max(y.max(), -y.min()))
        if not size < LARGEST_MAP or y.shape != state.positions.shape:
            raise DivergedError(say("tsne.step_not_finite"))
        if 0 < size < SMALLEST_MAP:
            # Exaggeration shrinks unclustered data without end. Forces are linear on a map this
            # small, so enlarging it changes nothing, and saves it from underflow.
            y, velocity = y * (SMALLEST_MAP / size), velocity * (SMALLEST_MAP / size)
        if state.steps + 1 == early_steps:
            velocity, gains = np.zeros_like(y), np.ones_like(y)
        reuses = len(y) > REUSED_ABOVE and self.kernels.tree == "dual" and state.steps % 2 == 0
        measured = self._measure(y, _carried_over(state, velocity) if reuses else None)
        return Descent(y, state.steps + 1, *measured, velocity, gains, state.changed_at)

    def leap(self, state: Descent, most: int) -> Leap[Descent] | None:
        """Over steps that have one schedule, and none of `step`'s special cases."""
        settings, step, n = self.settings, state.steps, self.space.n
        if step < settings.exaggeration_steps:
            most = min(most, settings.exaggeration_steps - 1 - step)
        is_steady = step >= settings.warm_up and step - state.changed_at > SHRINK_AT[-1]
        if not (self.kernels.descend and is_steady and most > 1 and n < THREADED_FROM):
            return None
        arrays = [state.positions, state.velocity, state.gains, state.attraction, state.repulsion]
        schedule = self.exaggeration(step), self.learning_rate(step), self.momentum(step)
        bounds = SMALLEST_MAP, LARGEST_MAP, FAINTEST_WEIGHT * n
        (y, velocity, gains, *forces), trail, sums = self.kernels.descend(
            arrays, state.z, self.pairs, most, schedule, bounds, settings.theta
        )
        if not sums:
            return None
        losses = [self._kl(p_log_w, z) for p_log_w, z in sums]
        measured = losses[-1], forces[0], forces[1], sums[-1][1]
        after = Descent(y, step + len(sums), *measured, velocity, gains, state.changed_at)
        return after, trail, losses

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
