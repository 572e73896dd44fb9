"""UMAP, as umap-learn has it."""

from typing import Any, Self

from ..messages import say
from ..methods.run import Run
from ..methods.supervision import classes_of
from ..methods.umap import Umap
from ..methods.umap.settings import Settings
from .base import Estimator

SETTING_OF = {
    "spread": "kernel_spread",
    "learning_rate": "first_rate",
    "target_weight": "supervision",
}
SAY_EVERY = 50


class UMAP(Estimator):
    """UMAP with umap-learn's main arguments, plus `start` and `step`.

    docs/python.md describes every argument.
    """

    _method, _title, _setting_of, _metric_options = Umap, "UMAP", SETTING_OF, "metric_kwds"

    def __init__(
        self,
        n_neighbors: int = Settings.n_neighbors,
        n_components: int = 2,
        metric: Any = "euclidean",
        metric_kwds: dict[str, Any] | None = None,
        *,
        n_epochs: int | None = None,
        learning_rate: float = 1.0,
        init: Any = "spectral",
        min_dist: float = Settings.min_dist,
        spread: float = 1.0,
        repulsion_strength: float = 1.0,
        negative_sample_rate: int = Settings.negative_sample_rate,
        target_weight: float = Settings.supervision,
        random_state: Any = None,
        n_jobs: int | None = None,
        verbose: bool = False,
        pca_components: int = Settings.pca,
        backend: str = "auto",
    ) -> None:
        self._keep(locals())

    def _adapted(self, given: dict[str, Any], points: int) -> dict[str, Any]:
        return {"n_epochs": 500 if points <= 10_000 else 200} if given["n_epochs"] is None else {}

    def start(self, X: Any, y: Any = None) -> Self:
        """Prepare a run on `X` and stop at epoch 0.

        Labels `y` supervise it. −1, None, NaN and pandas' NA are no label.
        """
        return self._start(X, None if y is None else classes_of(y))

    def _publish(self) -> Self:
        self.loss_ = self._run.loss
        self.a_, self.b_ = self._run.method.rules.a, self._run.method.rules.b
        return super()._publish()

    def fit(self, X: Any, y: Any = None) -> Self:
        return self.start(X, y)._complete()

    def _optimise(self, run: Run[Any]) -> None:
        while run.steps < run.method.settings.n_epochs:
            run.step()
            if not run.steps % SAY_EVERY:
                self._say(say("fit.epoch", step=str(run.steps), loss=f"{run.loss:.4f}"))
