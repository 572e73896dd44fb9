"""Recognises a cytometer's channels by their names."""

import re
from collections.abc import Sequence

import numpy as np

from ..arrays import Floats

MASS_COFACTOR = 5
FLUORESCENCE_COFACTOR = 150
NOISE_SPAN = 2.5
"""The standard deviations of noise that a cofactor spans, where they are more than usual."""
LARGEST_TRANSFORMED = 20
"""No intensity is larger once it has been through arcsinh or a logarithm."""

_SCATTER = re.compile(r"(?i)(FSC|SSC|FS|SS)([ _.-]?\d?[ _.-]?([AHW]|lin|log|int|width|area))?")
_METAL = re.compile(r"\b([A-Z][a-z]?\d{2,3}D[id]|\d{2,3}[A-Z][a-z]?_)")
_FLUORESCENCE = re.compile(r"(?i)\b(FL\d+|FITC|PE|APC|PerCP|BU?V\d{3})\b|-[AH]$")
_ANTIGEN = re.compile(r"(?i)(\b|_)(CD\d|HLA.?DR|CCR\d|CXCR\d|Ig[ADGM]\b|Ki.?67|FoxP3)")


def are_channels(names: Sequence[str]) -> bool:
    if not 3 <= len(names) <= 200:
        return False
    if sum(bool(_SCATTER.fullmatch(name)) for name in names) >= 2:
        return True
    patterns = (_METAL, _FLUORESCENCE, _ANTIGEN)
    markers = sum(any(pattern.search(name) for pattern in patterns) for name in names)
    return markers >= max(3, 0.4 * len(names))


def cofactor(all_names: Sequence[str], sample: Floats) -> float:
    """It must span the noise round 0, or else each negative population is split in two."""
    negative = sample[sample < 0]
    if len(negative) > sample.size / 50:
        # The values below 0 are half of a bell curve, whose median is 0.67 standard deviations.
        noise = float(np.median(-negative)) / 0.67
        if noise > 2 * FLUORESCENCE_COFACTOR:  # Below that, the usual one does as well.
            return float(f"{NOISE_SPAN * noise:.1g}")
    is_flow = any(_SCATTER.fullmatch(name) or _FLUORESCENCE.search(name) for name in all_names)
    is_mass = any(map(_METAL.search, all_names))
    if not is_mass and (is_flow or sample.min() < -10 * MASS_COFACTOR):
        return FLUORESCENCE_COFACTOR
    return MASS_COFACTOR
