import json

import numpy as np
import pytest
from playwright.sync_api import expect

from harness import ROOT
from tsnelab import make_map

FIXTURES = ROOT / "tests" / "fixtures" / "v1"
LINKS = json.loads((FIXTURES / "links.json").read_text())
RETIRED = {"tree", "pca_solver", "standardize"}
"""An element that has these attributes opens without them."""


def follow(tab, fragment, step):
    tab.follow(fragment)
    tab.until(f"el.snapshot().step === {step}")
    return tab.snapshot()


def test_the_address_holds_the_settings_and_gives_the_same_run(visitor):
    tab = visitor.open()
    expect(tab.page).to_have_url(visitor.host.url + "index.html#v=4&data=blobs")
    tab.set(data="trefoil", points=60, seed=5, perplexity=7.5, compare="tail:0.5,1")
    first = tab.step(77)
    tab.until("location.hash.includes('compare=tail:0.5,1')")
    tab.click("Share")
    tab.field("Open at step 77").check()
    link = tab.field("Link").input_value()
    assert link.replace("&step=77", "") == tab.page.url

    other = visitor.open(link, ready=False)
    other.until("el.snapshot().step === 77")
    for mine, theirs in zip(first["maps"], other.snapshot()["maps"], strict=True):
        np.testing.assert_array_equal(mine["positions"], theirs["positions"])
    other.click("Reset")
    other.until("el.snapshot().step === 0 && !location.hash.includes('step=')")


def test_step_pressed_while_a_link_loads_goes_on_from_its_step(visitor, host):
    host.held = ["numpy-"]
    tab = visitor.open("index.html#data=iris&step=40", ready=False)
    tab.click("Step")
    host.release.set()
    tab.js("el.ready")
    assert tab.step(0)["step"] == 41


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link["fragment"])
def test_version_1_links_open_at_their_step(lab, link):
    state = follow(lab, link["fragment"], link["step"])
    assert state["kl"] == pytest.approx(link["kl"], rel=0.1)


def test_a_bad_link_falls_back_with_a_notice_that_goes_when_it_is_mended(lab):
    state = follow(lab, "data=<b>x</b>&seed=4&step=3", 3)
    lab.sees("not “<b>x</b>”")
    assert (state["points"], state["settings"]["seed"]) == (80, 4)
    follow(lab, "data=blobs&seed=4&step=5", 5)
    lab.lacks("not “<b>x</b>”")


@pytest.mark.parametrize("version", ["v1", "v2", "v3", "v4"])
def test_the_element_keeps_its_names(lab, version):
    names = json.loads((FIXTURES.with_name(version) / "names.json").read_text())["element"]
    assert set(lab.js("el.constructor.observedAttributes")) >= set(names["attributes"]) - RETIRED
    assert lab.js("names => names.filter((name) => !(name in el))", names["members"]) == []
    assert lab.snapshot().keys() >= set(names["snapshot"])
    lab.js(
        """names => {
      window.heard = new Set();
      for (const name of names) el.addEventListener(name, () => heard.add(name));
    }""",
        names["events"],
    )
    lab.set(steps=2)
    lab.click("Run")
    lab.finish()
    lab.js("el.load([[1], [1], [1]]).catch(() => {})")
    lab.js("el.select([1])")
    lab.until(f"heard.size === {len(names['events'])}")


def test_share_says_when_a_link_cannot_rebuild_the_map(lab):
    lab.step(150)
    lab.set(perplexity=30)
    lab.click("Share")
    lab.sees("A link can't rebuild this map: a setting was changed")
    morphed, scene = lab.step(0), lab.download("Download a scene file")
    lab.replace_element()
    lab.load_files({"scene.json": scene})
    np.testing.assert_array_equal(lab.snapshot()["positions"], morphed["positions"])


def test_an_embed_has_its_recordings_look_unless_it_names_one(visitor, blog, tmp_path):
    make_map(np.random.default_rng(0).normal(size=(60, 5)), init="random").save(tmp_path / "a.tsne")
    blog.pages["/a.tsne"] = (tmp_path / "a.tsne").read_bytes()
    page = blog.publish(f"""<script type="module" src="LAB/tsne-lab.js"></script>
        <tsne-lab id="saved" recording="a.tsne"></tsne-lab>
        <tsne-lab id="named" recording="a.tsne" controls="run"></tsne-lab>
        <tsne-lab id="former" v="3" mode="figure" data="unequal" controls="run"></tsne-lab>
        <iframe src="LAB/embed.html#recording={blog.origin}/a.tsne"></iframe>""")
    for embed in (page.locator("#saved"), page.frame_locator("iframe")):
        expect(embed.locator(".lab")).to_have_attribute("data-look", "map")
        expect(embed.get_by_role("button", name="Run")).to_have_count(0)
    page.wait_for_function("named.snapshot().points === 60 && former.snapshot().step === 1000")
    expect(page.locator("#named .lab")).to_have_attribute("data-look", "demo")
    expect(page.locator("#former .map.input canvas")).to_be_visible()
    assert visitor.host.python_requests() == []
