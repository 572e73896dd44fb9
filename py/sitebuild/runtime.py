"""Pyodide and NumPy: fetched by hash, byte-compiled, and split by what the engine imports."""

import gzip
import json
import marshal
import re
import shutil
import sys
import zipfile
from pathlib import Path

import zstandard

from .tools import BUILD, PYODIDE, ROOT, STEPS, cached, last_cached, node, run

PINS = ROOT / "requirements" / "browser.txt"
SOURCE_PINS = ROOT / "requirements" / "browser-sources.txt"
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
SMALLEST = 19
QUICKEST = 1
"""Levels of Zstandard."""
SCRIPTS = STEPS / "in_pyodide"
COMPILER = [SCRIPTS / "precompile.py", STEPS / "node" / "python.js", PYODIDE / "package.json"]
LATE_WHEELS = {
    "workbooks": ("openpyxl", "et_xmlfile"),
    "parquet": ("arro3_core", "arro3_io"),
    "fcs": ("flowio",),
    "stop_words": ("stop_words",),
    "word_breaks": ("budoux",),
}
"""The wheels in each archive that the page fetches only when a file or its texts need them."""
LATE_FOLDERS = ("tables", "topics")
"""The engine's folders that are fetched in the same way, each as an archive of its own."""
ON_DEMAND = ("rest", *LATE_WHEELS)
FILES = {
    "loader": "pyodide.mjs",
    "glue": "pyodide.asm.mjs",
    "wasm": "pyodide.asm.wasm",
    "library": "stdlib-gzip.bin",
    "numpy": "numpy-zstd.bin",
}


def stock_wheels() -> Path:
    target = ("--python-version", PYTHON, "--platform", PLATFORM)
    options = ("--no-deps", "--only-binary=:all:", "--require-hashes", *target, "-r", PINS)

    def make(out: Path) -> None:
        pip = (sys.executable, "-m", "pip")
        run(*pip, "download", *options, "-d", out)
        run(*pip, "wheel", "--no-deps", "--require-hashes", "-r", SOURCE_PINS, "-w", out)

    return cached("wheels", [PINS, SOURCE_PINS], make)


def precompile(*arguments: object) -> None:
    """Bytecode belongs to one version of Python, so Pyodide itself makes it."""
    node("run-python.js", SCRIPTS / "precompile.py", *arguments)


def stock_numpy() -> Path:
    return next(stock_wheels().glob("numpy-*.whl"))


def late_wheels(*archives: str) -> list[Path]:
    """Those of all the archives, if none is named."""
    names = [name for archive in archives or LATE_WHEELS for name in LATE_WHEELS[archive]]
    return [next(stock_wheels().glob(f"{name}-*.whl")) for name in names]


def _compiled() -> Path:
    archives = PYODIDE / "python_stdlib.zip", stock_numpy(), *late_wheels()
    inputs = [PINS, SOURCE_PINS, *COMPILER]
    return cached("bytecode", inputs, lambda out: precompile("runtime", out, *archives))


def _imported_by(engine: Path) -> Path:
    """A folder whose modules.json lists what importing the engine loads."""

    def make(out: Path) -> None:
        listing = node(
            "run-python.js", *_compiled().glob("numpy-*"), engine, SCRIPTS / "imports.py"
        )
        (out / "modules.json").write_text(listing)

    return cached("imports", [engine, PINS, SCRIPTS / "imports.py"], make)


def _module_in(path: str) -> str:
    """The module that a file of an archive is, or "" if it is data."""
    stem, _, ending = path.partition(".")
    is_module = ending.endswith(("pyc", "so"))
    return stem.removesuffix("/__init__").replace("/", ".") if is_module else ""


def _split(archive: Path, needed: set[str], kept: Path, rest: zipfile.ZipFile) -> None:
    """Both are left uncompressed, as they pack far better whole."""
    with zipfile.ZipFile(archive) as whole, zipfile.ZipFile(kept, "w") as first:
        for name in whole.namelist():
            module = _module_in(name)
            if module and module not in needed and "pyodide" not in module:
                rest.writestr(zipfile.ZipInfo(name), whole.read(name))
            elif ".dist-info/" not in name:  # NOTICES.txt has the licences.
                first.writestr(zipfile.ZipInfo(name), whole.read(name))


