"""What each language needs before its words can be counted."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from importlib import import_module
from typing import Any

_TOPICS = "ai computer home html microsoft novel research shell test text tv web website work"
TOPICS_AFTER_ALL = frozenset(_TOPICS.split())
"""The library's English list was made for searching the web, and has these too."""

UNSPACED = re.compile("[\u3400-\u9fff]+|[\u30a1-\u30fa\u30fc]+|[\u0e01-\u0e4e]+")
"""Chinese characters, katakana and Thai."""
_MORE_CHINESE = frozenset("都就要会能多太做没点常经直非需")
"""Characters of grammar that the library's short Chinese list lacks."""
_HIRAGANA = re.compile("[\u3041-\u3096]+")
_MEASURE_WORD = re.compile("(?<= [这這那一每两兩几幾]) . ")
"""As 碗 is in 这碗汤, "this bowl of soup"."""
_TRADITIONAL = re.compile("[這個們來說為會對時國學發經沒過還與點開關車電]")

_ARABIC_MARKS = re.compile("ا\u064b$|[\u0640\u064b-\u0652]")
_ARABIC_ARTICLE = re.compile("^[وف]?(?:[بك]?ال|لل)(?=...)")
_ALEFS = str.maketrans("أإآى", "اااي")
_ELISION = re.compile(r"^(?:[cdjlmnst]|qu|[dn][ae]ll|all|un)'(?=...)|'s$", re.IGNORECASE)

_HANGUL = re.compile("[가-힣]$")
_PARTICLES = "(?:에서|에게|으로|부터|까지|보다|처럼|마다|에)[는도의]?|[을를은는이가의와과도로]"
_WITH_PARTICLE = re.compile(f"(.+?)들?({_PARTICLES})")
_AFTER_A_CONSONANT, _AFTER_A_VOWEL = "을은이과", "를는가와"
_VERB_ENDING = re.compile("[다요게서고며면지어아여워져해니까죠야던한된운른히할될는은을네듯려러]$")
_VERB_STEM = re.compile("[하되리르지오가나내보주]$")


def with_spaces(text: str) -> str:
    """Parts the words of Chinese, Japanese and Thai."""
    if _HIRAGANA.search(text):  # Japanese writes its grammar in hiragana, and its nouns not.
        return _HIRAGANA.sub(".", UNSPACED.sub(r" \g<0> ", text))

    def parted(run: re.Match[str]) -> str:
        chinese = "traditional_chinese" if _TRADITIONAL.search(text) else "simplified_chinese"
        words = _segmenter("thai" if run[0] < "\u3000" else chinese).parse(run[0])
        return _MEASURE_WORD.sub(" ", f" {' '.join(words)} ")

    return UNSPACED.sub(parted, text)


@cache
def _segmenter(language: str) -> Any:
    return getattr(import_module("budoux"), f"load_default_{language}_parser")()


def folded(word: str) -> str:
    """One spelling for those that differ only in case, or in Arabic's optional signs."""
    return _ARABIC_MARKS.sub("", word.casefold()).translate(_ALEFS)


@cache
def _stop_lists() -> dict[str, frozenset[str]]:
    library = import_module("stop_words")
    return {
        language: frozenset(map(folded, library.get_stop_words(language))) - TOPICS_AFTER_ALL
        for language in library.AVAILABLE_LANGUAGES
    }


def stop_words_of(texts: Sequence[set[str]]) -> list[frozenset[str]]:
    """For each text's folded words: the lists of its language, of most texts' and of English.

    All the lists together would take "war" and "sea" from English.
    """
    lists = _stop_lists()

    def language_of(words: set[str]) -> str:
        hits = {language: len(words & stop) for language, stop in lists.items()}
        return max(("english", *lists), key=hits.__getitem__)

    own = list(map(language_of, texts))
    main = [language for language, _ in Counter(own).most_common(2)]
    usual = lists["english"].union(
        *(lists[language] for language in main if own.count(language) > len(own) / 5)
    )
    unions = {language: usual | lists[language] for language in set(own)}
    return [unions[language] for language in own]


def is_stop_word(word: str, stop: frozenset[str]) -> bool:
    """The Chinese list has single characters, of which its longer stop words are made."""
    is_chinese = "\u3400" <= word[:1] <= "\u9fff"
    return word in stop or (is_chinese and set(word) - stop <= _MORE_CHINESE)


def bare_forms(spellings: Collection[str]) -> dict[str, str]:
    """Each word without the grammar that clings to it. A Korean verb becomes ""."""
    nouns = {noun for word in spellings if _HANGUL.search(word) and (noun := _sure_noun(word))}
    return {
        word: _korean_noun(word, nouns)
        if _HANGUL.search(word)
        else _ARABIC_ARTICLE.sub("ال", _ELISION.sub("", _ARABIC_MARKS.sub("", word)))
        for word in spellings
    }


def stem(word: str, known: Collection[str]) -> str:
    """What a folded word is counted as: without Arabic's "the" or "and", or a plural's s."""
    if word.startswith("و") and word[1:] in known:
        word = word[1:]
    word = _ARABIC_ARTICLE.sub("", word)
    return word[:-1] if len(word) > 3 and word.endswith("s") and word[:-1] in known else word


def _before_particle(word: str) -> tuple[str, str]:
    """A Korean word's noun and its particle, which must suit the noun's last sound."""
    if not (parts := _WITH_PARTICLE.fullmatch(word)):
        return word, ""
    noun, particle = parts.groups()
    if not _HANGUL.search(noun):
        return noun, particle
    ends_in_consonant = (ord(noun[-1]) - ord("가")) % 28 > 0
    is_wrong = particle in (_AFTER_A_VOWEL if ends_in_consonant else _AFTER_A_CONSONANT)
    return (word, "") if is_wrong else (noun, particle)


def _sure_noun(word: str) -> str:
    """Many nouns end as the other particles do: 고양이, 물가, 습도."""
    noun, particle = _before_particle(word)
    is_verb = particle == "는" and _VERB_STEM.search(noun)
    return noun if particle not in ("", *"이도로과의") and not is_verb else ""


def _korean_noun(word: str, nouns: Collection[str]) -> str:
    noun, particle = _before_particle(word)
    if word in nouns and len(word) > 1:
        return word
    if particle and (particle != "는" or noun in nouns):
        return noun
    return "" if _VERB_ENDING.search(word) else word
