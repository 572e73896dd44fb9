import csv
import json
import re
import runpy

import numpy as np
from playwright.sync_api import expect
from sklearn.datasets import load_digits

from driver import Tab
from harness import ROOT
from samples import agreement
from solutions import RIGHT
from tsnelab import course

KEY = {
    name: answer
    for file in (ROOT / "tests/fixtures/v2").glob("course-key*.json")
    for name, answer in json.loads(file.read_text())["Ada Lovelace"].items()
}
HOLD = """(ops) => {
  const post = Worker.prototype.postMessage;
  const released = new Promise((resolve) => (window.release = resolve));
  Worker.prototype.postMessage = function (...given) {
    (window.asked ??= new Set()).add(given[0].op);
    if (ops.split(" ").includes(given[0].op)) released.then(() => post.apply(this, given));
    else post.apply(this, given);
  };
}"""
"""As if Python were busy: requests of these kinds wait for `release()`."""


def open_course(visitor):
    page = visitor.new_page()
    page.goto(f"{visitor.host.url}course.html")
    return page


def sign_in(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def set_seed(page, seed):
    sign_in(page, seed)
    expect(page.locator("#supported form")).to_be_visible()


def sign_out(page):
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Your name")).to_have_value("")


def correct_name(page, name):
    page.get_by_role("button", name="Correct my name").click()
    page.keyboard.type(name)
    page.keyboard.press("Enter")


def hand_in(page, files):
    page.get_by_label("Handed-in files").set_input_files(
        [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    )


def answer(page, name, text):
    card = page.locator(f"#{name}")
    if card.get_by_role("radio").count():
        card.get_by_role("radio", name=text, exact=True).check()
    else:
        card.get_by_role("textbox").fill(text)
    card.locator("form button").click()
    return card.locator(".verdict")


def saved(page, name):
    with page.expect_download() as pending:
        page.get_by_role("button", name=name).click()
    return pending.value.path()


def test_a_student_answers_and_the_key_agrees(visitor):
    page = open_course(visitor)
    set_seed(page, "ada  lovelace")
    expect(answer(page, "perplexity", "four")).to_have_text("Type a number, such as 0.25.")
    expect(answer(page, "perplexity", "4")).to_contain_text("only if all four were equally likely")
    expect(page.locator("#sizes canvas")).to_have_count(1)
    expect(answer(page, "sizes", "30")).to_contain_text("Not yet")
    expect(page.locator("#sizes canvas")).to_have_count(2)
    for name, text in KEY.items():
        expect(answer(page, name, text)).to_contain_text("Right.")

    sign_out(page)
    set_seed(page, '"; raise SystemExit #\\')
    expect(page.locator(".verdict")).to_have_count(0)
    assert runpy.run_path(saved(page, "Download my work"))["SEED"] == '"; raise SystemExit #\\'
    sign_out(page)
    set_seed(page, "Ada Lovelace")
    page.get_by_label("Names or seeds, one on each line").fill("\n".join(map(str, range(400))))
    page.get_by_role("button", name="Make the key").click()
    page.get_by_role("button", name="Stop").click()
    page.get_by_label("Names or seeds, one on each line").fill("Ada Lovelace\n\n=1+1\n")
    page.get_by_role("button", name="Make the key").click()
    text = saved(page, "Download the key").read_text("utf-8-sig")
    ada, other = csv.DictReader(text.splitlines())
    assert (ada["seed"], other["seed"]) == ("Ada Lovelace", "'=1+1")
    assert [name for name, answer in KEY.items() if answer not in ada[name]] == []

    page.reload()
    expect(page.locator(".verdict.right")).to_have_count(len(KEY))
    for pane in page.locator(".panes canvas").all():
        pane.scroll_into_view_if_needed()
        assert (Tab(page).pixels(pane).min(axis=2) < 200).sum() > 100
    expect(page.locator(".panes .covered")).to_have_count(0)
    handed = runpy.run_path(file := saved(page, "Download my work"))
    assert handed["ANSWERS"]["perplexity"] == ["4", KEY["perplexity"]]

    hand_in(page, {"ada.py": file.read_bytes() + b"\nwhile True: pass"})
    expect(page.locator(".marks tbody tr")).to_have_count(1)
    [ada] = csv.DictReader(saved(page, "Download the marks").read_text("utf-8-sig").splitlines())
    assert (ada["Name"], ada["Solved"], ada["perplexity"]) == ("ada  lovelace", str(len(KEY)), "2")


def test_no_exercise_that_asks_for_a_count_shows_or_names_regions(visitor):
    page = open_course(visitor)
    set_seed(page, "Ada")
    expect(page.locator("tsne-lab")).to_have_count(len(course.MYSTERIES))
    for name in course.MYSTERIES:
        lab = page.locator(f"#{name} tsne-lab")
        lab.get_by_role("button", name="Run").click()
        page.wait_for_function(
            "(lab) => lab.snapshot().step > 100 && !lab.snapshot().running",
            arg=lab.element_handle(),
        )
        # Python takes requests in turn, so by this verdict it would have found any regions.
        expect(answer(page, name, "6")).to_be_visible()
        step = lab.evaluate("(lab) => lab.snapshot().step")
        expect(lab.locator("#summary")).to_contain_text(f"step {step:,}")
        expect(lab.locator("#summary")).not_to_contain_text("region")
        red, _, blue = Tab(page).pixels(lab.locator(".map canvas").first).T
        assert (blue - red > 100).sum() > 500
        assert (red - blue > 30).sum() == 0


def test_every_handed_in_file_gets_a_row_though_python_is_replaced(visitor):
    page = open_course(visitor)
    set_seed(page, "Ada")
    page.evaluate(HOLD, "mark advance")
    # Version 2 wrote no NAME, and the space in this seed changed its numbers.
    before = course.key("김\u2060민수")["joint"]
    assert before != course.key("김 민수")["joint"]
    kim = f'SEED = "김 민수"\nANSWERS = {{\n    "joint": ["{before}"],  # 3: solved\n}}'
    files = {
        "kim.py": kim.encode(),
        "cut.py": b'NAME = "Bo"\nSEED = "Bo"\n',
        "photo.py": bytes(range(256)),
    }
    hand_in(page, files)
    page.wait_for_function("window.asked?.has('mark')")
    page.locator("#mystery_1").get_by_role("button", name="Run").click()
    page.wait_for_function("asked.has('advance')")
    with page.expect_event("worker"):
        correct_name(page, "Grace")
    page.evaluate("release()")
    expect(page.locator(".marks tbody td:nth-child(4)")).to_have_text(
        ["1", *[re.compile("Not a file from this course")] * 2]
    )


def test_an_answer_given_just_before_signing_out_is_kept(visitor):
    page = open_course(visitor)
    set_seed(page, "Ada")
    page.locator("#perplexity").get_by_label("Your answer").fill("4")
    page.evaluate(HOLD, "judge")
    page.get_by_role("button", name="Sign out").evaluate("""(signOut) => new Promise((sent) => {
      document.querySelector("#perplexity form").requestSubmit();
      signOut.click();
      setTimeout(() => sent(release()), 500);
    })""")
    expect(page.get_by_label("Your name")).to_have_value("")
    set_seed(page, "Grace")
    sign_out(page)
    set_seed(page, "Ada")
    expect(page.locator("#perplexity").get_by_label("Your answer")).to_have_value("4")


def test_a_check_that_ends_after_signing_out_gives_the_next_student_nothing(visitor):
    page = open_course(visitor)
    set_seed(page, "Ada")
    code = page.get_by_label("Your code for similarities")
    card = page.locator("[data-widget]").filter(has=code)
    page.evaluate(HOLD, "check_code")
    code.fill(RIGHT["similarities"])
    card.get_by_role("button", name="Check").click()
    sign_out(page)
    sign_in(page, "Grace")
    page.evaluate("release()")
    expect(card.get_by_role("button", name="Check")).to_be_visible()
    code.fill(RIGHT["similarities"])
    expect(code).to_contain_text("fill_diagonal")
    expect(card.locator(".verdict")).to_have_count(0)


def test_two_students_on_one_computer_each_have_their_own_work(visitor):
    page = open_course(visitor)
    code = page.get_by_label("Your code for similarities")
    sign_in(page, "김민수")
    answer(page, "perplexity", "4")
    code.fill("mine = 1")
    sign_out(page)
    sign_in(page, "Ada")
    expect(code).not_to_contain_text("mine")
    expect(page.locator(".verdict")).to_have_count(0)

    sign_out(page)
    sign_in(page, "김 민수")
    expect(code).to_contain_text("mine")
    expect(page.locator("#perplexity .verdict")).to_contain_text("Not yet")
    page.get_by_role("button", name="Clear my work").click()
    expect(page.get_by_label("Your name")).to_have_value("")
    expect(page.get_by_role("button", name="Clear my work")).to_have_count(0)
    sign_in(page, "김민수")
    expect(code).not_to_contain_text("mine")


def test_a_corrected_name_keeps_its_work_and_work_with_no_name_is_offered(visitor):
    page = open_course(visitor)
    code = page.get_by_label("Your code for similarities")
    given = page.locator("#conditional").get_by_label("Your answer")
    sign_in(page, "Adda")
    expect(page.get_by_label("Your name")).not_to_be_editable()
    given.fill("11")
    given.evaluate("field => field.form.scrollIntoView({ block: 'end' })")
    page.keyboard.press("Enter")
    expect(page.locator("#conditional .verdict")).to_contain_text("Not yet")
    expect(page.locator("#conditional .verdict")).to_be_in_viewport(ratio=0.9)
    correct_name(page, "Ada")
    expect(page.get_by_text("of the seed “Adda”")).to_be_visible()

    sign_out(page)
    code.fill("unnamed = 1")
    sign_in(page, "Ada")
    page.get_by_role("button", name="Add it to my work").click()
    expect(code).to_contain_text("unnamed")
    expect(given).to_have_value("11")
    expect(page.locator(".offer")).to_have_count(0)

    sign_out(page)
    expect(answer(page, "conditional", "22")).to_contain_text("Not yet")
    sign_in(page, "Ada")
    for offer, text in (("Work with no name", "22"), ("Other work under your name", "11")):
        page.locator(".offer", has_text=offer).get_by_role("button").click()
        expect(given).to_have_value(text)
        expect(code).to_contain_text("unnamed")


def test_signing_out_and_clearing_hold_in_every_tab(visitor):
    page = open_course(visitor)
    sign_in(page, "Ada")
    page.get_by_label("Your code for similarities").fill("mine = 1")
    other = page.context.new_page()
    other.goto(page.url)
    name, code = other.get_by_label("Your name"), other.get_by_label("Your code for similarities")
    for button in ("Sign out", "Clear my work"):
        expect(name).to_have_value("Ada")
        expect(code).to_contain_text("mine")
        page.get_by_role("button", name=button).click()
        expect(name).to_have_value("")
        expect(code).not_to_contain_text("mine")
        expect(page.get_by_label("Your name")).to_have_value("")
        sign_in(page, "Ada")
    expect(name).to_have_value("Ada")
    expect(code).not_to_contain_text("mine")


def test_a_student_writes_t_sne_and_hands_it_in(visitor, tmp_path, monkeypatch):
    page = open_course(visitor)

    def check(part, code):
        page.get_by_label(f"Your code for {part}").fill(code)
        page.keyboard.press("Control+Enter")
        return page.locator(f"#write-{part}")

    card = check(
        "similarities", RIGHT["similarities"].replace("np.fill_diagonal(w, 0)", "print('<b>')")
    )
    expect(card).to_contain_text("No point is its own neighbour")
    expect(card.locator("pre")).to_have_text("<b>")
    check("update", "while True: pass").get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Run my t-SNE")).to_be_disabled()
    for part, code in RIGHT.items():
        expect(check(part, code)).to_contain_text("Right.")
    page.get_by_role("button", name="Run my t-SNE").click()
    expect(page.locator("#write-run")).to_contain_text("your own code", timeout=90_000)
    expect(page.locator("#write-run")).to_contain_text("Step 400")

    page.reload()
    expect(page.get_by_text("4 of 4 functions").first).to_be_visible()
    monkeypatch.chdir(tmp_path)
    runpy.run_path(saved(page, "Download my work"), run_name="__main__")
    Y = np.loadtxt("my_map.csv", delimiter=",")
    assert agreement(Y, load_digits().target[:500]) > 0.95
