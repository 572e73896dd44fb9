import os

# The test workers fill the cores: more threads only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# The references are asked little, so compiling them would take longer than running them.
os.environ.setdefault("NUMBA_DISABLE_JIT", "1")

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture
def page_limits(monkeypatch):
    """They are low enough for a small file to pass them."""
    monkeypatch.setattr("tsnelab.limits.MAX_POINTS", 100_000)
    monkeypatch.setattr("tsnelab.limits.MAX_VALUES", 60_000_000)
