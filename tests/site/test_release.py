"""What version 1 made public is still there. tests/model holds its links to their bits."""

import dataclasses
import inspect
import json
import subprocess
from operator import attrgetter

import pytest
from check_fixtures import rewritten

import tsnelab
from harness import DIST, ROOT
from tsnelab import datasets, tables
from tsnelab.command import cli
from tsnelab.page import settings

NAMES = json.loads((ROOT / "tests" / "fixtures" / "v1" / "names.json").read_text())
LIBRARY = NAMES["library"]


@pytest.mark.parametrize("name", LIBRARY["calls"])
def test_a_call_keeps_its_arguments_in_their_order(name):
    now = [
        [key, given.kind.name, None if given.default is given.empty else repr(given.default)]
        for key, given in inspect.signature(attrgetter(name)(tsnelab)).parameters.items()
    ]
    released = LIBRARY["calls"][name]
    assert [argument for argument in now if argument in released] == released
    by_place = [argument for argument in released if argument[1] == "POSITIONAL_OR_KEYWORD"]
    assert now[: len(by_place)] == by_place


def test_the_library_keeps_its_names():
    iris = datasets.load("iris")
    for owner, names in [
        (tsnelab, LIBRARY["exports"]),
        (tsnelab.TSNE(max_iter=1).fit(iris.features), LIBRARY["fitted"]),
        (iris, LIBRARY["data"]),
    ]:
        assert [name for name in names if not hasattr(owner, name)] == []
    assert {field.name for field in dataclasses.fields(tables.Table)} >= set(LIBRARY["table"])
    assert datasets.ENTRIES.keys() >= set(LIBRARY["data_sets"])


def test_the_command_keeps_its_words(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    words = capsys.readouterr().out.replace(",", " ").split()
    assert set(words) >= {*NAMES["command"]["words"], *NAMES["command"]["flags"]}


@pytest.mark.parametrize(("name", "released"), NAMES["settings"].items())
def test_a_setting_takes_all_that_it_took(name, released):
    now = settings.table()[name]
    for kind in ("choices", "words"):
        assert set(now.get(kind, ())) >= set(released.get(kind, ()))
    if "range" in released:
        assert now["range"][0] <= released["range"][0] <= released["range"][1] <= now["range"][1]


def test_the_site_keeps_its_addresses():
    assert [path for path in NAMES["addresses"] if not (DIST / path).exists()] == []


def test_a_fixture_may_be_added_but_not_changed(tmp_path):
    def commit():
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for words in (["init"], ["add", "."], [*identity, "commit", "-m", "Fixtures"]):
            subprocess.run(["git", *words], cwd=tmp_path, check=True, capture_output=True)

    (folder := tmp_path / "tests" / "fixtures").mkdir(parents=True)
    for name in ("old", "new"):
        (folder / name).write_text("1")
        commit()
    assert rewritten("HEAD~", tmp_path) == []
    (folder / "new").write_text("2")
    assert rewritten("HEAD~", tmp_path) == ["tests/fixtures/new"]
    (folder / "old").unlink()
    commit()
    assert rewritten("HEAD~2", tmp_path) == ["tests/fixtures/new", "tests/fixtures/old"]
