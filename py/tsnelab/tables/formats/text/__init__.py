"""Reads text. Its formats have no signature, so each is tried in turn."""

from ....arrays import Task
from ....errors import InputError
from ....limits import IN_PAGE
from ....messages import say
from ....table import Doubt
from ...files import File
from ...options import ReadOptions
from ...raw_table import RawTable
from ...vector_column import expand_vector_column
from .delimited import read_delimited
from .json_table import read_json
from .lines import has_sentences, is_prose, read_lines
from .quoted_rows import without_outer_quotes
from .triangular_matrix import read_triangular_matrix

NOT_A_TABLE = ("table.ragged", "table.header_misfit", "table.open_quote", "table.nothing_below")


def recognizes(file: File) -> bool:
    return True


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    if not options.lines and (raw := (yield from read_json(file, options))):
        return (yield from expand_vector_column(raw))
    file.check_line_count()
    may_be_lines = options.lines is None and not options.delimiter
    if options.lines or (may_be_lines and options.prepare != "none" and is_prose(file)):
        return (yield from read_lines(file, options))
    try:
        raw = yield from _read_table(without_outer_quotes(file), options)
    except InputError as error:
        if may_be_lines and error.code in NOT_A_TABLE and has_sentences(file):
            advice = say("text.choose_lines" if IN_PAGE else "text.pass_lines")
            raise InputError(say("text.no_table", cause=error.message, advice=advice)) from error
        raise
    raw.obeys += ("lines",)
    if may_be_lines and len(raw.columns) > 1 and not raw.content and has_sentences(file):
        raw.doubts.append(Doubt(say("text.maybe_lines"), say("text.map_lines"), {"lines": True}))
    return raw


def _read_table(file: File, options: ReadOptions) -> Task[RawTable]:
    raw = yield from read_triangular_matrix(file, options)
    if raw is None:
        raw = yield from read_delimited(file, options)
    return (yield from expand_vector_column(raw))
