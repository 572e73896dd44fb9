"""The functions that one run uses. A reader's edit replaces them for that run alone."""

from collections.abc import Callable
from dataclasses import dataclass

from ...arrays import Floats
from ...forces import attraction, barnes_hut, exact, similarity
from ...forces.pairs import Pairs
from ...forces.similarity import Similarity
from . import affinities, optimizer


@dataclass(frozen=True)
class Formulas:
    conditional: Callable[[Floats, Floats], Floats] = affinities.conditional
    kernel: Callable[[Floats, float], Floats] = similarity.kernel
    attraction: Callable[[Floats, Pairs, Similarity], tuple[Floats, float]] = attraction.attraction
    repulsion: Callable[[Floats, Similarity], tuple[Floats, float]] = exact.repulsion
    barnes_hut: Callable[[Floats, Similarity, float], tuple[Floats, float]] = barnes_hut.repulsion
    gradient: Callable[[Floats, Floats, float, float], Floats] = optimizer.gradient
    update: Callable[..., tuple[Floats, Floats, Floats]] = optimizer.update
