"""Mends a CSV whose every line is one quoted cell.

A spreadsheet that expects another delimiter opens a CSV as one column, and saves it so.
"""

import csv
import re

from ...files import File
from ...inference.numbers import is_number

_ONE_CELL = re.compile(r'"((?:[^"]++|"")*+)"\s*')


def without_outer_quotes(file: File) -> File:
    lines = [line for line in file.first_lines() if line.strip()]
    if not (lines and all(map(_ONE_CELL.fullmatch, lines))):
        return file
    for delimiter in ",;":
        rows = list(csv.reader(map(_unquoted, lines), delimiter=delimiter))
        # Two cells may be one number with a decimal comma.
        is_table = len({len(row) for row in rows}) == 1 and len(rows[0]) > 2
        if is_table and any(map(is_number, rows[-1])):
            return File(file.name, "\n".join(map(_unquoted, file.lines())).encode())
    return file


def _unquoted(line: str) -> str:
    cell = _ONE_CELL.fullmatch(line)
    return cell[1].replace('""', '"') if cell else line.rstrip("\n")
