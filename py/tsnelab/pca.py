"""Principal components, in blocks of rows, so that the data is never copied whole."""

from collections.abc import Callable, Iterator

import numpy as np

from .arrays import Floats, Task, row_blocks
from .backend import NUMPY, Backend

SPARE_DIRECTIONS = 14
PASSES = 6
WIDE_FROM = 2000
"""With more columns than this, and than rows, it is far quicker to work among the rows."""


def product(left: Floats, right: Floats) -> Floats:
    return left @ right


def project(
    points: Floats, count: int, backend: Backend = NUMPY, solver: str = "auto"
) -> Task[Floats]:
    """`points` on their `count` directions of most variance. Spare columns are zero."""
    axes = yield from principal_axes(points, count, backend, solver)
    return (yield from turn(points, np.pad(axes, [(0, 0), (0, count - axes.shape[1])]), backend))


def turn(points: Floats, axes: Floats, backend: Backend) -> Task[Floats]:
    """`points` in the coordinates of `axes`.

    They are not centred: one far outlier would move the mean so far that the other points'
    differences were rounded away.
    """
    turned = np.empty((len(points), axes.shape[1]), points.dtype)
    for block in row_blocks(*points.shape):
        turned[block] = backend.twin(product)(points[block], axes)
        yield "stage.projecting", block.stop / len(points)
    return turned


def _leading(
    blocks: Callable[[], Iterator[tuple[Floats, float]]], size: int, count: int, backend: Backend
) -> Task[Floats]:
    """The leading eigenvectors of C = Σ BᵀB, over blocks B of `size` columns.

    This is subspace iteration. A small C needs one pass, which gives C itself.
    """
    multiply, width = backend.twin(product), count + SPARE_DIRECTIONS
    passes = 1 if size <= max(128, 2 * width) else PASSES
    image = np.eye(size) if passes == 1 else np.random.default_rng(0).standard_normal((size, width))
    for done in range(passes):
        basis = image if passes == 1 else np.linalg.qr(image)[0]
        image = np.zeros_like(basis)
        for block, share in blocks():
            image += multiply(block.T, block if passes == 1 else multiply(block, basis))
            yield "stage.components", (done + share) / passes
    return basis @ np.linalg.eigh(basis.T @ image)[1][:, ::-1][:, :count]


def principal_axes(points: Floats, count: int, backend: Backend, solver: str) -> Task[Floats]:
    """Up to `count` directions of most variance, as columns, largest first."""
    rows, columns = points.shape
    mean = points.mean(axis=0, dtype=np.float64).astype(points.dtype)
    size = 1 / max(points.max(), -points.min(), np.finfo(np.float32).tiny)

    def by_rows() -> Iterator[tuple[Floats, float]]:
        for block in row_blocks(rows, columns):
            yield (points[block] - mean) * size, block.stop / rows

    def by_columns() -> Iterator[tuple[Floats, float]]:
        for block in row_blocks(columns, rows):
            yield ((points[:, block] - mean[block]) * size).T, block.stop / columns

    if solver == "columns" or columns <= max(rows, WIDE_FROM):
        axes = yield from _leading(by_rows, columns, count, backend)
    else:
        # Each axis is a mixture of the centred rows, which span only rows − 1 directions.
        mixtures, parts = (yield from _leading(by_columns, rows, min(count, rows - 1), backend)), []
        for block, share in by_columns():
            parts.append(backend.twin(product)(block, mixtures))
            yield "stage.components", share
        axes = np.concatenate(parts, dtype=np.float64)
        lengths = np.linalg.norm(axes, axis=0)
        # Along a direction with no variance there is only rounding, which must not be enlarged.
        axes /= np.where(lengths > 1e-4 * lengths[0], lengths, np.inf)
    # An eigenvector's sign is arbitrary; fix it so that the map doesn't mirror between runs.
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
    return axes
