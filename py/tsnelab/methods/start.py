"""Where the points start."""

from typing import Any

import numpy as np

from .. import limits
from ..arrays import Floats, Task
from ..errors import InputError
from ..messages import say
from ..neighbors.metric_space import MetricSpace
from ..settings import CommonSettings


def _checked(positions: Any, n: int, dims: int) -> Floats:
    if positions is None:
        raise InputError(say("start.none"))
    start = limits.as_matrix(positions, say("subject.start"))
    if start.shape != (n, dims):
        raise InputError(
            say(
                "start.wrong_shape",
                points=n,
                dims=dims,
                rows=start.shape[0],
                columns=start.shape[1],
            )
        )
    if not 0 < np.ptp(start, axis=0).max() < 1e15:
        raise InputError(say("start.wrong_size"))
    return start


def initial_positions(
    space: MetricSpace, settings: CommonSettings, given: Any = None
) -> Task[Floats]:
    """A random heap, or the data's principal components shrunk to the same size."""
    if settings.init == "given":
        return _checked(given, space.n, settings.dims)
    noise = np.random.default_rng(settings.seed).normal(
        0, settings.start_spread, (space.n, settings.dims)
    )
    if settings.init == "random":
        return noise
    components = yield from space.overview(settings.dims)
    # A little noise parts equal rows, and fills the axes that flat data leaves empty.
    start: Floats = components * (settings.start_spread / components[:, 0].std()) + noise / 100
    return start
