import json

import numpy as np
import pytest
from playwright.sync_api import expect

from harness import ROOT
from sitebuild import talks

VERSION_1 = (ROOT / "tests" / "fixtures" / "v1" / "scenes.json").read_text()


def add_scene(tab, number, caption):
    tab.click("Scenes", "Add this map")
    tab.field(f"Caption of scene {number}").fill(caption)
    tab.field(f"Speaker notes of scene {number}").fill(f"Say {caption}")
    tab.click("Close")
    tab.page.mouse.move(0, 0)
    return tab.snapshot(), tab.pixels()


def test_scenes_come_back_whole_under_a_clicker(lab):
    lab.set(compare="seed:1,2", dims=3)
    lab.step(120)
    lab.canvas.press("d")
    saved = [add_scene(lab, 1, "<i>Two</i> seeds")]
    lab.set(compare="", dims=2)
    lab.load_files(
        {"t.csv": "a,b,k\n" + "".join(f"{i}.5,{i * i % 7}.1,k{i % 2}\n" for i in range(20))}
    )
    lab.step(40)
    lab.click("Zoom in")
    saved.append(add_scene(lab, 2, "My data"))
    onward = lab.step(10)
    lab.click("Scenes")
    file = lab.download("Download the scenes")
    assert json.loads(file)["scenes"][1]["notes"] == "Say My data"
    lab.page.mouse.move(0, 0)

    lab.replace_element()
    lab.send("drop", {"talk.json": file})
    for (state, pixels), caption in zip(saved, ["<i>Two</i> seeds", "My data"], strict=True):
        lab.sees(caption)
        lab.until(f"el.snapshot().labels.length === {state['points']}")
        assert lab.snapshot()["settings"] == state["settings"]
        np.testing.assert_array_equal(lab.snapshot()["positions"], state["positions"])
        np.testing.assert_array_equal(lab.pixels(), pixels)
        lab.slider().press("PageDown" if caption != "My data" else "Shift")
    np.testing.assert_array_equal(lab.step(10)["positions"], onward["positions"])


def test_a_version_1_file_opens_and_its_code_is_not_run(lab):
    lab.click("Python")
    lab.sees("tsnelab/textbook.py")
    lab.load_files({"scenes.json": VERSION_1})
    for scene in json.loads(VERSION_1)["scenes"]:
        lab.sees(scene["caption"])
        state = lab.step(0)
        assert state["step"] == scene["step"]
        saved = {name: value for name, value in scene["settings"].items() if name != "standardize"}
        assert state["settings"] | saved | {"missing": "auto"} == state["settings"]
        np.testing.assert_array_equal(
            state["positions"].ravel(), np.float32(scene["maps"][0]["positions"])
        )
        assert lab.step(1)["step"] == scene["step"] + 1
        lab.page.keyboard.press("PageDown")
    lab.set(panel="python")
    expect(lab.field("Python source of kernel")).to_contain_text("np.exp(-d2)")
    lab.sees("edited, not applied")


def test_a_bad_scene_file_is_explained_and_loses_nothing(lab):
    lab.step(20)
    before, _ = add_scene(lab, 1, "Mine")
    with pytest.raises(Exception, match="damaged or cut short"):
        lab.load_files({"talk.json": VERSION_1[:900]})
    expect(lab.page.get_by_role("alert")).to_contain_text("talk.json")
    lab.sees("1 / 1")
    np.testing.assert_array_equal(lab.snapshot()["positions"], before["positions"])


def test_presenting_fills_the_screen_with_large_controls(visitor):
    tab = visitor.open()
    small = tab.button("Run").bounding_box()["height"]
    tab.click("Present", "This map")
    tab.until("document.fullscreenElement === el")
    assert tab.button("Run").bounding_box()["height"] > 1.25 * small
    assert tab.canvas.bounding_box()["width"] > 1200
    tab.page.keyboard.press("]")
    expect(tab.slider()).to_have_value("16")
    tab.page.keyboard.press("?")
    tab.sees("Undo a click of the talk")
    tab.click("Close")
    expect(tab.canvas).to_be_focused()
    tab.page.keyboard.press("f")
    tab.until("!document.fullscreenElement")


def test_an_open_editor_shows_a_scenes_code_unless_a_link_brought_it(visitor):
    file = json.loads(VERSION_1)
    file["scenes"] = [file["scenes"][2]]
    file["scenes"][0]["settings"]["panel"] = "python"
    visitor.host.pages["/talk.json"] = json.dumps(file)
    tab = visitor.open("index.html#scenes=/talk.json")
    tab.sees("An edited kernel")
    tab.click("Kernel")
    editor = tab.field("Python source of kernel")
    expect(editor).to_contain_text("Student-t")
    tab.load_files({"talk.json": json.dumps(file)})
    expect(editor).not_to_contain_text("Student-t")


