"""What the hall sees."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.manifold._utils import _binary_search_perplexity

from driver import SCRIPT, Tab
from samples import agreement, distances
from sitebuild import talks
from sitebuild.languages import CATALOGUES, OTHERS
from tsnelab import datasets

MEASURE = """() => {
  const root = el.shadowRoot;
  const isSeen = (node) =>
    node.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const shared = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
  const isWithin = (a, b) => shared(a, b, "left", "right") > a.width - 2
    && shared(a, b, "top", "bottom") > 0.85 * a.height;
  const faults = [];
  const texts = [];
  const walker = document.createTreeWalker(root.querySelector(".frame"), NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const { data: text, parentElement: parent } = node;
    const isAside = parent.closest(".unseen, .toolbar, svg, #summary, [role=tooltip]");
    if (!text.trim() || isAside) continue;
    if (!isSeen(parent)) {
      faults.push(`Hidden: ${text}`);
      continue;
    }
    const size = parseFloat(getComputedStyle(parent).fontSize) / innerHeight;
    if (size < (parent.closest("sub, sup") ? 0.016 : 0.02)) faults.push(`Small: ${text}`);
    const range = new Range();
    range.selectNode(node);
    for (const box of range.getClientRects()) {
      if (box.width < 1) continue;
      texts.push({ text, box });
      for (let round = parent; round; round = round.parentElement)
        if (getComputedStyle(round).overflow !== "visible")
          if (!isWithin(box, round.getBoundingClientRect())) faults.push(`Cut off: ${text}`);
    }
  }
  texts.forEach((a, k) => {
    for (const b of texts.slice(0, k))
      if (shared(a.box, b.box, "left", "right") > 2 &&
          shared(a.box, b.box, "top", "bottom") > 0.4 * Math.min(a.box.height, b.box.height))
        faults.push(`Overlap: ${a.text} | ${b.text}`);
  });
  for (const button of root.querySelectorAll(".lab > .transport .buttons button"))
    for (const label of root.querySelectorAll(".lab > .transport .slider")) {
      const [a, b] = [button, label].map((node) => node.getBoundingClientRect());
      if (shared(a, b, "left", "right") > -8 && shared(a, b, "top", "bottom") > 0)
        faults.push(`Touching: ${button.innerText}`);
    }
  const covers = [...root.querySelectorAll(".toolbar, .messages .chip, .message")].filter(isSeen);
  faults.push(...covers.map((cover) => `Covered by: ${cover.innerText}`));
  return { faults: [...new Set(faults)], text: texts.map(({ text }) => text).join(" ") };
}"""
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
IS_AT_REST = """() => {
  const root = el.shadowRoot;
  const isSearching = root.querySelector(".tries [aria-pressed=true]:not(:last-child)");
  return !el.snapshot().running && !isSearching && !root.querySelector("#panel[aria-busy=true]")
    && !root.querySelector(".lab").innerText.includes(loading);
}"""
STATE = """() => {
  const { step, settings, positions, maps = [{ positions }] } = el.snapshot();
  const sums = maps.map((map) => map.positions.reduce((sum, x, k) => sum + x * Math.sin(k), 0));
  return { step, sums, settings: { ...settings, speed: 0 } };
}"""
DRAWN_TEXTS = """window.drawn = new Set();
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
  drawn.add(text);
  fillText.call(this, text, ...place);
};"""


def slides_of(talk, tag="en"):
    """Each slide's headline and notes."""
    caption = ""
    for name in talks.PLANS[talk]:
        for words in talks.TEXTS[tag][name]:
            caption = words.get("caption", caption)
            yield caption, words.get("notes", "")


def begin(visitor, talk, tag="en", **options):
    """Starts a talk from the bare page, and leaves the pointer where the toolbar is."""
    words = CATALOGUES[tag]
    tab = visitor.open(f"index.html#lang={tag}", **options)
    tab.js("el.requestFullscreen = null")  # So that the window's size can change.
    tab.js("text => void (window.loading = text)", words["status.loading"])
    tab.click(words["dialog.talks"], words[f"talk.{talk}.title"])
    tab.sees(next(slides_of(talk, tag))[0])
    tab.page.mouse.move(600, 700)
    for key in ("PageDown", "PageUp"):
        tab.page.keyboard.press(key)
    expect(tab.page.locator(".toolbar")).to_have_css("opacity", "0")
    return tab


