"""Refuses a zip archive that no other reader has recognised."""

from ...arrays import Task
from ...errors import InputError
from ...messages import say
from ..files import File
from ..options import ReadOptions
from ..raw_table import RawTable
from ..wording import SAVE_AS_CSV


def recognizes(file: File) -> bool:
    return file.is_zip


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    file.archive()  # If it is damaged or too large, that is the better message.
    raise InputError(say("file.zip", file=file.name, advice=SAVE_AS_CSV))
