"""The scikit-learn face of the engine. scikit-learn itself is not needed."""

import inspect
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from . import limits
from .arrays import Floats, Task, finish
from .errors import InputError
from .kernels import fastest_backend
from .messages import Message, say
from .methods.run import Run
from .methods.start import initial_positions
from .methods.tsne import Tsne
from .methods.tsne.placement import place_new_points
from .methods.tsne.settings import Settings
from .neighbors.metric_space import MetricSpace
from .settings import check

CHECK_EVERY = 50
METRIC_ALIASES = {"l2": "euclidean", "l1": "manhattan", "cityblock": "manhattan"}
SETTING_OF = {
    "n_components": "dims",
    "early_exaggeration": "exaggeration",
    "early_exaggeration_iter": "exaggeration_steps",
    "warm_up_iter": "warm_up",
    "angle": "theta",
    "pca_components": "pca",
    "random_state": "seed",
}
"""Arguments whose setting has another name."""


class NotFittedError(InputError, AttributeError):
    """A result was asked for before `fit` or `start`."""


def joint_probabilities(X: Any, perplexity: float = 30.0, *, metric: str = "euclidean") -> Floats:
    """Dense, symmetric P: an n × n matrix with a zero diagonal that sums to 1."""
    settings = Settings(
        perplexity=perplexity, metric=METRIC_ALIASES.get(metric, metric), method="exact"
    )
    return finish(Tsne(MetricSpace(X, settings, fastest_backend()), settings).graph()).dense()


def _begin(tsne: Tsne, given: Any) -> Task[Run[Tsne]]:
    start = yield from initial_positions(tsne.space, tsne.settings, given)
    return Run.at((yield from tsne.prepare()), start)


