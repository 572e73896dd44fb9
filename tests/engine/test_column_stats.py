import numpy as np
import pytest

from tsnelab.arrays import finish
from tsnelab.column_stats import column_stats


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_statistics_are_numpys_when_only_some_blocks_of_rows_have_gaps(dtype):
    values = np.random.default_rng(0).normal(5, 3, (3000, 200)).astype(dtype)
    values[1500:1600:3, ::7] = np.nan
    values[1501, 0], values[1502, 7] = -40, 40

    stats = finish(column_stats(values))

    assert np.array_equal(stats.low, np.nanmin(values, axis=0))
    assert np.array_equal(stats.high, np.nanmax(values, axis=0))
    assert np.allclose(stats.mean, np.nanmean(values, axis=0, dtype=float))
    assert np.allclose(stats.std, np.nanstd(values, axis=0, dtype=float))
