"""Builds the site into dist/, or builds and serves it."""

import argparse
import sys
from pathlib import Path
from urllib.parse import urlsplit

sys.path.insert(0, str(Path(__file__).parent / "py"))

from sitebuild.kernels import build_for_every_machine
from sitebuild.site import build, build_engine_only, pack
from tsnelab import InputError
from tsnelab.command.server import serve


def site_url(text: str) -> str:
    """The address of the site's folder, ending in a slash."""
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise argparse.ArgumentTypeError(f"{text!r} is not like https://example.org/lab/")
    return parts.geturl().removesuffix("index.html").rstrip("/") + "/"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent / "dist")
    parser.add_argument(
        "--url", type=site_url, help="where the site will be published, for cards and snippets"
    )
    parser.add_argument("--serve", action="store_true", help="serve the site on loopback")
    parser.add_argument("--no-widget", action="store_true", help="leave the notebook's script")
    parser.add_argument(
        "--kernels", type=Path, help="also put every machine's native kernels in this folder"
    )
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--zip", type=Path, help="also pack the site into this .zip file")
    kind.add_argument(
        "--dev", action="store_true", help="build quickly, with the last recordings; not to publish"
    )
    kind.add_argument(
        "--engine-only", action="store_true", help="build only what the quick tests need"
    )
    arguments = parser.parse_args()
    if arguments.engine_only:
        build_engine_only()
        return
    try:
        build(arguments.out, arguments.dev, widget=not arguments.no_widget, url=arguments.url or "")
    except InputError as error:
        sys.exit(str(error))
    if arguments.kernels:
        build_for_every_machine(arguments.kernels)
    if arguments.zip:
        print(f"Packed it into {pack(arguments.out, arguments.zip)}")
    if arguments.serve:
        serve(arguments.out)


if __name__ == "__main__":
    main()
