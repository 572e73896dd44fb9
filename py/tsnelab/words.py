"""What can be told of some texts by their words alone."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

SAMPLED_TEXTS = 200
PHRASE_WORDS = 3
SENTENCE_WORDS = 5
LONGER_THAN_A_NAME = 7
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
"""The commonest English words, by which a line is known for English prose."""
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


def _some(texts: Sequence[str]) -> list[str]:
    return [text for text in texts[:: max(1, len(texts) // SAMPLED_TEXTS)] if text.strip()]


def _sample(texts: Sequence[str]) -> list[str]:
    return [text[:500] for text in _some(texts)]


def are_words(texts: Sequence[str]) -> bool:
    """Whether they are mostly different words or sentences, and not codes, numbers or classes."""
    sample = _sample(texts)
    signs = "".join("".join(sample).split())
    letters = sum(unicodedata.category(sign)[0] in "LM" for sign in signs)
    codes = sum(bool(re.fullmatch(r"[!-~]*[\d_@/][!-~]*", text.strip())) for text in sample)
    is_varied = len(set(_some(texts))) > max(2, len(sample) / 2)
    return is_varied and letters > 0.7 * len(signs) and codes < len(sample) / 2


def are_phrases(texts: Sequence[str]) -> bool:
    """Whether most have several words. Titles and people's names do too."""
    sample = _sample(texts)
    long = sum(len(words_in(text)) >= PHRASE_WORDS for text in sample)
    return long > len(sample) / 2 and are_words(texts)


def is_prose(texts: Sequence[str]) -> bool:
    """Whether most are sentences, in any language, and not the names of people or things."""
    sample = _sample(texts)
    return sum(map(_is_sentence, sample)) > len(sample) / 2 and are_words(texts)


def _is_sentence(text: str) -> bool:
    count = len(words_in(text))
    if count >= LONGER_THAN_A_NAME:
        return True
    initials = [word[0] for word in _WORD.findall(text)]
    if sum(map(str.isupper, initials)) > max(1, len(initials) / 2):
        return False
    # A Korean word has its particles in it, so three make a sentence.
    is_whole = text.rstrip().endswith(tuple(".!?。！？؟")) or _scripts([text]) == ["HANGUL"]
    return count >= (PHRASE_WORDS if is_whole else SENTENCE_WORDS)


def are_plain_words(texts: Sequence[str]) -> bool:
    """Whether each is one word in small letters, as in a vocabulary."""
    return all(text.islower() and re.sub("['-]", "", text).isalpha() for text in _sample(texts))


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
    sentences = [words for words in map(words_in, sample) if len(words) >= SENTENCE_WORDS]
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