def _files_in(archive: Path) -> dict[str, bytes]:
    """A module's bytecode replaces its source."""
    with zipfile.ZipFile(archive) as source:
        files = {
            re.sub(r"__pycache__/(\w+)\.cpython-\d+", r"\1", name): source.read(name)
            for name in source.namelist()
            if ".dist-info/" not in name
        }
    return {name: content for name, content in files.items() if f"{name}c" not in files}


def _compress(files: dict[str, bytes], stem: Path, level: int = SMALLEST) -> Path:
    """Write what archives.py unpacks."""
    target = stem.with_name(f"{stem.name}-zstd.bin")
    # Every Python reads and writes version 2 of marshal's format alike.
    target.write_bytes(zstandard.compress(marshal.dumps(files, 2), level))
    return target


def _pack(out: Path, needed: set[str]) -> None:
    library, numpy = out / "library.zip", out / "numpy.zip"
    with zipfile.ZipFile(out / "rest.zip", "w") as rest:
        _split(_compiled() / "python_stdlib.zip", needed, library, rest)
        _split(next(_compiled().glob("numpy-*")), needed, numpy, rest)
        later = {"rest": rest.namelist()}
    for late in LATE_WHEELS:
        with zipfile.ZipFile(out / f"{late}.zip", "w") as archive:
            for wheel in late_wheels(late):
                with zipfile.ZipFile(_compiled() / wheel.name) as whole:
                    for name in whole.namelist():
                        if ".dist-info/" not in name:
                            archive.writestr(zipfile.ZipInfo(name), whole.read(name))
            # A namespace package has no file of its own, and must be found all the same.
            folders = sorted({name.partition("/")[0] for name in archive.namelist()})
            later[late] = [*archive.namelist(), *(f"{folder}.pyc" for folder in folders)]
    later |= {folder: [f"tsnelab/{folder}.pyc"] for folder in LATE_FOLDERS}
    with zipfile.ZipFile(library, "a") as archive:
        source = (SCRIPTS / "archives.py").read_text()
        for name, files in later.items():  # One string compiles far quicker than a table does.
            modules = " ".join(map(_module_in, files))
            source += f"ARCHIVE_OF |= dict.fromkeys({modules!r}.split(), {name!r})\n"
        archive.writestr(zipfile.ZipInfo("archives.py"), source)
    # The browser unpacks the one, and the Python that it starts unpacks the rest. A host would
    # tamper with an ending that it knows.
    (out / "stdlib-gzip.bin").write_bytes(gzip.compress(library.read_bytes(), mtime=0))
    for name in ("numpy", *ON_DEMAND):
        _compress(_files_in(out / f"{name}.zip"), out / name)


def build(engine: Path, dev: bool = False) -> tuple[dict[str, Path], dict[str, Path]]:
    """The files that the worker starts with, and those fetched on demand, by their names there."""
    # An old list does no harm: a module that it lacks is fetched on demand.
    modules = ((dev and last_cached("imports")) or _imported_by(engine)) / "modules.json"

    def make(out: Path) -> None:
        for name in ("loader", "glue", "wasm"):
            shutil.copy(PYODIDE / FILES[name], out)
        _pack(out, set(json.loads(modules.read_text())))

    inputs = [modules, PINS, SOURCE_PINS, Path(__file__), *SCRIPTS.glob("*.py"), *COMPILER]
    folder = cached("runtime", inputs, make)
    files, level = _files_in(engine), QUICKEST if dev else SMALLEST
    # Only type checkers import the answers.
    files = {name: code for name, code in files.items() if "/answers." not in name}
    first = {name: folder / file for name, file in FILES.items()}
    later = {name: folder / f"{name}-zstd.bin" for name in ON_DEMAND}
    for late in LATE_FOLDERS:
        own = {name: files.pop(name) for name in list(files) if name.startswith(f"tsnelab/{late}/")}
        later[late] = _compress(own, BUILD / "engine" / late, level)
    compressed = _compress(files, BUILD / "engine" / "tsnelab", level)
    return first | {"engine": compressed}, later


def lock_file() -> dict[str, object]:
    """Pyodide's own lock file names wheels that the site doesn't have, so this one names none."""
    return {"info": json.loads((PYODIDE / "pyodide-lock.json").read_text())["info"], "packages": {}}
