"""The engine alone, as wheels: the Python package without the parts that need a desktop."""

import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from wheel.wheelfile import WheelFile

from tsnelab import __version__

from . import kernels, runtime
from .tools import BUILD, PACKAGE, ROOT, cached

FOR_THE_DESKTOP = {"command", "__main__.py", "notebook", "mapping", "encoders"}
NAME = f"tsnelab-{__version__}"
PURE_TAG = "py3-none-any"
PYODIDE_TAG = f"cp{runtime.PYTHON.replace('.', '')}-none-{runtime.PLATFORM}"
"""Its bytecode is for one Python, and its WebAssembly for one Emscripten."""


def sources() -> dict[str, bytes]:
    """The engine's Python, by each file's path in the package."""
    paths = sorted(file.relative_to(PACKAGE) for file in PACKAGE.rglob("*.py"))
    return {
        path.as_posix(): (PACKAGE / path).read_bytes()
        for path in paths
        if not FOR_THE_DESKTOP & set(path.parts)
    }


def native_kernels() -> dict[str, bytes]:
    compiled = kernels.webassembly()
    return {f"native/built/{compiled.name}": compiled.read_bytes()}


def write_wheel(folder: Path, files: Mapping[str, bytes], tag: str, bytecode: bool = False) -> Path:
    """`files` are named by their paths in the package. The same files give the same bytes."""
    info = f"{NAME}.dist-info"
    metadata = (
        f"Metadata-Version: 2.1\nName: tsnelab\nVersion: {__version__}\nRequires-Dist: numpy\n"
    )
    about = f"Wheel-Version: 1.0\nRoot-Is-Purelib: {str(tag == PURE_TAG).lower()}\nTag: {tag}\n"
    contents = {f"tsnelab/{name}": content for name, content in files.items()} | {
        f"{info}/LICENSE": (ROOT / "LICENSE").read_bytes(),
        f"{info}/METADATA": metadata.encode(),
        f"{info}/WHEEL": about.encode(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{NAME}-{tag}.whl"
    with TemporaryDirectory(dir=BUILD) as tree:  # Pyodide sees only the project's folder.
        for name, content in contents.items():
            file = Path(tree, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        if bytecode:
            runtime.precompile("engine", tree)
        os.environ.setdefault("SOURCE_DATE_EPOCH", "315532800")
        with WheelFile(str(path), "w") as wheel:
            wheel.write_files(tree)
    return path


def pure_wheel(folder: Path) -> Path:
    """Python sources alone, for any Python. Its inner loops are NumPy's."""
    return write_wheel(folder, sources(), PURE_TAG)


def pyodide_wheel(dev: bool = False) -> Path:
    """With the native kernels. Bytecode takes seconds to make, so a `dev` wheel has none."""
    files = sources() | native_kernels()
    plain = write_wheel(BUILD / "engine", files, PYODIDE_TAG)
    if dev:
        return plain
    folder = cached(
        "engine",
        [plain, Path(__file__), *runtime.COMPILER],
        lambda out: write_wheel(out, files, PYODIDE_TAG, bytecode=True),
    )
    return folder / plain.name
