"""Puts the site together.

Everything in assets/ has its content's hash in its path, and each page names only those paths.
So a browser can never mix files from two deployments, however long it caches them.
"""

import json
import shutil
from base64 import b64encode
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tsnelab import __version__, columns, course, datasets, limits
from tsnelab.command.export import copy_site
from tsnelab.course import parts
from tsnelab.encoders import models
from tsnelab.methods import METHODS
from tsnelab.methods.tsne import blackboard
from tsnelab.neighbors import metric_space
from tsnelab.session import edits, protocol, settings

from . import (
    engine,
    kernels,
    languages,
    notices,
    offline,
    pages,
    recordings,
    runtime,
    talks,
    thumbnails,
    typescript,
)
from .tools import BUILD, PACKAGE, ROOT, STATIC, digest, install_node_packages, node

WIDGET = PACKAGE / "notebook" / "widget.js"
PLAYER = PACKAGE / "mapping" / "player.js"
ARTICLE_STYLES = ["ui/page", "ui/typeface", "ui/controls", "features/lesson/lesson"]
PAGES = {
    "index.html": (["entries/element", "app/workbench"], ["ui/page", "ui/typeface"]),
    "embed.html": (["entries/element"], ["ui/page"]),
    "learn.html": (["entries/lesson"], ARTICLE_STYLES),
    "course.html": (["entries/course"], [*ARTICLE_STYLES, "features/course/course"]),
}
"""Each page's scripts, and its style sheets."""
MOVES_IN_A_TALK = 3
"""One step has its numbers for this many moves without Python."""
WORKERS_PACKAGES = ["h5wasm", "@huggingface/tokenizers"]
ONNX_RUNTIME = ROOT / "node_modules" / "onnxruntime-web" / "dist" / "ort-wasm-simd-threaded.wasm"
NO_ASSETS: dict[str, object] = {
    **dict.fromkeys(["WORKER", "PLAYER", "TYPEFACE", "SITE_URL"], ""),
    **{name: {} for name in ("DATA_FILES", "CATALOGUES", "RECORDINGS", "ENCODER")},
}


def write_module(name: str, folder: Path = BUILD / "generated", /, **constants: object) -> None:
    """A module for the page to import as "#name". static/generated has its types."""
    lines = [f"export const {key} = {json.dumps(value)};\n" for key, value in constants.items()]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.js").write_text("".join(lines))


def publish(assets: Path, *files: Path) -> list[str]:
    """Copy files, under their own names, to a folder named by their content."""
    folder = assets / digest(files)
    folder.mkdir(parents=True, exist_ok=True)
    return [Path(shutil.copy(file, folder)).relative_to(assets).as_posix() for file in files]


def pack(site: Path, archive: Path) -> str:
    return shutil.make_archive(str(archive).removesuffix(".zip"), "zip", site)


def write_catalogue() -> None:
    """What the page must know before Python is there to ask."""
    write_module(
        "catalogue",
        VERSION=__version__,
        RULES=settings.table(),
        METHODS=settings.methods(),
        DATA_SETS=datasets.catalogue(),
        LINK_VERSION=settings.LINK_VERSION,
        LANGUAGES=languages.NAMES,
        OWN_PRESETS=datasets.OWN_PRESETS,
        STORED_TABLE=typescript.shape_of(protocol.StoredTable),
        PUBLIC_STEPS=columns.PUBLIC_STEPS,
        LIMITS={
            "points": limits.PAGE_POINTS,
            "values": limits.PAGE_VALUES,
            "fileBytes": limits.PAGE_FILE_BYTES,
            "doubles": metric_space.LARGE_DATA,
            "pictures": limits.MAX_PICTURES,
            "pictureBytes": limits.MAX_PICTURE_BYTES,
        },
    )
    shared = (
        "WEIGHTS_NAME",
        "MOST_TOKENS",
        "MOST_TOTAL_CHARACTERS",
        "SENTENCE_BREAK",
        "FEWEST_SHARING",
        "MOST_PIXELS",
        "MOST_NAMED_FILES",
        "PICTURE_SIDE",
        "THUMBNAIL_SIDE",
    )
    write_module(
        "models",
        MODELS={name: asdict(model) for name, model in models.MODELS.items()},
        **{name: getattr(models, name) for name in shared},
    )
    write_module("credits", CREDITS=datasets.real_credits())
    write_module("panels", PANELS=settings.panels())
    formulas = [edits.sources(method.formulas_type) for method in METHODS.values()]
    write_module(
        "sources",
        TEXTBOOK={
            "code": (PACKAGE / "textbook.py").read_text("utf-8"),
            "file": "tsnelab/textbook.py",
        },
        FORMULAS={name: source for own in formulas for name, source in own.items()},
    )
    boards = [blackboard.one_step()]
    for _ in range(MOVES_IN_A_TALK):
        boards.append(blackboard.one_step(map=boards[-1]["moved"]))
    write_module("blackboard", BOARDS=boards)
    write_module(
        "course",
        EXERCISES=course.NAMES,
        STARTERS={name: part.starter for name, part in parts.PARTS.items()},
        GIVEN=(PACKAGE / "course" / "given.py").read_text("utf-8").partition("\n")[2],
        MAIN=parts.MAIN,
    )
    write_module("thumbnails", THUMBNAILS=thumbnails.build())


