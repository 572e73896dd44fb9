"""Which code a UMAP run uses. `choose_kernels` is the only place that decides."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ...arrays import Floats, Integers
from ...backend import NUMPY, Backend
from ..method import KernelsName
from .epoch import Edges, Rules, cross_entropy, epoch
from .formulas import Formulas
from .settings import Settings


@dataclass(frozen=True)
class Kernels:
    name: KernelsName
    epoch: Callable[[Floats, Edges, Rules, int, int, float], Floats]
    cross_entropy: Callable[[Floats, Integers, Rules], float]

    @property
    def code(self) -> dict[str, str]:
        """For each formula, "compiled" or "numpy"."""
        forces = "numpy" if self.name == "numpy" else "compiled"
        return {"membership": "numpy", "union": "numpy", "edge_pull": forces, "sample_push": forces}


def choose_kernels(settings: Settings, formulas: Formulas, backend: Backend) -> Kernels:
    """The fastest code that computes these formulas. An edited formula always runs as written."""
    if settings.dims not in (2, 3):
        backend = NUMPY
    loss = backend.native(cross_entropy)
    is_edited = (
        formulas.edge_pull is not Formulas.edge_pull
        or formulas.sample_push is not Formulas.sample_push
    )
    if backend.kernels and not is_edited:
        return Kernels("native", backend.native(epoch), loss)
    as_written = partial(epoch, attraction=formulas.edge_pull, repulsion=formulas.sample_push)
    return Kernels("numpy", as_written, loss)
