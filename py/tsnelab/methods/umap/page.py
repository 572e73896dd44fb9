"""What the page knows of UMAP: its costs, its share of the panels, and its exported Python."""

from ..declarations import SEEDS, STARTS, Argument, Comparison, Cost, Export, Panels

COST = Cost(reach=("n_neighbors",), pairs_per_reach=2)
"""Each pair is an edge both ways round. The repulsion is sampled, at next to no cost."""

_SHARED = (
    Argument("n_neighbors"),
    Argument("n_components", "dims", default=2),
    Argument("metric", default="euclidean"),
    Argument("min_dist"),
    Argument("spread", "kernel_spread", default=1),
    Argument("n_epochs"),
    Argument("learning_rate", "first_rate", default=1),
    Argument("negative_sample_rate", default=5),
    Argument("repulsion_strength", default=1),
    Argument("init", default="spectral", cases=(({"init": ("given",)}, "random"),)),
    Argument("random_state", "seed"),
)

PANELS = Panels(
    advanced={
        "distances": ("metric", "pca"),
        "map": ("dims", "kernel_spread", "init", "seed"),
        "descent": ("n_epochs", "first_rate", "negative_sample_rate", "repulsion_strength"),
    },
    comparisons=(
        Comparison("n_neighbors", (3, 15, 50)),
        Comparison("min_dist", (0, 0.1, 0.5, 1)),
        SEEDS,
        STARTS,
    ),
    export=Export(
        estimator="UMAP",
        library="umap-learn",
        module="umap",
        ours=(*_SHARED, Argument("pca_components", "pca", default=0)),
        theirs=_SHARED,
    ),
)
