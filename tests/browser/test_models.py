"""Sentences and photos in the page, by the real models."""

import io
import json
from functools import partial

import numpy as np
import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from driver import Tab
from harness import DIST
from own_things import (
    HEIC,
    HUB,
    MAKERS,
    blank_png,
    cosines,
    gallery_sentences,
    photo,
    serve_models,
    tickets,
)
from samples import agreement
from tsnelab.analysis.region_names import name_regions
from tsnelab.analysis.regions import find_regions
from tsnelab.arrays import finish
from tsnelab.encoders import photos, sentences
from tsnelab.encoders.models import MODELS
from tsnelab.native import choose_backend

TEXTS, TOPICS = (column[::5] for column in gallery_sentences()[:2])
COUNTS_MODELS = """
  window.started = 0;
  Object.defineProperty(navigator, "hardwareConcurrency", { get: () => window.cores });
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.argument?.weights) started++;
    postMessage.call(this, message, ...rest);
  };
"""


def vectors_of(tab):
    tab.click("Scenes", "Add this map")
    table = json.loads(tab.download("Download the scenes"))["tables"][-1]
    tab.click("Close")
    return np.reshape(table["features"], (tab.snapshot()["points"], -1))


def library_names(positions, vectors):
    """Of the regions of a map of the texts: as the model chooses them, and as it is without."""
    levels = finish(find_regions(np.array(positions), choose_backend()))
    ways = partial(sentences.encode_terms, name="english"), None
    return [set(finish(name_regions(levels, vectors, [], TEXTS, way))[0][0]) for way in ways]


def on_a_phone(tab, blog):
    """The one file that Embed makes, in a blog's page."""
    tab.embed()
    page = tab.download(tab.page.get_by_role("button", name="Download the page"))
    blog.pages["/map.html"] = page
    frame = '<iframe src="/map.html" style="width: 100%; height: 600px; border: 0"></iframe>'
    post = blog.publish(f"<h1>My post</h1>{frame}", size=(390, 844), has_touch=True)
    return Tab(post.frames[1])


@pytest.mark.parametrize(
    "name", ["english", pytest.param("multilingual", marks=pytest.mark.large_download)]
)
def test_the_page_gives_the_makers_vectors_and_the_librarys(visitor, name):
    tab, texts = visitor.open(), MAKERS[name]["texts"]
    serve_models(visitor, tab)
    tab.js("texts => void (window.loading = el.load(texts))", texts)
    expect(tab.field("Model")).to_have_value(name)
    tab.sees(f"about {MODELS[name].memory / 1e9} GB of memory")
    tab.click("Download the model")
    tab.js("loading")
    vectors = vectors_of(tab)
    assert cosines(vectors, MAKERS[name]["vectors"]).min() > 0.98
    assert cosines(vectors, finish(sentences.encode(texts, name))).min() > 0.98


def test_pasted_lines_become_a_named_map_and_nothing_of_them_leaves_the_tab(visitor, blog):
    tab = visitor.open()
    requests = serve_models(visitor, tab)
    tab.send("paste", "\n".join(TEXTS))
    tab.click("Use this data")
    tab.sees("24 MB from huggingface.co")
    assert [each.url for each in requests if not each.url.startswith(visitor.host.url)] == []
    tab.click("Download the model")
    tab.until("el.snapshot().points === 100")
    made = tab.step(750 - tab.snapshot()["step"])
    assert agreement(made["positions"], TOPICS) > 0.6
    tab.sees("The map reads as")
    assert made["settings"]["perplexity"] == 20
    # The library has the same rules, and nearly the same vectors of the terms.
    by_model, by_words = library_names(made["positions"], vectors_of(tab))
    shown = set(tab.snapshot()["labels"])
    assert len(shown & by_model) > max(len(shown) / 2, len(shown & by_words)), (shown, by_model)

    placed = tab.js("el.add('Fry the onions in butter, then add the rice.')")
    assert TOPICS[placed["nearest"][0]] == "cooking"
    np.testing.assert_array_equal(tab.snapshot()["positions"], made["positions"])
    assert {(each.method, each.post_data, "?" in each.url) for each in requests} == {
        ("GET", None, False)
    }
    assert not any(each.headers.get("referer") for each in requests if HUB in each.url)
    assert not any("onions" in str(each.headers) + each.url for each in requests)

    reader = on_a_phone(tab, blog)
    reader.until("el.snapshot().points === 100")
    reader.page.get_by_role("searchbox").fill(TEXTS[0][:15])
    reader.sees(TEXTS[0])
    expect(reader.button("Run")).to_have_count(0)

    requests.clear()
    tab.js("caches.delete('tsne-lab-models')")
    tab.reload()
    assert tab.snapshot()["points"] == 100
    tab.set(seed=2)  # A new map is named by its words alone.
    tab.step(750 - tab.snapshot()["step"])
    tab.sees("The map reads as")
    assert not any(HUB in each.url for each in requests)


def test_a_folder_of_photos_becomes_a_map_of_thumbnails(visitor, blog, tmp_path):
    paths = [tmp_path / ("temple", "flower")[k % 2] / f"{k:02}.jpg" for k in range(14)]
    for k, path in enumerate(paths):
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(photo(k))
    (tmp_path / "flower" / "cut.jpg").write_bytes(b"no picture")
    tab = visitor.open()
    serve_models(visitor, tab)
    tab.click("Change data")
    with tab.page.expect_file_chooser() as chooser:
        tab.click("Choose a folder")
    chooser.value.set_files(tmp_path)
    tab.click("Download the model")
    tab.until("el.snapshot().points === 14")
    tab.sees("cut.jpg")
    made = tab.step(750)
    assert made["labels"] == ["flower"] * 7 + ["temple"] * 7
    vectors = vectors_of(tab)[np.argsort([*range(1, 14, 2), *range(0, 14, 2)])]
    assert cosines(vectors[:6], MAKERS["pictures"]["vectors"]).min() > 0.98
    assert cosines(vectors, finish(photos.encode(paths)).vectors).min() > 0.98

    reader = on_a_phone(tab, blog)
    reader.until("el.snapshot().points === 14")
    assert len(np.unique(reader.pixels().reshape(-1, 3), axis=0)) > 2000  # Photographs, not dots.


