"""Groups, names of regions, typed sentences and the finished map stay with their file."""

import json

import numpy as np
from playwright.sync_api import expect

from driver import Tab
from own_things import gallery_sentences, serve_models

IS_SAVED = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"
LINES = [f"{k}.5,{'' if k % 8 == 3 else k * k % 23 + 0.25},{k % 7}.5\n" for k in range(40)]


def name_group(tab, name):
    tab.field("Name this group").fill(name)
    tab.page.keyboard.press("Enter")


def rows_named(tab, name):
    tab.set(color="group")
    return [row for row, label in enumerate(tab.snapshot()["labels"]) if label == name]


def kept(tab, kind):
    return tab.page.locator(".work li").filter(has_text=f"{kind} ·")


def test_a_group_outlasts_dropped_rows_and_an_added_one_and_opens_its_own_file(lab):
    def prepare(missing, points):
        lab.click("Data", "Columns")
        lab.field("5 values missing, in 5 rows").select_option(missing)
        lab.click("Use this data")
        lab.until(f"el.snapshot().points === {points}")

    lab.load_files({"a.csv": "a,b,c\n" + "".join(LINES)})
    prepare("fill", 40)
    lab.js("el.select([2, 3, 4, 11])")
    name_group(lab, "Mine")
    prepare("drop", 35)
    assert rows_named(lab, "Mine") == [2, 3]
    prepare("fill", 40)
    assert rows_named(lab, "Mine") == [2, 3, 4, 11]

    lab.load_files({"later.csv": "a,b,c\n9.25,1.5,2.5\n" + "".join(LINES)})
    lab.sees("What you added to the earlier")
    prepare("fill", 41)
    assert rows_named(lab, "Mine") == [3, 4, 5, 12]
    lab.click("Your work")
    kept(lab, "Groups, sentences and map").get_by_role("button", name="Open: a.csv").click()
    lab.until("el.snapshot().points <= 40")


def test_renaming_a_region_spares_a_group_and_the_finished_map_can_be_had_again(lab):
    rows = np.random.default_rng(0).normal(size=(60, 4)) + np.repeat(np.eye(4) * 9, 15, axis=0)
    files = {"a.csv": "a,b,c,d\n" + "\n".join(",".join(map(str, row)) for row in rows)}
    lab.load_files(files)
    finished = lab.step(750)["positions"]
    lab.sees("The map reads as")
    region = lab.snapshot()["labels"][0]
    lab.js("el.select([0, 1, 20, 40])")
    name_group(lab, "Mine")
    lab.click("Clear")
    lab.set(color="region")
    lab.page.locator(".legend").get_by_title(region, exact=True).click()
    name_group(lab, "North")
    assert lab.snapshot()["labels"][0] == "North"
    assert rows_named(lab, "Mine") == [0, 1, 20, 40]

    lab.until(IS_SAVED)
    lab.load_files(files)
    lab.click("Data", "Show its finished map")
    np.testing.assert_array_equal(lab.snapshot()["positions"], finished)


def test_tables_that_differ_by_two_swapped_cells_are_each_kept_and_a_copy_is_not(lab):
    answers = np.random.default_rng(0).integers(0, 2, (40, 8))
    answers[5, 0], answers[5, 4] = 0, 1
    swapped = answers.copy()
    swapped[5, 0], swapped[5, 4] = 1, 0
    addresses = []
    for rows in (answers, swapped, answers):
        lab.load(rows)
        lab.until(IS_SAVED)
        addresses.append(lab.js("location.hash").partition("table=")[2])
    assert addresses[0] == addresses[2] != addresses[1]
    lab.click("Your work")
    expect(kept(lab, "Table")).to_have_count(2)


def test_a_renamed_region_and_typed_sentences_outlast_a_reload_and_reach_readers(visitor):
    texts = gallery_sentences()[0][::5]
    typed = [f"Fry {count} zucchini in butter." for count in ("two", "three", "four", "five")]
    tab = visitor.open()
    serve_models(visitor, tab)
    tab.js("texts => void (window.loading = el.load(texts))", list(texts))
    tab.click("Download the model")
    tab.js("loading")
    tab.step(750 - tab.snapshot()["step"])
    tab.sees("The map reads as")
    found = tab.snapshot()["labels"]
    tab.click("Colour and find")
    tab.page.locator(".legend").get_by_title(found[0], exact=True).click()
    name_group(tab, "Mine")
    names = ["Mine" if name == found[0] else name for name in found]
    assert tab.snapshot()["labels"] == names
    made = tab.snapshot()
    tab.until(IS_SAVED)

    tab.reload()
    shown = tab.snapshot()
    assert (shown["step"], shown["labels"]) == (750, names)
    np.testing.assert_array_equal(shown["positions"], made["positions"])
    workers = []
    tab.page.on("worker", lambda worker: workers.append(worker))
    tab.js("texts => Promise.all(texts.map((text) => el.add(text)))", typed)
    assert len(workers) == 1
    tab.until(IS_SAVED)

    tab.reload()
    tab.field("Search the labels").fill("zucchini")
    expect(tab.page.locator(".typed li")).to_have_count(4)
    tab.click("Export")
    assert [text for text in typed if text.encode() not in tab.download("CSV")] == []
    assert b"zucchini" in tab.download("SVG")
    tab.click("Close")
    tab.embed("Map")
    tab.sees("your typed sentences")
    reader = Tab(tab.page.locator("dialog iframe").element_handle().content_frame())
    reader.until("el.snapshot().points === 100")
    assert reader.snapshot()["labels"] == names
    reader.page.get_by_role("searchbox").fill("four zucchini")
    reader.sees(typed[2])


HOLD_STORAGE = """async () => {
  const { name } = (await indexedDB.databases()).find(({ name }) => name.startsWith("tsne-lab "));
  const opening = indexedDB.open(name);
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const store = opening.result.transaction("work", "readwrite").objectStore("work");
  const hold = () => window.isHeld && (store.count().onsuccess = hold);
  window.isHeld = true;
  hold();
}"""


def test_restoring_into_full_storage_says_so_and_a_bad_time_stops_nothing(visitor):
    def item(name, text, changed):
        about = {"id": name, "kind": "code", "name": name, "key": "", "revision": "r"}
        return about | {"changed": changed, "value": {"kernel": text}}

    noise = np.random.default_rng(0).bytes(1_500_000).hex()
    items = [item("Large", noise, 1), item("Small", "# x", 1e18)]
    page = visitor.new_page()
    quota = {"origin": visitor.host.origin, "quotaSize": 500_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.goto(visitor.host.url)
    tab = Tab(page)
    tab.js("el.ready")
    tab.click("Your work")
    with page.expect_file_chooser() as chooser:
        tab.click("Restore from a file")
    file = json.dumps({"format": "tsne-lab-work", "version": 1, "items": items}).encode()
    # Storage waits while another transaction is open, so the restore can be seen under way.
    tab.js(HOLD_STORAGE)
    chooser.value.set_files({"name": "work.json", "mimeType": "", "buffer": file})
    progress = page.get_by_role("progressbar", name="Restore from a file")
    expect(progress).to_be_visible()
    tab.js("window.isHeld = false")
    tab.sees("Items restored: 1 of 2. This browser's storage is full")
    expect(progress).to_be_hidden()
    expect(tab.field("Name of Small")).to_be_visible()
    assert not tab.js("navigator.storage.persisted()")
    tab.sees("hasn't agreed to keep them")
