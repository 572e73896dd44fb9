import subprocess
import sysconfig
import zipfile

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
print(tsnelab.TSNE(perplexity=5).fit_transform(numpy.random.rand(30, 4)).shape)`);
"""


def test_the_engine_only_wheel_installs_in_stock_pyodide():
    wheels = [*DIST.glob("engine/*wasm32.whl"), *runtime.stock_wheels().glob("*.whl")]
    command = ["node", "--input-type=module", "--eval", INSTALL, *wheels]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.endswith("(30, 2)\n"), done.stderr[-1000:]


def test_the_zip_holds_the_whole_site(tmp_path):
    with zipfile.ZipFile(pack(DIST, tmp_path / "site.zip")) as archive:
        packed = {name for name in archive.namelist() if not name.endswith("/")}
    assert packed == {f.relative_to(DIST).as_posix() for f in DIST.rglob("*") if f.is_file()}
