import re

import numpy as np
import pytest
from playwright.sync_api import expect

from samples import agreement, distances, nearest
from tsnelab import datasets
from tsnelab.session.settings import PANELS


def test_umap_has_its_own_sliders_and_no_view_calls_its_loss_kl(lab):
    lab.unfold("adjust")
    lab.field("Algorithm").select_option("umap")
    expect(lab.slider("Neighbours")).to_have_value("15")
    expect(lab.slider()).to_have_count(0)
    lab.set(speed="max")
    lab.click("Run")
    tight = lab.finish()
    assert lab.figure("Cross-entropy") == pytest.approx(tight["loss"], abs=1e-3)
    lab.slider("Minimum distance").fill("0.9")
    lab.until("el.snapshot().step > 500 && !el.snapshot().running")
    packing = [np.sort(distances(s["positions"]))[:, 1].mean() for s in (tight, lab.snapshot())]
    assert packing[1] > 2 * packing[0]
    reasons = {"matrices": "UMAP has no Q", "cells": "needs no tree", "step": "is of t-SNE"}
    signs = {"inspect": "ρ", "springs": "Their sum", "sweep": "values of “Neighbours”", **reasons}
    signs["unroll"] = "picture"
    for panel in PANELS:
        lab.set(panel=panel)
        lab.lacks("Loading…")
        expect(lab.page.locator(".panel")).to_have_attribute("aria-busy", "false")
        lab.sees(signs.get(panel, "Cross-entropy"))
        assert not re.search("KL|[Pp]erplexit|xaggerat", lab.page.locator(".lab").aria_snapshot())
        expect(lab.page.get_by_role("alert")).to_have_count(0)


def test_umaps_python_can_be_edited(lab):
    lab.set(algorithm="umap", panel="python", speed="max", n_epochs=40)
    lab.click("Push")
    lab.sees("runs a native kernel")
    lab.edit("return 0 * d2", "sample_push", "d2, a, b")
    lab.sees("This map runs your version")
    lab.js("el.reset()")
    assert np.sort(distances(lab.step(40)["positions"]))[:, 1].mean() < 0.02


def test_the_exported_python_makes_a_like_map(lab):
    lab.set(data="iris", algorithm="umap", n_epochs=60, min_dist=0.3)
    labels = lab.step(60)["labels"]
    lab.click("Export")
    assert "Minimum distance 0.3" in lab.download("SVG").decode()
    for name in ("tsnelab", "umap-learn"):
        exec(lab.field(f"Python, with {name}").input_value(), names := {})
        assert agreement(names["Y"], labels) > 0.9


def test_the_methods_paragraph_lists_each_setting_that_umap_uses_once(lab):
    lab.set(data="iris", algorithm="umap", n_epochs=60)
    lab.click("Export")
    paragraph = lab.field("Methods paragraph").input_value()
    names = ("Epochs: 60", "Start: Spectral", "Width of the start", "Perplexity")
    assert [paragraph.count(name) for name in names] == [1, 1, 0, 0]


def test_both_methods_side_by_side_carry_the_same_scores(lab):
    lab.set(data="penguins", speed="max")
    lab.click("Compare", "t-SNE and UMAP")
    maps, X = lab.finish()["maps"], datasets.load("penguins").features
    expect(lab.page.locator(".map figcaption b")).to_have_text(["t-SNE", "UMAP", "Plain PCA"])
    for figure, one in zip(lab.page.locator(".map").all(), maps, strict=True):
        kept = (nearest(X, 10)[:, :, None] == nearest(one["positions"], 10)[:, None]).mean() * 10
        expect(figure.locator("dd").first).to_have_text(f"{kept:.2f}")
    expect(lab.page.locator(".transport .slider")).to_have_count(2)


def test_supervision_is_marked_on_the_map_and_in_its_export(lab):
    lab.set(data="penguins", speed="max", panel="break")
    lab.field("Supervise by").select_option("sex")
    expect(lab.page.locator(".map")).to_contain_text("Supervised by sex")
    lab.sees("no evidence that the classes differ")
    lab.finish()
    lab.click("Export")
    assert "t-SNE, supervised" in lab.download("SVG").decode()