def bundle(out: Path, *entries: str, kind: str = "split") -> Any:
    return json.loads(node("bundle.js", kind, out, *entries))


def single_script(entry: str, kind: str, **assets: object) -> str:
    """A script that has no file to fetch, under its licences."""
    write_module("assets", **NO_ASSETS | assets)
    shutil.rmtree(BUILD / "single", ignore_errors=True)
    built = bundle(BUILD / "single", f"entries/{entry}", kind=kind)
    code = (BUILD / "single" / built["scripts"][entry][0]).read_text("utf-8")
    return f"/*\n{notices.of_scripts(built['packages'])}*/\n{code}"


def write_player(assets: Path) -> str:
    """The script of a self-contained page: the element's first screen."""
    PLAYER.write_text(single_script("element", "whole"), "utf-8")
    return publish(assets, PLAYER)[0]


def publish_encoder(assets: Path) -> dict[str, object]:
    return {
        "worker": bundle(assets, "features/encode/encoder-worker")["scripts"]["encoder-worker"][0],
        "runtime": publish(assets, ONNX_RUNTIME)[0],
        "graphs": {file.stem: publish(assets, file)[0] for file in models.GRAPHS.glob("*.onnx")},
    }


def write_widget() -> None:
    """The notebook's script, which the library carries."""
    catalogues = {
        tag: f"data:;base64,{b64encode(languages.compact_catalogue(tag).read_bytes()).decode()}"
        for tag in languages.OTHERS
    }
    WIDGET.write_text(
        single_script("notebook", "inlined", WORKER="kernel", CATALOGUES=catalogues), "utf-8"
    )


def publish_python(assets: Path, wheel: Path, dev: bool) -> dict[str, object]:
    """Publish the runtime and the engine. Returns the constants that say where they are."""
    python, later = runtime.build(wheel, dev)
    engine_file = python.pop("engine")  # Its own folder, as it changes far more often.
    paths = publish(assets, *python.values()) + publish(assets, engine_file)
    files = {
        name: {"path": path, "bytes": (assets / path).stat().st_size}
        for name, path in zip([*python, "engine"], paths, strict=True)
    }
    return {
        "RUNTIME": files,
        "ON_DEMAND": {name: publish(assets, file)[0] for name, file in later.items()},
        "LOCK_FILE": runtime.lock_file(),
    }


def publish_data(assets: Path) -> dict[str, str]:
    return {file.stem: publish(assets, file)[0] for file in sorted(datasets.FILES.glob("*.npz"))}


def write_assets(assets: Path, wheel: Path, recorded: Path, dev: bool, url: str) -> list[str]:
    """Publish all that scripts fetch, and tell them where it is. Returns what pages need first."""
    # They change together, and a hash for each would add to every embed's download.
    files = sorted(recorded.glob("*.tsne"))
    paths = dict(zip(files, publish(assets, *files), strict=True))
    runs = {
        key: {kind: paths[recorded / name] for kind, name in kinds.items()}
        for key, kinds in json.loads((recorded / "index.json").read_text("utf-8")).items()
    }
    write_module("runtime", **publish_python(assets, wheel, dev))
    write_module(
        "assets",
        SITE_URL=url,
        PLAYER=write_player(assets),
        WORKER=bundle(assets, "engine/worker")["scripts"]["worker"][0],
        TYPEFACE=publish(assets, *pages.FONTS)[0],
        DATA_FILES=publish_data(assets),
        CATALOGUES={
            t: publish(assets, languages.compact_catalogue(t))[0] for t in languages.OTHERS
        },
        RECORDINGS=runs,
        ENCODER=publish_encoder(assets),
    )
    # A figure's slider and its pictures come from its set's own run.
    results = [path for kinds in runs.values() if "result" in kinds for path in kinds.values()]
    return [runs[settings.PageSettings.data]["keys"], *results]


