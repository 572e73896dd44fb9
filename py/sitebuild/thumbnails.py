"""A small sample of each data set, which the gallery draws in the page's own colours."""

from typing import Any

import numpy as np

from tsnelab import datasets, pca
from tsnelab.arrays import finish

POINTS = 200
PICTURES = 6
WORDS = 8


def thumbnail(name: str) -> dict[str, Any]:
    data, drawn_as = datasets.load(name), datasets.ENTRIES[name].drawn_as
    count = {"dots": POINTS, "pictures": PICTURES, "words": WORDS}[drawn_as]
    count //= 2 if datasets.ENTRIES[name].model else 1  # A sentence takes a whole line.
    rows = np.sort(np.random.default_rng(2).permutation(len(data.features))[:count])
    features = data.layer(1)[rows].astype(float)
    columns = [
        {"name": column["name"], "values": np.asarray(column["values"])[rows].tolist()}
        for column in data.columns
    ]
    if drawn_as == "dots":
        view = features if features.shape[1] <= 3 else finish(pca.project(features, 2))
        view = (view - view.mean(axis=0)) * (200 / np.ptp(view, axis=0).max())
    else:
        view = np.zeros((count, 2))  # The gallery lays these out itself.
    sample = {"positions": view.round().astype(int).ravel().tolist(), "dims": view.shape[1]}
    if drawn_as == "pictures":
        sample["pictures"] = (features * (255 / features.max())).astype(int).ravel().tolist()
    for column in columns:
        if not isinstance(column["values"][0], str):
            column["values"] = np.round(column["values"], 2).tolist()
    roles = [column.get("role") for column in data.columns]
    return sample | {"columns": columns, "color": roles.index("class") if "class" in roles else -1}


def build() -> dict[str, dict[str, Any]]:
    return {name: thumbnail(name) for name in datasets.ENTRIES}
