import numpy as np
import pytest
from playwright.sync_api import expect

from driver import Tab
from sitebuild import lesson, talks

ALL_DRAWN = """[...document.querySelectorAll("tsne-lab")].every((lab) => lab.snapshot().recorded)"""


def test_the_whole_lesson_is_there_before_python_on_a_small_download(visitor):
    tab = visitor.open("learn.html", ready=False)
    tab.until(ALL_DRAWN)
    for name in lesson.figures().keys() - {"one-step", "unroll"}:
        figure = tab.page.locator(f"figure#{name}")
        figure.scroll_into_view_if_needed()
        assert np.ptp(tab.pixels(figure.locator(".map canvas").last), axis=2).max() > 60, name
    tab.shows("Effective neighbours", "10.0")
    tab.shows("Other points", "1,796")
    sizes = tab.page.locator("#sizes")
    expect(sizes.get_by_role("button", name="Run")).to_be_visible()
    sizes.get_by_role("slider", name="Perplexity").fill("6")
    tab.until("document.querySelector('#sizes tsne-lab').snapshot().settings.perplexity === 5")
    expect(tab.button("Embed this figure")).to_have_count(len(lesson.figures()))
    assert tab.page.workers == []
    assert visitor.host.gzipped_bytes() < 1_350_000


def test_figures_turn_live_on_one_worker_and_repeat_their_recording(visitor):
    tab = visitor.open("learn.html", ready=False)
    tab.until(ALL_DRAWN)
    tab.js("el = document.querySelector('#rings tsne-lab')")
    recorded = tab.snapshot()
    tab.set(speed="max")
    tab.page.locator("#rings").get_by_role("button", name="Run").click()
    tab.until("!el.snapshot().recorded && el.snapshot().step === 1000")
    for was, now in zip(recorded["maps"], tab.snapshot()["maps"], strict=True):
        np.testing.assert_array_equal(was["positions"], now["positions"])

    tab.page.locator("#neighbours").get_by_role("slider", name="Perplexity").fill("40")
    tab.shows("Effective neighbours", "40.0")
    assert len(tab.page.workers) == 1


def test_the_histogram_narrows_with_dimension(visitor):
    tab = visitor.open("learn.html", ready=False)
    ratio = tab.page.locator("#histogram output")
    tab.slider("Dimensions").press("Home")
    assert float(ratio.inner_text()) > 50
    tab.slider("Dimensions").press("End")
    assert float(ratio.inner_text()) == pytest.approx(1.2, abs=0.04)


def test_the_lesson_opens_its_lecture(visitor):
    tab = visitor.open("learn.html", ready=False)
    tab.page.get_by_role("link", name="Open the scenes").click()
    tab.page.wait_for_url("**/index.html*")
    tab = Tab(tab.page)
    tab.sees(talks.SCENES["picture"][0]["caption"])


def test_a_view_that_loads_late_keeps_the_steps_that_were_asked_for(visitor):
    visitor.host.held += [".wasm", "/unroll-"]
    tab = visitor.open("index.html#v=2&scenes=lecture.json", ready=False)
    tab.until("el.snapshot().step === 750")
    tab.js("void (window.stepping = el.step(1))")
    visitor.host.release.set()
    tab.js("stepping")
    assert tab.snapshot()["step"] == 751


def test_a_point_can_be_dragged_before_python_arrives(visitor):
    visitor.host.held.append(".wasm")
    tab = visitor.open("learn.html", ready=False)
    tab.sees("Their sum")
    tab.js("el = document.querySelector('#springs tsne-lab')")
    before, canvas = tab.snapshot(), tab.page.locator("#springs .map:not(.input) canvas")
    canvas.scroll_into_view_if_needed()
    place = tab.on_screen(canvas)[0]
    tab.drag(place, place + 40)
    assert (tab.snapshot()["positions"] != before["positions"]).any(axis=1).nonzero()[0] == [0]
    visitor.host.release.set()
    tab.until("el.snapshot().step === 800")


def test_a_finger_turns_the_data_for_the_whole_of_its_drag(visitor):
    page = visitor.new_page(size=(390, 844), has_touch=True, is_mobile=True)
    page.goto(f"{visitor.host.url}learn.html")
    tab = Tab(page)
    tab.until(ALL_DRAWN)
    canvas = page.locator("#rings .map.input canvas")
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    touch = page.context.new_cdp_session(page)
    pictures = []
    for step in range(8):
        finger = {"x": box["x"] + 20 + 15 * step, "y": box["y"] + box["height"] / 2}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        pictures.append(tab.pixels(canvas))
    assert (pictures[-1] != pictures[-2]).any()


def test_a_figure_is_embedded_as_it_is(visitor):
    tab = visitor.open("learn.html", ready=False)
    tab.until(ALL_DRAWN)
    tab.page.locator("#rings").get_by_role("button", name="Embed this figure").click()
    tab.page.get_by_role("button", name="Only an iframe").click()
    preview = tab.page.frame_locator("#rings dialog iframe")
    titles = ["The data in 3D: drag to turn it", "Perplexity 30", "Perplexity 100"]
    expect(preview.locator("[data-figure] .map figcaption")).to_have_text(titles, timeout=60_000)
