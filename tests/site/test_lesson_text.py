"""The lesson's prose: the order of its terms, and its reading time."""

import re

import pytest

from sitebuild import lesson

SOURCE = lesson.PAGE.read_text()
BODY = re.sub(r"<nav.*?</nav>", "", SOURCE[SOURCE.index("<body>") :], flags=re.DOTALL)
TERMS = re.findall(r"<dfn[^>]*>(.*?)</dfn>", BODY)


def prose(markup):
    return re.sub(r"<h\d.*?</h\d>|<math.*?</math>|<[^>]*>", " ", markup, flags=re.DOTALL)


@pytest.mark.parametrize("term", TERMS)
def test_no_term_is_used_before_the_paragraph_that_teaches_it(term):
    taught = re.search(rf"<dfn[^>]*>{term}</dfn>", BODY).start()
    before = prose(BODY[: BODY.rindex("<p>", 0, taught)])
    assert not re.search(rf"\b{term}\b", before, re.IGNORECASE if len(term) > 2 else 0)


def test_the_terms_that_the_page_shows_are_taught():
    assert {"PCA", "σ", "perplexity", "P", "Q", "KL", "gradient", "seed"} <= set(TERMS)


def test_the_reading_time_allows_150_words_a_minute():
    words = len(prose(BODY[: BODY.index('<h2 id="lecture">')]).split())
    minutes = int(re.search(r"About (\d+) minutes to read", BODY)[1])
    assert words / 150 <= minutes <= words / 100
