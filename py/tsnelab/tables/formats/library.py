"""Calls to the libraries that read other people's formats."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from ...errors import InputError
from ...limits import IN_PAGE
from ...messages import say
from ..files import File
from ..raw_table import RawTable
from ..wording import listed, quoted


def import_reader(module: str, extra: str, file: File) -> Any:
    """`extra` is that of tsnelab which installs it. The page fetches it at this moment."""
    try:
        return import_module(module)
    except ImportError as error:
        raise missing_reader(extra, file) from error


def missing_reader(extra: str, file: File) -> InputError:
    if IN_PAGE:
        return InputError(say("reader.not_downloaded", file=file.name))
    return InputError(say("reader.not_installed", file=file.name, extra=extra))


@contextmanager
def reading(file: File) -> Iterator[None]:
    """A library passes on whatever its parser raises, so any error means a damaged file."""
    try:
        yield
    except (InputError, MemoryError, GeneratorExit, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic of Rust's is no `Exception`.
        raise InputError(say("file.damaged", file=file.name)) from error


def choose_sheet(names: list[str], asked: str | None, file_name: str) -> list[str]:
    """The names, with that of the table to read first. By default that is the first."""
    if asked is not None and asked not in names:
        raise InputError(
            say("file.no_sheet", file=file_name, got=quoted(asked), names=listed(names))
        )
    return sorted(names, key=lambda name: name != asked)


def offer_sheets(raw: RawTable, sheets: list[str]) -> RawTable:
    """`sheets` are as `choose_sheet` gave them."""
    raw.obeys += ("sheet",)
    if sheets[1:]:
        raw.sheets = sheets
        raw.notes.append(say("file.sheet", name=quoted(sheets[0]), names=listed(sheets[1:])))
    return raw
