"""Nothing that a user made or chose goes without their say."""

import io
import json

import numpy as np
from playwright.sync_api import expect

from driver import TO_FILES, Tab, encoded
from harness import DIST, ROOT

TABLE = "a,b,c,kind,size\n" + "".join(
    f"{i * 7 % 30}.5,{i * i % 7}.25,{i % 5}.5,k{i % 2},s{i % 3}\n" for i in range(30)
)
CODE = "def kernel(d2, a):\n    return 1 / (2 + d2)\n"
LECTURE = [scene["caption"] for scene in json.loads((DIST / "lecture.json").read_text())["scenes"]]


def open_kernel(tab):
    tab.set(panel="python")
    tab.click("Kernel")
    return tab.field("Python source of kernel")


def test_own_data_survives_an_edited_address_back_and_a_reload_until_it_is_removed(visitor):
    tab = visitor.open()
    tab.load_files({"mine.csv": TABLE})
    tab.until("location.hash.includes('data=own')")
    tab.follow(tab.js("location.hash") + "&perplexity=10")
    state = tab.step(30)
    assert (state["points"], state["settings"]["perplexity"]) == (30, 10)
    tab.follow("data=iris")
    assert tab.step(0)["points"] == 150
    tab.page.go_back()
    tab.until("el.snapshot().points === 30")
    tab.sees("Kept in this browser")

    tab.canvas.press(".")
    tab.canvas.press(".")
    tab.reload()
    np.testing.assert_array_equal(tab.step(30)["positions"], state["positions"])
    tab.lacks("links don't carry")
    tab.set(panel="inspect")
    tab.sees("Row 2: s1")
    tab.set(panel="")
    tab.click("Columns")
    tab.sees("30 rows × 3 features")
    tab.click("Close", "Your work", "Remove: mine.csv", "Close")
    tab.sees("Not kept")
    tab.reload()
    tab.sees("this browser doesn't have")
    assert tab.snapshot()["points"] == 80


SKETCH_CAPTIONS = """() => {
  window.captions = new Set();
  const note = () => captions.add(el.shadowRoot.querySelector(".sketch p")?.textContent);
  window.stale = new Set();
  const noteStale = () => {
    for (const part of el.shadowRoot.querySelectorAll(".caption p, .stats, .panel h2, .sentence"))
      if (part.checkVisibility({ visibilityProperty: true })) stale.add(part.textContent);
  };
  const changes = { childList: true, characterData: true, subtree: true };
  new MutationObserver(() => {
    note();
    if (el.shadowRoot.querySelector(".sketch")) noteStale();
  }).observe(el.shadowRoot, changes);
}"""


def test_a_large_table_is_sketched_and_comes_back_whole(visitor):
    values = np.random.default_rng(0).normal(size=(10_000, 110))
    np.save(file := io.BytesIO(), values)
    assert values.nbytes > 2**23  # It is kept in pieces.
    tab = visitor.open()
    tab.set(data="sentences")
    tab.sees("Place it")
    tab.js(SKETCH_CAPTIONS)
    tab.load_files({"large.npy": file.getvalue()})
    sample, whole = tab.js("[...captions].filter(Boolean)")
    assert ("of a sample" in sample, "of a sample" in whole) == (True, False)
    assert tab.js("[...stale]") == []
    positions = tab.step(3)["positions"]
    tab.sees("Kept in this browser")
    tab.until("location.hash.includes('data=own')")
    tab.reload()
    np.testing.assert_array_equal(tab.step(3)["positions"], positions)


def test_two_tabs_each_keep_their_own_table(visitor):
    first = visitor.open()
    first.load_files({"first.csv": TABLE})
    first.sees("Kept in this browser")
    first.until("location.hash.includes('data=own')")
    page = first.page.context.new_page()
    page.goto(visitor.host.url)
    second = Tab(page)
    second.click("Your work", "Open: first.csv")
    second.until("el.snapshot().points === 30")
    second.load_files({"second.csv": TABLE})
    second.sees("Kept in this browser")
    page.close()
    first.reload()
    first.sees("first.csv")


def test_code_scenes_and_a_drawing_survive_a_reload_and_the_code_does_not_run(visitor):
    tab = visitor.open()
    open_kernel(tab).fill(CODE)
    saved = tab.step(40)
    tab.click("Scenes", "Add this map")
    tab.field("Caption of scene 1").fill("Mine")
    tab.click("Close")
    tab.canvas.press("g")
    tab.click("Draw points")
    tab.page.locator(".pad canvas").click()
    tab.page.locator("dialog").get_by_text("Kept in this browser").wait_for()
    tab.reload()
    tab.sees("Mine")
    np.testing.assert_array_equal(tab.snapshot()["positions"], saved["positions"])
    expect(tab.field("Python source of kernel")).to_contain_text("(2 + d2)")
    tab.sees("edited, not applied")
    assert len(tab.page.workers) == 1
    tab.canvas.press("g")
    tab.click("Draw points")
    tab.sees("8 points")