class TSNE:
    """t-SNE with scikit-learn's arguments and attributes, plus `start`, `step` and `transform`.

    docs/python.md describes every argument.
    """

    def __init__(
        self,
        n_components: int = 2,
        *,
        perplexity: float | Sequence[float] = 30.0,
        early_exaggeration: float = 12.0,
        learning_rate: float | str = "auto",
        max_iter: int = 1000,
        n_iter_without_progress: int = 300,
        min_grad_norm: float = 1e-7,
        metric: Any = "euclidean",
        metric_params: dict[str, Any] | None = None,
        init: Any = "pca",
        verbose: int = 0,
        random_state: Any = None,
        method: str = "auto",
        angle: float = Settings.theta,
        n_jobs: int | None = None,
        early_exaggeration_iter: int = 250,
        held_exaggeration: float = Settings.held_exaggeration,
        momentum: float = Settings.momentum,
        kernel: str = Settings.kernel,
        tail: float | None = None,
        pca_components: int = Settings.pca,
        intrinsic: bool = Settings.intrinsic,
        intrinsic_target: float = Settings.intrinsic_target,
        start_spread: float = Settings.start_spread,
        warm_up_iter: int = Settings.warm_up,
    ) -> None:
        # scikit-learn's `clone` requires that arguments are stored untouched.
        arguments = locals()
        vars(self).update({name: arguments[name] for name in self._defaults()})

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        return {name: p.default for name, p in inspect.signature(TSNE).parameters.items()}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._defaults()}

    def set_params(self, **params: Any) -> Self:
        if unknown := sorted(set(params) - set(self._defaults())):
            raise InputError(say("fit.no_parameter", name=repr(unknown[0])))
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        defaults, params = self._defaults(), self.get_params().items()
        changed = (f"{k}={v!r}" for k, v in params if repr(v) != repr(defaults[k]))
        return f"TSNE({', '.join(changed)})"

    def _settings(self, seed: int) -> Settings:
        params = {SETTING_OF.get(name, name): value for name, value in self.get_params().items()}
        metric, init = params["metric"], params["init"]
        first, *more = np.atleast_1d(params["perplexity"]).tolist() or [None]
        params |= {
            "seed": seed,
            "perplexity": first,
            "more_perplexities": tuple(more),
            "init": init if isinstance(init, str) else "given",
            "metric": "precomputed" if callable(metric) else METRIC_ALIASES.get(metric, metric),
        }
        tail = params.pop("tail")
        try:
            settings = Settings(**{k: params[k] for k in params.keys() & vars(Settings()).keys()})
            # scikit-learn's kernel has dims − 1 degrees of freedom: this tail, on a scaled map.
            return replace(settings, tail=max(1, settings.dims / 2) if tail is None else tail)
        except InputError as error:
            arguments = {setting: argument for argument, setting in SETTING_OF.items()}
            name = arguments.get(error.values["name"], error.values["name"])
            raise InputError(say(error.code, **error.values | {"name": name})) from None

    def start(self, X: Any) -> Self:
        """Prepare a run on `X` and stop at step 0."""
        params = self.get_params()
        settings = self._settings(_seed(params["random_state"]))
        self._fitted_rows = None
        if callable(params["metric"]):
            self._fitted_rows = limits.as_matrix(X)
        elif params["metric_params"]:
            raise InputError(say("fit.metric_params"))
        space = MetricSpace(self._measured(X), settings, fastest_backend())
        self._run = self._finish_aloud(_begin(Tsne(space, settings), params["init"]))
        self.n_features_in_ = np.shape(X)[1]
        vars(self).pop("feature_names_in_", None)
        if all(isinstance(name, str) for name in getattr(X, "columns", [0])):
            self.feature_names_in_ = np.asarray(X.columns, dtype=object)
        return self._publish()

    def _finish_aloud(self, task: Task[Run[Tsne]]) -> Run[Tsne]:
        """Run a task to its end, and say each of its stages as it begins."""
        last = None
        while True:
            try:
                stage, _ = next(task)
            except StopIteration as stop:
                return stop.value
            if stage != last:
                self._say(say(last := stage))

    def _measured(self, X: Any) -> Any:
        """`X` itself, or its distances to the fitted rows when the metric is a function."""
        if self._fitted_rows is None:
            return X
        rows, params = limits.as_matrix(X), self.get_params()
        limits.check_size(len(rows), len(self._fitted_rows))
        metric, options = params["metric"], params["metric_params"] or {}
        return [[metric(a, b, **options) for b in self._fitted_rows] for a in rows]

    def _started(self) -> Run[Tsne]:
        if not hasattr(self, "_run"):
            raise NotFittedError(say("fit.not_fitted"))
        return self._run

    def _publish(self) -> Self:
        self.embedding_ = np.array(self._run.positions, order="C")
        self.kl_divergence_ = self._run.loss
        self.learning_rate_ = self._run.method.learning_rate(self._run.steps)
        self.n_iter_ = self._run.steps
        self.method_ = self._run.method.sums
        return self

    def _say(self, message: Message) -> None:
        if self.get_params()["verbose"]:
            print(f"[t-SNE] {message}", flush=True)

    def step(self, n: int = 1) -> Floats:
        """Take `n` more steps and return the map. Live parameters changed since then morph it."""
        before = self._started().method
        wanted, rows = self._settings(before.settings.seed), Settings.__dataclass_fields__
        live = {k: v for k, v in vars(wanted).items() if rows[k].metadata["effect"] == "live"}
        if (settings := replace(before.settings, **live)) != before.settings:
            self._run = self._run.under(finish(Tsne(before.space, settings).prepare(before)))
        for _ in range(n):
            self._run.step()
        return self._publish().embedding_

    def fit(self, X: Any, y: Any = None) -> Self:
        params = self.get_params()
        check("max_iter", params["max_iter"], {"range": (0, 10**9), "whole": True})
        run = self.start(X)._run
        best_kl, best_step = math.inf, 0
        while run.steps < params["max_iter"]:
            run.step()
            if run.steps % CHECK_EVERY:
                continue
            norm = np.linalg.norm(run.method.gradient(run.state))
            self._say(
                say("fit.iteration", step=str(run.steps), kl=f"{run.loss:.4f}", norm=f"{norm:.2e}")
            )
            # Exaggeration isn't descending KL, and can leave a map too small to have a gradient.
            if run.steps <= run.method.settings.exaggeration_steps:
                continue
            if run.loss < best_kl:
                best_kl, best_step = run.loss, run.steps
            stalled = run.steps - best_step > params["n_iter_without_progress"]
            if stalled or norm <= params["min_grad_norm"]:
                self._say(say("fit.stalled") if stalled else say("fit.flat"))
                break
        self._say(say("fit.done", steps=str(run.steps), kl=f"{run.loss:.6f}"))
        return self._publish()

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        return self._as_output(self.fit(X).embedding_, X)

    def transform(self, X: Any) -> Any:
        """Place new rows on the fitted map. With precomputed distances, give theirs to the old."""
        return self._as_output(place_new_points(self._started(), self._measured(X)), X)

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        return np.array(
            [f"tsne{i}" for i in range(self._started().method.settings.dims)], dtype=object
        )

    def set_output(self, *, transform: str | None = None) -> Self:
        if transform is not None:
            check("transform", transform, {"choices": ("default", "pandas")})
            self._sklearn_output_config = {"transform": transform}  # The name that `clone` copies.
        return self

    def _as_output(self, positions: Floats, X: Any) -> Any:
        if getattr(self, "_sklearn_output_config", None) != {"transform": "pandas"}:
            return positions
        import pandas

        index = X.index if isinstance(X, pandas.DataFrame) else None
        return pandas.DataFrame(positions, index, self.get_feature_names_out())

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, so it is there to import."""
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        inputs = InputTags(sparse=True, pairwise=self.get_params()["metric"] == "precomputed")
        return Tags(None, TargetTags(False), TransformerTags(), input_tags=inputs)


def _seed(random_state: Any) -> Any:
    if isinstance(random_state, np.random.Generator):
        return int(random_state.integers(2**31))
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int((random_state or np.random).randint(2**31 - 1))
    return random_state
