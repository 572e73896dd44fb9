"""What a user can say about how a file is to be read."""

from dataclasses import dataclass

from .. import limits
from ..errors import InputError
from ..messages import say
from ..settings import PREPARATIONS, check
from .inference.numbers import THOUSANDS_MARK
from .raw_table import RawTable

OF_A_FORMAT = ("header", "delimiter", "decimal", "encoding", "sheet", "lines")
"""The options that only some formats can obey."""


@dataclass(frozen=True)
class ReadOptions:
    """The options of `read_table` that bear on reading. None lets the file decide."""

    header: bool | None = None
    delimiter: str | None = None
    decimal: str | None = None
    distances: bool | None = None
    transpose: bool | None = None
    encoding: str | None = None
    sheet: str | None = None
    lines: bool | None = None
    """Whether each line is a text."""
    standardize: bool = False
    """Whatever `prepare` would do to the values."""
    prepare: str = "none"
    """With "none", the table is taken as it stands: not turned, and with no text as features."""

    def __post_init__(self) -> None:
        check("prepare", self.prepare, {"choices": PREPARATIONS})
        if self.delimiter and (len(self.delimiter) != 1 or self.delimiter in '"\r\n'):
            raise InputError(say("table.bad_delimiter", got=repr(self.delimiter)))
        if self.decimal and self.decimal not in THOUSANDS_MARK:
            raise InputError(say("table.bad_decimal", got=repr(self.decimal)))

    def check_obeyed(self, raw: RawTable, name: str) -> None:
        """Refuses an option that had no meaning for the table called `name`.

        The page only notes it, unless it asks for another table. Links and kept tables may hold
        such an option, and the preview has no control to take it back.
        """
        for option in OF_A_FORMAT:
            value = getattr(self, option)
            if value in (None, "") or option in raw.obeys or (option == "lines" and not value):
                continue
            if not limits.IN_PAGE or option == "sheet":
                raise InputError(say("file.option_refused", option=option, file=name))
            raw.notes.append(say("file.option_unused", option=option, file=name))
