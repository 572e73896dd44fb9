"""The ways to rescale a matrix of features, each in place."""

import numpy as np

from ..arrays import Floats, Task, row_blocks
from ..column_stats import column_stats
from ..sparse import STAGE


def standardize(features: Floats) -> Task[None]:
    """Mean 0 and variance 1 in each column. A constant column becomes 0."""
    stats = yield from column_stats(features)
    std = np.where(stats.std > 0, stats.std, 1)
    for block in row_blocks(*features.shape):
        features[block] = (features[block] - stats.mean) / std
        yield STAGE, block.stop / len(features)


def arcsinh(features: Floats, cofactor: float) -> Task[None]:
    """Linear near 0, where a cytometer's noise is, and logarithmic beyond the cofactor."""
    for block in row_blocks(*features.shape):
        features[block] = np.arcsinh(features[block] / cofactor)
        yield STAGE, block.stop / len(features)


def to_unit_length(features: Floats) -> Task[None]:
    """A row of zeros stays as it is."""
    for block in row_blocks(*features.shape):
        lengths = np.linalg.norm(features[block].astype(float), axis=1, keepdims=True)
        features[block] /= np.where(lengths > 0, lengths, 1)
        yield STAGE, block.stop / len(features)
