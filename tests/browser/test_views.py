import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.optimize import brentq
from scipy.spatial.distance import squareform
from scipy.special import kl_div
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness
from sklearn.manifold._t_sne import _joint_probabilities, _kl_divergence

from samples import distances, nearest, q_matrix, separation
from tsnelab import datasets

X = datasets.load("blobs").features
P = squareform(_joint_probabilities(distances(X) ** 2, 15, 0))
COUNT_REQUESTS = """() => {
  const post = Worker.prototype.postMessage;
  window.ops = [];
  Worker.prototype.postMessage = function (message) {
    ops.push(message.args?.name ?? message.op);
    post.call(this, message);
  };
}"""


def sigma(point, perplexity):
    d2 = np.delete(distances(X)[point], point) ** 2

    def excess(width):
        p = np.exp(-(d2 - d2.min()) / (2 * width**2)) + 1e-300
        return -(p / p.sum()) @ np.log(p / p.sum()) - np.log(perplexity)

    return brentq(excess, 0.01, 100)


def cells_of(lab, table, row):
    cells = lab.page.get_by_role("table", name=table).get_by_role("row", name=row).locator("td")
    expect(cells.first).to_be_visible()
    return [float(text) for text in cells.all_inner_texts()]


def test_the_inspector_shows_a_points_sigma_cost_and_wrong_neighbours(lab):
    Y = lab.step(150)["positions"]
    lab.click("Inspect")
    lab.sees("Row 1: A")
    lab.canvas.press(".")
    lab.sees("Row 2: B")
    lab.shows("σ", f"{sigma(1, 15):.3g}")
    costs = kl_div(P, q_matrix(Y)).sum(axis=1)
    assert lab.figure("Share of KL") == pytest.approx(100 * costs[1] / costs.sum(), abs=0.06)
    lab.sees(f"{len(set(nearest(X, 10)[1]) - set(nearest(Y, 10)[1]))} missing")

    lab.page.mouse.move(*lab.on_screen()[6])
    lab.sees("Row 7: C")
    lab.slider().fill("40")
    lab.shows("Effective neighbours", "40.0")
    lab.shows("σ", f"{sigma(6, 40):.3g}")


def test_the_springs_sum_to_the_gradient(lab):
    Y = lab.step(110)["positions"]
    lab.click("Springs")
    gradient = _kl_divergence(Y.ravel(), squareform(P), 1, 80, 2)[1][:2]
    pull, push = (cells_of(lab, "Forces", re.compile(rf"\d {way}")) for way in ("pull", "push"))
    np.testing.assert_allclose(np.add(pull, push), -gradient, atol=np.abs(pull).max() / 100)
    for row in ("Their sum", "Gradient"):
        np.testing.assert_allclose(cells_of(lab, "Forces", row), -gradient, rtol=0.02)
    lab.sees(f"{(P[0] > q_matrix(Y)[0]).sum()} pull")


def test_a_dragged_point_comes_back(lab):
    before = lab.step(500)
    lab.set(speed="max")
    lab.click("Springs")
    lab.sees("Their sum")
    places = lab.on_screen()
    lab.drag(places[0], 0.75 * places[0] + 0.25 * places.mean(axis=0), release=False)
    lab.until(f"el.snapshot().kl > {1.25 * before['kl']}")
    lab.page.mouse.up()
    lab.until("el.snapshot().step === 800")
    assert lab.snapshot()["kl"] < 1.15 * before["kl"]
    lab.set(panel="timeline")
    lab.sees("points were dragged")


def test_q_comes_to_look_like_p_and_cells_name_their_pair(lab):
    lab.click("P and Q")
    for steps in (0, 500):
        Q = q_matrix(lab.step(steps)["positions"])
        lab.shows("P covered by Q", f"{100 * np.minimum(P, Q).sum():.1f}%")
    heat_maps = [lab.page.get_by_role("img", name=f"{name} as a heat map") for name in "PQ"]
    assert np.corrcoef([lab.pixels(m)[9:, 9:].sum(axis=2).ravel() for m in heat_maps])[0, 1] > 0.8
    heat_maps[0].hover(position={"x": 30, "y": 15})
    pair = lab.page.get_by_text(re.compile(r"Rows \d+ and")).inner_text()
    i, j = (int(row) - 1 for row in re.findall(r"\d+", pair))
    assert (lab.figure("p"), lab.figure("q")) == pytest.approx((P[i, j], Q[i, j]), rel=0.01)
    lab.set(points=1500)
    lab.sees(re.compile(r"A sample: \d+ of 1,500 points"))


def test_a_rewound_frame_is_the_one_first_drawn(lab):
    lab.set(exaggeration=4)
    first, pixels = lab.step(60), lab.pixels()
    later = lab.step(140)
    lab.slider("Timeline").fill("60")
    np.testing.assert_array_equal(lab.snapshot()["positions"], first["positions"])
    np.testing.assert_array_equal(lab.pixels(), pixels)
    assert lab.figure("KL") == round(first["kl"], 3)
    np.testing.assert_array_equal(lab.step(140)["positions"], later["positions"])

    lab.set(perplexity=40)
    lab.step(50)
    lab.click("Trust")
    lab.page.get_by_text("How this map came about").click()
    lab.click("100 Exaggeration ends")
    expect(lab.slider()).to_have_value("15")
    lab.click("200 Perplexity 40")
    expect(lab.slider()).to_have_value("40")


