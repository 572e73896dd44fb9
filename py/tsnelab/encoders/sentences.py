"""Texts as vectors: the mean of their pieces' vectors, weighted by tokens, at unit length."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import Floats, Task
from ..errors import InputError
from ..messages import say
from . import loading
from .long_texts import pieces_of, without_boilerplate
from .models import MODELS, MOST_TOTAL_CHARACTERS


def encode(texts: Sequence[str], name: str, folder: Path | None = None) -> Task[Floats]:
    """A piece at a time, as a quantised model's result depends on the rest of its batch."""
    if (count := sum(map(len, texts))) > MOST_TOTAL_CHARACTERS:
        raise InputError(say("library.too_much_text", count=count, limit=MOST_TOTAL_CHARACTERS))
    tokenizer, session = _started(name, folder)
    texts = without_boilerplate(texts, lambda text: tokenizer.encode(text).ids)
    work = sum(len(text) + 1 for text in texts)  # An empty text is a little work too.
    done = 0
    vectors = []
    for text in texts:
        pieces = pieces_of(tokenizer.encode(text).ids)
        weighted = []
        for piece in pieces:
            weighted.append(len(piece) * _vectors_of([piece], session)[0])
            yield "stage.encoding", (done + (len(text) + 1) * len(weighted) / len(pieces)) / work
        done += len(text) + 1
        vectors.append(_at_unit_length(np.sum(weighted, axis=0)))
    return np.array(vectors)


def encode_terms(terms: Sequence[str], name: str, folder: Path | None = None) -> Task[Floats]:
    """Words and short phrases. Those of one length go together, which is several times quicker."""
    tokenizer, session = _started(name, folder)
    pieces = [tokenizer.encode(term).ids for term in terms]
    vectors: dict[int, Floats] = {}
    for length in sorted(set(map(len, pieces))):
        rows = [row for row, piece in enumerate(pieces) if len(piece) == length]
        vectors |= zip(rows, _vectors_of([pieces[row] for row in rows], session), strict=True)
        yield "stage.regions", len(vectors) / len(terms)
    return np.array([vectors[row] for row in range(len(terms))])


@lru_cache(maxsize=1)
def _started(name: str, folder: Path | None) -> tuple[Any, Any]:
    """The last model stays loaded, as the names of its map's regions need it again."""
    model = MODELS[name]
    assert model.tokenizer
    library = loading.needed("tokenizers")
    rules = library.Tokenizer.from_file(str(loading.fetch(model, model.tokenizer, folder)))
    rules.padding = None
    rules.truncation = None
    return rules.compile(), loading.start(name, folder)


def _vectors_of(pieces: list[list[int]], session: Any) -> list[Floats]:
    ids = np.array(pieces, np.int64)
    inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    feeds = {each.name: inputs[each.name] for each in session.get_inputs()}
    return [_at_unit_length(tokens.mean(axis=0)) for tokens in session.run(None, feeds)[0]]


def _at_unit_length(vector: Floats) -> Floats:
    return np.asarray(vector / np.linalg.norm(vector))
