"""From a table's own values to the features that are mapped.

`kinds.choose` tells from the columns what kind of table it is, and gives a `Preparation`. `apply`
carries that out, as the table's field would.
"""

from typing import NamedTuple

import numpy as np

from .. import limits
from ..arrays import Integers, Task
from ..lazy_matrix import Rows
from ..sparse import Matrix, select, select_lazily
from . import counts, scaling
from .kinds import Preparation


class Prepared(NamedTuple):
    features: Rows
    rows: Integers
    columns: Integers
    """`rows` and `columns` are those of the input that the features stand for."""


def apply(preparation: Preparation, values: Matrix) -> Task[Prepared]:
    """Leaves `values` as they are."""
    if preparation.method == "counts":
        return Prepared(*(yield from counts.normalized_variable_genes(values)))
    rows = np.arange(values.shape[0])
    columns: Integers = np.arange(values.shape[1])
    if preparation.method == "variable":
        columns = yield from counts.variable_genes_of_logged(values)
    if preparation.method == "none" and isinstance(values, np.ndarray):
        limits.check_size(*values.shape)
        return Prepared(values, rows, columns)
    if preparation.method in ("none", "variable"):
        return Prepared((yield from select_lazily(values, rows, columns)), rows, columns)
    limits.check_size(len(rows), len(columns))
    features = yield from select(values, rows, columns)
    if preparation.method == "standardize":
        yield from scaling.standardize(features)
    elif preparation.method == "arcsinh":
        yield from scaling.arcsinh(features, preparation.cofactor)
    elif preparation.method == "unit":
        yield from scaling.to_unit_length(features)
    return Prepared(features, rows, columns)
