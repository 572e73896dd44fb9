"""The maps of one set of data. Each request names its recipe, so none relies on an earlier one."""

import time
from collections.abc import Generator
from typing import Any, TypeAlias, cast

import numpy as np

from ..analysis.alignment import aligned
from ..arrays import Float32s, Floats, Resumable, Task, flat
from ..methods import METHODS
from ..methods.method import Method, View
from ..methods.point_views import links_of
from ..methods.run import Run
from ..methods.start import initial_positions
from .data import LoadedData, as_rows
from .edits import Edits
from .protocol import (
    Frame,
    FrameBatch,
    MapState,
    Overview,
    Points,
    Recipe,
    RunStatus,
    Used,
)
from .questions import QUESTIONS, Subject

AnyMethod: TypeAlias = Method[Any, Any, Any]

RESERVED_NEIGHBORS = 300
RESERVE_UP_TO_POINTS = 3000
"""Once the slider needs more neighbours, small data gets enough for its whole range."""
POINTS_IN_A_LEAP = 30_000
"""Over all its steps. They take under 10 ms, after which the clock is read again."""


class Maps:
    """Runs that go in step. A request that fails or is cancelled leaves them where they stood."""

    def __init__(self, data: LoadedData, edits: Edits) -> None:
        self._data, self._edits = data, edits
        self._last_asked: list[AnyMethod] = []
        self._answers: dict[str, tuple[object, Resumable[View]]] = {}
        self._runs: list[Run[AnyMethod]] = []
        self._aligns = False
        self._stops: list[float] = []
        self._step = 0

    def start(self, recipe: Recipe, step: int, given: Points | None = None) -> Task[RunStatus]:
        """The fresh runs, taken as far as a step."""
        runs: list[Run[AnyMethod]] = []
        stops = _stops(recipe)
        leader = None
        for method in (yield from self._prepared(self._methods(recipe))):
            if not method.length:
                runs.append(Run.at(method, self._data.positions(method.settings.dims)))
                continue
            # Two methods that are compared set out from one start, whatever their graphs.
            leader = leader or type(method)
            if type(method) is leader:
                start = yield from initial_positions(method, given and as_rows(given))
            runs.append(Run.at(method, method.scaled_start(start)))
        for done in range(step):
            _step_all(runs, stops)
            yield "stage.catching_up", done / step
        return (yield from self._keep(recipe, runs, step))

    def place(
        self,
        recipe: Recipe,
        positions: list[Float32s],
        step: int,
        morph: bool,
        untouched: list[int] | None = None,
    ) -> Task[RunStatus]:
        """Runs that go on from some maps. With `morph`, another recipe made those maps.

        That recipe was the same for the `untouched` runs, which have nothing to answer.
        """
        methods, runs = (yield from self._prepared(self._methods(recipe))), []
        unmoved = {} if morph else self._unmoved(positions, step)
        for k, (method, values, stop) in enumerate(
            zip(methods, positions, _stops(recipe), strict=True)
        ):
            if k in unmoved:
                runs.append(unmoved[k].under(method))
                continue
            state = method.at_rest(_as_map(values, method), int(min(step, stop)))
            if k in (untouched or ()):
                state = method.undisturbed(state)
            elif morph:
                state = method.take_over(state, None)
            runs.append(Run(method, state))
        return (yield from self._keep(recipe, runs, step))

    def _unmoved(self, positions: list[Float32s], step: int) -> dict[int, Run[AnyMethod]]:
        """The runs beside one that was dragged or shaken. Put down anew, UMAP would warm up."""
        if step != self._step or not len(positions) == len(self._runs) > 1:
            return {}
        places = enumerate(zip(self._places(), positions, strict=True))
        return {k: self._runs[k] for k, (y, values) in places if np.array_equal(flat(y), values)}

    def change(self, recipe: Recipe) -> Task[RunStatus]:
        """The maps in hand, under other live settings or edits."""
        methods = yield from self._prepared(self._methods(recipe))
        runs = [run.under(method) for run, method in zip(self._runs, methods, strict=True)]
        return (yield from self._keep(recipe, runs, self._step))

    def advance(self, steps: int, seconds: float) -> FrameBatch:
        """Up to `steps` frames: at least one, and as many more as there is time for."""
        deadline, first = time.perf_counter() + seconds, self._step + 1
        trail: list[Floats] = []
        losses: list[float] = []
        while (left := first + steps - 1 - self._step) > 0:
            places, own_losses = self._go_on(left)
            trail += places
            losses += own_losses
            if time.perf_counter() >= deadline:
                break
        return {"step": first, "positions": np.concatenate(trail), "losses": flat(losses, float)}

    def _go_on(self, most: int) -> tuple[list[Floats], list[float]]:
        """One step, or a lone run's leap. Gives each step's maps, flat, and their losses."""
        run, *others = self._runs
        most = int(min(most, self._stops[0] - run.steps, POINTS_IN_A_LEAP // len(run.positions)))
        if not others and (leap := run.method.leap(run.state, most)):
            run.state, trail, losses = leap
            self._step += len(losses)
            return [trail.ravel()], losses
        _step_all(self._runs, self._stops)
        self._step += 1
        return [_by_point(y) for y in self._places()], [run.loss for run in self._runs]

    def turned(self, like: list[Float32s]) -> Frame:
        """The maps in hand, each turned to lie as another does. The runs stay as they are."""
        frame = self._frame()
        for shown, run, values in zip(frame["maps"], self._runs, like, strict=False):
            shown["positions"] = flat(_turned(run, _as_map(values, run.method)))
        return frame

    def overview(self, recipe: Recipe) -> Task[Overview]:
        first = self._methods(recipe)[0]
        return self._data.overview(first.space, first.settings.dims, recipe.get("layer", 1))

    def view(
        self,
        recipe: Recipe,
        name: str,
        map: int,
        positions: Float32s,
        step: int,
        asked: dict[str, Any],
    ) -> Task[View]:
        """The numbers for one of the page's views, about any map of the data."""
        method = self._methods(recipe)[map]
        y = _as_map(positions, method)
        if name in QUESTIONS:
            data = self._data
            subject = Subject(data.features, data.file_values, method, y, data.encode)
            return (yield from self._answer(name, subject, asked))
        yield from self._prepared([method])
        return (yield from _as_task(method.views[name](method, method.at_rest(y, step), **asked)))

    def _answer(self, name: str, subject: Subject, asked: dict[str, Any]) -> Task[View]:
        """A question with a `ticket` is taken up where it was left, so it can end during a run."""
        ticket = asked.pop("ticket", None)
        if ticket is None or self._answers.get(name, [None])[0] != ticket:
            self._answers[name] = (
                ticket,
                Resumable(lambda: _as_task(QUESTIONS[name](subject, **asked))),
            )
        return self._answers[name][1].result()

    def _methods(self, recipe: Recipe) -> list[AnyMethod]:
        kinds = [METHODS[plan["algorithm"]] for plan in recipe["maps"]]
        settings = [
            kind.capped(_settings(kind, plan["settings"]), max(len(self._data.features), 3))
            for kind, plan in zip(kinds, recipe["maps"], strict=True)
        ]
        spaces = self._data.spaces(settings, recipe.get("layer", 1))
        methods = [
            kind(space, own, self._edits.apply(kind.formulas_type, recipe["edits"]))
            for kind, space, own in zip(kinds, spaces, settings, strict=True)
        ]
        for method in methods if "classes" in recipe else []:
            method.classes = np.asarray(recipe["classes"])
        return methods

    def _prepared(self, methods: list[AnyMethod]) -> Task[list[AnyMethod]]:
        known = [*self._last_asked, *(run.method for run in self._runs)]
        for method in methods:
            known.append(method.share_graph(known))
        self._last_asked = methods
        del known  # Graphs that no method took up are freed before new ones are made.
        for method in methods:
            space = method.space
            if (
                space.n <= RESERVE_UP_TO_POINTS
                and 0 < space.known_neighbors < method.neighbor_count
            ):
                yield from space.neighbors(
                    max(min(RESERVED_NEIGHBORS, space.n - 1), method.neighbor_count)
                )
            yield from method.prepare()
        return methods

    def _keep(self, recipe: Recipe, runs: list[Run[AnyMethod]], step: int) -> Task[RunStatus]:
        if recipe["edits"]:
            # A trial step, so that code which can't take one is never applied.
            for run in runs:
                run.method.step(run.state)
        used = []
        for method in (run.method for run in runs):
            links = {"links": (yield from links_of(method))} if method.length else {}
            used.append(cast(Used, method.describe() | links))
        self._runs, self._stops, self._step = runs, _stops(recipe), step
        self._aligns = recipe.get("align", False)
        return {"frame": self._frame(), "used": used}

    def _places(self) -> list[Floats]:
        first, *others = self._runs
        turns = self._aligns and self._step
        return [
            first.positions,
            *(_turned(run, first.positions) if turns else run.positions for run in others),
        ]

    def _frame(self) -> Frame:
        both = zip(self._places(), self._runs, strict=True)
        maps: list[MapState] = [
            {"positions": flat(y), "loss": run.loss if run.method.loss else None} for y, run in both
        ]
        return {"step": self._step, "maps": maps}


def _by_point(y: Floats) -> Floats:
    """An axis at a time, as NumPy is slow over rows of two."""
    return np.stack(list(y.T), axis=-1, dtype=np.float32).ravel()


def _turned(run: Run[AnyMethod], like: Floats) -> Floats:
    """A map made elsewhere keeps the very positions that it came with."""
    return aligned(run.positions, like) if run.method.length else run.positions


def _as_task(view: View | Task[View]) -> Task[View]:
    return (yield from view) if isinstance(view, Generator) else view


def _settings(kind: type[AnyMethod], values: dict[str, Any]) -> Any:
    own = {name: values[name] for name in values.keys() & kind.settings_type.__dataclass_fields__}
    return kind.settings_type(**{k: tuple(v) if isinstance(v, list) else v for k, v in own.items()})


def _stops(recipe: Recipe) -> list[float]:
    return [plan.get("stop", np.inf) for plan in recipe["maps"]]


def _step_all(runs: list[Run[AnyMethod]], stops: list[float]) -> None:
    for run, stop in zip(runs, stops, strict=True):
        if run.steps < stop:
            run.step()


def _as_map(values: Any, method: AnyMethod) -> Any:
    return np.asarray(values, float).reshape(method.space.n, method.settings.dims)