def write_pages(
    site: Path, scripts: dict[str, list[str]], scenes: Path, runs: list[str], url: str
) -> None:
    """The files with fixed addresses. Each names its build, which the service worker checks."""
    [icon] = publish(site / "assets", STATIC / "icon.svg")
    fonts = publish(site / "assets", *pages.FONTS)
    sources = [*(ROOT / name for name in PAGES), *STATIC.rglob("*.css"), *talks.FOLDER.glob("*")]
    sources += [*languages.FOLDER.glob("*.html"), *scenes.glob("*.json")]
    build_id = digest([*sources, *site.glob("assets/*.js")])  # The scripts name every other asset.

    def render(template: str, page: str) -> str:
        entries, sheets = PAGES[page]
        styles = [STATIC / f"{sheet}.css" for sheet in sheets]
        own = [scripts[Path(entry).name] for entry in entries]
        return pages.render(template, own, styles, [icon, *fonts], build_id)

    templates = {name: (ROOT / name).read_text("utf-8") for name in PAGES}
    texts = {name: render(template, name) for name, template in templates.items()}
    [worker] = site.glob("assets/worker-*.js")
    texts["index.html"] = texts["index.html"].replace("WORKER", f"assets/{worker.name}")
    for tag in languages.OTHERS:
        translation = languages.translated_lesson(tag, templates["learn.html"])
        translation = translation.replace("<!-- lecture -->", talks.plan_rows("lecture", tag))
        texts[languages.lesson_page(tag)] = render(translation, "learn.html")
    for tag in languages.NAMES:
        page = languages.lesson_page(tag)
        texts[page] = texts[page].replace("<!-- languages -->", languages.switch(tag))
    texts = {name: pages.with_card(page, url) for name, page in texts.items()}
    for name, file in talks.scene_files(scenes).items():
        whole = file | {"build": build_id}
        texts[f"{name}.json"] = json.dumps(whole, ensure_ascii=False, separators=(",", ":"))

    [too_old] = publish(site / "assets", STATIC / "entries" / "too-old.js")
    element = scripts["element"][0]
    texts["tsne-lab.js"] = f'import "./assets/{too_old}"; export * from "./assets/{element}";'
    [frames] = bundle(BUILD / "frames", "entries/frames", kind="whole")["scripts"]["frames"]
    texts["frames.js"] = f"(() => {{{(BUILD / 'frames' / frames).read_text('utf-8')}}})();"
    for name in ("tsne-lab.js", "frames.js"):
        texts[name] += f" // {build_id}\n"
    texts["NOTICES.txt"] = f"{(site / 'NOTICES.txt').read_text('utf-8')}\nBuild {build_id}\n"

    light = [icon, *fonts, *runs, *(path for paths in scripts.values() for path in paths)]
    texts["sw.js"] = offline.service_worker(site, build_id, list(texts), light)
    # Links of earlier releases name these. They are not worth keeping offline.
    texts |= {f"lecture.{tag}.json": texts["lecture.json"] for tag in languages.OTHERS}
    for name, text in texts.items():
        (site / name).write_text(text, "utf-8")


def prepare() -> None:
    """What the checkout needs before any of its code can be run or checked."""
    install_node_packages()
    write_catalogue()
    typescript.write(BUILD / "generated")
    kernels.install_for_this_machine()


def build_engine_only() -> None:
    """What the quick tests need: the page's Python and data, with no pages and no recordings."""
    prepare()
    folder = BUILD / "engine-only"
    shutil.rmtree(folder, ignore_errors=True)
    python = publish_python(folder, engine.pyodide_wheel(dev=True), dev=True)
    write_module("runtime", folder, **python)
    # An empty WORKER would tell the page's model that it has no Python.
    assets = {"WORKER": "node", "DATA_FILES": publish_data(folder)}
    write_module("assets", folder, **NO_ASSETS | assets)


def build(out: Path, dev: bool = False, widget: bool = True, url: str = "") -> None:
    """A `dev` build is quick, but not fit to publish: its recordings may be of older code.

    `url` is where the site will be published. It still works at any other address.
    """
    prepare()
    wheel = engine.pyodide_wheel(dev)
    recorded = recordings.build(dev)

    site = BUILD / "site"
    for stale in (site, BUILD / "frames"):
        shutil.rmtree(stale, ignore_errors=True)
    if widget:
        write_widget()
    runs = write_assets(site / "assets", wheel, recorded, dev, url)
    built = bundle(site / "assets", *sorted({entry for own, _ in PAGES.values() for entry in own}))
    licences = notices.of_site(
        [*built["packages"], *WORKERS_PACKAGES, pages.TYPEFACE],
        [runtime.stock_numpy(), *runtime.late_wheels()],
    )
    (site / "NOTICES.txt").write_text(licences, "utf-8")
    write_pages(site, built["scripts"], recordings.build_scenes(dev), runs, url)
    shutil.copy(pages.CARD_PICTURE, site)
    engine.pure_wheel(site / "engine")  # Both have addresses that others can give to micropip.
    shutil.copy(wheel, site / "engine")
    (site / "models").mkdir()
    (site / "models" / "index.json").write_text("[]")  # `tsnelab export --with-models` fills it.
    (site / ".nojekyll").touch()
    (site / ".gitattributes").write_text("* -text\n")  # Other line ends would spoil the downloads.

    copy_site(site, out)
    print(f"Built the site in {out}", flush=True)
