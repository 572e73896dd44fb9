"""The page's types are made from Python's, so that `tsc` finds where the two disagree."""

import subprocess

import pytest

from harness import ROOT
from sitebuild import typescript

USES = """
import type { Operations } from "./protocol.js";
import type { KnownSettings } from "./settings.js";
declare const python: Operations;
declare const settings: KnownSettings;
"""


def complaints(folder, code):
    typescript.write(folder)
    (folder / "use.ts").write_text(USES + code)
    command = [ROOT / "node_modules/.bin/tsc", "--noEmit", "--strict", "use.ts"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def test_a_right_use_passes(tmp_path):
    code = """
    const losses: Float64Array = python.advance({ steps: 1, seconds: 0 }).losses;
    const speed: number | "max" = settings.speed;
    """
    assert complaints(tmp_path, code) == ""


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("python.advance({ steps: 1 });", "seconds"),
        ("python.advance({ steps: 1, seconds: 0 }).kl;", "kl"),
        ("settings.perplexity.trim();", "trim"),
        ('settings.theme === "blue";', "blue"),
    ],
)
def test_a_wrong_use_is_named(tmp_path, code, named):
    assert named in complaints(tmp_path, code)
