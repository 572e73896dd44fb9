"""An embed takes its host's style, and its host's script can tell a story with it."""

from urllib.parse import urlencode

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from doc_samples import blocks
from driver import SCRIPT, Tab
from harness import DIST, ROOT
from sitebuild import pages

CREAM = "<style>body { background: #fdf6e3; color: #403020; font-family: Georgia, serif }</style>"
FRAMES = '<script async src="LAB/frames.js"></script>'


def paper(tab):
    return tab.pixels()[0, 0].tolist()


def test_css_properties_reach_the_controls_and_the_canvas_and_can_change(blog):
    style = "--tsne-accent: #aa2200; --tsne-background: ivory; --tsne-text: oklch(0.3 0 0)"
    element = f'<tsne-lab style="{style}; --tsne-font: monospace" caption="<i>Mine"></tsne-lab>'
    tab = Tab(blog.publish(SCRIPT + element))
    tab.sees("<i>Mine")
    tab.lacks("Press Run")
    expect(tab.button("Run")).to_have_css("background-color", "rgb(170, 34, 0)")
    expect(tab.button("Step")).to_have_css("color", "rgb(46, 46, 46)")
    expect(tab.button("Step")).to_have_css("font-family", "monospace")
    assert paper(tab) == [255, 255, 240]
    tab.js("el.style.cssText = '--tsne-background: #102030'")
    expect(tab.page.locator(".frame")).to_have_attribute("data-dark", "")
    assert paper(tab) == [16, 32, 48]


@pytest.mark.parametrize(
    "embed",
    [
        f'{SCRIPT}<tsne-lab bare controls="run"></tsne-lab>',
        f'<iframe data-tsne-lab src="LAB/embed.html#v=2&bare=true" width="600"></iframe>{FRAMES}',
    ],
)
def test_a_bare_embed_follows_its_page_into_the_dark(blog, embed):
    page = blog.publish(CREAM + embed)
    tab = Tab(page.frames[-1])
    expect(tab.button("Step")).to_have_css("font-family", "Georgia, serif")
    expect(tab.page.locator(".stage")).to_have_css("border-top-width", "0px")
    assert paper(tab) == [253, 246, 227]
    page.evaluate("document.body.style.cssText = 'background: #111; color: #eee'")
    expect(tab.button("Step")).to_have_css("color", "rgb(238, 238, 238)")
    assert paper(tab) == [17, 17, 17]


@pytest.mark.parametrize("fits", [True, False])
def test_six_maps_in_an_iframe_have_room_on_a_phone(blog, fits):
    address = "LAB/embed.html#v=2&points=20&compare=seed:1,2,3,4,5,6"
    frame = f'<iframe data-tsne-lab src="{address}" width="100%" height="600" style="border:0">'
    page = blog.publish(f"{frame}</iframe>{FRAMES * fits}", size=(390, 844))
    tab = Tab(page.frames[1])
    tab.step(1)
    assert tab.canvas.bounding_box()["height"] > 100
    if fits:
        tab.until(
            "innerHeight > 600 && innerHeight === Math.ceil(el.getBoundingClientRect().height)"
        )
        page.set_viewport_size({"width": 700, "height": 844})
        tab.until(
            "innerHeight < 700 && innerHeight === Math.ceil(el.getBoundingClientRect().height)"
        )


LOOKS = {
    "demo": {"controls": "run,perplexity,stats,caption"},
    "map": {"look": "map", "data": "iris"},
    "figure": {"look": "figure", "data": "unequal"},
}
SETTLED = """async () => {
  const height = () => Math.ceil(el.getBoundingClientRect().height);
  for (let frames = 0, still = 0, last; frames < 120; frames++) {
    await new Promise(requestAnimationFrame);
    const isFitted = parent === window || innerHeight === height();
    still = isFitted && height() === last ? still + 1 : 0;
    last = height();
    if (still === 6) return true;
  }
  return false;
}"""


