import pytest
from playwright.sync_api import expect

from driver import GROUP_OF
from tsnelab.session.settings import PANELS

CONTROLS = "button:not(.term), a, input, select, summary"


def test_it_has_few_controls_and_keeps_the_answer_until_the_end(lab):
    lab.sees("t-SNE draws data of many dimensions")
    assert lab.page.locator("tsne-lab").locator(CONTROLS).filter(visible=True).count() <= 16
    assert lab.js("document.documentElement.scrollHeight") <= 720
    lab.lacks("flattened by PCA")
    captions = set()
    for steps in (5, 20, 150, 325):
        lab.step(steps)
        captions.add(lab.page.locator(".caption").inner_text())
    assert len(captions) == 4
    lab.sees("flattened by PCA")
    expect(lab.page.get_by_role("group", name="Next steps").get_by_role("button")).to_have_count(3)
    lab.click("Pictures that sort themselves")
    lab.until("el.snapshot().points === 600 && el.snapshot().step > 0")
    lab.click("Groups within groups")
    lab.until("el.snapshot().points === 240 && location.hash.includes('subgroups')")
    lab.js("history.go(-2)")
    lab.until("el.snapshot().points === 80 && el.snapshot().step === 500")
    expect(lab.button("Your own data")).to_be_visible()


def test_a_pitfall_is_on_a_slide_beside_its_truth_in_two_clicks(lab):
    lab.click("Change data")
    buttons = lab.page.locator(".pitfalls").get_by_role("button", name="Present")
    expect(buttons.last).to_be_in_viewport(ratio=1)
    assert len({button.bounding_box()["y"] for button in buttons.all()}) == 1
    buttons.first.click()
    lab.until("el.snapshot().points === 150 && el.snapshot().step === 1000")
    lab.sees("One cluster is far wider")
    expect(lab.page.locator("[data-presenting] .map.input canvas")).to_be_in_viewport(ratio=1)


def test_a_phone_shows_the_map_run_and_the_slider_together(visitor):
    tab = visitor.open(size=(390, 664), has_touch=True, is_mobile=True)
    for part in (tab.canvas, tab.button("Run"), tab.slider()):
        expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("term", ["Perplexity", "KL", "Between ÷ within"])
def test_a_term_explains_itself(lab, term):
    lab.step(1)
    meaning = lab.page.get_by_role("tooltip")
    expect(meaning).to_have_count(0)
    lab.button(term).hover()
    expect(lab.button(term)).to_have_accessible_description(meaning.inner_text())
    lab.page.mouse.move(0, 0)
    lab.button(term).focus()
    expect(meaning).to_be_in_viewport(ratio=1)
    lab.page.keyboard.press("Escape")
    expect(meaning).to_have_count(0)


def test_every_view_is_under_a_heading(lab):
    opened = set()
    for name in GROUP_OF:
        lab.click(name)
        opened.add(lab.snapshot()["settings"]["panel"])
    assert set(PANELS[1:]) - opened == {"cells", "timeline", "unroll"}  # Parts of other views.
