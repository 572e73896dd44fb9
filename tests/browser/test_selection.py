"""What is it, is it real, and which settings: an analyst's questions, on the page."""

import csv
import io
import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.linalg import orthogonal_procrustes

from samples import clusters, distances, nearest
from tsnelab import datasets

X, KINDS = clusters(90, 4, count=3)
TOPICS = ["refund", "parcel", "password"]
TEXTS = [f"Ticket {row} is about the {TOPICS[kind]} again" for row, kind in enumerate(KINDS)]


def pick(lab, name):
    lab.page.locator(".legend").get_by_title(name, exact=True).click()


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_b_cells_are_explained_by_their_genes_and_a_click_colours_by_one(lab):
    cells = datasets.load("genes")
    gene = cells.features[:, cells.feature_names.index("CD79A")]
    is_b = np.array(cells.annotations["cell type"]) == "CD19+ B"
    lab.set(data="genes", panel="explore")
    pick(lab, "CD19+ B")
    first = lab.page.locator(".features button").first
    expect(first).to_contain_text(f"CD79A{gene[is_b].mean():.3g} against {gene[~is_b].mean():.3g}")
    first.click()
    lab.until("el.snapshot().settings.color === 'CD79A'")
    np.testing.assert_allclose(lab.snapshot()["labels"], gene, rtol=1e-6)

    first.click()
    lab.click("Compare with another")
    pick(lab, "CD56+ NK")
    lab.sees("Those held")
    expect(lab.page.locator(".features")).to_contain_text("GNLY")


def test_a_selection_of_pictures_shows_their_mean(lab):
    digits = datasets.load("digits")
    rows = np.flatnonzero(np.array(digits.annotations["digit"]) == "4")
    lab.set(data="digits")
    lab.js("rows => el.select(rows)", rows.tolist())
    ink = 255 - lab.pixels(lab.page.locator("#panel .picture canvas").first)[..., 0].ravel()
    assert np.corrcoef(ink, digits.features[rows].mean(axis=0))[0, 1] > 0.999


def test_a_map_is_not_judged_by_its_own_regions(lab):
    lab.set(speed="max", steps=300)
    lab.click("Run")
    lab.finish()
    assert lab.figure("Between ÷ within") > 1
    lab.set(color="region")
    expect(lab.page.locator("#summary")).to_contain_text("regions")
    lab.shows("Between ÷ within", "–")


def test_regions_of_texts_are_named_renamed_kept_mapped_alone_and_joined_back(visitor):
    records = [{"text": text, "v": row} for text, row in zip(TEXTS, X.tolist(), strict=True)]
    tab = visitor.open()
    tab.load_files({"tickets.jsonl": "\n".join(map(json.dumps, records))})
    tab.step(750)
    tab.click("Colour and find")
    pick(tab, "parcel")
    assert tab.snapshot()["labels"] == [TOPICS[kind] for kind in KINDS]
    expect(tab.page.locator(".telling")).to_have_text("parcel 100% against 0%")
    tab.click("Its rows")
    tab.sees(TEXTS[4])
    tab.field("Name this group").fill("=<b>Post</b>")
    tab.page.keyboard.press("Enter")
    tab.until("location.hash.includes('color=region')")
    tab.click("Clear")
    tab.sees("Kept in this browser")

    tab.reload()
    whole = tab.step(40)
    pick(tab, "=<b>Post</b>")
    own = [str(row + 1) for row in np.flatnonzero(KINDS == 1)]
    saved = rows_of(tab.download("Save as CSV"))
    assert [(row["row"], row["group"]) for row in saved] == [(n, "'=<b>Post</b>") for n in own]
    tab.click("Map it alone")
    tab.until("el.snapshot().points === 30")
    tab.click("Export")
    assert [row["row"] for row in rows_of(tab.download("CSV"))] == own
    tab.click("Close", "Back to all the points")
    tab.until("el.snapshot().points === 90")
    np.testing.assert_array_equal(tab.snapshot()["positions"], whole["positions"])


