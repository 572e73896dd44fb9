"""t-SNE's own settings."""

import math
from dataclasses import dataclass

from ...settings import CommonSettings, setting


@dataclass(frozen=True)
class Settings(CommonSettings):
    perplexity: float = setting(15, "live", range=(1, 100_000))
    more_perplexities: tuple[float, ...] = setting((), "live", range=(1, 100_000))
    intrinsic: bool = setting(False, "live")
    intrinsic_target: float = setting(4, "live", range=(1, 100))
    method: str = setting("auto", "restart", choices=("auto", "exact", "sparse", "barnes_hut"))
    theta: float = setting(0.5, "live", range=(0, 1))
    learning_rate: float | str = setting("auto", "live", range=(1e-6, 1e6), words=("auto",))
    warm_up: int = setting(0, "restart", range=(0, 100_000), whole=True)
    momentum: float = setting(0.8, "live", range=(0, 0.99))
    exaggeration: float = setting(4, "restart", range=(1, 10_000))
    exaggeration_steps: int = setting(100, "restart", range=(0, 100_000), whole=True)
    held_exaggeration: float = setting(1, "live", range=(0.1, 10_000))
    kernel: str = setting("student", "live", choices=("student", "gaussian"))
    tail: float = setting(1, "live", range=(0.1, 100))

    @property
    def perplexities(self) -> tuple[float, ...]:
        return (self.perplexity, *self.more_perplexities)

    @property
    def tail_weight(self) -> float:
        """The kernel's a. A Gaussian is its limit."""
        return math.inf if self.kernel == "gaussian" else self.tail
