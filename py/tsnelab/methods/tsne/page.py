"""What the page knows of t-SNE: its costs, its wording, its panels, and its exported Python."""

from dataclasses import replace
from typing import Any

from ..declarations import (
    SEEDS,
    STARTS,
    Argument,
    Comparison,
    Cost,
    Exaggeration,
    Export,
    Panels,
    StepCost,
    Variant,
    Wording,
)
from .perplexity import NEIGHBORS_PER_PERPLEXITY

COST = Cost(
    reach=("perplexity", "more_perplexities"),
    pairs_per_reach=NEIGHBORS_PER_PERPLEXITY,
    dense_when={"method": ("exact",)},
    graph_settings=("intrinsic",),
    step=StepCost(
        seconds_per_pair=2.4e-9,
        all_pairs_when={"method": ("exact", "sparse")},
        all_pairs_edits=("repulsion",),
        angle="theta",
        tree_pairs=150,
        numpy_edits=("kernel", "repulsion", "barnes_hut"),
    ),
)

WORDING = Wording(
    idle={
        "intrinsic_target": {"intrinsic": (False,)},
        "seed": {"init": ("pca", "spectral", "given")},
        "tail": {"kernel": ("gaussian",)},
        "theta": {"method": ("exact", "sparse")},
    },
    attraction=Exaggeration("exaggeration", "exaggeration_steps", "held_exaggeration"),
    variant=Variant({"kernel": ("gaussian",)}, "map.sne", "caption.gaussian"),
)

_SHARED = (
    Argument("n_components", "dims", default=2),
    Argument("perplexity"),
    Argument("early_exaggeration", "exaggeration"),
    Argument("learning_rate", default="auto"),
    Argument("max_iter", "steps"),
    Argument("metric", default="euclidean"),
    Argument("init", cases=(({"init": ("given",)}, "random"),)),
    Argument("angle", "theta", default=0.5),
    Argument("random_state", "seed"),
)
_ONLY_OURS = (
    Argument("early_exaggeration_iter", "exaggeration_steps", default=250),
    Argument("start_spread", default=1e-4),
    Argument("warm_up_iter", "warm_up", default=0),
    Argument("held_exaggeration", default=1),
    Argument("momentum", default=0.8),
    Argument("kernel", default="student"),
    # The estimator's default is half the number of dimensions.
    Argument(
        "tail",
        cases=(({"dims": (2,), "tail": (1,)}, None), ({"dims": (3,), "tail": (1.5,)}, None)),
    ),
    Argument("intrinsic", default=False),
    Argument("intrinsic_target", cases=(({"intrinsic": (False,)}, None),)),
)
_SCIKIT_LEARNS_START = (
    ({"metric": ("precomputed",)}, "random"),
    ({"init": ("given",)}, "random"),
    ({"init": ("spectral",)}, "pca"),
)


def _shared(**changes: dict[str, Any]) -> list[Argument]:
    """The arguments that both estimators take, with other fields for some of them."""
    return [replace(one, **changes.get(one.name, {})) for one in _SHARED]


EXPORT = Export(
    estimator="TSNE",
    library="scikit-learn",
    module="sklearn.manifold",
    ours=(
        *_shared(perplexity={"more": "more_perplexities"}),
        Argument("method", default="auto"),
        Argument("pca_components", "pca", default=0),
        *_ONLY_OURS,
    ),
    theirs=(
        *_shared(max_iter={"least": 300}, init={"cases": _SCIKIT_LEARNS_START}),
        Argument("method", cases=(({"method": ("auto", "sparse", "barnes_hut")}, None),)),
    ),
    lacking=(
        *_ONLY_OURS,
        Argument("more_perplexities", default=()),
        Argument('init="spectral"', "init", cases=(({"init": ("random", "pca", "given")}, None),)),
    ),
)

PANELS = Panels(
    advanced={
        "distances": ("metric", "pca", "more_perplexities", "intrinsic", "intrinsic_target"),
        "map": ("dims", "kernel", "tail", "init", "start_spread", "seed"),
        "descent": (
            "method",
            "theta",
            "steps",
            "learning_rate",
            "warm_up",
            "momentum",
            "exaggeration",
            "exaggeration_steps",
            "held_exaggeration",
        ),
    },
    comparisons=(
        Comparison("perplexity", (2, 5, 30, 50)),
        SEEDS,
        Comparison("kernel", ("student", "gaussian")),
        Comparison("tail", (0.5, 1, 2, 100), needs={"kernel": "student"}),
        Comparison("held_exaggeration", (1, 4, 30)),
        Comparison("steps", (10, 30, 120, 500)),
        STARTS,
    ),
    export=EXPORT,
)
