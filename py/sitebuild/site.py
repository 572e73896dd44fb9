"""Puts the site together.

Everything in assets/ has its content's hash in its path, and each page names only those paths.
So a browser can never mix files from two deployments, however long it caches them.
"""

import json
import shutil
from pathlib import Path

from tsnelab import course, datasets, limits
from tsnelab.command.export import copy_site
from tsnelab.course import parts
from tsnelab.methods import METHODS
from tsnelab.methods.tsne import blackboard
from tsnelab.neighbors import metric_space
from tsnelab.page import edits, settings

from . import engine, lesson, notices, offline, pages, recordings, runtime, thumbnails
from .tools import BUILD, PACKAGE, ROOT, STATIC, digest, install_node_packages, node

PAGES = {
    "index.html": (["early-start", "element"], ["page", "typeface"]),
    "embed.html": (["element"], ["page"]),
    "learn.html": (["learn/lesson"], ["page", "typeface", "controls", "learn"]),
    "course.html": (["course/course"], ["page", "typeface", "controls", "learn", "course"]),
}
"""Each page's scripts, and its style sheets."""


def write_module(name: str, **constants: object) -> None:
    """A module for the page to import as "#name". static/generated has its types."""
    lines = [f"export const {key} = {json.dumps(value)};\n" for key, value in constants.items()]
    (BUILD / "generated").mkdir(parents=True, exist_ok=True)
    (BUILD / "generated" / f"{name}.js").write_text("".join(lines))


def publish(assets: Path, *files: Path) -> list[str]:
    """Copy files, under their own names, to a folder named by their content."""
    folder = assets / digest(files)
    folder.mkdir(parents=True, exist_ok=True)
    return [Path(shutil.copy(file, folder)).relative_to(assets).as_posix() for file in files]


def pack(site: Path, archive: Path) -> str:
    return shutil.make_archive(str(archive).removesuffix(".zip"), "zip", site)


def write_catalogue() -> None:
    """What the page must know before Python is there to ask."""
    sizes = limits.MAX_POINTS, limits.MAX_VALUES, limits.MAX_FILE_BYTES, metric_space.LARGE_DATA
    write_module(
        "catalogue",
        RULES=settings.table(),
        DATA_SETS=datasets.catalogue(),
        OLD_DEFAULTS=settings.OLD_DEFAULTS,
        OWN_PRESETS=datasets.OWN_PRESETS,
        LIMITS=dict(zip(("points", "values", "fileBytes", "doubles"), sizes, strict=True)),
    )
    formulas = [edits.sources(method.formulas_type) for method in METHODS.values()]
    write_module(
        "sources",
        TEXTBOOK={
            "code": (PACKAGE / "textbook.py").read_text("utf-8"),
            "file": "tsnelab/textbook.py",
        },
        FORMULAS={name: source for own in formulas for name, source in own.items()},
    )
    write_module("blackboard", FIRST_BOARD=blackboard.one_step())
    write_module(
        "course",
        EXERCISES=course.NAMES,
        STARTERS={name: part.starter for name, part in parts.PARTS.items()},
        GIVEN=(PACKAGE / "course" / "given.py").read_text("utf-8").partition("\n")[2],
        MAIN=parts.MAIN,
    )
    write_module("thumbnails", THUMBNAILS=thumbnails.build())


def write_assets(assets: Path, python: dict[str, Path], wheel: Path, recorded: Path) -> list[str]:
    """Publish all that scripts fetch, and tell them where it is. Returns the recordings' paths."""
    paths = publish(assets, *python.values()) + publish(assets, wheel)
    files = zip([*python, "engine"], paths, strict=True)
    runs = json.loads((recorded / "index.json").read_text("utf-8"))
    for run in runs.values():
        [run["path"]] = publish(assets, recorded / run["path"])
    write_module(
        "assets",
        WORKER=json.loads(node("bundle.js", assets, "engine/worker"))["scripts"]["worker"][0],
        RUNTIME={k: {"path": path, "bytes": (assets / path).stat().st_size} for k, path in files},
        LOCK_FILE=runtime.lock_file(),
        DATA_FILES={f.stem: publish(assets, f)[0] for f in sorted(datasets.FILES.glob("*.npz"))},
        RECORDINGS=runs,
    )
    return [run["path"] for run in runs.values()]


def write_pages(site: Path, scripts: dict[str, list[str]], recorded: Path, runs: list[str]) -> None:
    """The files with fixed addresses. Each names its build, which the service worker checks."""
    [icon] = publish(site / "assets", STATIC / "icon.svg")
    fonts = publish(site / "assets", *pages.FONTS)
    decks = [recorded / f"{deck}.json" for deck in lesson.DECKS]
    sources = [*(ROOT / name for name in PAGES), *STATIC.glob("css/*"), *decks]
    build_id = digest([*sources, *site.glob("assets/*.js")])  # The scripts name every other asset.
    texts = {"tsne-lab.js": f'export * from "./assets/{scripts["element"][0]}"; // {build_id}\n'}
    for deck in decks:
        scenes = json.loads(deck.read_text("utf-8")) | {"build": build_id}
        texts[deck.name] = json.dumps(scenes, separators=(",", ":"))
    for name, (entries, sheets) in PAGES.items():
        styles = [STATIC / "css" / f"{sheet}.css" for sheet in sheets]
        template = (ROOT / name).read_text("utf-8")
        own = [scripts[Path(entry).name] for entry in entries]
        texts[name] = pages.render(template, own, styles, [icon, *fonts], build_id)
    light = [icon, *fonts, *runs, *(path for paths in scripts.values() for path in paths)]
    texts["sw.js"] = offline.service_worker(site, build_id, list(texts), light)
    for name, text in texts.items():
        (site / name).write_text(text, "utf-8")


def build(out: Path) -> None:
    install_node_packages()
    write_catalogue()
    python, wheel = runtime.build(), engine.build()
    recorded = recordings.build(wheel, python)

    site = BUILD / "site"
    shutil.rmtree(site, ignore_errors=True)
    runs = write_assets(site / "assets", python, wheel, recorded)
    entries = sorted({entry for own, _ in PAGES.values() for entry in own})
    bundle = json.loads(node("bundle.js", site / "assets", *entries))
    write_pages(site, bundle["scripts"], recorded, runs)
    (site / "engine").mkdir()
    shutil.copy(wheel, site / "engine")  # An address that others can give to micropip.
    licences = notices.text(
        [*bundle["packages"], pages.TYPEFACE], [python["numpy"], python["micropip"]]
    )
    (site / "NOTICES.txt").write_text(licences, "utf-8")
    (site / ".nojekyll").touch()

    copy_site(site, out)
    print(f"Built the site in {out}", flush=True)
