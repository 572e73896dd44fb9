"""Which code a t-SNE run uses. `choose_kernels` is the only place that decides."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias

from ...arrays import Floats
from ...backend import NUMPY, Backend
from ...errors import InputError
from ...forces import exact
from ...forces.pairs import Pairs
from ...forces.similarity import Similarity
from ...messages import say
from ..method import KernelsName
from . import affinities
from .formulas import Formulas
from .settings import Settings

EXACT_UP_TO = 500
"""Up to here, the exact method costs little more than the tree."""
FAINTEST_WEIGHT = 1e-3
"""The dual tree adds each point's own weight of 1 and takes it off again. That drowns a mean Σ w
smaller than this, so the single tree measures a map whose points are so far apart."""

Forces: TypeAlias = tuple[Floats, float]
"""A force on every point, and one sum for KL."""


@dataclass(frozen=True)
class Kernels:
    name: KernelsName
    """The fastest kind of code that either force uses."""
    sums: str
    """Which pairs are summed: a value of the setting `method`, other than auto."""
    tree: Literal["single", "dual"] | None
    code: dict[str, str]
    """For each formula in use, "compiled" or "numpy"."""
    calibrate: affinities.Calibrate
    attraction: Callable[[Floats, Pairs, Similarity], Forces]
    repulsion: Callable[..., Forces]
    """Over all pairs if there is no tree, and else by the single tree."""
    dual_tree: Callable[[Floats, float], Forces] | None
    update: Callable[..., tuple[Floats, Floats, Floats]]
    descend: Callable[..., Any] | None
    """Many steps in one call, if no formula is edited."""
    repulsion_on: Callable[[Floats, Floats, Similarity], tuple[Floats, Floats]]
    """Of a finished map, on new points."""

    def repel(self, y: Floats, w: Similarity, theta: float) -> Forces:
        if not self.tree:
            return self.repulsion(y, w)
        if self.dual_tree:
            forces, z = self.dual_tree(y, theta)
            if z > FAINTEST_WEIGHT * len(y):
                return forces, z
        return self.repulsion(y, w, theta)


def _choose_sums(settings: Settings, edited: set[str], n: int) -> str:
    if settings.method == "barnes_hut" and settings.dims > 3:
        raise InputError(say("tsne.tree_dimensions"))
    if settings.method == "exact" or (settings.method == "auto" and n <= EXACT_UP_TO):
        return "exact"
    if settings.method == "sparse" or "repulsion" in edited or settings.dims > 3:
        return "sparse"
    return "barnes_hut"


def choose_kernels(settings: Settings, formulas: Formulas, n: int, backend: Backend) -> Kernels:
    """The fastest code that computes these formulas. An edited formula always runs as written."""
    edited = {name for name, used in vars(formulas).items() if used is not getattr(Formulas, name)}
    sums = _choose_sums(settings, edited, n)
    has_tree = sums == "barnes_hut"
    repulsion_name = "barnes_hut" if has_tree else "repulsion"

    # The forces in C have the engine's own kernel built in, and two or three dimensions.
    for_forces = backend if "kernel" not in edited and settings.dims in (2, 3) else NUMPY
    is_standard = settings.dims == 2 and settings.tail_weight == 1
    approximate = for_forces.approximate if is_standard and has_tree else None

    running: dict[str, Any] = {
        "attraction": for_forces.native(formulas.attraction),
        repulsion_name: for_forces.native(getattr(formulas, repulsion_name)),
        "gradient": formulas.gradient,
        "update": formulas.update,
    }
    if approximate and "attraction" not in edited:
        running["attraction"] = approximate.attraction
    if approximate and "update" not in edited:
        running["update"] = approximate.update
    dual_tree = approximate.repulsion if approximate and "barnes_hut" not in edited else None

    calibrate = backend.native(affinities.calibrate)
    compiled = {name: used is not getattr(formulas, name) for name, used in running.items()}
    compiled = {
        "conditional": calibrate is not affinities.calibrate and "conditional" not in edited,
        "kernel": compiled[repulsion_name],
        **compiled,
    }
    if "conditional" in edited:
        calibrate = partial(affinities.calibrate, formula=formulas.conditional)

    repulsion_on: Any = exact.repulsion_on
    if has_tree and for_forces.approximate:
        repulsion_on = partial(for_forces.approximate.repulsion_on, theta=settings.theta)

    name: KernelsName = "numpy"
    if compiled["attraction"] or compiled[repulsion_name]:
        name = "approximate" if approximate else "native"
    return Kernels(
        name=name,
        sums=sums,
        tree="dual" if dual_tree else "single" if has_tree else None,
        code={formula: "compiled" if is_c else "numpy" for formula, is_c in compiled.items()},
        calibrate=calibrate,
        attraction=running["attraction"],
        repulsion=running[repulsion_name],
        dual_tree=dual_tree,
        update=running["update"],
        descend=approximate.descend if approximate and not edited else None,
        repulsion_on=repulsion_on,
    )
