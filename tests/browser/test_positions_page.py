"""A map made elsewhere, in the page."""

import re
from urllib.parse import quote

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_iris
from sklearn.manifold import trustworthiness

FEATURES = load_iris().data + np.random.default_rng(0).normal(0, 0.01, (150, 4))
GIVEN = FEATURES[:, [0, 2]].astype(np.float32)
TABLE = pd.DataFrame(np.hstack([FEATURES, GIVEN]), columns=[*"abcd", "UMAP_1", "UMAP_2"])
TABLE.loc[0, "UMAP_1"] = np.nan


def shows_the_given_map(tab):
    return np.array_equal(tab.snapshot()["positions"].astype(np.float32), GIVEN[1:])


def test_a_files_own_map_is_shown_judged_and_never_run(lab, tmp_path, monkeypatch):
    lab.choose_files({"cells.csv": TABLE.to_csv(index=False)})
    lab.field("Which map?").select_option("UMAP_1,UMAP_2")
    lab.sees("no place on the map: 1 row")
    lab.field("Prepare").select_option("Leave as it is")
    lab.click("Use this data")
    lab.sees("Made elsewhere: The map reads as")
    assert shows_the_given_map(lab)
    for absent in (lab.button("Run"), lab.slider(), lab.value("KL"), lab.value("Step")):
        expect(absent).to_have_count(0)
    assert lab.step(5)["step"] == 0

    lab.click("Can I trust this map?")
    expected = trustworthiness(FEATURES[1:], GIVEN[1:], n_neighbors=10)
    assert lab.figure("Trustworthiness") == pytest.approx(expected, abs=1e-3)

    lab.click("Export")
    expect(lab.field("Methods paragraph")).to_have_value(re.compile("^The map was made elsewhere"))
    TABLE.to_csv(tmp_path / "cells.csv", index=False)
    monkeypatch.chdir(tmp_path)
    exec(lab.page.locator("dialog textarea").last.input_value(), script := {})
    assert np.allclose(script["m"].positions, GIVEN[1:])
    lab.click("Close")

    lab.set(speed="max", steps=20)
    lab.click("Put t-SNE beside it")
    given, ours = lab.finish()["maps"]
    assert (given["step"], given["loss"], ours["step"]) == (0, None, 20)
    assert shows_the_given_map(lab)

    lab.click("Scenes", "Add this map")
    scenes = lab.download("Download the scenes")
    lab.click("Close")
    lab.set(data="iris")
    assert lab.step(1)["settings"]["algorithm"] == "tsne"
    lab.load_files({"scenes.json": scenes})
    assert lab.step(1)["maps"][1]["step"] == 21
    assert shows_the_given_map(lab)


def test_the_setting_shows_the_map_at_an_address(lab):
    address = "data:text/csv," + quote(TABLE.to_csv(index=False))
    lab.set(src=address, positions="UMAP_1,UMAP_2")
    assert lab.step(0)["settings"]["algorithm"] == "imported"
    assert shows_the_given_map(lab)
