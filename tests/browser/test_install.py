"""The wheel and the git address, each in a new virtual environment outside the checkout."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import tomllib
import urllib.error
import urllib.request

import pytest

from cell_files import COUNTS, annotated, fcs, h5ad
from doc_samples import commands
from harness import DIST, ROOT
from samples import separation
from table_files import FRAME
from tsnelab import __version__

pytestmark = pytest.mark.large_download


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def install(source, folder, *more):
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    run(
        sys.executable, "-m", "pip", "--python", folder / "bin" / "python", "install", source, *more
    )
    return folder / "bin" / "tsnelab"


@contextlib.contextmanager
def serving(visitor, command, *words):
    # With an empty PATH there is no Node to lean on.
    options = {"env": {"PATH": ""}, "cwd": command.parent, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([command, "--no-browser", "--port", "0", *words], **options) as process:
        try:
            address = process.stdout.readline().split()[-1]
            visitor.origins.append(re.match(r"http://127\.0\.0\.1:\d+", address)[0])
            tab = visitor.open(address)
            yield tab
            tab.page.context.close()  # Before its server goes, as it may still be fetching.
        finally:
            process.terminate()


def assert_runs_the_blobs(visitor, command):
    assert run(command, "--version") == f"tsnelab {__version__}\n"
    assert "tsnelab export DIR" in run(command, "--help")
    script = "import tsnelab; print(tsnelab.TSNE(perplexity=1).fit([[1], [2], [4]]).backend_)"
    assert run(command.with_name("python"), "-c", script, cwd=command.parent) == "compiled\n"
    [built] = command.parents[1].glob("lib/*/site-packages/tsnelab/native/built")
    assert len(os.listdir(built)) == 9
    assert (built.parents[1] / "notebook" / "widget.js").exists()
    with serving(visitor, command) as tab:
        end = tab.step(500)
    assert end["live"]
    assert separation(end["positions"], end["labels"]) > 17


def test_installing_from_git(visitor, clone, tmp_path):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "--force", "."], [*identity, "commit", "-m", "Snapshot"]):
        run("git", *words, cwd=clone)
    assert_runs_the_blobs(visitor, install(f"git+{clone.as_uri()}", tmp_path / "venv"))


@pytest.fixture
def wheel(clone, tmp_path):
    os.symlink(ROOT / "node_modules", clone / "node_modules")
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, clone)
    return next(tmp_path.glob("*.whl"))


def test_the_wheel_runs_with_the_lowest_versions_that_it_names(wheel, tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    named = [project["dependencies"], *project["optional-dependencies"].values()]
    lowest = [each.replace(">=", "==") for names in named for each in names]
    python = install(wheel, tmp_path / "venv", *lowest).with_name("python")
    FRAME.to_parquet(tmp_path / "a.parquet")
    FRAME.to_excel(tmp_path / "a.xlsx", index=False)
    (tmp_path / "a.h5ad").write_bytes(h5ad(annotated(COUNTS)))
    (tmp_path / "a.fcs").write_bytes(fcs(COUNTS[:, :3], ["FL1-A", "FL2-A", "FL3-A"], [""] * 3))
    run(python, ROOT / "tests" / "use_every_extra.py", cwd=tmp_path)


def test_installing_the_wheel(visitor, wheel, clone, tmp_path):
    command = install(wheel, tmp_path / "venv")
    assert_runs_the_blobs(visitor, command)

    data = tmp_path / "my data #1 é+%.csv"
    data.write_text("a,b,kind\n" + "".join(f"{i}.5,{i * i % 7}.5,k{i % 2}\n" for i in range(25)))
    with serving(visitor, command, data) as tab:
        assert tab.snapshot()["labels"][:3] == ["k0", "k1", "k0"]
        tab.sees(data.name)
        foreign = urllib.request.Request(tab.page.url, headers={"Host": "example.invalid"})
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(foreign)

    shutil.copy(data, command.with_name("data.csv"))
    command.with_name("vectors.tsv").write_text("".join(f"{i}.5\t{i % 7}.5\n" for i in range(25)))
    command.with_name("metadata.tsv").write_text("".join(f"k{i % 2}\n" for i in range(25)))
    for _, *words in commands("tsnelab"):
        if words and words[0] in ("export", "--version"):
            run(command, *words, cwd=tmp_path)
        elif words and words[0] == "map":
            run(command, *words, cwd=command.parent)
            assert "<tsne-lab" in command.with_name("map.html").read_text()
        elif words:
            with serving(visitor, command, *words) as tab:
                assert tab.snapshot()["labels"][:3] == ["k0", "k1", "k0"], words
    assert sorted(os.listdir(tmp_path / "site")) == sorted(os.listdir(DIST))
    for words, message in [(["none.csv"], "no file none.csv"), (["export", clone], "other files")]:
        refusal = subprocess.run([command, *words], capture_output=True, text=True)
        assert refusal.returncode == 1
        assert message in refusal.stderr
