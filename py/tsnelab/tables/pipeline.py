"""The steps from files to a draft table, in order."""

from ..arrays import Task
from ..messages import say
from .column_stats import column_stats
from .draft import DraftTable
from .files import File
from .formats import find_reader
from .inference import distance_matrix
from .inference.orientation import looks_like_genes_by_cells
from .inference.roles import FEATURE, IDS, LABEL, ROW_NUMBERS, RoleGuess, guess_roles
from .metadata import Metadata, describe_columns, read_metadata
from .options import ReadOptions
from .raw_table import RawTable
from .transpose import transposed


def read_draft(files: list[File], options: ReadOptions) -> Task[DraftTable]:
    """`files` are the table and, optionally, its metadata."""
    file = files[0]
    metadata_file = files[1] if len(files) > 1 else None
    raw = yield from find_reader(file).read(file, options)
    return (yield from make_draft(raw, file.name, options, metadata_file))


def make_draft(
    raw: RawTable, name: str, options: ReadOptions, metadata_file: File | None = None
) -> Task[DraftTable]:
    """Gives each column a role. `raw` need not come from a file; `name` is for messages."""
    stats = yield from column_stats(raw.values)
    guesses = yield from guess_roles(raw, stats)
    if options.transpose:
        raw = yield from transposed(raw, has_row_ids=guesses[0].why in (IDS, ROW_NUMBERS))
        stats = yield from column_stats(raw.values)
        guesses = yield from guess_roles(raw, stats)
    elif looks_like_genes_by_cells(raw):
        raw.orientation_hints = [say("table.maybe_genes")]

    if distance_columns := (yield from _distance_columns(raw, options)):
        raw.orientation_hints = []
        guesses = [RoleGuess(LABEL, IDS if column.numeric else "") for column in raw.columns]
        for index in distance_columns:
            guesses[index] = RoleGuess(FEATURE)

    metadata = Metadata(titles=[], columns=[], notes=[])
    if metadata_file:
        metadata = yield from read_metadata(metadata_file, raw.row_count, name)
    metadata_columns = yield from describe_columns(metadata, raw.columns)
    columns = raw.columns + metadata_columns
    guesses += [RoleGuess(LABEL)] * len(metadata_columns)

    draft = DraftTable(raw, metadata, columns, stats, guesses, options.distances)
    return (yield from draft.with_roles([guess.role for guess in guesses]))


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
