"""What the estimators share: scikit-learn's conventions, and a run that can be stepped."""

import inspect
import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import fields, replace
from importlib import import_module
from typing import Any, ClassVar, Self

import numpy as np

from .. import limits
from ..arrays import Floats, Task, finish
from ..errors import InputError
from ..messages import Message, say
from ..methods.method import Method
from ..methods.run import Run
from ..methods.start import checked_start, initial_positions
from ..native import choose_backend, threads_for
from ..neighbors.sparse_spaces import space_for
from ..settings import check, checked, plain

METRIC_ALIASES = {"l2": "euclidean", "l1": "manhattan", "cityblock": "manhattan"}
COMMON_NAMES = {"n_components": "dims", "pca_components": "pca", "random_state": "seed"}
STEP_COUNT = {"range": (0, 10**9), "whole": True}
COMMON_RULES = {
    "n_jobs": {"range": (-1024, 1024), "whole": True},
    "verbose": {"range": (0, math.inf)},
}


class NotFittedError(InputError, AttributeError):
    """A result was asked for before `fit` or `start`."""


class Estimator(ABC):
    _method: ClassVar[type[Method[Any, Any, Any]]]
    _title: ClassVar[str]
    _setting_of: ClassVar[Mapping[str, str]]
    """Arguments whose setting has another name."""
    _metric_options: ClassVar[str]
    """The argument that a metric function's options are in."""
    _rules: ClassVar[Mapping[str, Any]] = COMMON_RULES
    """For the numeric arguments that are no setting of the method."""

    def _keep(self, arguments: Mapping[str, Any]) -> None:
        """scikit-learn's `clone` requires that arguments are stored untouched."""
        vars(self).update({name: arguments[name] for name in self._defaults()})

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        ours = next(kind for kind in cls.__mro__ if Estimator in kind.__bases__)
        return {name: p.default for name, p in inspect.signature(ours).parameters.items()}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._defaults()}

    def set_params(self, **params: Any) -> Self:
        if unknown := sorted(set(params) - set(self._defaults())):
            owner = type(self).__name__
            raise InputError(say("fit.no_parameter", owner=owner, name=repr(unknown[0])))
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        defaults, params = self._defaults(), self.get_params().items()
        changed = (f"{k}={v!r}" for k, v in params if repr(v) != repr(defaults[k]))
        return f"{type(self).__name__}({', '.join(changed)})"

    def _arguments(self) -> dict[str, Any]:
        """The arguments as plain Python values. Those that are no setting are checked here."""
        arguments = {name: plain(value) for name, value in self.get_params().items()}
        defaults = self._defaults()
        for name, rules in self._rules.items():
            if arguments[name] is not None or defaults[name] is not None:
                arguments[name] = checked(name, arguments[name], rules)
        if not isinstance(arguments[self._metric_options], Mapping | None):
            got = repr(arguments[self._metric_options])
            raise InputError(say("fit.not_a_dict", name=self._metric_options, got=got))
        return arguments

    @abstractmethod
    def _adapted(self, given: dict[str, Any], points: int) -> dict[str, Any]:
        """The settings that aren't an argument as it stands."""

    def _settings(self, seed: int, points: int) -> Any:
        names, kind = COMMON_NAMES | dict(self._setting_of), self._method.settings_type
        given = {names.get(name, name): value for name, value in self._arguments().items()}
        metric, init = given["metric"], given["init"]
        given |= {
            "seed": seed,
            "init": init if isinstance(init, str) else "given",
            "metric": "precomputed" if callable(metric) else metric_named(metric),
        }
        if metric == "minkowski":
            given["metric_power"] = (given[self._metric_options] or {}).get("p", 2)
        given |= self._adapted(given, points)
        try:
            return kind(**{row.name: given[row.name] for row in fields(kind) if row.name in given})
        except InputError as error:
            arguments = {setting: argument for argument, setting in names.items()}
            arguments["metric_power"] = f'{self._metric_options}["p"]'
            arguments["more_perplexities"] = "perplexity"
            name = arguments.get(error.values["name"], error.values["name"])
            raise InputError(say(error.code, **error.values | {"name": name})) from None

    def _start(self, X: Any, classes: Any = None) -> Self:
        params = self._arguments()
        rows = self._checked(X)
        if rows.shape[0] == 1:
            raise InputError(say("fit.one_row", least=limits.MIN_POINTS))
        settings = self._settings(_seed(params["random_state"]), rows.shape[0])
        fitted_rows = rows if callable(params["metric"]) else None
        known = {"p"} if settings.metric == "minkowski" else set()
        if set(params[self._metric_options] or ()) - known and fitted_rows is None:
            raise InputError(say("fit.metric_params", name=self._metric_options))
        backend = choose_backend(params["backend"], threads_for(params["n_jobs"]))
        space = space_for(self._measured(rows, fitted_rows), settings, backend)
        method = self._method(space, settings)
        if classes is not None and np.shape(classes) != (space.n,):
            raise InputError(say("fit.labels", points=space.n))
        method.classes = classes
        if settings.init == "given":
            checked_start(params["init"], space.n, settings.dims)  # Before the long work.
        # Nothing is stored until now, so a start that is interrupted leaves the last fit whole.
        self._run = self._finish_aloud(_begin(method, params["init"]))
        self._fitted_rows = fitted_rows
        self.n_features_in_ = rows.shape[1]
        vars(self).pop("feature_names_in_", None)
        if names := _column_names(X):
            self.feature_names_in_ = np.asarray(names, dtype=object)
        return self._publish()

    def _checked(self, X: Any) -> Any:
        stays_sparse = limits.is_sparse(X) and not callable(self.get_params()["metric"])
        return limits.as_sparse(X) if stays_sparse else limits.as_matrix(X)

    def _new_rows(self, X: Any) -> Any:
        """Rows with the fitted columns, in their order."""
        names, fitted = _column_names(X), list(getattr(self, "feature_names_in_", ()))
        if names and fitted and names != fitted:
            if sorted(names) != sorted(fitted):
                differing = ", ".join(sorted(set(names) ^ set(fitted))[:5])
                raise InputError(say("fit.other_names", names=differing))
            X = X[fitted]
        rows = self._checked(X)
        if rows.shape[1] != self.n_features_in_:
            sizes = {"columns": str(rows.shape[1]), "fitted": str(self.n_features_in_)}
            raise InputError(say("fit.other_columns", owner=type(self).__name__, **sizes))
        return rows

    def _finish_aloud(self, task: Task[Run[Any]]) -> Run[Any]:
        """Run a task to its end, and say each of its stages as it begins."""
        last = None
        while True:
            try:
                stage, _ = next(task)
            except StopIteration as stop:
                return stop.value
            if stage != last:
                self._say(say(last := stage))

    def _measured(self, rows: Any, fitted_rows: Any) -> Any:
        """The rows, or their distances to the fitted ones if the metric is a function."""
        if fitted_rows is None:
            return rows
        limits.check_size(len(rows), len(fitted_rows))
        params = self.get_params()
        metric, options = params["metric"], params[self._metric_options] or {}
        distances = [[metric(a, b, **options) for b in fitted_rows] for a in rows]
        return limits.as_matrix(distances, say("subject.metric"))

    def _started(self) -> Run[Any]:
        if not hasattr(self, "_run"):
            raise NotFittedError(say("fit.not_fitted"))
        return self._run

    def _publish(self) -> Self:
        self.embedding_ = np.array(self._run.positions, np.float64, order="C")
        self.n_iter_ = self._run.steps
        self.backend_ = self._run.method.space.backend.name
        return self

    def _say(self, message: Message) -> None:
        if self.get_params()["verbose"]:
            print(f"[{self._title}] {message}", flush=True)

    def step(self, n: int = 1) -> Floats:
        """Take `n` more steps and return the map. Live parameters changed since then morph it."""
        n = checked("n", n, STEP_COUNT)
        before = self._started().method
        wanted = self._settings(before.settings.seed, before.space.n)
        names = [row.name for row in fields(wanted) if row.metadata["effect"] == "live"]
        settings = replace(before.settings, **{name: getattr(wanted, name) for name in names})
        if settings != before.settings:
            method = self._method(before.space, settings)
            method.classes = before.classes
            self._run = self._run.under(finish(method.share_graph([before]).prepare()))
        try:
            for _ in range(n):
                self._run.step()
        finally:
            self._publish()
        return self.embedding_

    @abstractmethod
    def _optimise(self, run: Run[Any]) -> None:
        """Take a run that has been started to its end."""

    def _complete(self) -> Self:
        """Even after Ctrl-C, the attributes are those of the step that the run has reached."""
        try:
            self._optimise(self._run)
        finally:
            self._publish()
        return self

    @abstractmethod
    def fit(self, X: Any, y: Any = None) -> Self: ...

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        return self._as_output(self.fit(X, y).embedding_, X)

    def transform(self, X: Any) -> Any:
        """Place new rows on the fitted map. With precomputed distances, give theirs to the old."""
        run = self._started()
        rows = self._measured(self._new_rows(X), self._fitted_rows)
        return self._as_output(run.method.place(run.positions, rows), X)

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        prefix, dims = self._method.__name__.lower(), self._started().method.settings.dims
        return np.array([f"{prefix}{i}" for i in range(dims)], dtype=object)

    def set_output(self, *, transform: str | None = None) -> Self:
        if transform is not None:
            check("transform", transform, {"choices": ("default", "pandas", "polars")})
            self._sklearn_output_config = {"transform": transform}  # The name that `clone` copies.
        return self

    def _as_output(self, positions: Floats, X: Any) -> Any:
        config = getattr(self, "_sklearn_output_config", None)
        sklearn = sys.modules.get("sklearn")
        kind = (
            config["transform"] if config else sklearn and sklearn.get_config()["transform_output"]
        )
        if kind not in ("pandas", "polars"):
            return positions
        frames, names = import_module(kind), self.get_feature_names_out()
        if kind == "polars":
            return frames.DataFrame(positions, list(names), orient="row")
        return frames.DataFrame(
            positions, X.index if isinstance(X, frames.DataFrame) else None, names
        )

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, so it is there to import."""
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        inputs = InputTags(sparse=True, pairwise=self.get_params()["metric"] == "precomputed")
        return Tags(None, TargetTags(False), TransformerTags(), input_tags=inputs)


def metric_named(name: Any) -> Any:
    """The engine's name for a metric. What is no name is left for the settings to refuse."""
    name = plain(name)
    return METRIC_ALIASES.get(name, name) if isinstance(name, str) else name


def _begin(method: Method[Any, Any, Any], given: Any) -> Task[Run[Any]]:
    start = yield from initial_positions((yield from method.prepare()), given)
    return Run.at(method, method.scaled_start(start))


def _column_names(X: Any) -> list[str]:
    names = list(getattr(X, "columns", ()))
    return names if all(isinstance(name, str) for name in names) else []


def _seed(random_state: Any) -> Any:
    if isinstance(random_state, np.random.Generator):
        return int(random_state.integers(2**31))
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int((random_state or np.random).randint(2**31 - 1))
    return random_state
