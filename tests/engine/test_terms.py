"""The words and phrases that may name a region, in several languages."""

import pytest

from tsnelab.arrays import finish
from tsnelab.topics.terms import telling


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["Q: I'd go 8 miles, at www.x.org", "Q: I’d go 8 miles. www.x.org"], {"miles"}),
        (["Rivers, by Mark Twain", "Mark Twain's rivers", "A river"], {"rivers", "Mark Twain"}),
        (["The war at sea", "A sea of war"], {"war", "sea"}),
        (["Der Krieg war auf dem Meer", "Das Meer war im Krieg"], {"Krieg", "Meer"}),
        (["L'eau est dans la mer", "La mer et son eau"], {"eau", "mer"}),
        (["고양이가 우유를 먹었다", "고양이, 우유도 먹었다"], {"고양이", "우유"}),
        (["물가가 너무 많이 올랐다", "물가 때문에 많이 올랐다"], {"물가"}),
        (["الطقس في المدينة", "والطَّقس في هذه", "بالمدينة"], {"الطقس", "المدينة"}),
        (["汽车的发动机已经坏了", "这台发动机已经在汽车里"], {"汽车", "发动机"}),
        (["東京でラーメンを食べた", "ラーメンは東京がいい"], {"東京", "ラーメン"}),
        (["यह किताब है", "वह किताब है"], {"किताब"}),
    ],
)
def test_terms_are_whole_words_with_no_grammar(texts, expected):
    assert {use.term.text for use in finish(telling(texts, ["other"] * 20))} == expected
