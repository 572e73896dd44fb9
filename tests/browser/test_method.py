import numpy as np
import pytest
from playwright.sync_api import expect

from samples import agreement, clusters, distances, prepared
from tsnelab import datasets

BLOBS = datasets.load("blobs", points=300, spread=1.5).features
STEPS = 25
BASE = {"exaggeration": 2, "exaggeration_steps": 5, "learning_rate": 20}
BASE |= {"start_spread": 1e-4, "warm_up": 0}
"""Soon wide enough that the kernel and the tree matter, and not yet chaotic."""


@pytest.mark.parametrize(
    ("label", "name", "value"),
    [
        ("Method", "method", "barnes_hut"),
        ("Method", "method", "sparse"),
        ("Map dimensions", "dims", 3),
        ("Distance", "metric", "cosine"),
        ("Distance", "metric", "manhattan"),
        ("Start", "init", "pca"),
        ("Kernel", "kernel", "gaussian"),
        ("PCA first (0 is off)", "pca", 3),
        ("Tail weight", "tail", 0.6),
        ("Learning rate", "learning_rate", 10),
        ("Momentum", "momentum", 0.3),
        ("Early exaggeration", "exaggeration", 8),
        ("Extra pull", "held_exaggeration", 6),
        ("Also average over perplexities", "more_perplexities", (5, 40)),
        ("Intrinsic t-SNE", "intrinsic", True),
    ],
)
def test_an_advanced_control_gives_the_librarys_run(lab, label, name, value):
    lab.set(points=300, spread=1.5, **BASE)
    lab.click("Advanced")
    control = lab.field(label)
    if value is True:
        control.check()
    elif control.evaluate("control => control.tagName") == "SELECT":
        control.select_option(str(value))
    else:
        control.fill(str(value).strip("()"))
        control.press("Enter")
    early = lab.step(STEPS)["positions"]
    given = BASE | {"steps": STEPS}
    expected, plain = (prepared(BLOBS, **given | own).positions for own in ({name: value}, {}))
    tolerance = 3e-4 * np.abs(expected).max()
    np.testing.assert_allclose(early, expected, atol=tolerance)
    # So the test would fail if the control did nothing.
    assert plain.shape != expected.shape or np.abs(plain - expected).max() > 10 * tolerance
    late = lab.step(300)
    assert agreement(late["positions"], late["labels"]) > 0.85


def test_the_map_on_screen_can_be_the_start(lab):
    made = lab.step(200)["positions"]
    lab.click("Advanced")
    lab.field("Start").select_option("given")
    again = lab.step(0)
    assert again["step"] == 0
    np.testing.assert_array_equal(again["positions"], made)


def test_a_distance_matrix_gives_the_same_kl_as_its_data(lab):
    lab.set(points=300, spread=1.5, start_spread=1e-4)
    expected = lab.snapshot()["kl"]
    lab.load(distances(BLOBS))
    lab.set(metric="precomputed", perplexity=15, init="random")
    assert lab.snapshot()["kl"] == pytest.approx(expected, abs=1e-6)


def ink(pixels):
    return np.argwhere(pixels.min(axis=2) < 200)


def test_wheel_zooms_drag_pans_and_a_3d_map_orbits(lab):
    lab.step(300)
    home = lab.pixels()
    lab.page.mouse.move(400, 300)
    lab.page.mouse.wheel(0, 300)
    small = ink(lab.pixels())
    assert (np.ptp(small, axis=0) < 0.8 * np.ptp(ink(home), axis=0)).all()
    lab.drag((400, 300), (440, 320))
    np.testing.assert_allclose(ink(lab.pixels()).mean(0) - small.mean(0), (20, 40), atol=2)
    lab.page.mouse.move(0, 0)
    lab.click("Fit the map")
    np.testing.assert_array_equal(lab.pixels(), home)

    lab.set(dims=3)
    lab.step(300)
    front = ink(lab.pixels())
    lab.drag((300, 300), (450, 300))
    turned = ink(lab.pixels())
    assert abs(np.ptp(turned[:, 1]) - np.ptp(front[:, 1])) > 10


def test_two_fingers_zoom(visitor):
    tab = visitor.open(size=(390, 844), has_touch=True, is_mobile=True)
    tab.step(300)
    before = np.ptp(ink(tab.pixels()), axis=0)
    touch = tab.page.context.new_cdp_session(tab.page)
    for kind, gap in [("touchStart", 100), ("touchMove", 80), ("touchMove", 60), ("touchEnd", 0)]:
        fingers = [{"x": 195 + side * gap, "y": 220, "id": side + 1} for side in (-1, 1) if gap]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    np.testing.assert_allclose(np.ptp(ink(tab.pixels()), axis=0) / before, 0.6, atol=0.05)


def test_a_long_preparation_can_be_cancelled_and_the_map_in_hand_goes_on(lab):
    expected = lab.step(60)["positions"]
    lab.js("el.reset()")
    lab.step(50)
    lab.js("void el.set({ points: 100000, dimensions: 50 }).catch((e) => (window.why = e.name))")
    expect(lab.page.get_by_role("progressbar").first).to_be_visible()
    lab.click("Cancel")
    assert (lab.js("why"), lab.snapshot()["settings"]["points"]) == ("AbortError", 80)
    np.testing.assert_array_equal(lab.step(10)["positions"], expected)


def test_what_will_not_fit_is_refused_and_the_map_stays(lab):
    before = lab.step(20)
    message = lab.js("el.set({ points: 5000, method: 'exact' }).catch((error) => error.message)")
    assert "set Method to Auto or Barnes-Hut" in message
    lab.sees("exact method holds up to 4,000")
    assert lab.snapshot()["settings"] == before["settings"]
    rows = "Array.from({ length: 100001 }, () => [1])"
    assert "100,000 rows" in lab.js(f"el.load({rows}).catch((error) => error.message)")


def test_many_points_are_painted_in_their_colours(lab):
    lab.set(points=8000)
    now = lab.step(120)
    box, pixels = lab.canvas.bounding_box(), lab.pixels()
    x, y = (lab.on_screen() - [box["x"], box["y"]]).astype(int).T
    labels = np.array(now["labels"])
    assert np.median(pixels[y, x][labels == "A"], axis=0) == pytest.approx((0, 114, 178), abs=35)
    assert np.median(pixels[y, x][labels == "B"], axis=0) == pytest.approx((217, 130, 0), abs=35)


def test_5000_steps_and_100_resets_leak_no_memory_in_the_page(lab):
    tab = lab
    devtools = tab.page.context.new_cdp_session(tab.page)

    def work(steps, resets):
        tab.js(f"""async () => {{
          await el.step({steps});
          for (let i = 0; i < {resets}; i++) await el.reset().then(() => el.step(2));
        }}""")
        devtools.send("HeapProfiler.collectGarbage")
        page = devtools.send("Runtime.getHeapUsage")
        return page["usedSize"] + page["backingStorageSize"]

    tab.load(clusters(80)[0])
    assert work(2000, 20) + 1_000_000 > work(5000, 100)
