"""Every number, name and caption describes the map on screen."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from samples import q_matrix
from tsnelab import datasets, joint_probabilities

P = joint_probabilities(datasets.load("blobs").features, 15)

HURRY = """const later = setTimeout;
setTimeout = (action, ms) => later(action, ms === 45000 && window.hurry ? 3000 : ms);"""
"""Brings the time-out forward, for as long as the test asks."""


def loop_for_ever(tab):
    tab.set(panel="python")
    tab.click("Kernel")
    with tab.page.expect_console_message(lambda message: message.text == "looping"):
        tab.edit("print('looping')\n    while True: pass")


@pytest.mark.parametrize("asked", ["el.reset()", "el.set({ points: 40 })"])
def test_stop_after_a_request_that_a_loop_held_up_fulfils_that_request(lab, asked):
    lab.step(500)
    loop_for_ever(lab)
    lab.js(f"void {asked}")
    lab.click("Stop")
    state = lab.step(0)
    assert (state["step"], state["points"]) == (0, state["settings"]["points"])
    assert state["kl"] > 0.5
    lab.lacks("points were dragged")
    expect(lab.page.get_by_role("alert")).to_have_count(0)


def test_a_loop_is_never_called_running_and_after_its_time_out_good_code_runs(visitor):
    tab = visitor.open(script=HURRY)
    tab.step(100)
    tab.set(panel="python", speed="max")
    tab.click("Kernel")
    tab.edit("return 1 / (1 + d2)")
    tab.finish()
    tab.js("window.hurry = true")
    tab.edit("while True: pass")
    tab.sees("Stop ends it")
    tab.sees("Running your code")
    tab.sees("gave no answer")
    tab.js("window.hurry = false")
    tab.lacks("your edit is running")
    tab.edit("return 1 / (2 + d2)")
    tab.sees("your edit is running")
    tab.until("el.snapshot().step === 800")


def test_a_rewind_across_an_edit_shows_each_frame_by_its_own_kernel(lab):
    lab.step(200)
    lab.set(panel="python", speed="max")
    lab.click("Kernel")
    lab.edit("return np.exp(-d2)")
    lab.until("el.snapshot().step === 500")
    lab.set(panel="matrices")
    for step, tail in [(150, 1), (400, np.inf), (150, 1)]:
        lab.slider("Timeline").fill(str(step))
        Q = q_matrix(lab.snapshot()["positions"], tail)
        lab.shows("P covered by Q", f"{100 * np.minimum(P, Q).sum():.1f}%")
        (lab.lacks if tail == 1 else lab.sees)("comes from your edited code")


def test_the_python_view_says_what_runs(lab):
    lab.set(points=600, panel="python")
    expect(lab.field("Python source of textbook")).to_contain_text("def conditional")
    lab.sees("It is not what runs")
    lab.sees("Method in use: Barnes-Hut")
    lab.click("Tree push")
    lab.sees("tsnelab/forces/barnes_hut.py")
    lab.sees("runs a native kernel")
    expect(lab.button("Push")).to_have_count(0)
    lab.click("Gradient")
    lab.sees("runs this very function")


def test_a_departure_stays_in_sight_until_it_is_undone(lab):
    lab.set(panel="break", speed="max")
    lab.field("Gaussian in place of Student-t").check()
    lab.set(panel="compare")
    lab.sees("this is not t-SNE")
    lab.click("Tails")
    first, *_, last = lab.step(100)["maps"]
    assert first["kl"] != last["kl"]
    lab.click("Tails", "Undo: Kernel: Gaussian")
    assert lab.step(0)["settings"]["kernel"] == "student"
    lab.lacks("this is not t-SNE")
    expect(lab.page.locator(".departures")).to_have_count(0)


def test_a_setting_that_the_page_changes_is_announced_and_put_back(lab):
    lab.set(data="iris", panel="compare")
    lab.click("Seeds")
    lab.sees("“Start: Random” is set")
    lab.click("Seeds")
    assert lab.step(0)["settings"]["init"] == "pca"
    lab.canvas.press("g")
    lab.click("Draw points")
    lab.page.locator(".pad canvas").click()
    lab.click("Use these points")
    expect(lab.button("Undo: Start: Random")).to_be_visible()
    lab.load(np.random.default_rng(0).normal(size=(40, 3)))
    assert lab.snapshot()["settings"].items() >= {"init": "pca", "perplexity": 30}.items()


@pytest.mark.parametrize(
    ("key", "compare"), [("]", "perplexity:5,30"), ("k", "kernel:student,gaussian")]
)
def test_a_key_leaves_a_compared_setting_alone(lab, key, compare):
    lab.set(compare=compare)
    before = lab.snapshot()["settings"]
    lab.canvas.press(key)
    assert lab.snapshot()["settings"] == before
    lab.sees("is what these maps differ in")


def test_stopped_maps_reach_their_steps_and_views_use_each_maps_own(lab):
    lab.set(
        compare="steps:10,700,900",
        baseline=True,
        speed="max",
        exaggeration=4,
        exaggeration_steps=100,
    )
    lab.click("Run")
    assert [one["step"] for one in lab.finish()["maps"][:3]] == [10, 700, 900]
    lab.set(panel="springs")
    lab.sees("Exaggeration multiplies every p by 4")
    lab.page.locator(".map canvas").last.focus()
    lab.sees("no P, Q or forces")
    lab.lacks("Their sum")


def test_a_map_that_is_left_out_is_named_and_so_is_the_one_that_trust_measures(lab):
    lab.set(compare="seed:1,2,3,4,5,66", baseline=True, panel="trust")
    lab.sees("66 is left out")
    lab.page.locator(".map canvas").nth(2).focus()
    lab.sees("Of the map Seed 3")


TAGS = """async (canvas) => {
  const [context, tags] = [canvas.getContext("2d"), {}];
  context.fillText = (text, x, y) => (tags[text] = [x, y]);
  for (const labels of [false, true]) await el.set({ labels });
  for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  return tags;
}"""


@pytest.mark.parametrize("data", ["penguins", "mnist", "clothes"])
def test_every_class_is_named_on_or_beside_its_own_points(lab, data):
    lab.set(data=data)
    labels = np.array(lab.step(600)["labels"])
    box = lab.canvas.bounding_box()
    places = lab.on_screen() - [box["x"], box["y"]]
    names = lab.canvas.evaluate(TAGS)
    assert names.keys() == set(labels)
    for name, place in names.items():
        gaps = np.linalg.norm(places - place, axis=1)
        assert gaps[labels == name].min() < 70, name
        assert (gaps < 8).sum() <= len(labels) / 1000 or name in labels[gaps < 20], name


def test_a_figures_name_stands_by_its_class(lab):
    lab.set(data="cells", shapes=False)
    labels = np.array(lab.step(750)["labels"])
    lab.click("Export")
    figure = ElementTree.fromstring(lab.download("SVG"))
    keys = (key.get("fill") for key in figure.findall("{*}path"))
    names = sorted(set(labels), key=lambda name: (int(re.search(r"\d+|$", name)[0] or 99), name))
    colours, pane = dict(zip(names, keys, strict=True)), figure.find("{*}svg")
    dots = pane.findall("{*}circle")
    places = np.array([[dot.get("cx"), dot.get("cy")] for dot in dots], float)
    fills = np.array([dot.get("fill") for dot in dots])
    for tag in pane.findall("{*}text"):
        if tag.text in set(labels):
            middle, half = np.array([tag.get("x"), tag.get("y")], float), [4 * len(tag.text), 7]
            gaps = np.linalg.norm(np.maximum(0, abs(places - middle) - half), axis=1)
            around = fills[gaps <= np.sort(gaps)[2]]
            assert colours[tag.text] in around, tag.text


def test_trusts_answer_follows_from_its_numbers(lab):
    lab.set(points=600, init="random", panel="trust")
    assert lab.figure("10 nearest kept") < 5
    lab.sees("hardly more neighbours than chance")
    lab.set(points=80)
    lab.step(500)
    lab.sees("Near neighbours, mostly")


def test_copied_goes_when_the_text_changes_and_an_embed_keeps_its_data(lab):
    lab.set(data="iris")
    lab.step(20)
    lab.click("Share", "Copy: Link")
    lab.sees(re.compile("Copied|Selected: copy"))
    lab.field("Open at step 20").check()
    lab.lacks(re.compile("Copied|Selected: copy"))
    lab.click("Close")
    lab.embed(form="settings")
    for address in ("/t.csv", ""):
        lab.field("Address of your data").fill(address)
        lab.page.keyboard.press("Tab")
    expect(lab.field("Snippet")).to_have_value(re.compile('data="iris"'))


def test_captions_fit_the_map_and_the_controls(lab):
    lab.click("Scenes", "Add this map")
    lab.field("Caption of scene 1").fill("Four blobs, as promised")
    lab.click("Close")
    lab.set(data="trefoil", controls="caption")
    lab.lacks("as promised")
    lab.sees("150 points from 3 dimensions")
    lab.lacks("Press Run")


def test_no_share_of_kl_is_negative(lab):
    lab.follow("v=1&step=500&panel=inspect")
    lab.step(0)
    lab.sees("Row 1: A")
    for row in range(2, 12):
        lab.canvas.press(".")
        lab.sees(f"Row {row}:")
        expect(lab.page.locator("#panel")).not_to_have_attribute("aria-busy", "true")
        assert lab.figure("Share of KL") > 0


def test_errors_use_the_pages_own_names_and_say_what_to_do(lab):
    lab.step(50)
    lab.set(panel="advanced")
    lab.field("Learning rate").fill("fast")
    lab.page.keyboard.press("Enter")
    lab.sees("Learning rate must be a number")
    lab.field("Start").select_option("given")
    lab.field("Map dimensions").select_option("3")
    lab.sees("set Start to Random or PCA")


def test_every_fault_of_a_link_is_told(visitor):
    tab = visitor.open("index.html#v=3&theme=pink&perplexity=5000&color=nope")
    for told in ("pink", "capped at 78", "nope"):
        tab.sees(told)
    tab.follow("v=3&scenes=lecture.json&scene=99&theme=blue")
    tab.sees(re.compile("blue.*asks for scene 99"))