def test_where_storage_is_refused_the_page_says_so_and_warns_before_it_is_left(visitor):
    refuse = "Object.defineProperty(window, 'indexedDB', { get() { throw new Error('No'); } })"
    tab = visitor.open(script=refuse)
    leaves_freely = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert tab.js(leaves_freely)
    open_kernel(tab).fill(CODE)
    tab.sees("Not kept")
    assert not tab.js(leaves_freely)


def test_tab_indents_and_escape_leaves_the_editor(lab):
    before = lab.step(30)
    editor = open_kernel(lab)
    editor.fill("")
    lab.page.keyboard.press("Tab")
    lab.page.keyboard.type("return 1 / (1 + d2)")
    assert editor.inner_text() == "    return 1 / (1 + d2)"
    assert (lab.step(0)["step"], lab.snapshot()["settings"]["seed"]) == (before["step"], 1)
    lab.page.keyboard.press("Escape")
    expect(lab.button("Apply")).to_be_focused()


def test_typing_after_a_syntax_error_mends_the_line(lab):
    editor = open_kernel(lab)
    editor.fill("def kernel(d2, a):\n    return 1 / (1 + d2\n")
    editor.press("Control+Enter")
    lab.sees("line 2: SyntaxError")
    lab.lacks("your edit is running")
    lab.page.keyboard.type(")")
    expect(editor).to_contain_text("return 1 / (1 + d2)")


def test_the_chosen_point_goes_from_view_to_view_and_into_a_scene(lab):
    lab.step(300)
    lab.set(panel="inspect")
    lab.sees("Row 1: A")
    for _ in range(25):
        lab.canvas.press(".")
    lab.set(panel="springs")
    lab.sees("Their sum")
    lab.sees("Row 26: B")
    lab.click("Scenes", "Add this map")
    file = lab.download("Download the scenes")
    lab.replace_element()
    lab.load_files({"talk.json": file})
    lab.sees("Their sum")
    lab.sees("Row 26: B")


def test_roles_and_the_colour_outlast_another_reading_of_the_file(lab):
    lab.send("drop", {"t.csv": TABLE})
    lab.field("Role of c").select_option("ignored")
    lab.sees("× 2 features")
    lab.field("Decimal mark").select_option(".")
    expect(lab.button("Use this data")).to_be_enabled()
    expect(lab.field("Role of c")).to_have_value("ignored")
    lab.click("Use this data")
    lab.until("el.snapshot().points === 30")
    lab.set(color="size")
    lab.click("Columns", "Use this data")
    expect(lab.page.locator("dialog")).to_have_count(0)
    assert lab.step(0)["labels"][:3] == ["s0", "s1", "s2"]


def test_a_slow_file_does_not_overtake_a_later_choice(lab):
    big = {"big.csv": "".join(f"{i}.5,{i * i % 97}.5,{i % 13}.5\n" for i in range(3000))}
    for later, points in [("el.set({ data: 'iris' })", 150), ("el.load([small])", 30)]:
        lab.js(
            f"""async (files) => {{
              const [big, small] = ({TO_FILES})(files);
              await Promise.all([el.load([big]), {later}]);
            }}""",
            encoded(big | {"small.csv": TABLE}),
        )
        assert lab.step(0)["points"] == points


def test_a_lecture_keeps_its_place(visitor):
    tab = visitor.open("index.html#v=1&scenes=lecture.json")
    tab.sees(f"1 / {len(LECTURE)}")
    tab.follow("data=iris")
    assert tab.step(0)["points"] == 150
    tab.page.go_back()
    tab.sees(LECTURE[0])
    tab.sees(f"1 / {len(LECTURE)}")
    tab.js("el.showScene(3)")
    for _ in range(3):
        tab.page.keyboard.press("PageDown")
    tab.sees(LECTURE[4])
    tab.reload()
    tab.sees(LECTURE[4])
    tab.click("Scenes", "Remove scene 5", "Close")
    tab.page.keyboard.press("PageDown")
    tab.sees(LECTURE[5])


def test_inks_keep_their_colours_on_the_map_and_the_pad_keeps_its_points(lab):
    lab.canvas.press("g")
    lab.click("Draw points", "C")
    lab.page.locator(".pad canvas").click()
    ink = lab.button("C").locator(".swatch").evaluate("swatch => swatch.style.color")
    lab.click("Use these points")
    lab.until("el.snapshot().points === 8")
    colour = np.array(ink[4:-1].split(","), int)
    assert (np.abs(lab.pixels() - colour).max(axis=2) < 35).sum() > 100
    lab.canvas.press("g")
    lab.click("Draw points")
    lab.sees("8 points. Click")


