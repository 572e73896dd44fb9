"""What each release made public is still there. tests/model opens its links and files."""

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
from tsnelab.session import settings

RETIRED_SETTINGS = ("v", "tree", "pca_solver", "standardize")
"""CHANGELOG.md has their upgrade steps. Stored work that names them still opens."""
RELEASES = [
    json.loads(path.read_text()) for path in sorted(ROOT.glob("tests/fixtures/v*/names.json"))
]


@pytest.fixture(params=RELEASES, ids=[f"v{k + 1}" for k in range(len(RELEASES))])
def names(request):
    return request.param


WIDENED = {("read_table", "transpose"): "None"}
"""Defaults that now leave a choice to the file. Calls that worked give what they gave."""


def test_each_call_keeps_its_arguments_in_their_order(names):
    for name, listed in names["library"]["calls"].items():
        released = [[key, kind, WIDENED.get((name, key), value)] for key, kind, value in listed]
        now = [
            [key, given.kind.name, None if given.default is given.empty else repr(given.default)]
            for key, given in inspect.signature(attrgetter(name)(tsnelab)).parameters.items()
        ]
        assert [argument for argument in now if argument in released] == released, name
        by_place = [argument for argument in released if argument[1] == "POSITIONAL_OR_KEYWORD"]
        assert now[: len(by_place)] == by_place, name


def test_the_library_keeps_its_names(names):
    iris, library = datasets.load("iris"), names["library"]
    for owner, kind in [
        (tsnelab, "exports"),
        (tsnelab.TSNE(max_iter=1).fit(iris.features), "fitted"),
        (tsnelab.UMAP(n_epochs=1).fit(iris.features), "fitted_umap"),
        (tsnelab.show(iris.features), "widget"),
        (tsnelab.make_map(iris.features, steps=1), "map"),
        (iris, "data"),
        (tables.Table(iris.features), "table"),
    ]:
        # Reading a property may be refused, and `dir` lacks what a module imports on demand.
        unlisted = set(library.get(kind, ())) - set(dir(owner))
        assert [name for name in unlisted if not hasattr(owner, name)] == []
    assert datasets.ENTRIES.keys() >= set(library["data_sets"])


def test_the_command_keeps_its_words(names, capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    words = capsys.readouterr().out.replace(",", " ").split()
    assert set(words) >= {*names["command"]["words"], *names["command"]["flags"]}


def test_each_setting_takes_all_that_it_took(names):
    for name, released in names["settings"].items():
        if name in RETIRED_SETTINGS:
            continue
        now = settings.table()[name]
        for kind in ("choices", "words"):
            assert set(now.get(kind, ())) >= set(released.get(kind, ())), name
        if "range" in released:
            low, high = released["range"]
            assert now["range"][0] <= low <= high <= now["range"][1], name


def test_the_site_keeps_its_addresses(names):
    assert [path for path in names["addresses"] if not (DIST / path).exists()] == []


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
