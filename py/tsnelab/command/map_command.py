"""`tsnelab map`: from files to a saved map, with no browser."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..mapping import make_map
from ..mapping.map import ENDINGS, check_ending
from ..messages import say


def _setting(text: str) -> tuple[str, Any]:
    name, has_value, value = text.partition("=")
    if not has_value:
        raise argparse.ArgumentTypeError(f"a setting is NAME=VALUE, not {text!r}")
    try:
        return name, value if name in (
            "sheet",
            "encoding",
            "reading",
            "color",
            "models",
        ) else json.loads(value)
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
        help=f"a file to write: {', '.join(ENDINGS)}; may be given several times",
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
    for output in arguments.output:
        check_ending(output)
        if not output.parent.is_dir():
            raise InputError(say("command.no_folder", path=str(output.parent)))
        if output.exists() and any(map(output.samefile, paths)):
            raise InputError(say("command.output_is_input", path=str(output)))
    made = make_map(paths, **dict(arguments.set))
    for sentence in made.preparation:
        print(sentence, file=sys.stderr)
    for output in arguments.output:
        made.save(output, title=arguments.title, columns=arguments.column)
        print(f"Wrote a map of {len(made.positions):,} points to {output}")
