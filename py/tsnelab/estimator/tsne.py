"""t-SNE, as scikit-learn has it."""

import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from ..arrays import Floats, finish
from ..backend import NUMPY
from ..messages import say
from ..methods.run import Run
from ..methods.tsne import Tsne
from ..methods.tsne.settings import Settings
from ..neighbors.sparse_spaces import space_for
from ..settings import DIMS, checked
from .base import COMMON_RULES, STEP_COUNT, Estimator, metric_named

CHECK_EVERY = 50
SETTING_OF = {
    "early_exaggeration": "exaggeration",
    "early_exaggeration_iter": "exaggeration_steps",
    "warm_up_iter": "warm_up",
    "angle": "theta",
}
RULES = COMMON_RULES | {
    "max_iter": STEP_COUNT,
    "n_iter_without_progress": {"range": (-1, 10**9), "whole": True},
    "min_grad_norm": {"range": (0, math.inf)},
}


def joint_probabilities(X: Any, perplexity: float = 30.0, *, metric: str = "euclidean") -> Floats:
    """Dense, symmetric P: an n × n matrix with a zero diagonal that sums to 1."""
    settings = Settings(perplexity=perplexity, metric=metric_named(metric), method="exact")
    return finish(Tsne(space_for(X, settings, NUMPY), settings).graph()).dense()


class TSNE(Estimator):
    """t-SNE with scikit-learn's arguments and attributes, plus `start`, `step` and `transform`.

    docs/python.md describes every argument.
    """

    _method, _title, _setting_of, _metric_options = Tsne, "t-SNE", SETTING_OF, "metric_params"
    _rules = RULES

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
        backend: str = "auto",
    ) -> None:
        self._keep(locals())

    def _adapted(self, given: dict[str, Any], points: int) -> dict[str, Any]:
        first, *more = np.array(given["perplexity"], object, ndmin=1).tolist() or [None]
        tail = given["tail"]
        dims = checked("n_components", given["dims"], DIMS)
        if tail is None:  # scikit-learn's has dims − 1 degrees of freedom: this, on a scaled map.
            tail = max(1, dims / 2)
        return {"perplexity": first, "more_perplexities": tuple(more), "tail": tail}

    def start(self, X: Any) -> Self:
        """Prepare a run on `X` and stop at step 0."""
        return self._start(X)

    def _publish(self) -> Self:
        self.kl_divergence_ = self._run.loss
        self.learning_rate_ = self._run.method.learning_rate(self._run.steps)
        self.method_ = self._run.method.sums
        return super()._publish()

    def fit(self, X: Any, y: Any = None) -> Self:
        return self.start(X)._complete()

    def _optimise(self, run: Run[Any]) -> None:
        params = self._arguments()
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
