"""The samples in the README and docs/. test_install.py runs those of the `tsnelab` command."""

import re
import subprocess

import pytest

from doc_samples import PAGES, blocks, commands
from driver import Tab
from harness import ROOT
from tsnelab import TSNE, UMAP, datasets
from tsnelab.session import settings


@pytest.mark.parametrize("page", [p for p in PAGES if blocks("python", p)], ids=lambda p: p.name)
def test_python_samples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = (",".join(map(str, row)) for row in datasets.load("penguins").features[:60])
    (tmp_path / "penguins.csv").write_text("a,b,c,d\n1,NA,2,3\n" + "\n".join(rows))
    exec("\n".join(blocks("python", page)), names := {})
    positions = names["positions"] if "positions" in names else names["made"].positions
    assert positions.shape[1] == 2


SNIPPETS = [text for text in blocks("html") if "showScene" not in text and ".tsne" not in text]
"""test_authors_page.py runs the story, and test_results.py a recording's snippet."""


@pytest.mark.parametrize("sample", SNIPPETS, ids=lambda sample: sample[1:7])
def test_html_samples(visitor, sample):
    # reveal.js turns data-src into src.
    body = sample.replace("https://example.org/lab/", visitor.host.url).replace("data-src", "src")
    assert visitor.host.url in body  # Without the lab's script, Tab would wait for ever.
    visitor.host.pages["/post.html"] = f'<!doctype html><link rel="icon" href="data:,">{body}'
    page = visitor.new_page()
    page.goto(f"{visitor.host.origin}/post.html")
    tab = Tab(page.frames[-1])
    if 'look="figure"' not in sample:  # A figure opens on its finished maps.
        tab.click("Run")
    tab.until("el.snapshot().step > 0")


def test_javascript_samples(lab):
    [sample] = blocks("js")
    lab.js(f"async () => {{ {sample} }}")
    assert lab.finish()["step"] == 500


@pytest.mark.parametrize("words", commands("make"), ids=" ".join)
def test_make_knows_each_target(words):
    assert subprocess.run([*words, "--dry-run"], cwd=ROOT, capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("element", settings.table()),
        ("python", TSNE().get_params()),
        ("python", UMAP().get_params()),
        ("data", datasets.ENTRIES),
        ("teaching", settings.PANELS[1:]),
    ],
)
def test_the_references_are_complete(page, names):
    text = (ROOT / "docs" / f"{page}.md").read_text()
    assert [name for name in names if f"`{name}`" not in text] == []


def test_links_between_pages_lead_somewhere():
    targets = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text())
    ]
    assert len(targets) > 10
    assert [target for target in targets if not target.exists()] == []
