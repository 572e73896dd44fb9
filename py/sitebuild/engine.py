"""The engine-only wheel: the Python package, its bytecode, and the C twins as WebAssembly."""

import os
import shutil
from pathlib import Path

from wheel.wheelfile import WheelFile

from tsnelab import __version__

from . import kernels, runtime
from .tools import PACKAGE, ROOT, cached

FOR_THE_DESKTOP = {"command", "__main__.py", "notebook"}


def build() -> Path:
    sources = [
        file
        for file in PACKAGE.rglob("*.py")
        if not FOR_THE_DESKTOP & set(file.relative_to(PACKAGE).parts)
    ]
    compiled, name = kernels.webassembly(), f"tsnelab-{__version__}"

    def make(out: Path) -> None:
        tree = out / "tree"
        for source in sources:
            target = tree / "tsnelab" / source.relative_to(PACKAGE)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, target)
        (built := tree / "tsnelab" / "native" / "built").mkdir()
        shutil.copy(compiled, built)
        runtime.precompile("engine", tree)
        info = tree / f"{name}.dist-info"
        info.mkdir()
        shutil.copy(ROOT / "LICENSE", info)
        (info / "METADATA").write_text(
            f"Metadata-Version: 2.1\nName: tsnelab\nVersion: {__version__}\nRequires-Dist: numpy\n"
        )
        (info / "WHEEL").write_text(
            "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        os.environ.setdefault("SOURCE_DATE_EPOCH", "315532800")  # Same sources, same hash.
        with WheelFile(str(out / f"{name}-py3-none-any.whl"), "w") as wheel:
            wheel.write_files(str(tree))

    inputs = [*sources, compiled, Path(__file__), *runtime.COMPILER]
    return next(cached("engine", inputs, make).glob("*.whl"))
