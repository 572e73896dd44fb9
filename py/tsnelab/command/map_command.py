"""`tsnelab map`: from files to a saved map, with no browser."""

import argparse
import json
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..mapping import make_map
from ..mapping.map import OBEYED, checked_ending
from ..mapping.request import files_of
from ..mapping.whole_file import check_output
from ..messages import say

TEXTS = ("sheet", "encoding", "reading", "color", "models", "metadata", "supervise", "delimiter")
"""Their values stay text, even where they look like numbers."""


def _setting(text: str) -> tuple[str, Any]:
    name, has_value, value = text.partition("=")
    if not has_value:
        raise argparse.ArgumentTypeError(f"a setting is NAME=VALUE, not {text!r}")
    try:
        return name, value if name in TEXTS else json.loads(value)
    except json.JSONDecodeError:
        return name, value


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tsnelab map",
        description="Prepare a table and map it, as the page does with no setting touched.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "input",
        type=Path,
        metavar="INPUT",
        help="a table, a text with a sentence on each line, or a folder",
    )
    parser.add_argument("metadata", type=Path, nargs="?", metavar="METADATA", help="its labels")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        action="append",
        required=True,
        help=f"a file to write: {', '.join(OBEYED)}; may be given several times",
    )
    parser.add_argument(
        "-s",
        "--set",
        type=_setting,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a setting, such as perplexity=50, prepare=none or encoding=cp1252",
    )
    parser.add_argument("--title", default="", help="for a page or a figure")
    parser.add_argument(
        "--column",
        action="append",
        metavar="NAME",
        help="a label to publish in a page or a recording; by default, those that the map shows",
    )
    return parser


def main(words: Sequence[str]) -> None:
    arguments = _parser().parse_args(words)
    paths = [path for path in (arguments.input, arguments.metadata) if path]
    for path in paths:
        if not path.exists():
            raise InputError(say("command.no_file", path=str(path)))
    options = {"title": arguments.title, "columns": arguments.column}
    obeyed = {output: OBEYED[checked_ending(output)] for output in arguments.output}
    for name, value in options.items():
        if value and not any(name in names for names in obeyed.values()):
            ending = ", ".join(output.suffix for output in obeyed)
            raise InputError(say("library.idle_for_file", name=name, ending=ending))
    for output in obeyed:
        check_output(output, files_of(paths))
    settings = dict(arguments.set)
    if "data" in settings:
        raise InputError(say("command.data_is_input"))
    with warnings.catch_warnings(record=True) as doubts:
        made = make_map(paths, **settings)
    for sentence in [*made.preparation, *(doubt.message for doubt in doubts)]:
        print(sentence, file=sys.stderr)
    for output, names in obeyed.items():
        made.save(output, **{name: value for name, value in options.items() if name in names})
        print(f"Wrote a map of {len(made.positions):,} points to {output}")