SHELVE = """async (text) => {
  const revive = (_, x) =>
    x?.$type === "File" ? new File([x.text], x.name) : x?.$type ? self[x.$type].from(x.values) : x;
  const [{ name }] = await indexedDB.databases();
  const opening = indexedDB.open(name);
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const writing = opening.result.transaction("work", "readwrite");
  for (const [key, value] of Object.entries(JSON.parse(text, revive)))
    writing.objectStore("work").put(value, key);
  await new Promise((resolve) => (writing.oncomplete = resolve));
}"""


def test_work_that_a_release_kept_comes_back(visitor):
    tab = visitor.open()
    copies = json.loads((ROOT / "tests/fixtures/v2/kept.json").read_text())
    tab.js(SHELVE, json.dumps({f"{kind} 1 old": copy for kind, copy in copies.items()}))
    tab.reload()
    tab.click("Python", "Kernel*")
    expect(tab.field("Python source of kernel")).to_contain_text("(2 + d2)")
    tab.follow("v=2&data=own&color=group&perplexity=3")
    tab.until("el.snapshot().points === 12")
    assert tab.snapshot()["labels"][:3] == ["Mine", "", "Mine"]
    tab.click("Columns")
    tab.sees("13 rows × 2 features")
    tab.click("Close", "Change data", "Draw points", "Use these points")
    tab.until("el.snapshot().points === 8")
    tab.js("el.showScene(0)")
    assert [(each["points"], each["step"]) for each in tab.snapshot()["maps"][:2]] == [
        (150, 30)
    ] * 2


def test_an_address_of_release_3_finds_its_table_and_its_groups(visitor):
    kept = json.loads((ROOT / "tests/fixtures/v3/kept.json").read_text())
    tab = visitor.open()
    tab.js(SHELVE, json.dumps(kept["records"]))
    tab.page.goto("about:blank")
    tab.page.goto(visitor.host.url + kept["address"])
    tab = Tab(tab.page)
    tab.until("el.snapshot().points === 13")
    assert np.flatnonzero(np.array(tab.snapshot()["labels"]) == "Mine").tolist() == [0, 2, 5]
    tab.click("Data", "Columns")
    tab.field("1 value missing, in 1 row").select_option("drop")
    tab.click("Use this data")
    tab.until("el.snapshot().points === 12")
    assert np.flatnonzero(np.array(tab.snapshot()["labels"]) == "Mine").tolist() == [0, 1, 4]
    tab.click("Your work", "Open: Iris")
    tab.until("el.snapshot().points === 150")
    assert np.flatnonzero(np.array(tab.snapshot()["labels"]) == "Flowers").tolist() == [1, 2, 100]


def test_files_of_version_3_open_whole(visitor):
    files = {path.name: path.read_bytes() for path in (ROOT / "tests/fixtures/v3").iterdir()}
    tab = visitor.open()
    tab.load_files({"scenes.json": files["scenes.json"]})
    for number, scene in enumerate(json.loads(files["scenes.json"])["scenes"]):
        tab.js("number => el.showScene(number)", number)
        shown = tab.step(0)["positions"]
        np.testing.assert_array_equal(shown.ravel(), np.float32(scene["maps"][0]["positions"]))
    tab.load_files({"pictures.tsne": files["pictures.tsne"]})
    np.testing.assert_array_equal(tab.snapshot()["positions"], shown)
    assert (np.abs(tab.pixels() - (255, 100, 50)).max(axis=2) < 20).sum() > 500

    tab = visitor.open()
    tab.load_files({"work.json": files["work.json"]})
    expect(tab.page.locator(".work li")).to_have_count(len(json.loads(files["work.json"])["items"]))
    tab.page.get_by_role("button", name="Open: people.csv").last.click()
    tab.until("el.snapshot().points === 12")
    tab.set(color="group")
    assert tab.snapshot()["labels"][:3] == ["Mine", "", "Mine"]


def test_files_of_version_4_open_whole(visitor):
    files = {path.name: path.read_bytes() for path in (ROOT / "tests/fixtures/v4").iterdir()}
    [scene] = json.loads(files["scenes.json"])["scenes"]
    tab = visitor.open()
    tab.load_files({"scenes.json": files["scenes.json"]})
    tab.sees("Before")
    tab.canvas.press("PageDown")
    tab.until(f"el.snapshot().step === {scene['clicks'][0]['step']}")
    shown = tab.snapshot()["positions"]
    tab.load_files({"map.tsne": files["map.tsne"]})
    tab.until("el.snapshot().recorded && el.snapshot().step === 750")
    np.testing.assert_array_equal(tab.snapshot()["positions"], shown)

    tab = visitor.open()
    tab.load_files({"work.tsnework": files["work.tsnework"]})
    tab.page.get_by_role("button", name="Open: mine.csv").last.click()
    tab.until("el.snapshot().points === 30")
    tab.set(color="group")
    assert tab.snapshot()["labels"][:3] == ["Mine", "", "Mine"]
