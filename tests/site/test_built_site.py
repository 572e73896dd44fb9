import re
import subprocess
import sysconfig
import zipfile
from pathlib import Path

import pytest

from harness import DIST, ROOT
from sitebuild import runtime
from sitebuild.site import pack


@pytest.mark.parametrize(
    "tests",
    ["wasm/test_native", "wasm/test_claims", "wasm/test_exercises", "engine/test_hard_inputs"],
)
def test_the_shipped_engine_passes_in_pyodide(tests):
    # The site's own NumPy has numpy.testing only on demand.
    wheels = [*runtime.stock_wheels().glob("numpy-*.whl"), *DIST.glob("engine/*wasm32.whl")]
    runner = ["node", "py/sitebuild/node/run-python.js", *wheels, "tests/wasm/main.py"]
    done = subprocess.run(
        [*runner, sysconfig.get_path("purelib"), f"tests/{tests}.py"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-1000:]
    assert " passed" in done.stdout


INSTALL = """
import { startPython } from "./py/sitebuild/node/python.js";
const [engine, ...wheels] = process.argv.slice(1);
const pyodide = await startPython(wheels);
await pyodide.pyimport("micropip").install(`emfs:${engine}`);
pyodide.runPython(`
import numpy, tsnelab
model = tsnelab.TSNE(perplexity=5)
print(model.fit_transform(numpy.random.rand(30, 4)).shape, model.backend_)`);
"""


@pytest.mark.parametrize(("platform", "backend"), [("wasm32", "compiled"), ("any", "numpy")])
def test_each_engine_only_wheel_installs_in_stock_pyodide(platform, backend):
    [engine] = DIST.glob(f"engine/*{platform}.whl")
    wheels = [engine, *runtime.stock_wheels().glob("*.whl")]
    command = ["node", "--input-type=module", "--eval", INSTALL, *wheels]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.endswith(f"(30, 2) {backend}\n"), done.stderr[-1000:]


def test_the_zip_holds_the_whole_site(tmp_path):
    with zipfile.ZipFile(pack(DIST, tmp_path / "site.zip")) as archive:
        packed = {name for name in archive.namelist() if not name.endswith("/")}
    assert packed == {f.relative_to(DIST).as_posix() for f in DIST.rglob("*") if f.is_file()}


def test_each_wheel_is_tagged_for_what_it_holds():
    endings = {}
    for path in DIST.glob("engine/*.whl"):
        tag = path.stem.split("-", 2)[2]
        with zipfile.ZipFile(path) as wheel:
            [about] = [name for name in wheel.namelist() if name.endswith("/WHEEL")]
            assert f"Tag: {tag}\n" in wheel.read(about).decode()
            endings[tag] = {Path(name).suffix for name in wheel.namelist()} - {""}
    assert endings["py3-none-any"] == {".py"}
    assert ".wasm" in endings["cp314-none-pyemscripten_2026_0_wasm32"]


@pytest.mark.parametrize(
    "holder", ["Emscripten authors", "Rich Felker", "Anthony Green", "Expat maintainers"]
)
def test_the_notices_have_the_licence_of_each_part_of_the_runtime(holder):
    notices = (DIST / "NOTICES.txt").read_text("utf-8")
    assert re.search(rf"Copyright .*{holder}.*(\n.*){{1,4}}\nPermission is hereby granted", notices)
