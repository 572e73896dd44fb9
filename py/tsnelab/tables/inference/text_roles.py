"""Which column of a table holds the texts that its rows stand for, if any does."""

from collections.abc import Mapping, Sequence

from ...columns import Annotation
from ...words import are_phrases, are_telling, are_words, is_prose
from ..raw_table import RawTable
from .mapping_roles import WIDE

VECTOR_WIDTH = 8


def find_words(raw: RawTable, texts: Mapping[int, list[str]]) -> list[int]:
    """The columns of words or sentences, of which a model could make the features."""
    if raw.content == "texts":
        return [0]
    columns = raw.columns
    return [
        index
        for index, cells in texts.items()
        if not (columns[index].numeric or columns[index].is_mostly_numbers) and are_words(cells)
    ]


def text_to_map(raw: RawTable, features: list[int], words: Mapping[int, list[str]]) -> int | None:
    """Prose, unless there are vectors. Titles or names, only if there is nothing else."""
    if raw.content == "texts":
        return 0
    titles = [raw.columns[index].title for index in features if raw.columns[index].numeric]
    is_series = len(titles) >= VECTOR_WIDTH and not are_telling(titles)
    if raw.content or is_series or len(titles) >= WIDE:
        return None
    is_mapped = is_prose if len(features) > 1 else are_phrases
    found = [index for index, cells in words.items() if is_mapped(cells)]
    return max(found, key=lambda index: sum(map(len, words[index])), default=None)


def find_text_column(annotations: Mapping[str, Annotation], feature_names: Sequence[str]) -> str:
    """Where the features are vectors with no names of their own, the texts that they are of."""
    if are_telling(feature_names):
        return ""
    texts = {name: cells for name, cells in annotations.items() if isinstance(cells, list)}
    is_drawn = are_words if len(feature_names) >= VECTOR_WIDTH else is_prose
    found = [name for name, cells in texts.items() if is_drawn(cells)]
    return max(found, key=lambda name: sum(map(len, texts[name])), default="")
