"""Recordings, as writers make them and readers meet them."""

import gzip
import json

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from driver import SCRIPT, Tab
from own_things import gallery_sentences
from tsnelab.command import cli

HOSTILE = '</script><img src=x onerror="window.owned=1">'
PAINT_AFTER_SLIDING = """async () => {
  const canvas = el.shadowRoot.querySelector(".map canvas");
  const slider = el.shadowRoot.querySelector(".transport input");
  const before = canvas.toDataURL();
  slider.value = 5;
  slider.dispatchEvent(new Event("input"));
  await new Promise(requestAnimationFrame);
  return canvas.toDataURL() !== before;
}"""


@pytest.mark.parametrize(("data", "most"), [("blobs", 150_000), ("digits", 400_000)])
@pytest.mark.parametrize("version", ["", 'v="2"'])
def test_a_gallery_set_plays_and_slides_with_no_python(blog, visitor, data, most, version):
    controls = "run perplexity stats caption"
    element = f'<tsne-lab {version} data="{data}" controls="{controls}" autoplay>'
    tab = Tab(blog.publish(SCRIPT + element))
    tab.until("el.snapshot().step > 3")
    assert visitor.host.gzipped_bytes() < most
    tab.click("Pause")
    tab.pixels()
    assert tab.js(PAINT_AFTER_SLIDING)
    tab.sees("A finished run with Perplexity 5")
    tab.sees("Recording")
    tab.canvas.press("]")
    assert tab.snapshot()["settings"]["perplexity"] == (7 if data == "blobs" else 10)
    assert (tab.snapshot()["running"], visitor.host.python_requests()) == (False, [])


def test_the_pages_slider_answers_while_python_loads(visitor, host):
    host.held = ["numpy-"]
    tab = visitor.open(ready=False)
    tab.slider().fill("41")
    tab.sees("A finished run with Perplexity 40")
    swept = tab.snapshot()["positions"]
    host.release.set()
    tab.js("el.ready")
    np.testing.assert_array_equal(tab.snapshot()["positions"], swept)
    first = tab.js("""() => new Promise((tell) => {
      el.addEventListener("frame", ({ detail }) => detail.recorded || tell([...detail.positions]));
      el.set({ perplexity: 41 });
    })""")
    np.testing.assert_allclose(np.reshape(first, (-1, 2)), swept, atol=1e-5)


def download(tab, name):
    return tab.download(tab.page.get_by_role("button", name=name))


def test_the_download_button_stays_in_place_while_the_files_are_made(lab):
    lab.load(np.random.default_rng(0).normal(size=(60, 4)))
    lab.step(400)
    lab.embed()
    lab.sees("The features stay here")
    made, remaking = lab.js("""async () => {
      const dialog = el.shadowRoot.querySelector("dialog");
      const buttons = () =>
        [...dialog.querySelectorAll("button")].filter((b) => b.textContent.includes("Download"));
      const places = () => buttons().map((b) => b.getBoundingClientRect().toJSON());
      const before = places();
      const gone = new Promise((resolve) =>
        new MutationObserver(() => dialog.querySelector("iframe") || resolve(places()))
          .observe(dialog, { childList: true, subtree: true }));
      dialog.querySelector(".options input").click();
      return [before, await gone];
    }""")
    assert len(made) == 1
    assert remaking == made


def test_a_page_of_2000_own_points_is_small_and_plays_offline(lab, visitor, blog, tmp_path):
    rng = np.random.default_rng(0)
    features = rng.normal(size=(2000, 5)) + 6 * np.eye(5)[np.arange(2000) % 5]
    quoted = HOSTILE.replace('"', '""')
    rows = (
        f'{",".join(f"{x:.4f}" for x in row)},"{quoted}{i % 5}",private{i}'
        for i, row in enumerate(features)
    )
    lab.load_files({"people.csv": "a,b,c,d,e,kind,who\n" + "\n".join(rows)})
    made = lab.step(750)
    lab.embed("Demo")
    lab.sees("The features stay here")
    expect(lab.field("who")).not_to_be_checked()
    lab.field("Your own caption").fill(HOSTILE)
    lab.field("Language").last.select_option("ko")
    (file := tmp_path / "result.html").write_bytes(download(lab, "Download the page"))
    assert file.stat().st_size < 1_000_000

    page = visitor.new_page(offline=True)
    page.goto(file.as_uri())
    tab = Tab(page)
    tab.sees(HOSTILE)
    tab.until("el.snapshot().step === 750")
    np.testing.assert_array_equal(tab.snapshot()["positions"], made["positions"])
    page.mouse.move(*tab.on_screen()[0])
    expect(page.locator(".card")).to_contain_text(f"{HOSTILE}0")
    expect(page.locator(".card")).not_to_contain_text("private")
    tab.slider("퍼플렉시티").fill("5")
    assert tab.snapshot()["settings"]["perplexity"] == 5
    tab.click("실행")
    tab.until("el.snapshot().step > 0 && el.snapshot().step < 750")
    assert not tab.js("window.owned")

    lab.field("Publish as").select_option("recording")
    lab.field("The file's address").fill("/files/a.tsne")
    blog.pages["/files/a.tsne"] = download(lab, "Download the recording")
    lab_url = lab.page.url.partition("index.html")[0]
    snippet = lab.field("Snippet").input_value().replace(lab_url, "LAB/")
    tab = Tab(blog.publish(snippet))
    tab.until("el.snapshot().step === 750")
    tab.sees(HOSTILE)
    assert visitor.host.python_requests() == []


