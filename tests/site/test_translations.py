"""Each language has every message and every part of the lesson, and nothing else."""

import re
from collections import Counter

import pytest

from harness import ENGLISH
from sitebuild import languages, lesson
from tsnelab import messages

ONLY_IN_ENGLISH = ("homework.", "command.", "notebook.", "library.", *messages.course.ENGLISH)
"""The course, the command, and what only the library raises."""
SOURCE = {
    code: entry
    for code, entry in (messages.ENGLISH | ENGLISH).items()
    if not code.startswith(ONLY_IN_ENGLISH)
}


def forms(entry):
    return (
        entry
        if isinstance(entry, dict)
        else {"other": entry[-1] if isinstance(entry, tuple) else entry}
    )


def blanks(template):
    return set(re.findall(r"\{(\w+)\}", template))


@pytest.mark.parametrize("tag", languages.OTHERS)
def test_no_message_is_missing_or_unused_and_each_has_its_values(tag):
    catalogue = languages.CATALOGUES[tag]
    assert sorted(catalogue.keys() ^ SOURCE.keys()) == []
    for code, entry in catalogue.items():
        wanted = blanks(forms(SOURCE[code])["other"])
        assert blanks(forms(entry)["other"]) == wanted, code
        assert all(blanks(form) | {"count"} == wanted | {"count"} for form in forms(entry).values())


@pytest.mark.parametrize("tag", languages.OTHERS)
def test_a_lesson_has_the_parts_and_the_figures_of_the_english(tag):
    english = lesson.PAGE.read_text()
    translation = languages.translated_lesson(tag, english)

    def parts(text):
        return re.findall(r"<(h\d|p|li|figure|figcaption|tsne-lab)\b( id=\"[^\"]+\")?", text)

    def numbers(text):
        prose = re.sub(r"<tbody>.*?</tbody>|<[^>]*>", " ", text, flags=re.DOTALL)
        return Counter(re.findall(r"\d[\d,.]*\d", prose))

    assert parts(translation) == parts(english)
    assert numbers(english) - numbers(translation) == Counter()
