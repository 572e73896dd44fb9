"""A key does one expected thing. Work of over a second shows progress, and can be stopped."""

import numpy as np
from playwright.sync_api import expect


def test_page_down_past_the_last_scene_leaves_the_slider_alone(lab):
    lab.click("Scenes", "Add this map", "Close")
    lab.slider().press("PageDown")
    expect(lab.slider()).to_have_value("15")


def test_space_runs_after_a_click_and_presses_a_button_that_tab_reached(lab):
    lab.click("Reset")
    lab.page.keyboard.press("Space")
    assert lab.snapshot()["running"]
    lab.until("el.snapshot().step > 1")
    lab.page.keyboard.press("Shift+Tab")
    expect(lab.button("Step")).to_be_focused()
    lab.page.keyboard.press("Space")
    assert not lab.snapshot()["running"]


def test_a_long_jump_shows_its_way_and_can_be_stopped(lab):
    lab.follow("v=1&data=digits&step=1000000")
    lab.sees("Going to step 1,000,000")
    expect(lab.button("Pause")).to_be_visible()
    lab.click("Cancel")
    assert 0 < lab.step(0)["step"] < 1_000_000
    expect(lab.page.get_by_role("progressbar")).to_have_count(0)


def test_reading_a_large_file_can_be_stopped(lab):
    before = lab.step(20)
    lab.js("""() => {
      const rows = Array.from({ length: 90000 }, (_, i) => `${i}.5,`.repeat(80) + "x\\n");
      el.load([new File(rows, "large.csv")]).catch((error) => (window.why = error.name));
    }""")
    lab.page.get_by_role("progressbar", name="Reading the table").wait_for()
    lab.click("Cancel")
    assert lab.js("why") == "AbortError"
    np.testing.assert_array_equal(lab.step(0)["positions"], before["positions"])


def test_a_costly_link_asks_first(lab):
    for fragment in [
        "points=100000&dimensions=600",
        "points=100000&compare=perplexity:2,5,30,40,50,60",
    ]:
        lab.follow(fragment)
        lab.sees("GB of memory")
        lab.click("Cancel")
        assert lab.step(0)["settings"]["points"] == 80


def test_a_step_that_blocks_python_is_warned_of_and_can_be_stopped_and_memory_is_given_back(
    visitor,
):
    tab = visitor.open()
    tab.set(points=100_000, dimensions=2, perplexity=20, panel="advanced")
    before = tab.step(2)
    tab.field("Barnes-Hut θ").fill("0")
    tab.page.keyboard.press("Enter")
    tab.sees("each step would take about")
    with tab.page.expect_worker():
        tab.click("Go ahead")
        tab.sees("Working")
        tab.click("Cancel")
    state = tab.step(1)
    assert (state["step"], state["settings"]) == (3, before["settings"])

    large = tab.page.workers[0]
    with tab.page.expect_worker():
        tab.set(data="iris")
    assert tab.step(5)["points"] == 150
    assert len(tab.page.workers) == 1
    assert tab.page.workers[0] is not large


def test_the_slider_does_not_wait_for_trusts_first_measurement(lab):
    lab.set(data="digits")
    lab.step(20)
    order = lab.js("""() => new Promise((resolve) => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        post.call(this, message);
        if (message.op !== "view") return;
        Worker.prototype.postMessage = post;
        const hear = ({ data }) => {
          const { frame, trustworthiness } = data.reply.result ?? {};
          if (frame || trustworthiness) resolve(frame ? "slider first" : "Trust first");
        };
        this.addEventListener("message", hear);
        queueMicrotask(() => el.set({ perplexity: 40 }));
      };
      el.set({ panel: "trust" });
    })""")
    assert order == "slider first"
    assert lab.figure("Trustworthiness") > 0.5
