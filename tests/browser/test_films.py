import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageSequence
from playwright.sync_api import expect

from samples import clusters

NOTE_TEXTS = """() => {
  window.painted = new Set();
  const { prototype } = CanvasRenderingContext2D;
  window.fillText ??= prototype.fillText;
  prototype.fillText = function (text, ...place) {
    painted.add(text);
    fillText.call(this, text, ...place);
  };
}"""
LAST_FRAME_OF_VIDEO = """async (video) => {
  const event = (name) => new Promise((resolve) => video.addEventListener(name, resolve));
  if (!video.readyState) await event("loadedmetadata");
  video.pause();
  video.currentTime = video.duration - 0.1;
  await event("seeked");
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
  canvas.getContext("2d").drawImage(video, 0, 0);
  return canvas.toDataURL().split(",")[1];
}"""
GAUGE_AND_FOOTING = 50
"""Their height, in a figure's units. A GIF is 480 of those wide, and an MP4 800."""


def frames_of(gif):
    picture = Image.open(io.BytesIO(gif))
    assert picture.info["loop"] == 0
    return [
        (each.convert("RGB"), each.info["duration"]) for each in ImageSequence.Iterator(picture)
    ]


def above_gauge(picture, units):
    pixels = np.asarray(picture.convert("RGB")).astype(int)
    return pixels[: -GAUGE_AND_FOOTING * picture.width // units]


def ink_of(picture, units):
    """Where the coloured pixels are, with y upwards."""
    return np.argwhere(np.ptp(above_gauge(picture, units), axis=2) > 50)[:, ::-1] * [1, -1]


def mismatch(picture, positions, units=480):
    """The widest gap from a point to ink or from ink to a point, as a share of the map's size."""

    def centred(points):
        return (points - (points.min(0) + points.max(0)) / 2) / np.ptp(points, axis=0).max()

    gaps = np.linalg.norm(centred(ink_of(picture, units))[:, None] - centred(positions), axis=2)
    return max(gaps.min(axis=0).max(), gaps.min(axis=1).max())


def violet_in(picture):
    """How many pixels above the gauge have the links' colour, which no class has."""
    red, green, blue = above_gauge(picture, 480).T
    return ((red > green) & (blue > red + 20)).sum()


def texts_while(lab, action):
    """All that is written on any canvas meanwhile."""
    lab.js(NOTE_TEXTS)
    action()
    return set(lab.js("[...painted]"))


def steps_in(texts):
    return sorted(int(text[5:]) for text in texts if text.startswith("Step "))


def test_a_gif_goes_from_the_start_to_the_map_and_holds_there(lab):
    start, end = lab.snapshot()["positions"], lab.step(120)["positions"]
    lab.click("Export", "GIF")
    (first, _), *middle, (last, held) = frames_of(lab.film())
    assert first.width == 640
    assert max(mismatch(first, start), mismatch(last, end)) < 0.04
    assert min(mismatch(first, end), mismatch(last, start)) > 0.15
    assert last.getpixel((0, 0)) == (255, 255, 255)
    assert len(middle) > 50
    assert held >= 2000 > 10 * max(duration for _, duration in middle)


def test_an_mp4_has_h264_and_ends_on_the_map(lab):
    end = lab.step(20)["positions"]
    lab.click("Export", "MP4")
    assert b"avc1" in lab.film("MP4")[:1000]
    last = base64.b64decode(lab.page.locator("video").evaluate(LAST_FRAME_OF_VIDEO))
    picture = Image.open(io.BytesIO(last))
    assert picture.size == (1280, 720)
    assert mismatch(picture, end, units=800) < 0.04


def test_a_browser_with_no_h264_makes_a_gif_which_can_be_cancelled(visitor):
    tab = visitor.open(script="delete window.VideoEncoder")
    tab.click("Export", "MP4")
    tab.sees("so this is a GIF")
    tab.click("Make the GIF", "Cancel")
    expect(tab.page.locator(".film-form").locator("progress, img, .error")).to_have_count(0)
    tab.click("Close")
    tab.step(3)
    tab.click("Export", "MP4")
    assert frames_of(tab.film())[0][0].width == 1280


@pytest.mark.parametrize(("algorithm", "setting"), [("tsne", "Perplexity"), ("umap", "Neighbours")])
def test_a_sweep_tells_each_value_and_its_fan_of_links_grows(lab, algorithm, setting):
    lab.set(algorithm=algorithm, points=100)
    lab.step(60)
    lab.click("Export", "GIF")
    lab.field("Film of").select_option("sweep")
    frames = []
    texts = texts_while(lab, lambda: frames.extend(frames_of(lab.film())))
    assert {f"{setting} {value}" for value in (2, 5, 30, 98)} <= texts
    first, last = (violet_in(frames[k][0]) for k in (0, -1))
    assert last > 4 * first > 0


def load_people(lab):
    X, kinds = clusters(48, 3)
    rows = (f"{a},{b},{c},team {kind}\n" for (a, b, c), kind in zip(X, kinds, strict=True))
    lab.load_files({"people.csv": "a,b,c,team\n" + "".join(rows)})
    lab.set(perplexity=8, steps=320, baseline=True)
    lab.step(320)
    lab.click("Export", "GIF")


def test_a_film_of_an_own_table_shows_only_what_was_allowed(lab):
    load_people(lab)
    lab.sees("The film starts at step 300")
    texts = texts_while(lab, lab.film)
    assert steps_in(texts)[0] == 300
    assert any("team 1" in text for text in texts)
    assert not any("PCA" in text or "The data" in text for text in texts)

    lab.field("team").uncheck()
    lab.page.get_by_label("from a random start").check()
    texts = texts_while(lab, lab.film)
    assert steps_in(texts)[0] == 0
    assert not any("team" in text or "PCA" in text for text in texts)

    lab.page.get_by_label("from a random start").uncheck()
    lab.page.get_by_label("no secret").check()
    lab.field("The data beside the map").check()
    texts = texts_while(lab, lab.film)
    assert steps_in(texts)[0] == 0
    assert "The data" in texts
    assert any("PCA" in text for text in texts)


def test_a_map_that_gives_a_feature_away_is_filmed_only_knowingly(lab):
    rows = "".join(f"{30_000 + 997 * (k * k % 41)}.5\n" for k in range(40))
    lab.load_files({"pay.csv": "salary\n" + rows})
    lab.set(perplexity=8, init="random")
    lab.step(3)
    lab.click("Export", "GIF", "Make the GIF")
    expect(lab.page.get_by_role("progressbar")).to_have_count(0)
    lab.sees("Readers could work out “salary”")
    expect(lab.page.locator(".film-preview > *")).to_have_count(0)
    lab.field("salary").check()
    assert len(frames_of(lab.film())) > 3
