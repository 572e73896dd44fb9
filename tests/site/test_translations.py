"""Each language has every message and every part of the lesson, and nothing else."""

import re
from collections import Counter

import pytest

from harness import ENGLISH
from sitebuild import languages, lesson, talks
from tsnelab import datasets, messages

ONLY_IN_ENGLISH = ("homework.", "command.", "notebook.", "library.", *messages.course.ENGLISH)
"""The course, the command, and what only the library raises."""
SOURCE = {
    code: entry
    for code, entry in (messages.ENGLISH | ENGLISH).items()
    if not code.startswith(ONLY_IN_ENGLISH)
}
SOURCE |= {
    f"class.{re.sub(r'[ -]', '_', name.lower())}": name
    for data in ("clothes", "network", "globe", "words", "sentences")
    for column in datasets.load(data).columns
    if column.get("role") == "class"
    for name in column["values"]
}
"""The sets whose classes are ordinary words. Their English is in the data."""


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


@pytest.mark.parametrize("tag", languages.OTHERS)
def test_the_talks_have_the_words_and_the_numbers_of_the_english(tag):
    def outline(slides):
        return [
            {
                key: sorted(re.findall(r"\d+(?:[.,]\d+)*", slide[key]))
                for key in talks.WORDS
                if key in slide
            }
            for slide in slides
        ]

    english = {name: outline(talks.SCENES[name]) for name in talks.SCENES.keys() - talks.STORY}
    assert {name: outline(slides) for name, slides in talks.TEXTS[tag].items()} == english