def test_a_live_page_goes_on_with_python_from_the_labs_site(visitor, tmp_path):
    author = visitor.open()
    author.load(np.random.default_rng(0).normal(size=(40, 3)))
    author.step(300)
    author.embed("Demo")
    author.field("Live: readers can go on with Python").check()
    author.sees("every value and name of the features")
    (file := tmp_path / "result.html").write_bytes(download(author, "Download the page"))
    page = visitor.new_page()
    page.goto(file.as_uri())
    tab = Tab(page)
    tab.until("el.snapshot().step === 300")
    np.testing.assert_array_equal(tab.step(9)["positions"], author.step(9)["positions"])


def test_a_damaged_recording_says_so_in_place_of_the_map(blog):
    blog.pages["/result.tsne"] = b"\x1f\x8b\x08 cut"
    page = blog.publish(f'{SCRIPT}<tsne-lab recording="result.tsne"></tsne-lab>')
    expect(page.get_by_role("alert")).to_contain_text("cut short, or is not a recording")
    expect(page.get_by_text("Start Python")).to_have_count(0)


def test_a_default_result_gives_away_no_name_and_no_feature(lab):
    random = np.random.default_rng(0)
    features = np.c_[random.normal(6e4, 2e4, 150), random.normal(size=(150, 3))].round(2)
    rows = (f"Person {k},{','.join(map(str, row))},t{k % 3}" for k, row in enumerate(features))
    lab.load_files({"payroll.csv": "name,salary,b,c,d,team\n" + "\n".join(rows)})
    lab.set(color="salary")
    lab.step(750)
    lab.embed("Demo", form="recording")
    lab.sees("A map still shows who is like whom.")
    lab.sees("the lists of like items: which five rows")
    recording = download(lab, "Download the recording")
    content = gzip.decompress(recording)
    secrets = ["Person", "salary", "payroll", *map(str, features[:, 0])]
    assert [secret for secret in secrets if secret.encode() in content] == []

    lab.replace_element()
    lab.load_files({"result.tsne": recording})
    frames = lab.js("""async () => {
      const frames = [];
      el.addEventListener("frame", ({ detail }) => frames.push([...detail.positions]));
      await el.set({ speed: 1 });
      await el.reset();
      el.run();
      await new Promise((done) => el.addEventListener("done", done));
      return frames;
    }""")
    assert len(frames) > 20
    inputs = np.c_[features, np.ones(150)]
    for frame in frames:
        y = np.reshape(frame, (150, 2))
        unexplained = np.linalg.lstsq(inputs, y)[1] / (150 * y.var(axis=0))
        assert unexplained.min() > 0.02


def test_a_page_from_the_command_opens_offline_on_the_positions_of_its_csv(visitor, tmp_path):
    texts, _, vectors = gallery_sentences()
    records = ({"text": text, "v": row} for text, row in zip(texts, vectors.tolist(), strict=True))
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, records)))
    paths = [str(tmp_path / name) for name in ("in.jsonl", "map.html", "map.csv")]
    cli.main(["map", paths[0], "-o", paths[1], "-o", paths[2], "--title", HOSTILE])
    page = visitor.new_page(offline=True)
    page.goto((tmp_path / "map.html").as_uri())
    tab = Tab(page)
    tab.sees(HOSTILE)
    tab.until("el.snapshot().points === 500")
    saved = pd.read_csv(paths[2])[["x", "y"]].to_numpy(np.float32)
    np.testing.assert_array_equal(tab.snapshot()["positions"], saved)
    page.mouse.move(*tab.on_screen()[0])
    expect(page.locator(".card")).to_contain_text(texts[0])
