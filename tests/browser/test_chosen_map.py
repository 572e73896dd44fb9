"""In a comparison of t-SNE and UMAP, each view's buttons act on the chosen map's method."""

import pytest
from playwright.sync_api import expect

WATCH = """() => {
  window.post ??= Worker.prototype.postMessage;
  window.started = [];
  Worker.prototype.postMessage = function (message, ...more) {
    const { recipe, name, map } = message.args ?? {};
    const methods = recipe?.maps.map(({ algorithm }) => algorithm);
    if (methods) started.push(name ? [methods[map]] : methods);
    post.call(this, message, ...more);
  };
}"""
PRESSES = [
    ("sweep", ["Try them all", "See them side by side"]),
    ("sweep", ["Try them all", "Use "]),
    ("trust", ["Beside shuffled data"]),
    ("compare", ["Seeds"]),
    ("compare", ["Back to one map"]),
]


def choose(lab, method, panel):
    lab.set(compare="algorithm:tsne,umap", speed="max", panel=panel)
    lab.step(200)
    lab.page.locator(".map canvas").nth(["tsne", "umap"].index(method)).focus()


@pytest.mark.parametrize("method", ["tsne", "umap"])
@pytest.mark.parametrize(("panel", "buttons"), PRESSES)
def test_a_button_that_makes_maps_runs_the_chosen_method(lab, method, panel, buttons):
    choose(lab, method, panel)
    for name in buttons:
        lab.js(WATCH)
        lab.page.locator("#panel").get_by_role("button", name=name).click()
        lab.until("started.length")
    lab.step(1)
    assert set(lab.js("started")[-1]) == {method}


@pytest.mark.parametrize("method", ["tsne", "umap"])
@pytest.mark.parametrize("panel", ["inspect", "springs", "trust"])
def test_a_view_measures_the_chosen_map(lab, method, panel):
    choose(lab, method, "")
    lab.js(WATCH)
    lab.set(panel=panel)
    lab.until("started.some((methods) => methods.length === 1)")
    names = {"tsne": "t-SNE", "umap": "UMAP"}
    lab.sees(f"Of the map {names[method]}")
    assert [method] in lab.js("started")


def test_plain_pca_is_offered_no_settings_and_no_shake(lab):
    choose(lab, "umap", "sweep")
    lab.slider("Neighbours").fill("30")
    lab.sees("UMAP: Each point listens to about 29 neighbours")
    lab.page.locator(".map canvas").last.focus()
    lab.sees("PCA has no settings to try")
    lab.lacks("listens to")
    lab.set(panel="break")
    expect(lab.button("Shake")).to_be_disabled()
