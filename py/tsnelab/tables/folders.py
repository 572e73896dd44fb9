"""The labels of pictures: the names of their files, and of the folders that they are in."""

from collections.abc import Mapping, Sequence

from ..columns import Annotation, Column, as_columns, class_count
from .raw_table import unique_names


def picture_columns(
    paths: Sequence[Sequence[str]], given: Mapping[str, list[str]] | None = None
) -> list[Column]:
    """`paths` are in parts. The innermost folders colour the map: train/cat is of a cat."""
    depth = max(map(len, paths)) - 1
    levels = [[path[k] if k < len(path) - 1 else "" for path in paths] for k in range(depth)]
    folders = [names for names in levels if len(set(names)) > 1]
    own = [*folders, [path[-1] for path in paths]]
    titles = [*(given or {}), *["folder", *["subfolder"] * depth][: len(folders)], "file"]
    cells = [*(given or {}).values(), *own]
    labels: dict[str, Annotation] = dict(zip(unique_names(titles), cells, strict=True))
    with_classes = [name for name in list(labels)[:-1] if class_count(labels[name])]
    return as_columns(labels, next(iter(given or with_classes[::-1]), ""))
