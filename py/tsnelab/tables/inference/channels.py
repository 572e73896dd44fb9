"""Which of a cytometer's channels measure a marker."""

import re

_NOT_A_MARKER = re.compile(
    r"""(?ix) (
      [a-z]?(FSC|SSC)[AHW]? | FS | SS | (forward|side)\ scatter | light\ ?loss  # Scatter.
      | time | HDR | (event|cell|file|sample)\ ?(length|id|n(o|um|umber)|\#)  # The run.
      | (pulse\ )?width | center | offset | residual  # The pulse's shape.
      | (t|vi|bh|opt)\ ?SNE | UMAP | (meta)?cluster | Flow\ ?SOM | PhenoGraph  # Earlier results.
    ) (?![a-z]) .* | .*\ (W|width)"""
)
_FOR_GATING = re.compile(r"(?i)\b(DNA\d?|beads?|bead ?dist|viability|cisplatin)\b")
"""Stains that tell live cells from the rest, and no kind of cell from another."""

OTHER_TYPES = ("scatter", "time", "volume", "index", "classification")
"""A word of each $PnTYPE that is neither fluorescence nor mass."""
INTENSITIES = ("", "area", "height")
"""The $PnFEATURE of a channel that tells how much of a marker there is."""


def is_not_marker(detector_name: str) -> bool:
    """By a channel's $PnN, which is also its title in a cytometer's CSV."""
    name = _spaced(detector_name)
    return bool(_NOT_A_MARKER.fullmatch(name) or _FOR_GATING.search(name))


def is_marker(keywords: dict[str, str], number: int) -> bool:
    """By what an FCS file says of a channel. `keywords` are in lower case, with no $."""
    detector, stain, kind, feature = (
        keywords.get(f"p{number}{key}", "").strip().lower() for key in ("n", "s", "type", "feature")
    )
    is_other_type = any(word in kind for word in OTHER_TYPES) or feature not in INTENSITIES
    return not (is_other_type or is_not_marker(detector) or _FOR_GATING.search(_spaced(stain)))


def _spaced(name: str) -> str:
    """Programs part the words of one name differently: FSC-A, FSC.A, FSC_A."""
    return re.sub(r"[ _.-]+", " ", name).strip()
