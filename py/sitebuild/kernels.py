"""Compiles the C with Zig: to WebAssembly for the page, and for each kind of machine."""

import platform
import shutil
import sys
from itertools import product
from pathlib import Path

from tsnelab.native import library

from .tools import PACKAGE, cached, run

SOURCES = PACKAGE / "native"
ZIG = (sys.executable, "-m", "ziglang")
# No fused multiply-add and no relaxed SIMD: every browser must get the same bits. The loops use no
# library, not even C's own, so one file serves every Linux.
FLAGS = (
    *("-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing", "-fPIC"),
    *("-ffreestanding", "-nostdlib", "-fno-builtin", "-fno-stack-protector", "-fvisibility=hidden"),
    *("-Wall", "-Werror", "-Wno-psabi"),
)
SYSTEMS = {"linux": "linux-gnu", "darwin": "macos", "win32": "windows-gnu"}
VARIANTS = {"x86_64": {"": "baseline", "-avx2": "baseline+avx2"}, "aarch64": {"": "baseline"}}


def _inputs() -> list[Path]:
    return [*SOURCES.glob("*.[ch]"), Path(__file__)]


def webassembly() -> Path:
    name = library.file_name("emscripten", "wasm32")

    def make(out: Path) -> None:
        for source in SOURCES.glob("*.c"):
            target = ("-target", "wasm32-freestanding", "-msimd128")
            run(*ZIG, "cc", *target, *FLAGS, "-c", source, "-o", out / f"{source.stem}.o")
        link = ("wasm-ld", "--experimental-pic", "-shared", "-Bsymbolic", "--strip-all")
        run(*ZIG, *link, *sorted(out.glob("*.o")), "-o", out / name)

    return cached("kernels", _inputs(), make) / name


def native(system: str, processor: str) -> list[Path]:
    names = {library.file_name(system, processor, v): cpu for v, cpu in VARIANTS[processor].items()}
    # Or another library's `update` could answer a kernel's call.
    own = ["-Wl,-Bsymbolic"] if system == "linux" else []

    def make(out: Path) -> None:
        for name, cpu in names.items():
            target = ("-target", f"{processor}-{SYSTEMS[system]}", f"-mcpu={cpu}", "-shared", "-s")
            run(*ZIG, "cc", *target, *FLAGS, *own, *sorted(SOURCES.glob("*.c")), "-o", out / name)

    folder = cached(f"native-{system}-{processor}", _inputs(), make)
    return [folder / name for name in names]


def build_for_every_machine(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for system, processor in product(SYSTEMS, VARIANTS):
        for file in native(system, processor):
            shutil.copy(file, folder)


def install_for_this_machine() -> None:
    """Lets the library be used from a checkout."""
    machine = platform.machine().lower()
    processor = library.PROCESSORS.get(machine, machine)
    if sys.platform in SYSTEMS and processor in VARIANTS:
        library.BUILT.mkdir(exist_ok=True)
        for file in native(sys.platform, processor):
            (library.BUILT / file.name).unlink(missing_ok=True)  # It may be in use.
            shutil.copy(file, library.BUILT)
