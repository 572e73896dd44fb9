"""The native kernels under AddressSanitizer, which stops at any access outside an array.

Zig's clang instruments the C, but has no runtime for it. GCC's libasan serves as that.
"""

import ctypes.util
import os
import platform
import shutil
import subprocess
import sys

import pytest

from harness import ROOT
from sitebuild import kernels
from sitebuild.tools import run
from tsnelab.native import library

RUN_TESTS = """
import pathlib, sys, pytest
from tsnelab.native import library
library.BUILT = pathlib.Path(sys.argv[1])
library.load()
sys.exit(pytest.main(["--noconftest", "--capture=no", "-x", *sys.argv[2:]]))
"""


@pytest.fixture(scope="module")
def runtime():
    if not ctypes.util.find_library("asan") and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", "libasan8"], check=True)
    found = ctypes.util.find_library("asan")
    assert found, "This test needs AddressSanitizer's runtime: apt-get install libasan8"
    return found


def run_sanitized(sources, folder, runtime, *tests):
    for source in sources.glob("*.c"):
        options = "-O1", "-fsanitize=address", "-c"
        run(*kernels.ZIG, "cc", *kernels.FLAGS, *options, source, "-o", folder / f"{source.stem}.o")
    plain, wide = (
        folder / library.file_name(sys.platform, platform.machine(), variant)
        for variant in ("", "-avx2")
    )
    run(*kernels.ZIG, "cc", "-shared", "-nostdlib", *folder.glob("*.o"), "-o", plain)
    shutil.copy(plain, wide)
    environment = {
        "LD_PRELOAD": runtime,
        "ASAN_OPTIONS": "detect_leaks=0",  # Python frees little at exit.
        "PYTHONMALLOC": "malloc",
        "PYTHONPATH": str(ROOT / "py"),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    return subprocess.run(
        [sys.executable, "-c", RUN_TESTS, folder, *tests],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )


def test_no_kernel_reads_or_writes_outside_its_arrays(tmp_path, runtime):
    tests = "tests/wasm/test_native.py", "tests/engine/test_native_calls.py"
    done = run_sanitized(kernels.SOURCES, tmp_path, runtime, *tests)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[:4000]
    assert " passed" in done.stdout


def test_it_catches_an_overrun_from_one_scratch_array_into_the_next(tmp_path, runtime):
    sources = shutil.copytree(kernels.SOURCES, tmp_path / "sources")
    tree = sources / "tree.h"
    tree.write_text(tree.read_text().replace("double, n + 1)", "double, n)"))
    done = run_sanitized(sources, tmp_path, runtime, "tests/wasm/test_native.py", "-k", "the_tree")
    assert "ERROR: AddressSanitizer" in done.stderr
    assert "WRITE of size 8" in done.stderr
