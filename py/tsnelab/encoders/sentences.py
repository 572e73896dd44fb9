"""Sentences as vectors: the mean of their tokens' vectors, at unit length."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..arrays import Floats, Task
from . import loading
from .models import MODELS, MOST_CHARACTERS, MOST_TOKENS


def encode(texts: Sequence[str], name: str, folder: Path | None = None) -> Task[Floats]:
    """One at a time, as a quantised model's result for a text depends on the rest of its batch."""
    model = MODELS[name]
    assert model.tokenizer
    library = loading.needed("tokenizers")
    rules = library.Tokenizer.from_file(str(loading.fetch(model, model.tokenizer, folder)))
    rules.padding = None
    rules.truncation = library.Truncation(MOST_TOKENS)
    tokenizer = rules.compile()
    session = loading.start(name, folder)
    wanted = [each.name for each in session.get_inputs()]
    vectors = []
    for text in texts:
        ids = np.array([tokenizer.encode(text[:MOST_CHARACTERS]).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean = session.run(None, {key: inputs[key] for key in wanted})[0][0].mean(axis=0)
        vectors.append(mean / np.linalg.norm(mean))
        yield "stage.encoding", len(vectors) / len(texts)
    return np.array(vectors)
