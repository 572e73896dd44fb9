"""A blog on one origin, and t-SNE Lab on another."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from driver import SCRIPT, SCRIPTS, Tab
from harness import ROOT


@pytest.mark.parametrize("sandbox", [None, "allow-scripts allow-same-origin", "allow-scripts"])
def test_an_iframe_plays_the_recording_and_then_goes_live(blog, visitor, sandbox):
    attribute = f'sandbox="{sandbox}"' if sandbox else ""
    page = blog.publish(
        f'<iframe src="LAB/embed.html" width="320" height="600" {attribute}></iframe>'
    )
    tab = Tab(page.frames[1])
    tab.until("el.snapshot().points")
    assert visitor.host.gzipped_bytes() < 120_000
    visitor.host.held.append("assets")  # It moves with what it has.
    tab.click("Run")
    tab.sees("Recording")
    tab.click("Pause")
    visitor.host.release.set()
    assert visitor.host.python_requests() == []
    assert tab.js("document.documentElement.scrollWidth") <= 320
    assert np.ptp(tab.pixels(), axis=2).max() > 100
    tab.slider().fill("30")
    tab.click("Step")
    tab.until("el.snapshot().live && el.snapshot().step === 501")


def test_other_settings_wait_behind_a_poster(blog, visitor):
    tab = Tab(blog.publish(f'{SCRIPT}<tsne-lab data="iris" step="50" autoplay></tsne-lab>'))
    expect(tab.button("Start Python")).to_be_visible()
    assert visitor.host.python_requests() == []
    tab.click("Start Python")
    tab.until("el.snapshot().points === 150 && el.snapshot().step >= 50")


def test_the_order_of_attributes_does_not_matter(blog):
    tab = Tab(
        blog.publish(f'{SCRIPT}<tsne-lab points="50" perplexity="15" data="cube"></tsne-lab>')
    )
    assert [tab.snapshot()["settings"][name] for name in ("points", "perplexity")] == [50, 15]


def test_the_dialogs_snippets_work_on_another_site(blog, visitor):
    blog.pages["/a&b'.csv"] = "a,b\n" + "".join(f"{i}.5,{i * i % 11}.5\n" for i in range(30))
    author = visitor.open()
    author.embed(form="settings")
    author.field("Caption").uncheck()
    author.field("Theme").select_option("dark")
    author.field("Your own caption").fill('"><b>Mine')
    author.field("Address of your data").fill(f"{blog.origin}/a&b'.csv?\"><b>")
    author.field("Loop").check()
    expect(author.page.frame_locator("dialog iframe").get_by_text("Start Python")).to_be_visible()
    for place in ("Only an iframe", SCRIPTS):
        author.click(place)
        page = blog.publish(author.field("Snippet").input_value())
        tab = Tab(page.frames[-1])
        tab.click("Run")
        tab.until("el.snapshot().step > 0")
        state = tab.snapshot()
        assert (state["points"], state["settings"]["theme"], state["settings"]["loop"]) == (
            30,
            "dark",
            True,
        )
        assert state["settings"]["controls"] == ["run", "perplexity", "stats"]
        tab.sees('"><b>Mine')
        page.close()


def test_embed_gives_each_place_what_works_there(visitor, host):
    def snippet(place):
        author.click(place)
        return re.findall(r"<(script|iframe|tsne-lab) ", author.field("Snippet").input_value())

    def answer_as_the_host(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace(public, host.origin)))

    public = "https://lab.example"
    visitor.origins.append(public)
    page = visitor.new_page()
    page.context.route(f"{public}/**", answer_as_the_host)
    page.goto(host.url.replace(host.origin, public) + "embed.html#controls=run,tools")
    author = Tab(page)
    author.until("el.snapshot().points")
    author.click("Embed")
    assert snippet(SCRIPTS) == ["script", "tsne-lab"]
    assert snippet("Only an iframe") == ["iframe"]
    author.lacks("Download")
    assert page.frames[-1].evaluate("innerWidth") == 358
    author.click("Only pictures")
    author.sees("Make the GIF")
    author.click("Slides")
    author.sees("drag it onto your slide")


def test_a_lab_on_this_computer_gives_a_page_that_needs_nothing_of_it(lab):
    lab.set(data="iris")
    lab.embed("Map")
    lab.field("Title").fill("../Three <kinds> of iris, mapped")
    lab.page.keyboard.press("Tab")
    with lab.page.expect_download() as pending:
        lab.page.get_by_role("button", name="Download the page").click()
    snippet = lab.field("Snippet").input_value()
    assert pending.value.suggested_filename == "tsne-three-kinds-of-iris.html"
    assert 'src="tsne-three-kinds-of-iris.html"' in snippet
    assert "127.0.0.1" not in snippet + pending.value.path().read_text()


def test_five_elements_share_one_python_and_free_their_runs(blog):
    page = blog.publish(
        SCRIPT + "".join(f'<tsne-lab seed="{s}"></tsne-lab>' for s in (1, 2, 3, 4, 2))
    )
    tab = Tab(page)
    kls = tab.js("""() => Promise.all(
    [...document.querySelectorAll("tsne-lab")].map(async (lab) => {
      await lab.ready;
      await lab.step(200);
      return lab.snapshot().kl;
    }))""")
    assert (len(set(kls)), kls[1], len(page.workers)) == (4, kls[4], 1)
    tab.js("""() => {
      const post = Worker.prototype.postMessage;
      window.freed = new Set();
      Worker.prototype.postMessage = function (message) {
        if (message.type === "close") freed.add(message.session);
        post.call(this, message);
      };
    }""")
    tab.js("for (const lab of document.querySelectorAll('tsne-lab ~ tsne-lab')) lab.remove()")
    assert tab.js("freed.size") == 4


def test_an_element_keeps_to_itself(blog):
    style = "<style>* { font-style: italic; letter-spacing: 9px } button { display: none }</style>"
    element = '<tsne-lab controls="run" autoplay></tsne-lab><div style="height: 4000px"></div>'
    page = blog.publish(f'{SCRIPT}{style}<p class="soft">Text</p>{element}')
    tab = Tab(page)
    tab.until("el.snapshot().step > 0")
    expect(tab.button("Step")).to_have_css("font-style", "normal")
    expect(tab.button("Step")).to_have_css("letter-spacing", "normal")
    expect(page.get_by_text("Text", exact=True)).to_have_css("color", "rgb(0, 0, 0)")

    page.keyboard.press("Space")
    tab.until("scrollY > 300")
    assert tab.snapshot()["running"]
    tab.js("scrollTo({ top: 0, behavior: 'instant' })")
    tab.canvas.hover()
    page.mouse.wheel(0, 3000)
    tab.until("scrollY > 2000")
    steps_asleep = tab.js("""async () => {
      const frames = async (n) => { while (n--) await new Promise(requestAnimationFrame); };
      await frames(5);
      const { step } = el.snapshot();
      await frames(40);
      return [step, el.snapshot().step];
    }""")
    assert steps_asleep[0] == steps_asleep[1] < 500
    tab.js("scrollTo(0, 0)")
    tab.until(f"el.snapshot().step > {steps_asleep[1]}")


def test_a_loop_starts_again_without_python(visitor):
    tab = visitor.open("embed.html#autoplay=true&loop=true&speed=20", ready=False)
    tab.until("el.snapshot().step === 500")
    tab.until("el.snapshot().step < 500")
    assert visitor.host.python_requests() == []


@pytest.mark.parametrize("kind", ["iframe", "script"])
def test_a_clicker_turns_reveal_slides_after_the_demo_was_touched(blog, kind):
    demo = {
        "iframe": '<iframe src="LAB/embed.html" width="900" height="600"></iframe>',
        "script": f'{SCRIPT}<tsne-lab controls="run perplexity"></tsne-lab>',
    }[kind]
    page = blog.publish(f"""<link rel="stylesheet" href="{blog.url}reveal.js/dist/reveal.css">
      <div class="reveal"><div class="slides">
        <section>{demo}</section><section>Next</section>
      </div></div>
      <script src="{blog.url}reveal.js/dist/reveal.js"></script>
      <script>Reveal.initialize({{ transition: "none" }})</script>""")
    tab = Tab(page.frames[-1])
    for touch in (tab.button("Step").click, tab.canvas.click, tab.slider().focus):
        touch()
        page.keyboard.press("PageDown")
        page.wait_for_function("Reveal.getIndices().h === 1")
        page.keyboard.press("PageUp")
        page.wait_for_function("Reveal.getIndices().h === 0")
    expect(tab.slider()).to_have_value("15")


def test_a_clicker_outlives_a_frame_that_the_deck_unloads(visitor):
    reveal = ROOT / "node_modules" / "reveal.js" / "dist"
    visitor.host.pages |= {
        f"/{name}": (reveal / name).read_text() for name in ("reveal.js", "reveal.css")
    }
    visitor.host.pages["/deck.html"] = f"""<!doctype html><meta charset="utf-8">
      <link rel="icon" href="data:,"><link rel="stylesheet" href="/reveal.css">
      <div class="reveal"><div class="slides">
        <section>
          <iframe data-src="{visitor.host.url}embed.html" width="900" height="600"></iframe>
        </section>
        {"<section>Next</section>" * 6}
      </div></div>
      <script src="/reveal.js"></script>
      <script>Reveal.initialize({{ transition: "none" }})</script>"""
    page = visitor.new_page()
    page.goto(f"{visitor.host.origin}/deck.html")
    page.frame_locator("iframe").get_by_role("button", name="Step", exact=True).click()
    for slide in range(1, 7):
        page.keyboard.press("PageDown")
        page.wait_for_function(f"Reveal.getIndices().h === {slide}")


def test_a_strict_policy_is_explained(blog, visitor):
    visitor.tolerated += ["Content Security Policy"]
    blog.headers["Content-Security-Policy"] = f"default-src {visitor.host.origin}; img-src data:"
    page = blog.publish(f'{SCRIPT}<tsne-lab seed="2"></tsne-lab>')
    page.get_by_role("button", name="Start Python").click()
    expect(page.get_by_role("alert")).to_contain_text("must be embedded as an iframe")


def test_a_page_opened_as_a_file_says_what_to_do(visitor):
    visitor.tolerated += ["CORS", "ERR_FAILED"]
    page = visitor.new_page()
    page.goto((ROOT / "dist" / "index.html").as_uri())
    expect(page.get_by_text("won't run it from a file")).to_be_visible()


def test_settings_of_a_lesson_figure_still_start_fresh_elsewhere(visitor):
    tab = visitor.open("embed.html#data=digits&step=10", ready=False)
    tab.click("Start Python")
    tab.until("el.snapshot().step === 10")


def test_a_panel_waits_for_the_reader_before_it_downloads_python(visitor):
    tab = visitor.open("embed.html#panel=trust", ready=False)
    tab.sees("Can I trust this map?")
    tab.pixels()
    assert tab.page.workers == []
    tab.click("Step")
    assert tab.figure("Trustworthiness") < 0.7


def test_a_setting_changed_before_python_is_live_gives_its_own_fresh_run(visitor):
    visitor.host.held.append(".wasm")
    tab = visitor.open("embed.html#speed=max", ready=False)
    tab.shows("KL", "1.626")
    tab.js("void el.set({ perplexity: 40 })")
    tab.click("Run")
    tab.pixels()
    visitor.host.release.set()
    end = tab.finish()
    tab.js("el.reset()")
    np.testing.assert_array_equal(tab.step(500)["positions"], end["positions"])


def test_no_promise_is_left_waiting_off_the_page(lab):
    assert (
        lab.js("""async () => {
      await document.createElement("tsne-lab").set({ perplexity: 30 });
      const stepping = el.step(1e6).catch((error) => error.name);
      el.remove();
      return stepping;
    }""")
        == "AbortError"
    )
