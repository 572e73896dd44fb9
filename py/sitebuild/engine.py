"""The engine-only wheel: the Python package, its bytecode, and the C twins as WebAssembly."""

import os
import shutil
import sys
from pathlib import Path

from wheel.wheelfile import WheelFile

from tsnelab import __version__

from . import runtime
from .tools import PACKAGE, ROOT, cached, run

FOR_THE_DESKTOP = {"command", "__main__.py"}
# No fused multiply-add and no relaxed SIMD: every browser must get the same bits.
C_FLAGS = "-target wasm32-freestanding -O3 -g0 -msimd128 -ffp-contract=off -fPIC -nostdlib"


def kernels() -> Path:
    def make(out: Path) -> None:
        zig = (sys.executable, "-m", "ziglang")
        for source in (PACKAGE / "kernels").glob("*.c"):
            flags = (*C_FLAGS.split(), "-fvisibility=hidden", "-Wall", "-Werror")
            run(*zig, "cc", *flags, "-c", source, "-o", out / f"{source.stem}.o")
        link = ("wasm-ld", "--experimental-pic", "-shared", "--strip-all")
        run(*zig, *link, *sorted(out.glob("*.o")), "-o", out / "kernels.wasm")

    inputs = [*(PACKAGE / "kernels").glob("*.[ch]"), Path(__file__)]
    return cached("kernels", inputs, make) / "kernels.wasm"


def build() -> Path:
    sources = [
        file
        for file in PACKAGE.rglob("*.py")
        if not FOR_THE_DESKTOP & set(file.relative_to(PACKAGE).parts)
    ]
    compiled, name = kernels(), f"tsnelab-{__version__}"

    def make(out: Path) -> None:
        tree = out / "tree"
        for source in sources:
            target = tree / "tsnelab" / source.relative_to(PACKAGE)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, target)
        shutil.copy(compiled, tree / "tsnelab" / "kernels")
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
