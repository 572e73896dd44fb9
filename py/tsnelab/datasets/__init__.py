"""The gallery's data sets, by name."""

import io
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from .. import limits
from ..errors import InputError
from ..messages import say
from ..table import Table
from .real import PRESETS, REAL
from .toys import TOYS

ENTRIES = TOYS | REAL
OWN_PRESETS = PRESETS | {"pca": 50, "speed": 4}
"""The page's settings for the user's own data."""
FILES = Path(__file__).with_name("files")


def load(name: str, *, data_seed: int = 1, archive: Any = None, **sliders: float) -> Table:
    """A gallery set. `archive` is a real set's file, for installs that don't carry it."""
    if name not in ENTRIES:
        raise InputError(say("gallery.no_set", name=repr(name), names=", ".join(ENTRIES)))
    entry = ENTRIES[name]
    if unknown := sorted(sliders.keys() - entry.sliders.keys()):
        raise InputError(say("gallery.no_setting", name=name, setting=repr(unknown[0])))
    if entry.credit:
        with np.load(FILES / f"{name}.npz" if archive is None else io.BytesIO(archive)) as arrays:
            return entry.make(**arrays)
    values = {key: slider.default for key, slider in entry.sliders.items()} | sliders
    limits.check_size(int(values["points"]), int(values.get("dimensions", 1)))
    return entry.make(np.random.default_rng(data_seed), **values)


def catalogue() -> dict[str, dict[str, Any]]:
    """Every set's description, as plain values. Every embed loads it, so it lacks the credits."""
    return {
        name: {key: value for key, value in asdict(entry).items() if key not in ("make", "credit")}
        | {"shape": load(name).features.shape, "is_real": bool(entry.credit)}
        for name, entry in ENTRIES.items()
    }


def real_credits() -> dict[str, str]:
    return {name: entry.credit for name, entry in REAL.items()}