@pytest.mark.parametrize("look", LOOKS)
def test_each_look_has_room_and_settles_anywhere_in_a_post(blog, look):
    attributes = " ".join(f'{name}="{value}"' for name, value in LOOKS[look].items())
    frame = f'src="LAB/embed.html#{urlencode(LOOKS[look])}" width="100%" height="600"'
    both = f"""<iframe data-tsne-lab {frame} style="border:0"></iframe>
      <tsne-lab {attributes}></tsne-lab>"""
    post = f'<body style="margin: 16px">{both}<div style="height: 5000px"></div>{both}'
    page = blog.publish(post + SCRIPT + FRAMES, size=(360, 740))
    for width, height in [(360, 740), (844, 390), (390, 844)]:
        page.set_viewport_size({"width": width, "height": height})
        for embed in page.query_selector_all("iframe, tsne-lab"):
            embed.evaluate("(embed) => embed.scrollIntoView()")
            tab = Tab(embed.content_frame() or page)
            if tab.page is page:
                embed.evaluate("(embed) => (window.el = embed)")
            tab.until("el.snapshot().points && el.shadowRoot.querySelector('.map canvas')")
            assert tab.js(SETTLED)
            canvas = "el.shadowRoot.querySelector('.map:not(.input) canvas')"
            tall = tab.js(f"{canvas}.clientHeight")
            assert tall >= 300 if height > width else 160 < tall < 260


def test_a_script_selects_rows_and_hears_of_selections(blog, visitor):
    tab = Tab(blog.publish(f'{SCRIPT}<tsne-lab data="iris"></tsne-lab>'))
    tab.js(
        "heard = []; el.addEventListener('select', ({ detail }) => heard.push(detail.selection))"
    )
    tab.js("el.select(new Int32Array([5, 2]))")
    assert tab.snapshot()["selection"] == [2, 5]
    assert "from 0 to 149, not 150" in tab.js("el.select([1, 150]).catch((e) => e.message)")
    tab.js("el.select([])")
    assert tab.js("heard") == [[2, 5], []]
    assert "There is no scene 0" in tab.js("el.showScene(0).catch((e) => e.message)")
    assert visitor.host.python_requests() == []


@pytest.mark.parametrize("size", [(390, 844), (844, 390)])
def test_the_docs_story_follows_the_scroll_and_its_points_glide(blog, visitor, size):
    [story] = [
        text for text in blocks("html", ROOT / "docs" / "embedding.md") if "showScene" in text
    ]
    page = blog.publish(story.replace("https://example.org/lab/", "LAB/"), size=size)
    tab = Tab(page)
    tab.until("el.snapshot().points === 150")
    start = tab.pixels()
    tab.js("""() => {
      const canvas = el.shadowRoot.querySelector(".map canvas");
      window.pictures = new Set();
      (function look() { pictures.add(canvas.toDataURL()); requestAnimationFrame(look); })();
    }""")
    steps = page.locator("[data-scene]")
    steps.nth(1).evaluate("(step) => step.scrollIntoView({ block: 'center' })")
    tab.until("el.snapshot().step > 0")
    assert not np.array_equal(tab.pixels(), start)
    assert tab.js("pictures.size") > 3
    text, lab = steps.nth(1).bounding_box(), page.locator("tsne-lab").bounding_box()
    assert text["x"] >= lab["x"] + lab["width"] or text["y"] >= lab["y"] + lab["height"]
    steps.last.evaluate("(step) => step.scrollIntoView({ block: 'center' })")
    tab.until("el.snapshot().selection.length > 0")
    tab.canvas.click()
    tab.pixels()
    assert visitor.host.python_requests() == []


def test_an_exported_site_keeps_its_line_ends_in_git():
    assert (DIST / ".gitattributes").read_text() == "* -text\n"


def test_each_page_has_a_card_and_with_the_sites_address_a_picture():
    built = [page.read_text() for page in DIST.glob("*.html")]
    assert [page.count('property="og:description"') for page in built] == [1] * 6
    page = '<title>"P" &amp; Q</title><meta name="description" content="Both.">'
    carded = pages.with_card(page, "https://example.org/lab/")
    assert '"og:title" content="&quot;P&quot; &amp; Q"' in carded
    assert '"og:image" content="https://example.org/lab/card.png"' in carded
    assert Image.open(DIST / "card.png").size == (1200, 630)
