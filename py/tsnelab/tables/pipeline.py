"""The steps from files to a draft table, in order."""

from collections.abc import Mapping

from .. import limits
from ..arrays import Task
from ..column_stats import ColumnStats, column_stats
from ..errors import InputError
from ..messages import say
from ..prepare.categories import Categories, as_categories
from ..sparse import SparseMatrix
from .draft import Draft
from .files import File
from .formats import read_raw, tenx
from .inference import distance_matrix, orientation
from .inference.mapping_roles import roles_for_a_map
from .inference.roles import FEATURE, IDS, LABEL, ROW_NUMBERS, RoleGuess, guess_roles
from .inference.text_roles import find_words, text_to_map
from .join import Ids
from .labels import cleaned
from .metadata import Metadata, describe_columns, read_metadata
from .options import ReadOptions
from .raw_table import RawTable
from .transpose import transposed


def read_draft(
    files: list[File], options: ReadOptions, labels: Mapping[str, list[str]] | None = None
) -> Task[Draft]:
    """`files` are the table, then any of its metadata and the other files of a 10x matrix.

    The draft has guesses, and no roles until `Draft.choose` gives them.
    """
    companions = tenx.companions(files)
    metadata = [other for other in files[1:] if other not in companions]
    if len(metadata) > 1:
        raise InputError(say("table.file_count", count=len(files)))
    raw = yield from read_raw(files, options)
    return (yield from make_draft(raw, files[0].name, options, next(iter(metadata), None), labels))


def make_draft(
    raw: RawTable,
    name: str,
    options: ReadOptions,
    metadata_file: File | None = None,
    labels: Mapping[str, list[str]] | None = None,
) -> Task[Draft]:
    """Gives each column a role. `raw` need not come from a file. `labels` are a script's."""
    stats = yield from column_stats(raw.values)
    guesses = yield from guess_roles(raw, stats)

    def draft(is_turned: bool) -> Task[Draft]:
        if not is_turned:
            return (yield from _draft(raw, stats, guesses, name, options, metadata_file, labels))
        turned = yield from transposed(raw, has_row_ids=guesses[0].why in (IDS, ROW_NUMBERS))
        own_stats = yield from column_stats(turned.values)
        own_guesses = yield from guess_roles(turned, own_stats)
        return (
            yield from _draft(turned, own_stats, own_guesses, name, options, metadata_file, labels)
        )

    if options.transpose is not None:
        return (yield from draft(options.transpose))
    is_turned = options.prepare != "none" and orientation.is_surely_genes_by_cells(raw, stats)
    try:
        return (yield from draft(is_turned))
    except InputError as error:
        if error.code != "metadata.row_count":
            raise
        misfit = error
    # Labels that fit the other way round show which way that is, unless they fit by chance.
    try:
        other = yield from draft(not is_turned)
    except InputError:
        raise misfit from None
    are_genes = raw.is_sparse or orientation.is_named_as_genes_by_cells(raw)
    if not (are_genes or any(note.code == "metadata.joined" for note in other.notes)):
        raise misfit
    return other


def _draft(
    raw: RawTable,
    stats: ColumnStats,
    guesses: list[RoleGuess],
    name: str,
    options: ReadOptions,
    metadata_file: File | None,
    given_labels: Mapping[str, list[str]] | None,
) -> Task[Draft]:
    if isinstance(raw.values, SparseMatrix):
        limits.check_table(*raw.values.shape, stored=len(raw.values.values))
    if not raw.content and orientation.are_gene_names([column.title for column in raw.columns]):
        raw.content = "genes"
    texts = yield from _texts(raw, guesses)
    prose = find_words(raw, texts)
    categories = yield from _categories(raw, {i: own for i, own in texts.items() if i not in prose})
    text = None
    if distance_columns := (yield from _distance_columns(raw, options)):
        guesses = [RoleGuess(LABEL, IDS if column.numeric else "") for column in raw.columns]
        for index in distance_columns:
            guesses[index] = RoleGuess(FEATURE)
    elif options.prepare != "none":
        guesses = roles_for_a_map(raw, stats, guesses, categories, options.prepare)
        features = [index for index, guess in enumerate(guesses) if guess.role == FEATURE]
        text = text_to_map(raw, features, {index: texts[index] for index in prose})

    metadata = Metadata(titles=[], columns=[], notes=[])
    if metadata_file:
        keys = yield from _keys(raw, stats, texts)
        metadata = yield from read_metadata(metadata_file, raw.row_count, name, keys)
    for title, cells in (given_labels or {}).items():
        if len(cells) != raw.row_count:
            counts = {"found": len(cells), "points": raw.row_count}
            raise InputError(say("table.label_count", name=repr(title), **counts))
    labels = [*(given_labels or {}).items(), *raw.labels.items()]
    metadata.titles[:0] = [title for title, _ in labels]
    metadata.columns[:0] = [cells for _, cells in labels]
    metadata_columns = yield from describe_columns(metadata, raw.columns)
    guesses = guesses + [RoleGuess(LABEL)] * len(metadata_columns)
    texts |= dict(enumerate(metadata.columns, len(raw.columns)))

    columns = raw.columns + metadata_columns
    return Draft(
        name, raw, options, columns, stats, guesses, texts, categories, prose, text, metadata.notes
    )


def _texts(raw: RawTable, guesses: list[RoleGuess]) -> Task[dict[int, list[str]]]:
    """The cells of the columns that are not features, in one pass over the file."""
    wanted = [
        index
        for index, guess in enumerate(guesses)
        if guess.role == LABEL or guess.why == ROW_NUMBERS or raw.content == "texts"
    ]
    found = yield from raw.read_texts(wanted)
    return dict(zip(wanted, found, strict=True))


def _categories(raw: RawTable, texts: dict[int, list[str]]) -> Task[dict[int, Categories]]:
    found = {}
    for done, (index, cells) in enumerate(texts.items()):
        column = raw.columns[index]
        is_text = not (column.numeric or column.is_mostly_numbers)
        if is_text and (categories := as_categories(cleaned(cells))):
            found[index] = categories
        yield "stage.labels", done / len(texts)
    return found


def _keys(raw: RawTable, stats: ColumnStats, texts: dict[int, list[str]]) -> Task[list[Ids]]:
    """The columns that could be ids. The first may be so even if it was taken for a feature."""
    cells = dict(texts)
    if 0 not in cells and stats.whole[0] and not raw.columns[0].declared_role:
        [cells[0]] = yield from raw.read_texts([0])
    keys = [Ids(raw.columns[index].title, own, index == 0) for index, own in cells.items()]
    return keys + [Ids(title, own, is_first=True) for title, own in raw.labels.items()]


def _distance_columns(raw: RawTable, options: ReadOptions) -> Task[list[int]]:
    """The columns of a distance matrix, if the table is one. Completes a triangle in place."""
    if options.distances is False:
        return []
    columns = distance_matrix.square_columns(raw)
    if not columns:
        return []
    distance_matrix.mirror_triangle(raw, columns)
    if options.distances:
        return columns
    reason = yield from distance_matrix.why_not_distances(raw, columns)
    return [] if reason else columns
