"""What can be told of some texts by their words alone."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

SAMPLED_TEXTS = 200
SENTENCE_WORDS = 4
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_UNSPACED = re.compile("[\u3040-\u30ff\u4e00-\u9fff]{3,}")
_STOP_WORDS = """
    a about after all also an and any are as at be because been before but by can could did do does
    each every for from had has have he her his how i if in into is it its just may more most much
    my no not of off on once one only or other our out over she so some than that the their them
    then there they this three through to too two until up us was we were what when where which
    while who will with would you your above across again against along around below between down
    during many near should such these those under very without
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())
"""English words that say nothing of a text's topic."""
_ALSO_IN_OTHER_LANGUAGES = {"a", "all", "also", "an", "as", "at", "do", "had", "he", "her", "i"}
_ALSO_IN_OTHER_LANGUAGES |= {"in", "is", "my", "no", "on", "or", "over", "so", "to", "was", "we"}
_SCRIPTS = """
    ARABIC ARMENIAN CJK CYRILLIC DEVANAGARI GEORGIAN GREEK GUJARATI HANGUL HEBREW HIRAGANA KATAKANA
    KATAKANA-HIRAGANA LATIN MYANMAR THAI
"""
MULTILINGUAL_SCRIPTS = frozenset(_SCRIPTS.split())
"""Those of the languages that the multilingual model was trained on, as Unicode names them."""


def words_in(text: str) -> set[str]:
    """Chinese and Japanese have no spaces, so each two characters stand for a word."""
    text = text.casefold()
    pairs = {run[i : i + 2] for run in _UNSPACED.findall(text) for i in range(len(run) - 1)}
    return pairs | set(_WORD.findall(_UNSPACED.sub(" ", text)))


def count_words(texts: Sequence[str]) -> Counter[str]:
    """In how many of the texts each word stands."""
    return Counter(word for text in texts for word in words_in(text[:2000]))


def _sample(texts: Sequence[str]) -> list[str]:
    return [text[:500] for text in texts[:: max(1, len(texts) // SAMPLED_TEXTS)] if text.strip()]


def are_words(texts: Sequence[str]) -> bool:
    """Whether they are mostly different words or sentences, and not codes, numbers or classes."""
    sample = _sample(texts)
    signs = "".join("".join(sample).split())
    letters = sum(unicodedata.category(sign)[0] in "LM" for sign in signs)
    codes = sum(bool(re.fullmatch(r"\S*[\d_@/]\S*", text.strip(), re.ASCII)) for text in sample)
    is_varied = len(set(sample)) > max(2, len(sample) / 2)
    return is_varied and letters > 0.7 * len(signs) and codes < len(sample) / 2


def are_sentences(texts: Sequence[str]) -> bool:
    sample = _sample(texts)
    long = sum(len(words_in(text)) >= SENTENCE_WORDS for text in sample)
    return long > len(sample) / 2 and are_words(texts)


def _scripts(texts: Sequence[str]) -> list[str]:
    """Each text's main script."""
    found = []
    for text in texts:
        names = Counter(unicodedata.name(sign, "?").split()[0] for sign in text if sign.isalpha())
        found += [name for name, _ in names.most_common(1)]
    return found


def are_english(texts: Sequence[str]) -> bool:
    """Few English sentences do without the commonest English words."""
    sample = _sample(texts)
    if sum(script != "LATIN" for script in _scripts(sample)) > 0.02 * len(sample):
        return False
    accented = sum(any(sign.isalpha() and not sign.isascii() for sign in text) for text in sample)
    if accented > 1 + 0.15 * len(sample):  # English has its cafés too.
        return False
    sentences = [words for words in map(words_in, sample) if len(words) > SENTENCE_WORDS]
    telling = STOP_WORDS - _ALSO_IN_OTHER_LANGUAGES
    return sum(bool(words & telling) for words in sentences) >= 0.4 * len(sentences)


def unknown_script(texts: Sequence[str]) -> str:
    """The name of a script that many of the texts are in, and no model knows, or ""."""
    counts = Counter(_scripts(sample := _sample(texts)))
    unknown = (name for name, count in counts.items() if count > len(sample) / 20)
    return next((name.title() for name in unknown if name not in MULTILINGUAL_SCRIPTS), "")


def are_telling(feature_names: Sequence[str]) -> bool:
    """Whether the names say more than the features' places."""
    return len({re.sub(r"\d+", "", name) for name in feature_names}) > 1
