"""`make dev`, on a copy of the project."""

import os
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from driver import Tab
from harness import DIST, ROOT

BUILD_MS = 120_000
STYLE = "getComputedStyle(document.documentElement).getPropertyValue('--edited')"
REFUSING_GALLERY = """
def load(*_, **__):
    raise InputError("The edited engine speaks")

import sys
if sys.platform != "emscripten":
    load = unedited
"""


def append(file, text):
    file.write_text(file.read_text() + text)


@pytest.fixture
def address(clone):
    os.symlink(ROOT / "node_modules", clone / "node_modules")
    with subprocess.Popen(
        [sys.executable, "-m", "sitebuild.dev", "--port", "0"],
        cwd=clone / "py",
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def test_edits_reach_the_page_by_themselves_and_a_broken_one_is_shown(address, clone, visitor):
    recordings = list(clone.glob("build/cache/recordings-*"))
    visitor.origins.append(address.rstrip("/"))
    page = visitor.new_page(service_workers="allow")
    page.set_default_timeout(BUILD_MS)
    page.goto(f"{address}#perplexity=7")
    page.wait_for_selector("tsne-lab")
    page.evaluate("navigator.serviceWorker.ready")

    append(clone / "static/ui/page.css", "html { --edited: yes }")
    append(clone / "static/entries/element.js", "self.isEdited = true;")
    page.wait_for_function(f"self.isEdited && {STYLE} === 'yes'")

    append(clone / "index.html", "<p>An edited page</p>")
    page.get_by_text("An edited page").wait_for()

    gallery = clone / "py/tsnelab/datasets/__init__.py"
    source = gallery.read_text()
    gallery.write_text(f"{source}\ndef (")
    expect(page.locator("body > pre")).to_contain_text("SyntaxError", timeout=BUILD_MS)
    gallery.write_text(f"{source}\nunedited = load\n{REFUSING_GALLERY}")
    page.locator("body > pre").wait_for(state="detached")
    Tab(page).sees("The edited engine speaks")

    assert page.evaluate("caches.keys()") == []
    assert list(clone.glob("build/cache/recordings-*")) == recordings
    page.context.close()  # Before its server goes.


def test_the_real_site_has_nothing_of_it():
    scripts = [*DIST.rglob("*.html"), *DIST.rglob("*.js")]
    assert len(scripts) > 10
    assert [file.name for file in scripts if "/dev/reload" in file.read_text()] == []