def test_vectors_do_not_depend_on_the_number_of_workers(visitor, tmp_path):
    upright, exif = Image.open(io.BytesIO(photo(0, (1024, 768)))), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    upright.rotate(90, expand=True).save(turned := io.BytesIO(), "JPEG", exif=exif)
    pictures = {f"{k:02}.jpg": photo(k, (1024, 768)) for k in range(25)}
    pictures["25.jpg"] = turned.getvalue()
    texts = {"lines.txt": "\n".join(gallery_sentences()[0][:150])}
    tab = visitor.open(script=COUNTS_MODELS)
    serve_models(visitor, tab)
    for files in (texts, pictures):
        found = {}
        for cores in (1, 2):
            tab.js("cores => Object.assign(window, { cores })", cores)
            tab.start_loading(files)
            if cores == 1:
                tab.click("Download the model")
            tab.js("loading")
            found[cores] = vectors_of(tab)
        np.testing.assert_array_equal(found[1], found[2])
    # The second job of texts takes over the worker of the first.
    assert tab.js("started") == 1 + 1 + 1 + 2
    # Large photos are decoded small, and still turned.
    paths = [tmp_path / name for name in pictures]
    for path in paths:
        path.write_bytes(pictures[path.name])
    assert cosines(found[2], finish(photos.encode(paths)).vectors).min() > 0.98


def test_a_browser_that_computes_wrongly_gets_a_message_and_no_map(visitor):
    tab = visitor.open()
    serve_models(visitor, tab)
    [runtime] = DIST.glob("assets/*/ort-*.wasm")
    # Each f32x4.mul that an f32x4.add follows becomes an f32x4.sub.
    faulty = runtime.read_bytes().replace(b"\xfd\xe6\x01\xfd\xe4\x01", b"\xfd\xe5\x01\xfd\xe4\x01")
    visitor.host.broken[runtime.name] = faulty
    tab.js("texts => void el.load(texts).catch(() => {})", TEXTS[:10])
    tab.sees("about 0.2 GB of memory")
    tab.click("Download the model")
    expect(tab.page.get_by_role("alert")).to_contain_text("This browser computes wrongly")
    assert tab.snapshot()["points"] != 10


def test_long_texts_get_the_librarys_vectors_in_a_window_that_keeps_no_model(visitor):
    full = """if (window.Cache)
        Cache.prototype.put = () => Promise.reject(new DOMException("", "QuotaExceededError"))"""
    tab = visitor.open(script=full)
    serve_models(visitor, tab)
    texts = [*tickets()[0][::4], " ".join(TEXTS[:30]), " ".join(TEXTS[:10] + TEXTS[60:])]
    visitor.host.held.append("encoder-worker")
    tab.js("texts => void (window.loading = el.load(texts))", texts)
    tab.sees("keeps it if it has room")
    tab.click("Download the model")
    tab.sees("This browser did not keep the model")
    visitor.host.release.set()
    tab.js("loading")
    assert cosines(vectors_of(tab), finish(sentences.encode(texts, "english"))).min() > 0.98


def test_what_can_not_be_mapped_is_refused_before_a_model_is_offered(lab):
    def refuses(*reasons):
        for reason in reasons:
            expect(lab.page.get_by_role("alert")).to_contain_text(reason)
        expect(lab.button("Download the model")).to_have_count(0)
        lab.page.get_by_role("dialog").get_by_role("button", name="Cancel").click()

    files = {"a.heic": HEIC, "b.tif": photo(0, kind="TIFF"), "huge.png": blank_png(13_000)}
    lab.send("drop", files | {"phone.png": blank_png(7000)})
    refuses(
        "(2): a.heic and b.tif. Convert them to JPEG",
        "over 80 megapixels or 50 MB are left out (1): huge.png",
    )
    lab.js("""() => {
        const text = (k) => `This is letter ${k}. ` + "The soup was too salty. ".repeat(4000);
        el.load(Array.from({ length: 210 }, (_, k) => text(k))).catch(() => {});
    }""")
    refuses("the limit is 20,000,000")


def test_a_failed_download_says_why_and_can_be_tried_again(visitor):
    causes = {
        429: "too many requests (429)",
        404: "does not have the file (404)",
        503: "a fault of its own (503)",
        200: "the download broke off",
    }
    visitor.tolerated += ["429", "404", "503"]
    tab = visitor.open()
    serve_models(visitor, tab)
    statuses = iter(causes)

    def fail(route):
        headers = {"Access-Control-Allow-Origin": "*"}
        route.fulfill(status=next(statuses), headers=headers, body="The first bytes")

    tab.page.route(f"{HUB}/**", fail, times=len(causes))
    tab.set(data="sentences")
    tab.step(300)
    tab.field("Type one more sentence").fill("The goalkeeper saved the penalty.")
    tab.click("Place it", "Download the model")
    for cause in causes.values():
        expect(tab.page.get_by_role("alert")).to_contain_text(cause)
        tab.click("Retry")
    expect(tab.page.locator("dialog")).to_have_count(0)
    expect(tab.field("Type one more sentence")).to_have_value("")
