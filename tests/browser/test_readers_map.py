"""A published map, as a reader on a phone uses it."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect
from sklearn.neighbors import NearestNeighbors

from driver import Tab
from own_things import gallery_sentences
from tsnelab import make_map


def test_a_reader_reads_follows_colours_and_finds_with_no_python(visitor, tmp_path):
    texts, topics, vectors = (np.array(part)[::5] for part in gallery_sentences())
    texts = [" ".join(texts[:12]), *texts[1:].tolist()]
    pages = [f"https://example.org/{k}" for k in range(100)]
    pages[1] = "javascript:alert(1)"
    table = {"text": texts, "page": pages, "topic": topics, "aside": ["", "yes"] * 50}
    pd.DataFrame(table | {"v": vectors.tolist()}).to_json(
        source := tmp_path / "in.jsonl", orient="records", lines=True
    )
    make_map(source, steps=300, metric="cosine", pca=0).save(
        file := tmp_path / "map.html", columns=list(table), color="topic"
    )
    page = visitor.new_page(size=(360, 640), offline=True, has_touch=True)
    page.goto(file.as_uri())
    tab, card = Tab(page), page.locator(".card")
    tab.until("el.snapshot().points === 100")

    page.touchscreen.tap(*tab.on_screen()[0])
    expect(card.locator("p").first).to_have_text(texts[0])
    expect(card).not_to_contain_text("aside")
    expect(card.get_by_role("link")).to_have_attribute("href", pages[0])
    box, stage = card.bounding_box(), tab.canvas.bounding_box()
    assert box["width"] > 300
    assert stage["y"] <= box["y"] < box["y"] + box["height"] <= stage["y"] + stage["height"]
    nearest = NearestNeighbors(metric="cosine").fit(vectors).kneighbors(n_neighbors=5)[1][0]
    expect(card.locator("li")).to_have_text([texts[row] for row in nearest])
    card.locator("li button").last.tap()
    expect(card.locator("p").first).to_have_text(texts[nearest[-1]])

    # The map is zoomed elsewhere now, and a card shows only for a point that is in view.
    tab.field("Search the labels").fill(texts[-1])
    expect(card.locator("p").first).to_have_text(texts[-1])
    tab.field("Search the labels").fill(texts[1])
    expect(card).to_contain_text(pages[1])
    expect(card.get_by_role("link")).to_have_count(0)
    page.get_by_role("button", name="1 of 2").tap()
    expect(card.locator("p").first).to_have_text(texts[0])

    expect(tab.field("Colour by").locator("option")).to_have_text(["topic", "aside"])
    tab.field("Colour by").select_option("aside")
    tab.until("el.snapshot().labels[1] === 'yes'")
