"""What the hall sees."""

import json
from statistics import median

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.manifold._utils import _binary_search_perplexity

from driver import SCRIPT, Tab
from harness import DIST
from samples import agreement, distances
from tsnelab import datasets

MEASURE = """() => {
  const root = el.shadowRoot;
  const isSeen = (node) => node.checkVisibility({ opacityProperty: true, visibilityProperty: true })
    && !node.closest(".unseen, svg, math");
  const texts = [];
  const walker = document.createTreeWalker(root.querySelector(".frame"), NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    if (!node.data.trim() || !isSeen(node.parentElement)) continue;
    const range = new Range();
    range.selectNode(node);
    const panel = node.parentElement.closest(".panel")?.getBoundingClientRect();
    for (const box of range.getClientRects())
      if (!panel || box.bottom <= panel.bottom) texts.push({ text: node.data, box });
  }
  const shared = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
  const overlaps = texts.flatMap((a, k) => texts.slice(0, k).flatMap((b) =>
    shared(a.box, b.box, "left", "right") > 2 &&
    shared(a.box, b.box, "top", "bottom") > 0.3 * Math.min(a.box.height, b.box.height)
      ? `${a.text} | ${b.text}` : []));
  const maps = [...root.querySelectorAll(".map canvas")].filter(isSeen);
  const { width, height } = maps[0]?.getBoundingClientRect() ?? {};
  const controls = root.querySelectorAll("button:not(.term), a, input, select, summary");
  return {
    overlaps,
    controls: [...controls].filter(isSeen).length,
    share: maps.length === 1 ? (width * height) / (innerWidth * innerHeight) : 1,
  };
}"""


@pytest.mark.parametrize("deck", ["lecture", "course"])
def test_every_scene_is_a_slide(visitor, deck):
    scenes = json.loads((DIST / f"{deck}.json").read_text())["scenes"]
    tab = visitor.open(f"index.html#scenes={deck}.json", reduced_motion="reduce")
    tab.js("el.requestFullscreen = null")  # So that the window's size can change.
    tab.click("Present")
    tab.page.mouse.move(1, 1)
    expect(tab.page.locator(".foot")).to_have_css("opacity", "0")
    faults, controls = [], []
    for number, scene in enumerate(scenes):
        tab.js("number => el.showScene(number)", number)
        tab.sees(scene["caption"])
        tab.step(0)
        expect(tab.page.locator("#panel[aria-busy=true]")).to_have_count(0)
        for width, height in [(1280, 720), (1920, 1080)]:
            tab.page.set_viewport_size({"width": width, "height": height})
            tab.js(
                "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
            )
            found = tab.js(MEASURE)
            controls.append(found["controls"])
            if found["overlaps"] or found["share"] < 0.6:
                faults.append((scene["caption"], width, found))
    assert faults == []
    assert median(controls) <= 5


def test_umaps_second_slider_is_clear_of_the_figures(visitor):
    tab = visitor.open("index.html#algorithm=umap&step=50")
    tab.click("Present")
    tab.page.mouse.move(9, 9)
    expect(tab.slider("Minimum distance")).to_be_visible()
    assert tab.js(MEASURE)["overlaps"] == []


LINES = """async (canvas) => {
  const context = canvas.getContext("2d");
  const { lineTo, stroke, setTransform } = CanvasRenderingContext2D.prototype;
  let lines = [];
  let end;
  context.lineTo = (...to) => lineTo.apply(context, (end = to));
  context.stroke = (...path) => {
    if (end && context.globalAlpha < 1) lines.push([...end, context.lineWidth]);
    end = null;
    stroke.apply(context, path);
  };
  context.setTransform = (...matrix) => {
    lines = [];
    setTransform.apply(context, matrix);
  };
  await el.set({ shapes: !el.snapshot().settings.shapes });
  for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  return lines;
}"""


@pytest.mark.parametrize("is_live", [True, False])
def test_a_held_slider_draws_one_points_links_by_their_probabilities(visitor, blog, is_live):
    if is_live:
        tab = visitor.open()
        tab.set(speed="max")
        tab.step(500)
    else:
        tab = Tab(blog.publish(f'{SCRIPT}<tsne-lab controls="perplexity caption"></tsne-lab>'))
    squared = np.float32(distances(datasets.load("blobs").features) ** 2)
    track = tab.slider().bounding_box()
    for along in (0.1, 0.5):
        place = track["x"] + along * track["width"], track["y"] + track["height"] / 2
        tab.drag(place, release=False)
        tab.until("el.snapshot().step >= 500 && !el.snapshot().running")
        perplexity = tab.snapshot()["settings"]["perplexity"]
        tab.sees(f"Each point listens to about {perplexity} neighbours")
        p = _binary_search_perplexity(squared, perplexity, 0)[0]
        box = tab.canvas.bounding_box()
        places = tab.on_screen() - [box["x"], box["y"]]
        lines = np.array(tab.canvas.evaluate(LINES))
        ends = np.linalg.norm(lines[:, None, :2] - places, axis=2).argmin(axis=1)
        assert sorted(ends) == np.flatnonzero(p >= 0.02 * p.max()).tolist()
        widths = 4 * lines[:, 2] / lines[:, 2].max()
        np.testing.assert_allclose((widths - 0.5) / 3.5, p[ends] / p.max(), atol=0.006)
        tab.page.mouse.up()
    assert is_live or visitor.host.python_requests() == []


def test_the_page_shows_a_networks_classes_parting(lab):
    lab.set(data="network", speed="max", layer=1)
    shares = []
    for layer in ("1", "4"):
        lab.slider("Layer").fill(layer)
        state = lab.step(750)
        lab.until("!el.snapshot().running")
        state = lab.snapshot()
        shares.append(agreement(state["positions"], state["labels"], 10))
        lab.sees(f"{round(100 * shares[-1])}% of each point's 10 nearest")
    assert shares[1] > shares[0] + 0.1


def test_a_link_keeps_the_stage_of_one_step(visitor):
    tab = visitor.open("index.html#panel=step")
    tab.click("Next", "Next")
    tab.until("location.hash.includes('stage=3')")
    tab.reload()
    expect(tab.page.locator("#panel h2")).to_contain_text("3.")
