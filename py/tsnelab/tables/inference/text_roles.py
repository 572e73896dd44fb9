"""Which column of a table holds the texts that its rows stand for, if any does."""

from collections.abc import Mapping, Sequence

from ...words import are_sentences, are_telling, are_words
from ..labels import Annotation
from ..raw_table import RawTable
from .roles import FEATURE, RoleGuess

FEW_FEATURES = 3
"""Beside sentences, this many numbers are a rating or a year, and not what is to be mapped."""
VECTOR_WIDTH = 8


def find_prose(raw: RawTable, texts: Mapping[int, list[str]]) -> list[int]:
    if raw.content == "texts":
        return [0]
    columns = raw.columns
    return [
        index
        for index, cells in texts.items()
        if not (columns[index].numeric or columns[index].is_mostly_numbers) and are_words(cells)
    ]


def roles_for_texts(
    raw: RawTable, guesses: list[RoleGuess], prose: Mapping[int, list[str]]
) -> list[RoleGuess]:
    """Makes the longest sentences the feature, where there is little else to map."""
    others = sum(guess.role == FEATURE for guess in guesses)
    found = [i for i, cells in prose.items() if raw.content == "texts" or are_sentences(cells)]
    if not found or others > FEW_FEATURES:
        return guesses
    longest = max(found, key=lambda index: sum(map(len, prose[index])))
    return [RoleGuess(FEATURE) if index == longest else own for index, own in enumerate(guesses)]


def find_text_column(annotations: Mapping[str, Annotation], feature_names: Sequence[str]) -> str:
    """Where the features are vectors with no names of their own, the texts that they are of."""
    if are_telling(feature_names):
        return ""
    texts = {name: cells for name, cells in annotations.items() if isinstance(cells, list)}
    found = [name for name, cells in texts.items() if are_words(cells)]
    if len(feature_names) < VECTOR_WIDTH:
        found = [name for name in found if are_sentences(texts[name])]
    return max(found, key=lambda name: sum(map(len, texts[name])), default="")
