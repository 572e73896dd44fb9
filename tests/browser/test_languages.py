import json
import re

import pytest
from playwright.sync_api import expect

from driver import SCRIPT, Tab
from sitebuild.languages import CATALOGUES, OTHERS
from tsnelab.session.settings import PANELS

OVERFLOWS = "document.documentElement.scrollWidth > innerWidth"


def catalogues_fetched(host):
    return re.findall(r"assets/\w+/(\w+)\.json", " ".join(host.requests))


@pytest.mark.parametrize(
    ("page_lang", "attribute", "locale", "spoken"),
    [
        ("", "", "ko-KR", "ko"),
        ("ar-EG", "", "ko-KR", "ar"),
        ("ar", 'lang="ko"', "en-US", "ko"),
        ("fr", "", "ko-KR", "en"),
        ("", 'lang="fr"', "en-US", "en"),
    ],
)
def test_lang_comes_before_the_page_and_the_page_before_the_browser(
    blog, visitor, page_lang, attribute, locale, spoken
):
    body = f'{SCRIPT}<main lang="{page_lang}"><tsne-lab {attribute}></tsne-lab></main>'
    tab = Tab(blog.publish(body, locale=locale))
    expect(tab.button(CATALOGUES[spoken]["button.run"])).to_be_visible()
    expect(tab.page.locator(".message")).to_have_count(0)
    assert catalogues_fetched(visitor.host) == [spoken] * (spoken != "en")


@pytest.mark.parametrize("tag", OTHERS)
def test_the_switch_keeps_the_map_and_every_view_and_error_follows(lab, tag):
    words, kl = CATALOGUES[tag], lab.step(100)["kl"]
    lab.page.set_viewport_size({"width": 360, "height": 800})
    lab.unfold("more")
    lab.field("Language").select_option(tag)
    expect(lab.button(words["button.step"])).to_be_visible()
    expect(lab.page.locator(".frame")).to_have_css("direction", words["language.direction"])
    lab.unfold("more")
    lab.sees(words["language.note"])
    lab.page.keyboard.press("Escape")
    assert (lab.snapshot()["kl"], f"lang={tag}" in lab.page.url) == (kl, True)
    for panel in set(PANELS) - {"python", "step"}:  # Those two show code.
        lab.set(panel=panel)
        lab.lacks(words["status.loading"])
        expect(lab.page.locator(".panel")).to_have_attribute("aria-busy", "false")
        assert not re.search(
            r"[a-z]{3,} [a-z]{3,}|undefined", lab.page.locator(".lab").inner_text()
        )
        assert not lab.js(OVERFLOWS), panel
    refusal = lab.js("el.load([[1], [1], [1]]).catch((error) => error.message)")
    assert not re.search("[a-z]{3}", refusal)


def test_a_bad_link_is_explained_in_its_own_language(visitor):
    tab = visitor.open("embed.html#v=2&lang=ko&seed=x", ready=False)
    tab.sees(CATALOGUES["ko"]["link.defaults_used"])


@pytest.mark.parametrize("tag", OTHERS)
def test_the_lesson_goes_by_the_browser_and_can_be_switched_back(visitor, tag):
    page = visitor.new_page(locale=tag, size=(390, 844))
    page.goto(f"{visitor.host.url}learn.html#tail")
    expect(page).to_have_url(f"{visitor.host.url}learn.{tag}.html#tail")
    expect(page.locator("#crowding")).to_contain_text(CATALOGUES[tag]["choice.gaussian"])
    assert not page.evaluate(OVERFLOWS)
    deck = json.loads(
        page.request.get(f"{visitor.host.url}lecture.{tag}.json").text()
    )  # As old links name it.
    expect(page.locator("main > table")).to_contain_text(
        deck["scenes"][-1]["translations"][tag]["caption"]
    )
    page.get_by_role("link", name="English", exact=True).click()
    expect(page.locator("#crowding .maps")).to_contain_text("Gaussian")
    assert visitor.host.python_requests() == []
