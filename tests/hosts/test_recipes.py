"""The recipes of docs/embedding.md, built by the real tools. `make hosts` runs these."""

import re
import subprocess
import sys
import textwrap

import pytest
from playwright.sync_api import expect

from driver import Tab, Visitor
from harness import Host


@pytest.fixture(scope="module")
def result(browser):
    """What the Embed dialog gives a writer: the lab's host, files by name, and snippets."""
    with Host() as lab, Visitor(browser, lab) as writer:
        tab = writer.open("index.html#v=2&data=penguins&seed=2&step=500")
        tab.embed("Demo")
        files, snippets = {}, []
        for form, name in [("recording", "tsne-penguins.tsne"), ("page", "tsne-penguins.html")]:
            tab.field("Publish as").select_option(form)
            files[name] = tab.download(tab.page.get_by_role("button", name=f"Download the {form}"))
            snippets.append(tab.field("Snippet").input_value())
        tab.click("Close")
        tab.set(data="iris", seed=1)
        tab.embed("Only an iframe", form="settings")
        yield lab, files, [*snippets, tab.field("Snippet").input_value()]


def renamed(snippets, files, address):
    text = "\n\n".join(snippets)
    for name in files:
        text = text.replace(f'"{name}"', f'"{address(name)}"')
    return text


def quarto(files, snippets, kind="html"):
    blocks = "".join(f"## Map\n\n```{{=html}}\n{snippet}\n```\n\n" for snippet in snippets)
    # Without this, Quarto links to MathJax on another host.
    matter = f"format: {kind}\nhtml-math-method: plain\nresources: [{', '.join(files)}]"
    project = "project:\n  output-dir: out\n"
    sources = {"_quarto.yml": project, "post.qmd": f"---\n{matter}\n---\n\n{blocks}", **files}
    return sources, ["quarto", "render"], "post.html"


def slides(files, snippets):
    frames = [re.sub(r'height="\d+"', 'height="560"', text) for text in snippets[1:]]
    return quarto(files, [snippets[0], *frames], "revealjs")


def jekyll(files, snippets):
    body = renamed(snippets, files, lambda name: f"{{{{ '/assets/{name}' | relative_url }}}}")
    sources = {
        "_layouts/post.html": '<!doctype html><meta charset="utf-8">{{ content }}',
        "_posts/2026-01-01-maps.md": f"---\nlayout: post\n---\n\nText.\n\n{body}\n\nText.\n",
        **{f"assets/{name}": content for name, content in files.items()},
    }
    return sources, ["jekyll", "build", "-d", "out", "-b", "/some/where"], "2026/01/01/maps.html"


def mkdocs(files, snippets):
    sources = {
        "mkdocs.yml": "site_name: Maps\ntheme:\n  name: mkdocs\n  highlightjs: false\n",
        "docs/post.md": f"# Maps\n\n{renamed(snippets, files, lambda name: f'../{name}')}\n",
        **{f"docs/{name}": content for name, content in files.items()},
    }
    return sources, [sys.executable, "-m", "mkdocs", "build", "-d", "out"], "post/"


def sphinx(files, snippets):
    body = textwrap.indent(renamed(snippets, files, lambda name: f"_static/{name}"), "   ")
    sources = {
        "conf.py": 'html_static_path = ["_static"]\n',
        "index.rst": f"Maps\n====\n\n.. raw:: html\n\n{body}\n",
        **{f"_static/{name}": content for name, content in files.items()},
    }
    return sources, [sys.executable, "-m", "sphinx", ".", "out"], "index.html"


@pytest.mark.parametrize("recipe", [quarto, slides, jekyll, mkdocs, sphinx])
def test_each_embed_plays_and_fits(recipe, result, browser, tmp_path):
    lab, files, snippets = result
    sources, command, address = recipe(files, snippets)
    for name, content in sources.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    subprocess.run(command, cwd=tmp_path, check=True)
    lab.requests.clear()
    with Host(tmp_path / "out") as site, Visitor(browser, site) as reader:
        site.pages["/favicon.ico"] = ""
        reader.origins.append(lab.origin)
        page = reader.new_page()
        page.goto(site.url + address)
        for i, points in enumerate([342, 342, 150]):
            if recipe is slides and i:
                page.keyboard.press("PageDown")
                page.wait_for_function(f"Reveal.getIndices().h === {i}")
            frame = (
                page.locator("iframe").nth(i - 1).element_handle().content_frame() if i else page
            )
            tab = Tab(frame)
            tab.until(f"el.snapshot().points === {points}")
            tab.slider().fill("10")
            tab.sees("A finished run with Perplexity 10")
            expect(tab.canvas).to_be_in_viewport()
            assert tab.canvas.bounding_box()["height"] > 200
            if i:
                tab.until("el.getBoundingClientRect().height <= innerHeight")
            tab.pixels()
            page.screenshot(path=tmp_path / f"{i}.png")
    assert lab.python_requests() == []
