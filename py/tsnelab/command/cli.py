"""The `tsnelab` command."""

import argparse
import secrets
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote, urlencode

from .. import __version__
from ..encoders.models import MODELS
from ..errors import InputError
from ..limits import PAGE_FILE_BYTES
from ..messages import say
from ..session.settings import LINK_VERSION
from ..tables.files import check_file_size
from . import map_command
from .export import copy_site
from .server import DEFAULT_PORT, serve
from .with_models import site_with_models

SITE = Path(__file__).parents[1] / "site"
"""The wheel's build puts the built site here."""


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tsnelab",
        usage=(
            "tsnelab [options] [FILE [METADATA]]\n"
            "       tsnelab map INPUT [METADATA] -o OUTPUT\n"
            "       tsnelab export DIR [--with-models [NAME ...]]"
        ),
        description="Open t-SNE Lab in your browser, served to this computer alone.",
        epilog=(
            "`tsnelab map` saves a map with no browser. "
            "`tsnelab export` writes the site to a folder, for any static host."
        ),
        allow_abbrev=False,
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="a table to map, such as a CSV")
    parser.add_argument("metadata", nargs="?", metavar="METADATA", help="labels for its rows")
    parser.add_argument("--port", type=_port, help=f"default: {DEFAULT_PORT}, or any free one")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--with-models",
        nargs="*",
        choices=list(MODELS),
        metavar="NAME",
        help=f"export the models too: all, or some of {', '.join(MODELS)}",
    )
    parser.add_argument("--version", action="version", version=f"tsnelab {__version__}")
    return parser


def _open(paths: Sequence[Path], port: int | None, open_browser: bool) -> None:
    files, link = {}, {"v": str(LINK_VERSION)}
    # Other users of this computer can reach the port, but can't guess this.
    secret = secrets.token_hex(12)
    for setting, path in zip(("src", "metadata"), paths, strict=False):
        if not path.is_file():
            raise InputError(say("command.no_file", path=str(path)))
        check_file_size(path.name, path.stat().st_size, PAGE_FILE_BYTES)
        address = f"{secret}/{setting}/{path.name.encode(errors='replace').decode()}"
        files[address], link[setting] = path, quote(address)
    serve(SITE, port, files, f"#{urlencode(link, safe='/')}" if files else "", open_browser)


def _serve_or_export(words: Sequence[str]) -> None:
    parser = _parser()
    arguments = parser.parse_args(words)
    paths = [Path(name) for name in (arguments.file, arguments.metadata) if name]
    if arguments.file == "export" and len(paths) < 2:
        parser.error("export needs a folder to write to")
    if not SITE.is_dir():
        raise InputError(say("command.no_site"))
    if arguments.file == "export":
        if arguments.with_models is None:
            copy_site(SITE, paths[1])
        else:
            with site_with_models(SITE, arguments.with_models or list(MODELS)) as site:
                copy_site(site, paths[1])
        print(f"Wrote the site to {paths[1]}")
    else:
        _open(paths, arguments.port, not arguments.no_browser)


def main(words: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if words is None else words)
    try:
        if words[:1] == ["map"]:
            map_command.main(words[1:])
        else:
            _serve_or_export(words)
    except (InputError, OSError) as error:
        sys.exit(f"tsnelab: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
