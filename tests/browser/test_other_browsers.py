"""Firefox and WebKit, which other-browser.js works by itself, and browsers that are too old."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from driver import SCRIPT
from harness import ROOT, Host, firefox_path, webkit_path

LINK = "v=1&data=digits&init=random&seed=3&pca=30&step=300"
LARGE = {"algorithm": "tsne", "data": "blobs", "points": 24_000, "dimensions": 3, "perplexity": 3}
"""Enough for the approximations of large data."""


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_the_main_job_a_link_an_upload_and_an_embed(name, host, lab, playwright, tmp_path):
    command = {
        "firefox": [firefox_path(playwright), "--headless", "--no-remote", "--profile", tmp_path],
        "webkit": ["xvfb-run", "--auto-servernum", webkit_path()],
    }[name]
    home = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("DATA", "CACHE", "CONFIG")}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": os.environ | home}
    with Host() as elsewhere:
        host.pages["/job.js"] = Path(__file__).with_name("other-browser.js").read_text()
        host.pages["/job.html"] = f"""<!doctype html><meta charset="utf-8">
          <meta name="lab" content="{host.url}"><meta name="link" content="{LINK}">
          <meta name="large" content='{json.dumps(LARGE)}'>
          <body style="background: #fdf6e3">{SCRIPT.replace("LAB/", elsewhere.url)}
          <tsne-lab data="iris" controls="run perplexity" lang="en" bare></tsne-lab>
          <script type="module" src="/job.js"></script>"""
        address = f"{host.origin}/job.html"
        with subprocess.Popen([*command, address], start_new_session=True, **quiet) as browser:
            try:
                seen = json.loads(host.posts.get(timeout=240))
            finally:
                os.killpg(browser.pid, signal.SIGTERM)
        assert seen["errors"] == []
        assert elsewhere.python_requests() == []
    paper = "rgb(253, 246, 227)"
    assert seen["embed"] == {
        "step": 500,
        "recorded": True,
        "live": False,
        "perplexity": 50,
        "paper": paper,
    }
    kl = lab.step(500)["kl"]
    lab.follow(LINK)
    lab.until("el.snapshot().step === 300")
    positions = lab.snapshot()["positions"].ravel().tolist()
    lab.set(align=True, algorithm="umap", init="spectral")
    assert seen["page"].pop("umap") == lab.step(200)["positions"].ravel().tolist()
    lab.set(**LARGE)
    assert seen["page"].pop("large") == lab.step(80)["kl"]
    assert seen["page"] == {"kl": kl, "live": True, "labels": ["é0", "é1"], "positions": positions}


@pytest.mark.parametrize(
    "body", ['<iframe src="LAB/embed.html"></iframe>', f"{SCRIPT}<tsne-lab></tsne-lab>"]
)
def test_a_browser_that_is_too_old_is_told_so(blog, visitor, body):
    visitor.tolerated.append("replaceSync")
    old = "delete Document.prototype.adoptedStyleSheets; delete CSSStyleSheet.prototype.replaceSync"
    page = blog.publish(body, script=old)
    expect(page.frames[-1].get_by_text("It needs Safari 16.4")).to_be_visible()


def test_names_that_the_oldest_browsers_lack_are_refused(tmp_path):
    (tmp_path / "a.js").write_text(
        "URL.parse(x); x.ariaLabel; x.isSubsetOf(y); JSON.parse(x.at(1));"
    )
    (tmp_path / "a.css").write_text("a:has(b) {\n  color: light-dark(red, blue);\n}")
    command = ["node", "scripts/check_browsers.js", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    found = {line.rpartition(": ")[2] for line in done.stderr.splitlines()[1:]}
    assert (done.returncode, found) == (
        1,
        {"parse", "ariaLabel", "isSubsetOf", "has", "light-dark"},
    )