@pytest.mark.parametrize("data", ["data=iris", "src=/d.csv"])
def test_a_parts_groups_join_the_whole_and_a_reload_gives_the_whole(visitor, data):
    visitor.host.pages["/d.csv"] = "".join(f"{k}.5,{k * k % 11}.5\n" for k in range(150))
    tab = visitor.open(f"index.html#v=2&{data}&perplexity=22")

    def map_a_part():
        tab.js("el.select(Array.from({ length: 30 }, (_, k) => 2 * k))")
        tab.click("Map it alone")
        tab.until("el.snapshot().points === 30")

    map_a_part()
    tab.js("el.select([1, 2])")
    tab.field("Name this group").fill("Sub")
    tab.page.keyboard.press("Enter")
    tab.click("Back to all the points")
    tab.set(color="group")
    assert np.flatnonzero(np.array(tab.step(3)["labels"]) == "Sub").tolist() == [2, 4]
    tab.click("Share")
    tab.sees("A link doesn't carry your named groups")
    tab.click("Close")
    map_a_part()
    tab.reload()
    after = tab.snapshot()
    assert (after["points"], after["settings"]["perplexity"]) == (150, 22)


def test_groups_outlast_a_change_of_the_columns(lab):
    lab.load_files({"a.csv": "a,b,c,d\n" + "".join(",".join(map(str, row)) + "\n" for row in X)})
    lab.js("el.select([0, 3, 6])")
    lab.field("Name this group").fill("Mine")
    lab.page.keyboard.press("Enter")
    lab.click("Data", "Columns")
    lab.field("Role of d").select_option("ignored")
    lab.sees("× 3 features")
    lab.click("Use this data")
    lab.sees("90 points from 3 dimensions")
    assert lab.snapshot()["labels"][:4] == ["Mine", "", "", "Mine"]


@pytest.mark.parametrize("algorithm", ["tsne", "umap"])
def test_a_cluster_is_called_real_and_a_piece_of_noise_is_not(lab, algorithm):
    lab.set(algorithm=algorithm, panel="explore")
    lab.step(400)
    pick(lab, "B")
    lab.click("Is it real?")
    lab.sees("Yes: it is set apart")
    lab.sees("It stays together in all 6")
    lab.set(data="noise", perplexity=2)
    Y = lab.step(400)["positions"]
    lab.js("rows => el.select(rows)", nearest(Y, 30)[0].tolist())
    lab.sees("No sign of it")
    lab.lacks("Yes: it is set apart")


def test_search_puts_the_exact_match_first_and_inspect_names_its_neighbours(lab):
    data = datasets.load("words")
    words = data.annotations["word"]
    lab.set(data="words", panel="explore")
    lab.field("Search the labels").fill("Ear")
    names = lab.page.locator(".row-list .stretch > bdi")
    expect(names).to_have_count(sum("ear" in word for word in words))
    expect(names.first).to_have_text("ear")
    lab.page.keyboard.press("Enter")
    lab.click("Inspect")
    unit = data.features / np.linalg.norm(data.features, axis=1, keepdims=True)
    expect(names).to_have_text([words[row] for row in nearest(unit, 10)[words.index("ear")]])


def test_the_map_is_coloured_by_true_distance_and_by_false_fractures(lab):
    lab.set(points=400, perplexity=5, panel="trust")
    lab.step(500)
    lab.field("Colour by").select_option("loose")
    lab.sees("Distrust the small gaps")
    lab.set(perplexity=40)
    lab.js("el.reset()")
    lab.step(500)
    lab.sees("Few signs of false fractures")

    lab.set(points=80, perplexity=15)
    lab.step(500)
    lab.field("Colour by").select_option("distance")
    places = lab.on_screen()
    lab.page.mouse.move(*places[30])
    expect(lab.page.locator("#panel")).to_have_attribute("aria-busy", "false")
    box, picture = lab.canvas.bounding_box(), lab.pixels()
    x, y = (places - [box["x"], box["y"]]).astype(int).T
    true = distances(datasets.load("blobs").features)[30]
    assert np.corrcoef(picture[y, x, 1], true)[0, 1] > 0.8  # The scale grows greener.


def test_a_sweep_can_be_cancelled_and_its_advice_taken(lab):
    lab.set(points=5000, panel="sweep")
    lab.click("Try them all", "Cancel")
    expect(lab.button("Try them all")).to_be_enabled()
    lab.set(data="iris")
    before = lab.step(100)
    lab.click("Try them all")
    lab.sees(re.compile(r"Perplexity: try (about )?\d+"))
    np.testing.assert_array_equal(lab.snapshot()["positions"], before["positions"])
    lab.click("See them side by side")
    lab.until("el.snapshot().maps?.length > 2")
    first, *others = (each["positions"] for each in lab.step(500)["maps"])
    for other in others:
        turn, _ = orthogonal_procrustes(other - other.mean(0), first - first.mean(0))
        np.testing.assert_allclose(turn, np.eye(2), atol=1e-3)
    expect(lab.page.locator(".scores dd").last).to_have_text(re.compile(r"\d\.\d\d"))