def test_maps_side_by_side_equal_their_own_single_runs(lab):
    lab.set(speed="max", steps=200, align=False)
    lab.click("Compare", "Perplexities")
    lab.field("Plain PCA beside it").check()
    lab.until("el.snapshot().maps?.length === 5 && el.snapshot().step === 200")
    *maps, baseline = lab.snapshot()["maps"]
    lab.sees("KL can't be compared across perplexities")
    ratios = distances(baseline["positions"])[0, 1:] / distances(PCA(2).fit_transform(X))[0, 1:]
    np.testing.assert_allclose(ratios, ratios[0], rtol=1e-3)

    last = lab.page.locator(".map canvas").last
    unmarked = lab.pixels(last)
    lab.canvas.press(".")
    assert (lab.pixels(last) != unmarked).any()
    for perplexity, one in zip((2, 5, 30, 50), maps, strict=True):
        lab.set(compare="", baseline=False, perplexity=perplexity)
        lab.js("el.reset()")
        np.testing.assert_array_equal(lab.step(200)["positions"], one["positions"])


def test_each_switch_breaks_one_idea(lab):
    sound = lab.step(500)
    ratio = separation(sound["positions"], sound["labels"])
    lab.set(speed="max")
    lab.click("Break it")
    lab.field("Gaussian in place of Student-t").check()
    lab.until("el.snapshot().step === 800")
    assert separation(lab.snapshot()["positions"], sound["labels"]) < ratio / 2
    lab.field("Gaussian in place of Student-t").uncheck()
    lab.slider("Extra pull").fill("0.6")
    lab.until("el.snapshot().step >= 1100 && !el.snapshot().running")
    assert separation(lab.snapshot()["positions"], sound["labels"]) > 2 * ratio

    lab.field("No early exaggeration").check()
    assert lab.finish()["settings"]["exaggeration"] == 1
    lab.field("Hide the labels, as t-SNE sees it").check()
    assert np.ptp(lab.pixels(), axis=2).max() < 30


def test_trust_agrees_with_scikit_learn(lab):
    end = lab.step(500)
    Y, labels = end["positions"], np.array(end["labels"])
    lab.click("Trust")
    lab.shows("Trustworthiness", f"{trustworthiness(X, Y, n_neighbors=10):.3f}")
    kept = [len(set(a) & set(b)) for a, b in zip(nearest(X, 10), nearest(Y, 10), strict=True)]
    assert lab.figure("10 nearest kept") == pytest.approx(10 * np.mean(kept), abs=0.06)
    sizes = np.array([[distances(Z[labels == c]).mean() for c in "ABCD"] for Z in (X, Y)])
    shown = cells_of(lab, "Cluster size", re.compile("^B"))
    np.testing.assert_allclose(shown, sizes[:, 1] / sizes.mean(axis=1), atol=0.006)

    by_label = lab.pixels()
    lab.field("Colour by").select_option("error")
    lab.sees("10 lost")
    assert (lab.pixels() != by_label).any()
    lab.set(speed="max")
    lab.click("Beside shuffled data")
    lab.until("el.snapshot().maps && el.snapshot().step === 500")
    real, shuffled = lab.snapshot()["maps"]
    np.testing.assert_array_equal(real["positions"], Y)
    assert separation(shuffled["positions"], labels) < 1.2


def test_the_trees_cells_stand_for_most_points(lab):
    lab.set(data="digits")
    lab.step(350)
    lab.click("Springs", "Show how far points push as one")
    assert 5 < lab.figure("Far cells") + lab.figure("Near points") < 400
    lab.slider("θ").fill("0")
    lab.shows("Near points", "1,796")


def test_a_closed_panel_asks_nothing(lab):
    for panel in ("Inspect", "Springs", "P and Q", "Trust"):
        lab.click(panel)
        expect(lab.page.locator("#panel canvas, #panel dl, #panel table").first).to_be_visible()
    lab.click("Data")
    lab.step(1)
    lab.js(COUNT_REQUESTS)
    lab.step(50)
    assert set(lab.js("ops")) == {"advance"}


def test_a_tap_or_a_click_pins_the_point_under_it(visitor):
    tab = visitor.open(size=(390, 800), has_touch=True)
    places = tab.on_screen()
    for point, press in [(5, tab.page.touchscreen.tap), (41, tab.page.mouse.click)]:
        tab.page.keyboard.press("Escape")
        press(*places[point])
        tab.page.mouse.move(0, 0)
        expect(tab.page.locator(".card .row-number")).to_have_text(f"Row {point + 1}")
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator(".card")).to_have_count(0)


def test_a_large_picture_that_is_kept_for_hovering_follows_every_change(lab):
    lab.set(points=2000)
    lab.step(60)
    pictures = [lab.pixels()]
    for change in ("el.select([1, 2, 3])", "el.set({ labels: false })", "el.step(5)"):
        lab.js(change)
        pictures.append(lab.pixels())
        assert (pictures[-1] != pictures[-2]).any(axis=2).sum() > 2000
    lab.page.mouse.move(*lab.on_screen()[7])
    assert 0 < (lab.pixels() != pictures[-1]).any(axis=2).sum() < 500