def at_rest(tab, hurry=True):
    """All that is on the slide, once it has stopped moving."""
    if hurry:
        tab.js("el.snapshot().running && el.set({ speed: 'max' })")
    tab.js(PAINTED)
    tab.until(IS_AT_REST)
    return tab.js(STATE) | {"text": tab.js(MEASURE)["text"]}


def numbers_in(text):
    return set(re.findall(r"\d+(?:[.,]\d+)*", text))


def faults_of(tab, caption, notes):
    faults = []
    for width, height in [(1920, 1080), (1280, 720)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.js(PAINTED)
        found = tab.js(MEASURE)
        unseen = numbers_in(notes) - numbers_in(found["text"])
        found["faults"] += [f"Not on the slide: {number}" for number in unseen]
        found["faults"] += ["No headline"] * (caption not in found["text"])
        faults += [(caption, width, fault) for fault in found["faults"]]
    return faults


@pytest.mark.parametrize("talk", talks.PLANS)
def test_a_clicker_alone_gives_a_talk_at_any_speed_and_undoes_it(visitor, talk):
    tab, slides = begin(visitor, talk), list(slides_of(talk))
    press = tab.page.keyboard.press
    states, faults = [], []
    for caption, notes in slides:
        states.append(at_rest(tab, hurry=talk != "short"))
        faults += faults_of(tab, caption, notes)
        press("PageDown")
    assert faults == []
    assert at_rest(tab) == states[-1]
    for state in states[-2::-1]:
        press("PageUp")
        assert at_rest(tab) == state
    # Ten presses a second, with a look after every seventh.
    for number, state in enumerate(states[1:], 1):
        press("PageDown", delay=100)
        if number % 7 == 0 or state is states[-1]:
            assert at_rest(tab) == state
    for _ in states[1:]:
        press("PageUp")
    assert at_rest(tab) == states[0]


@pytest.mark.parametrize("tag", OTHERS)
def test_a_talk_is_in_the_pages_language(visitor, tag):
    tab = begin(visitor, "short", tag, script=DRAWN_TEXTS)
    faults = []
    for caption, notes in slides_of("short", tag):
        at_rest(tab)
        faults += faults_of(tab, caption, notes)
        tab.page.keyboard.press("PageDown")
    assert faults == []
    drawn = tab.js("[...drawn]")
    assert CATALOGUES[tag]["class.trousers"] in drawn
    assert "trousers" not in drawn
    tab.set(lang="en")
    tab.sees(list(slides_of("short"))[-1][0])


def test_a_talk_needs_no_python_until_the_slider_is_taken_by_hand(visitor):
    visitor.host.held.append(".wasm")
    tab = visitor.open("index.html#v=3&scenes=short.json&scene=3", ready=False)
    tab.sees(talks.SCENES["sizes"][0]["caption"])
    for key in ("f", "PageDown", "PageDown"):
        tab.page.keyboard.press(key)
    expect(tab.page.locator(".bars").first).to_be_visible()
    for key in ["PageUp"] * 4 + ["PageDown"]:
        tab.page.keyboard.press(key)
    tab.sees("3 islands")
    assert tab.js(MEASURE)["faults"] == []
    saved = tab.js(STATE)
    visitor.host.release.set()
    tab.js("el.ready")
    tab.slider().fill("40")
    tab.until(f"el.snapshot().step > {saved['step']}")
    tab.sees("Each point listens to about 40 neighbours")
    for key in ("PageUp", "PageDown"):
        tab.page.keyboard.press(key)
    tab.until("!el.snapshot().running")
    assert tab.js(STATE) == saved


def test_the_plain_slide_has_room_between_its_controls(visitor):
    tab = visitor.open()
    tab.canvas.press("f")
    expect(tab.page.locator(".toolbar")).to_have_css("opacity", "0")
    assert tab.js(MEASURE)["faults"] == []


def test_umaps_second_slider_is_clear_of_the_figures(visitor):
    tab = visitor.open("index.html#algorithm=umap&step=50")
    tab.click("Present", "This map")
    tab.page.mouse.move(9, 9)
    expect(tab.slider("Minimum distance")).to_be_visible()
    assert [fault for fault in tab.js(MEASURE)["faults"] if "Overlap" in fault] == []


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
