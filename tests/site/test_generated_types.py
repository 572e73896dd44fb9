"""The page's types are made from Python's, so that `tsc` finds where the two disagree."""

import re
import subprocess
from typing import is_typeddict

import pytest

from harness import ROOT
from sitebuild import typescript
from tsnelab import answers
from tsnelab.methods import METHODS

USES = """
import type { Answer, Asked, Operations, ViewName } from "./protocol.js";
import type { Settings } from "./settings.js";
declare const python: Operations;
declare function ask<Name extends ViewName>(name: Name, asked: Asked<Name>): Answer<Name>;
declare const settings: Settings;
"""


def complaints(folder, code):
    typescript.write(folder)
    (folder / "use.ts").write_text(USES + code)
    command = [ROOT / "node_modules/.bin/tsc", "--noEmit", "--strict", "use.ts"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def test_a_right_use_passes(tmp_path):
    code = """
    const losses: Float64Array = python.advance({ steps: 1, seconds: 0 }).losses;
    const lost: Float32Array = ask("quality", {}).lost;
    const rho: number | undefined = ask("inspect", { point: 0 }).rho;
    const speed: number | "max" = settings.speed;
    """
    assert complaints(tmp_path, code) == ""


WRONG_USES = {
    "python.advance({ steps: 1 });": "seconds",
    "python.advance({ steps: 1, seconds: 0 }).kl;": "kl",
    'ask("qualty", {});': "qualty",
    'ask("inspect", { row: 0 });': "row",
    'ask("scores", {}).globl;': "globl",
    'ask("apart", { rows: new Int32Array() }).onMap;': "TooFewPoints",
    "settings.perplexity.trim();": "trim",
    "settings.perplexty;": "perplexty",
    'settings.theme === "blue";': "blue",
}


def test_each_wrong_use_is_named(tmp_path):
    found = complaints(tmp_path, "\n".join(WRONG_USES))
    errors = found.split("use.ts(")[1:]
    for named, error in zip(WRONG_USES.values(), errors, strict=True):
        assert named in error


def test_no_answer_and_no_argument_of_a_view_is_untyped():
    types = typescript.protocol_types()
    code = re.sub(r"/\*.*?\*/", "", types, flags=re.DOTALL)
    records = dict(re.findall(r"export type (\w+) = \{\n(.*?)^\};", code, re.DOTALL | re.MULTILINE))
    names = ["Views", *(name for name, value in vars(answers).items() if is_typeddict(value))]
    assert [name for name in names if re.search(r"\b(any|unknown)\b", records[name])] == []


def test_views_of_one_name_must_be_alike(monkeypatch):
    views = METHODS["umap"].views
    monkeypatch.setitem(views, "springs", views["inspect"])
    with pytest.raises(TypeError, match="springs"):
        typescript.protocol_types()
