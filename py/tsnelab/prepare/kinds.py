"""Which preparation a table gets, and why."""

from dataclasses import dataclass

import numpy as np

from ..messages import Message, say
from . import cytometry
from .counts import VARIABLE_GENES
from .evidence import Evidence

OF_ONE_MEASUREMENT = ("kind.one_range", "kind.smooth", "kind.embeddings")
WITH_TRUE_SPREADS = ("kind.components", "kind.like_spreads")
"""In these kinds, a column that varies more than the others is meant to count for more."""


@dataclass(frozen=True)
class Preparation:
    method: str
    """A value of the setting `prepare`, or "variable": keep the variable genes, as they are."""
    why: str
    """The code of a message."""
    width: int = 0
    cofactor: float = 0

    def sentence(self) -> Message:
        if self.method == "counts" and self.width > VARIABLE_GENES:
            done = say("prepare.counts_of_many", kept=VARIABLE_GENES, width=self.width)
        elif self.method == "variable":
            done = say("prepare.variable", kept=VARIABLE_GENES, width=self.width)
        elif self.method == "arcsinh":
            done = say("prepare.arcsinh", cofactor=self.cofactor)
        else:
            done = say(f"prepare.{self.method}")
        return say("prepare.done", why=say(self.why), done=done)


def choose(asked: str, evidence: Evidence, all_titles: list[str], is_mixed: bool) -> Preparation:
    """`all_titles` include the columns that are not features. `is_mixed`: some are categories."""
    if asked != "auto":
        method, why = asked, "kind.asked"
    elif is_mixed:
        method, why = "standardize", "kind.mixed"
    else:
        with np.errstate(all="ignore"):
            method, why = _recognize(evidence, all_titles)
    cofactor = cytometry.cofactor(all_titles, evidence.sample) if method == "arcsinh" else 0
    return Preparation(method, why, evidence.width, cofactor)


def _recognize(evidence: Evidence, all_titles: list[str]) -> tuple[str, str]:
    """The surer signs come first."""
    if evidence.content == "pictures":
        return "none", "kind.pixels"
    if evidence.content == "layers":
        return "none", "kind.layers"
    if len(evidence.varying.std) < 2:
        return "none", "kind.like_spreads"
    if evidence.content == "cytometry" or cytometry.are_channels(all_titles):
        if np.median(evidence.stats.high) > cytometry.LARGEST_TRANSFORMED:
            return "arcsinh", "kind.cytometry"
        if evidence.stats.high.max() <= cytometry.LARGEST_TRANSFORMED:
            return "none", "kind.transformed"
    is_too_wide = evidence.is_sparse and evidence.width > VARIABLE_GENES
    if evidence.content != "genes" and not is_too_wide:
        if evidence.share_one_range():
            return "none", "kind.one_range"
        if evidence.is_smooth():
            return "none", "kind.smooth"
    if evidence.are_counts():
        return "counts", "kind.counts"
    if evidence.are_components():
        return "none", "kind.components"
    if evidence.are_embeddings():
        return "unit", "kind.embeddings"
    if evidence.are_logged_counts():
        return "variable" if evidence.width > VARIABLE_GENES else "none", "kind.logged"
    if evidence.have_like_spreads():
        return "none", "kind.like_spreads"
    return "standardize", "kind.units"
