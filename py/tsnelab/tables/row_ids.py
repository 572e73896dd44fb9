"""A digest of each row of a file, by which the page knows it again in a later version."""

from collections import Counter
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from ..arrays import Task
from ..sparse import SparseMatrix, select
from .draft import Draft
from .inference.roles import ROW_NUMBERS

MOST_COLUMNS = 64
MOST_TEXTS = 4
DIGEST_BYTES = 6
"""A float holds so many exactly."""


def row_ids(draft: Draft) -> Task[NDArray[np.float64]]:
    """No role or preparation changes them. Row numbers are left out, as a new row shifts those."""
    raw = draft.raw
    numeric = [
        index
        for index, column in enumerate(raw.columns)
        if column.numeric and draft.guesses[index].why != ROW_NUMBERS
    ]
    spread = numeric[:: len(numeric) // MOST_COLUMNS + 1]
    values = yield from select(raw.values, np.arange(raw.row_count), spread)
    if isinstance(raw.values, SparseMatrix):
        values = np.c_[values, np.bincount(raw.values.rows, raw.values.values, raw.row_count)]
    with np.errstate(over="ignore"):
        values = np.nan_to_num(values.astype(np.float32, order="C"), nan=np.inf)
    worded = [i for i, own in enumerate(raw.columns) if not (own.numeric or own.is_mostly_numbers)]
    texts = [draft.texts[index] for index in worded if index in draft.texts]
    texts = [*texts, *raw.labels.values()][:MOST_TEXTS]

    ids = np.empty(raw.row_count)
    seen: Counter[bytes] = Counter()
    for row, numbers in enumerate(values):
        content = numbers.tobytes() + ascii([cells[row].strip() for cells in texts]).encode()
        digest = blake2b(content, digest_size=DIGEST_BYTES).digest()
        seen[digest] += 1
        if seen[digest] > 1:
            digest = blake2b(b"%b %d" % (digest, seen[digest]), digest_size=DIGEST_BYTES).digest()
        ids[row] = int.from_bytes(digest)
        if row % 2000 == 0:
            yield "stage.labels", row / raw.row_count
    return ids
