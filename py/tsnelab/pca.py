"""Principal components, in blocks of rows, so that the data is never copied whole."""

from collections.abc import Callable

import numpy as np

from .arrays import Floats, Task, row_blocks
from .backend import NUMPY, Backend
from .lazy_matrix import Rows

SPARE_DIRECTIONS = 14
PASSES = 6
WIDE_FROM = 2000
"""With more columns than this, and than rows, it is far quicker to work among the rows."""
SAMPLED_FROM = 20_000
"""With more rows than this, a backend that `samples_for_pca` finds the axes from half as many."""
ALWAYS_SAMPLED_FROM = 100_000
SAMPLED_VALUES = 50_000_000


def product(left: Floats, right: Floats) -> Floats:
    return left @ right


def project(points: Floats, count: int, backend: Backend = NUMPY) -> Task[Floats]:
    """`points` on their `count` directions of most variance. Spare columns are zero."""
    axes = yield from principal_axes(points, count, backend)
    return (yield from turn(points, np.pad(axes, [(0, 0), (0, count - axes.shape[1])]), backend))


def turn(points: Rows, axes: Floats, backend: Backend) -> Task[Floats]:
    """`points` in the coordinates of `axes`.

    They are not centred: one far outlier would move the mean so far that the other points'
    differences were rounded away.
    """
    turned, blocks = (
        np.empty((len(points), axes.shape[1]), points.dtype),
        list(row_blocks(*points.shape)),
    )
    parts = backend.map(lambda block: backend.native(product)(points[block], axes), blocks)
    for block, part in zip(blocks, parts, strict=True):
        turned[block] = part
        yield "stage.projecting", block.stop / len(points)
    return turned


def _leading(
    centred: Callable[[slice], Floats], shape: tuple[int, int], count: int, backend: Backend
) -> Task[Floats]:
    """The leading eigenvectors of C = BᵀB. `centred` gives some rows of B, which has that shape.

    This is subspace iteration. A small C needs one pass, which gives C itself.
    """
    multiply, width, size = backend.native(product), count + SPARE_DIRECTIONS, shape[1]
    passes, blocks = 1 if size <= max(128, 2 * width) else PASSES, list(row_blocks(*shape))
    image = np.eye(size) if passes == 1 else np.random.default_rng(0).standard_normal((size, width))

    def image_by(rows: slice) -> Floats:
        block = centred(rows)
        return multiply(block.T, block if passes == 1 else multiply(block, basis))

    for done in range(passes):
        basis = image if passes == 1 else np.linalg.qr(image)[0]
        image = np.zeros_like(basis)
        for rows, part in zip(blocks, backend.map(image_by, blocks), strict=True):
            image += part
            yield "stage.components", (done + rows.stop / shape[0]) / passes
    return basis @ np.linalg.eigh(basis.T @ image)[1][:, ::-1][:, :count]


def leading_of(times: Callable[[Floats], Floats], size: int, count: int) -> Task[Floats]:
    """The same, of a C that is known only by its product with a matrix."""
    image: Floats
    image = np.random.default_rng(0).standard_normal((size, min(size, count + SPARE_DIRECTIONS)))
    for done in range(PASSES):
        basis = np.linalg.qr(image)[0]
        image = times(basis)
        yield "stage.components", (done + 1) / PASSES
    return basis @ np.linalg.eigh(basis.T @ image)[1][:, ::-1][:, :count]


def sample_size(rows: int, columns: int, backend: Backend) -> int:
    """How many of the rows the axes are found from."""
    if rows > SAMPLED_FROM and backend.samples_for_pca:
        return SAMPLED_FROM // 2
    if rows > ALWAYS_SAMPLED_FROM:
        return min(rows, max(SAMPLED_FROM, SAMPLED_VALUES // columns))
    return rows


def _sample(data: Rows, backend: Backend) -> Floats:
    size = sample_size(len(data), data.shape[1], backend)
    if size == len(data):
        return data[:]
    return data[np.sort(np.random.default_rng(0).permutation(len(data))[:size])]


def principal_axes(data: Rows, count: int, backend: Backend) -> Task[Floats]:
    """Up to `count` directions of most variance, as columns, largest first."""
    points = _sample(data, backend)
    rows, columns = points.shape
    mean = points.mean(axis=0, dtype=np.float64).astype(points.dtype)
    size = 1 / max(points.max(), -points.min(), np.finfo(np.float32).tiny)

    def by_rows(block: slice) -> Floats:
        return (points[block] - mean) * size

    def by_columns(block: slice) -> Floats:
        return ((points[:, block] - mean[block]) * size).T

    if columns <= max(rows, WIDE_FROM):
        axes = yield from _leading(by_rows, (rows, columns), count, backend)
    else:
        # Each axis is a mixture of the centred rows, which span only rows − 1 directions.
        mixtures = yield from _leading(by_columns, (columns, rows), min(count, rows - 1), backend)
        parts = []
        for block in row_blocks(columns, rows):
            parts.append(backend.native(product)(by_columns(block), mixtures))
            yield "stage.components", block.stop / columns
        axes = np.concatenate(parts, dtype=np.float64)
        lengths = np.linalg.norm(axes, axis=0)
        # Along a direction with no variance there is only rounding, which must not be enlarged.
        axes /= np.where(lengths > 1e-4 * lengths[0], lengths, np.inf)
    # An eigenvector's sign is arbitrary; fix it so that the map doesn't mirror between runs.
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
    return axes
