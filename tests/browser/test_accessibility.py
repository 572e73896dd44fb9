import re

import numpy as np
import pytest
from playwright.sync_api import expect

from driver import Tab
from harness import ROOT
from tsnelab.session.settings import PANELS

AXE = (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text()
VIOLATIONS = """async () => {
  const rules = { "target-size": { enabled: true } };
  const { violations } = await axe.run({ rules, iframes: false });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""
OVERFLOW = """() => {
  const boxes = [document.documentElement, ...el.shadowRoot.querySelectorAll("dialog")];
  return Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth));
}"""
DIALOGS = [["Change data"], ["Change data", "Draw points"], ["Export"], ["Share"]]
DIALOGS += [["Embed", "Only an iframe"]]
DIALOGS += [["Scenes", "Add this map"], ["Keys"]]
LOOKS = [("dark", (1280, 720)), ("light", (320, 640))]


def assert_accessible(tab, where):
    expect(tab.page.get_by_text(re.compile("Loading…|Waiting for Python"))).to_have_count(0)
    assert tab.js(VIOLATIONS) == [], where
    assert tab.js(OVERFLOW) == 0, where


def assert_accessible_in_each_look(tab, where):
    for theme, (width, height) in LOOKS:
        tab.page.emulate_media(color_scheme=theme)
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.js("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert_accessible(tab, (where, theme, width))


@pytest.mark.parametrize(("theme", "size"), LOOKS)
def test_every_panel_and_dialog(visitor, theme, size):
    tab = visitor.open(size=size, color_scheme=theme, script=AXE)
    for panel in reversed(PANELS):
        tab.set(panel=panel)
        tab.step(20)
        assert_accessible(tab, panel)
    tab.js("el.select([...Array(20).keys()])")
    tab.set(panel="explore")
    for question, answer in [
        ("Is it real?", "Each row is another"),
        ("What is it?", "Effect size"),
    ]:
        tab.click(question)
        tab.sees(answer)
        assert_accessible(tab, question)
    tab.click("Which settings", "Try them all")
    tab.sees("Dashed")
    assert_accessible(tab, "sweep")
    tab.set(panel="")
    tab.canvas.scroll_into_view_if_needed()
    tab.page.mouse.click(*tab.on_screen()[0])
    tab.sees("Most like it in the data")
    assert_accessible(tab, "card")
    tab.click("Close the card")
    for clicks in DIALOGS:
        tab.click(*clicks)
        assert_accessible(tab, clicks)
        tab.page.keyboard.press("Escape")
    tab.send("drop", {"t.csv": "id,a,b,kind\n1,1.5,NA,x\n2,2.5,900,y\n3,1,4,x\n4,2,5,y\n"})
    tab.sees("1 value missing")
    assert_accessible(tab, "review")
    tab.page.keyboard.press("Escape")
    tab.set(compare="seed:1,2,3", baseline=True)
    assert_accessible(tab, "compare")
    tab.click("Present")
    tab.sees("Five minutes")
    assert_accessible(tab, "talks")
    tab.click("This map")
    assert_accessible(tab, "presenting")


@pytest.mark.parametrize("path", ["learn.html", "embed.html", "embed.html#data=mnist&seed=2"])
def test_the_other_pages(visitor, path):
    tab = visitor.open(path, ready=False, script=AXE)
    tab.sees({"learn.html": "Their sum", "embed.html": "1.626"}.get(path, "Start Python"))
    assert_accessible_in_each_look(tab, path)


def test_the_course_with_its_verdicts(visitor):
    page = visitor.new_page(script=AXE)
    page.goto(f"{visitor.host.url}course.html")
    for name, answer in (("sizes", "1"), ("joint", "9")):
        page.locator(f"#{name} input").fill(answer)
        page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_have_count(2)
    expect(page.locator("#supported form")).to_be_visible()
    assert_accessible_in_each_look(Tab(page), "course")


def test_each_stage_of_one_step(lab):
    lab.js(AXE)
    lab.set(panel="step")
    for size in ({"width": 390, "height": 844}, {"width": 1280, "height": 720}):
        lab.page.set_viewport_size(size)
        lab.set(theme="dark" if size["width"] < 400 else "light")
        expect(lab.page.locator(".stages button")).to_have_count(7)
        for stage in lab.page.locator(".stages button").all():
            stage.click()
            assert_accessible(lab, stage.inner_text())
            assert lab.page.locator("#panel").evaluate("p => p.scrollHeight - p.clientHeight") == 0


def test_the_summary_speaks_when_a_run_stops_and_not_during_it(lab):
    spoken = lab.page.locator("[aria-live]")
    expect(spoken).to_contain_text("classes are mixed")
    spoken.evaluate("""(node) => {
      window.said = 0;
      new MutationObserver(() => said++).observe(node, { subtree: true, characterData: true });
    }""")
    lab.set(speed=4)
    lab.click("Run")
    expect(spoken).to_contain_text(
        re.compile(r"step 500, with KL 0\.0\d+\. Its 4 classes are well apart")
    )
    assert lab.js("said") == 1
    expect(lab.canvas).to_have_accessible_description(spoken.inner_text())


def test_the_regions_of_noise_are_not_described_as_classes(lab):
    noise = np.random.default_rng(0).normal(size=(400, 10))
    lab.load_files({"noise.csv": "\n".join(",".join(map(str, row)) for row in noise)})
    lab.set(speed="max", steps=300)
    lab.click("Run")
    summary = lab.page.locator("#summary")
    expect(summary).to_contain_text(re.compile(r"step 300.* regions"))
    expect(summary).not_to_contain_text("classes")


def test_reduced_motion_stops_autoplay(visitor):
    tab = visitor.open("embed.html#autoplay=true", ready=False, reduced_motion="reduce")
    tab.shows("KL", "1.626")
    assert not tab.snapshot()["running"]


def test_letter_keys_can_be_turned_off(lab):
    lab.click("Keys")
    lab.field("Use the letter, digit and sign keys").uncheck()
    lab.click("Close")
    lab.canvas.press("n")
    assert lab.snapshot()["settings"]["seed"] == 1


def test_a_note_beside_buttons_is_readable_on_a_phone(lab):
    lab.page.set_viewport_size({"width": 390, "height": 844})
    lab.click("Embed")
    assert lab.page.get_by_text("Medium, Substack").bounding_box()["width"] > 120
