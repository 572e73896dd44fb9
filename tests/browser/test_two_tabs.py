"""Whatever two tabs do, and in whatever order, all their work is found again."""

import random
import re

import pytest
from playwright.sync_api import expect

from driver import Tab

IS_SAVED = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"


def add_scene(tab, mark):
    tab.click("Scenes", "Add this map")
    tab.page.get_by_label("Caption of scene").last.fill(mark)
    tab.click("Close")


def add_table(tab, mark):
    tab.load_files(
        {"t.csv": "a,b,c\n" + "".join(f"{k}.5,{k * k % 7}.5,{mark}\n" for k in range(9))}
    )


def add_code(tab, mark):
    tab.set(panel="python")
    tab.page.get_by_role("button", name=re.compile(r"^Kernel\*?$")).click()
    editor = tab.field("Python source of kernel")
    editor.press("Control+End")
    tab.page.keyboard.insert_text(f"\n# {mark}")


def add_group(tab, mark):
    tab.set(data="blobs", panel="explore")
    tab.js("row => el.select([row])", int(mark[4:-1]))
    tab.field("Name this group").fill(mark)
    tab.page.keyboard.press("Enter")


@pytest.mark.parametrize("seed", [1, 2])
def test_every_piece_of_work_is_found_again(visitor, seed):
    choose = random.Random(seed).choice
    context = visitor.new_page().context

    def open_tab():
        page = context.new_page()
        page.goto(visitor.host.url)
        tab = Tab(page)
        tab.js("el.ready.then(() => el.step(0))")
        return tab

    tabs, marks = [open_tab(), open_tab()], []
    for turn in range(18):
        side = choose([0, 1])
        tab = tabs[side]
        tab.page.bring_to_front()
        marks.append(f"mark{turn}x")
        choose([add_scene, add_table, add_code, add_group])(tab, marks[-1])
        leaving = choose(["reload", "close", *[None] * 6])
        if leaving:
            tab.until(IS_SAVED)  # Until then, the browser asks before it leaves.
        if leaving == "reload":
            tab.reload()
        elif leaving == "close":
            tab.page.close()
            tabs[side] = open_tab()
    for tab in tabs:
        tab.until(IS_SAVED)
        tab.page.close()

    last = open_tab()
    last.click("Your work")
    file = last.download("Save all to a file")
    assert [mark for mark in marks if mark.encode() not in file] == []

    elsewhere = visitor.open()
    elsewhere.click("Your work")
    with elsewhere.page.expect_file_chooser() as chooser:
        elsewhere.click("Restore from a file")
    chooser.value.set_files({"name": "work.tsnework", "mimeType": "", "buffer": file})
    expect(elsewhere.page.locator(".work li")).to_have_count(last.page.locator(".work li").count())


def test_a_talk_that_is_opened_again_is_not_doubled_and_none_joins_another(visitor):
    tab = visitor.open()
    for mark in ("One", "Two"):
        add_scene(tab, mark)
    tab.click("Scenes")
    file = tab.download("Download the scenes")
    tab.reload()
    tab.load_files({"talk.json": file})
    tab.sees("1 / 2")
    tab.follow("scenes=lecture.json")
    tab.sees("1 / 13")
    tab.click("Your work")
    expect(tab.page.locator(".work li")).to_have_count(1)