def test_an_author_adds_a_click_by_doing_it_and_it_is_kept(visitor):
    tab = visitor.open("index.html#speed=max&labels=false")
    add_scene(tab, 1, "Watch")
    expect(tab.button("Add click")).to_have_count(0)
    tab.click("Run")
    states = [tab.finish()]
    tab.click("Add click")
    tab.sees("Click 1 of 1")
    tab.canvas.press("l")
    tab.slider().fill("40")
    tab.until("el.snapshot().step > 500 && !el.snapshot().running")
    states.append(tab.snapshot())
    tab.click("Add click", "Scenes")
    tab.page.get_by_text("2 clicks", exact=True).click()
    tab.sees("Go to Perplexity 40. Reveal the labels.")
    tab.field("Caption of scene 1, click 2").fill("Four groups")
    tab.sees("Kept in this browser")
    tab.click("Close", "Present", "Five minutes")
    tab.sees("600 pictures")
    tab.reload()
    tab.click("Present", "Your own")
    tab.sees("Watch")
    tab.js(
        "steps = new Set(); el.addEventListener('frame', ({ detail }) => steps.add(detail.step))"
    )
    for state in states:
        tab.page.keyboard.press("PageDown")
        tab.until(f"el.snapshot().step === {state['step']} && !el.snapshot().running")
        assert tab.snapshot()["settings"] | {"scenes": "", "scene": 0} == state["settings"]
        np.testing.assert_array_equal(tab.snapshot()["positions"], state["positions"])
    tab.sees("Four groups")
    assert tab.js("[0, 500].every((step) => steps.has(step))")


def test_the_notes_window_takes_every_key_and_tells_the_next_click(visitor):
    tab = visitor.open("index.html#v=3&scenes=short.json")
    slides = talks.SCENES["clothes"]
    with tab.page.expect_popup() as opening:
        tab.click("Notes")
    notes = opening.value
    expect(notes.get_by_role("main")).to_contain_text(slides[0]["notes"])
    tab.lacks(slides[0]["notes"])
    expect(notes.locator("footer")).to_contain_text("Next click: Run the map.")
    tab.canvas.press("f")
    notes.get_by_role("button", name="Next click").click()
    notes.keyboard.press("Space")
    tab.until("!el.snapshot().running")
    assert tab.snapshot()["step"] < 600
    expect(notes.get_by_role("heading")).to_have_text(slides[1]["caption"])
    expect(notes.locator("footer")).to_contain_text("Next click: Reveal the labels.")
    notes.keyboard.press("l")
    tab.until("el.snapshot().settings.labels")
    notes.keyboard.press("r")
    tab.until("el.snapshot().step === 0")
    notes.keyboard.press("PageDown")
    expect(notes.locator("footer")).to_contain_text("Next: Perplexity is")
    for _ in range(20):
        notes.keyboard.press("ArrowRight")
    expect(notes.get_by_text("This is the last scene.")).to_be_visible()
    with notes.expect_event("close"):
        tab.page.goto("about:blank")


def test_opening_the_notes_leaves_the_slide_up(visitor):
    tab = visitor.open("index.html#scenes=short.json", ready=False)
    tab.sees("1 / 5")
    tab.canvas.press("f")
    tab.until("document.fullscreenElement")
    tab.page.mouse.move(300, 300)
    with tab.page.expect_popup() as opening:
        tab.click("Notes")
    tab.js("document.fullscreenElement && document.exitFullscreen()")  # As most browsers do.
    expect(opening.value.locator("footer")).to_contain_text("press F")
    tab.lacks("Change data")
    tab.page.bring_to_front()
    tab.canvas.press("f")
    tab.until("document.fullscreenElement")


def test_a_story_keeps_its_clicks_but_not_their_notes_or_their_way(lab):
    lab.load(np.random.default_rng(0).normal(size=(40, 5)))
    lab.set(speed="max")
    lab.step(800)
    add_scene(lab, 1, "Mine")
    end = lab.step(50)
    lab.click("Add click", "Scenes")
    lab.page.get_by_text("1 click", exact=True).click()
    lab.field("Speaker notes of scene 1, click 1").fill("Private")
    assert json.loads(lab.download("Download the scenes"))["scenes"][0]["clicks"][0]["way"]
    lab.click("Publish as a story")
    story = lab.download("Download the story")
    assert (b"Private" in story, b'"way"' in story) == (False, False)
    assert [table.get("features", []) for table in json.loads(story)["tables"]] == [[]]
    lab.click("Close")
    lab.load_files({"story.json": story})
    lab.until("el.snapshot().step === 800")
    lab.page.keyboard.press("PageDown")
    np.testing.assert_array_equal(lab.snapshot()["positions"], end["positions"])
