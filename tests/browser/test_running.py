import numpy as np
import pytest
from playwright.sync_api import expect

from driver import Tab
from samples import kl, separation
from tsnelab import datasets, joint_probabilities

BLOBS = datasets.load("blobs").features
CLASS_COLORS = [(0, 114, 178), (217, 130, 0), (0, 158, 115), (194, 86, 155)]


def painted_separation(pixels):
    places = [np.argwhere(np.abs(pixels - color).max(axis=2) < 35)[::9] for color in CLASS_COLORS]
    assert min(map(len, places)) > 20
    return separation(np.vstack(places), np.repeat(range(4), [len(p) for p in places]))


def test_run_parts_a_mixed_heap_into_four_clusters(visitor):
    tab = visitor.open()
    assert tab.figure("KL") == pytest.approx(1.62, abs=0.01)
    assert tab.figure("Between ÷ within") == pytest.approx(1, abs=0.1)
    assert painted_separation(tab.pixels()) < 1.3
    tab.js("window.kls = []; el.addEventListener('frame', (e) => kls.push(e.detail.kl))")
    tab.js("window.done = 0; el.addEventListener('done', () => done++)")
    tab.click("Run")
    expect(tab.button("Pause")).to_be_visible()
    end = tab.finish()
    assert (end["step"], end["recorded"], tab.js("done")) == (500, False, 1)
    assert tab.figure("KL") == round(end["kl"], 3) <= 0.09
    assert end["kl"] == pytest.approx(
        kl(joint_probabilities(BLOBS, 15), end["positions"]), abs=1e-4
    )
    ratio = separation(end["positions"], end["labels"])
    assert tab.figure("Between ÷ within") == round(ratio, 1) >= 17
    assert np.diff(tab.js("kls")).max() < 0.02
    assert painted_separation(tab.pixels()) > 10

    tab.click("Run")
    tab.until("el.snapshot().step > 500")
    tab.click("Pause", "Reset")
    tab.until("el.snapshot().step === 0")


def test_a_seed_gives_one_map_by_step_by_run_and_after_a_reload(visitor):
    tab = visitor.open()
    tab.set(seed=7, steps=120, speed=4)
    tab.click("Run")
    by_run = tab.finish()["positions"]
    tab.page.reload()
    tab = Tab(tab.page)
    tab.set(seed=7)
    tab.click("Step", "Step", "Step")
    np.testing.assert_array_equal(tab.step(117)["positions"], by_run)
    tab.click("New seed")
    other = tab.step(500)
    assert other["settings"]["seed"] == 8
    assert separation(other["positions"], other["labels"]) >= 17


def test_the_slider_morphs_the_map_to_one_as_good_as_a_fresh_run(lab):
    fresh = {}
    for perplexity in (5, 2, 40, 75, 15):
        lab.js("el.reset()")
        lab.set(perplexity=perplexity, speed="max")
        fresh[perplexity] = lab.step(500)["kl"]
    for turn, perplexity in enumerate((5, 2, 15, 40, 75, 15), 1):
        lab.slider().fill(str(perplexity))
        lab.until(f"el.snapshot().step === {500 + 300 * turn} && !el.snapshot().running")
        now = lab.snapshot()
        assert now["kl"] <= 1.15 * fresh[perplexity]
        P = joint_probabilities(BLOBS, perplexity)
        assert now["kl"] == pytest.approx(kl(P, now["positions"]), abs=1e-4)
    lab.lacks("depends on its history")
    lab.set(panel="timeline")
    lab.sees("depends on its history")
    lab.click("Reset")
    expect(lab.page.get_by_text("depends on its history")).to_be_hidden()
    assert lab.step(500)["kl"] == fresh[15]


def test_quick_slider_moves_leave_no_backlog(lab):
    lab.step(500)
    most_waiting, changes = lab.slider().evaluate("""async (slider) => {
      const post = Worker.prototype.postMessage;
      let [waiting, most, changes] = [0, 0, 0];
      Worker.prototype.postMessage = function (message) {
        if (!this.counted) this.addEventListener("message", () => waiting--);
        this.counted = true;
        most = Math.max(most, ++waiting);
        changes += message.op === "change";
        post.call(this, message);
      };
      for (let i = 1; i <= 200; i++) {
        slider.value = 2 + (i % 70);
        slider.dispatchEvent(new Event("input"));
        if (i % 10 === 0) await new Promise(requestAnimationFrame);
      }
      await el.set({});
      el.pause();
      Worker.prototype.postMessage = post;
      return [most, changes];
    }""")
    assert most_waiting <= 2  # The count falls just after the reply has prompted the next request.
    assert changes <= 21
    now = lab.snapshot()
    assert now["step"] > 500
    assert now["kl"] == pytest.approx(
        kl(joint_probabilities(BLOBS, 62), now["positions"]), abs=1e-4
    )


def test_keys_step_run_and_reset(lab):
    lab.page.keyboard.press("ArrowRight")
    lab.until("el.snapshot().step === 1")
    lab.page.keyboard.press("Space")
    lab.until("el.snapshot().step > 2")
    lab.page.keyboard.press("Space")
    assert not lab.snapshot()["running"]
    lab.page.keyboard.press("r")
    lab.until("el.snapshot().step === 0")
    lab.slider().press("ArrowRight")
    assert (lab.step(0)["step"], lab.snapshot()["settings"]["perplexity"]) == (0, 16)


def test_too_large_a_perplexity_is_capped_aloud_and_a_bad_one_changes_nothing(lab):
    lab.set(perplexity=500)
    lab.sees("Perplexity is capped at 78")
    message = lab.js("el.set({ perplexity: 'many', seed: 5 }).catch((error) => error.message)")
    assert "perplexity must be a number" in message
    assert lab.snapshot()["settings"].items() >= {"perplexity": 78, "seed": 1}.items()


def test_every_control_is_in_view_on_a_projector(lab):
    assert lab.js("document.documentElement.scrollHeight") <= 720
    for control in lab.page.locator("button, input, select").filter(visible=True).all():
        expect(control).to_be_in_viewport(ratio=0.99)


def test_a_phone_runs_it_by_touch(visitor):
    tab = visitor.open(size=(390, 844), has_touch=True, is_mobile=True, device_scale_factor=3)
    assert tab.js("document.documentElement.scrollWidth") == 390
    assert tab.pixels().shape[1] == pytest.approx(3 * tab.canvas.bounding_box()["width"], abs=1)
    expect(tab.slider()).to_be_in_viewport()
    tab.button("Run").tap()
    tab.until("el.snapshot().step > 3")
    tab.slider().tap()
    assert 35 < tab.snapshot()["settings"]["perplexity"] < 45
