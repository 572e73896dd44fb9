"""The terms of some texts: their words and pairs of words, with no digits or stop words."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Integers, Task
from . import languages

READ_CHARACTERS = 1000
LONGEST_TERM = 28
LEAST_Z = 2
BOUND = 0.8
"""A word with this share of its uses in one pair is only a part of that, as Twain is."""
_ADDRESS = re.compile(r"\S*(?:://|www\.|@)\S*")
_NO_WORD = re.compile(r"[\d_']")


@dataclass(frozen=True)
class Term:
    text: str
    """As it is most often written."""
    stems: tuple[str, ...]
    rows: list[int]
    """The texts that have it."""


@dataclass(frozen=True)
class Use:
    """A term in a group of texts."""

    term: Term
    count: int
    shares: tuple[float, float]
    """Of the group's texts that have it, and of the others."""
    z: float
    """Their difference over its standard error, which is small for rare and for common terms."""

    @property
    def is_telling(self) -> bool:
        return self.count > 1 and self.z > LEAST_Z


class Vocabulary:
    def __init__(self, terms: list[Term], text_count: int) -> None:
        self._terms = terms
        self._in_text: list[list[int]] = [[] for _ in range(text_count)]
        for number, term in enumerate(terms):
            for row in term.rows:
                self._in_text[row].append(number)

    def used_by(self, rows: Integers) -> list[Use]:
        """Terms that these texts use more than the others do, the most telling first.

        Equals are in the order of `rows`.
        """
        total, uses = len(self._in_text), []
        size, others = len(rows), total - len(rows)
        for number, count in Counter(k for row in rows for k in self._in_text[row]).items():
            term = self._terms[number]
            own, other = count / size, (len(term.rows) - count) / others
            if own > 1.5 * other:
                both = len(term.rows) / total
                error = math.sqrt(both * (1 - both) * (1 / size + 1 / others))
                uses.append(Use(term, count, (own, other), (own - other) / error))
        return sorted(uses, key=lambda use: -use.z)


def read(texts: Sequence[str], stage: str) -> Task[Vocabulary]:
    parted = []
    for words in _words(texts):
        parted.append(words)
        yield stage, 0.5 * len(parted) / len(texts)
    bare = languages.bare_forms({word for words in parted for word in words})
    folded = {word: languages.folded(form) for word, form in bare.items()}
    known = set(folded.values())
    stem_of = {word: languages.stem(form, known) for word, form in folded.items()}
    stop_lists = languages.stop_words_of([{folded[word] for word in words} for words in parted])

    rows: dict[tuple[str, ...], set[int]] = defaultdict(set)
    spellings: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for row, (words, stop) in enumerate(zip(parted, stop_lists, strict=True)):
        last = ""
        for word in words:
            is_stop = any(languages.is_stop_word(form[word], stop) for form in (folded, stem_of))
            if is_stop or not bare[word] or _NO_WORD.search(bare[word]):
                last = ""
                continue
            found: dict[tuple[str, ...], str] = {(stem_of[word],): bare[word]}
            # A particle or a possessive ends a phrase.
            if last and last.endswith(bare[last]) and stem_of[last] != stem_of[word]:
                pair = _pair(bare[last], bare[word])
                # A Chinese word may be whole in one text, and parted in another.
                found[(pair,) if pair in known else (stem_of[last], stem_of[word])] = pair
            for stems, text in found.items():
                if 1 < len(text) <= LONGEST_TERM:
                    rows[stems].add(row)
                    spellings[stems][text] += 1
            last = word
        yield stage, 0.5 + 0.5 * row / len(texts)

    inside = {bare[word] for words in parted for before, word in pairwise(words) if before}
    terms = [
        Term(_cased(spellings[stems].most_common(1)[0][0], inside), stems, sorted(rows[stems]))
        for stems in _free_standing(rows)
    ]
    return Vocabulary(terms, len(texts))


def _words(texts: Sequence[str]) -> Iterator[list[str]]:
    """Each text's words, with "" for each sign between them."""
    starts = [unicodedata.normalize("NFKC", text[:READ_CHARACTERS]) for text in texts]
    # To Python, the vowel signs of Hindi or Thai are no part of a word.
    marks = "".join(sign for sign in set("".join(starts)) if unicodedata.category(sign)[0] == "M")
    letters = rf"\w[\w\u200c{marks}]*"
    pattern = re.compile(rf"({letters}(?:['-]{letters})*)|\S")
    for whole, start in zip(texts, starts, strict=True):
        text = start.lower() if start.isupper() else start
        words = pattern.findall(languages.with_spaces(_ADDRESS.sub(".", text.replace("’", "'"))))
        yield words[:-1] if len(whole) > READ_CHARACTERS else words


def _pair(first: str, second: str) -> str:
    """Empty if the two can't be one term. One Chinese character may be part of a word."""
    unspaced = [bool(languages.UNSPACED.match(word)) for word in (first, second)]
    if all(unspaced):
        return first + second
    return "" if any(unspaced) or min(len(first), len(second)) < 2 else f"{first} {second}"


def _cased(text: str, inside: set[str]) -> str:
    """Only a proper name keeps its capitals. `inside` are the words that follow another."""
    words = text.split()
    are_common = [word.lower() in inside or word not in inside for word in words]
    if text.istitle() and not all(are_common):
        return text
    both = zip(words, are_common, strict=True)
    return " ".join(word.lower() if common and word.istitle() else word for word, common in both)


def _free_standing(rows: dict[tuple[str, ...], set[int]]) -> list[tuple[str, ...]]:
    """Pairs that recur, and words that aren't bound in one."""
    pairs = [stems for stems, own in rows.items() if len(stems) == 2 and len(own) > 1]
    bound = {
        stem
        for pair in pairs
        for stem in pair
        if len(rows[pair]) >= BOUND * len(rows.get((stem,), ()))
    }
    words = [stems for stems in rows if len(stems) == 1 and stems[0] not in bound]
    return [*words, *pairs]


def telling(own: Sequence[str], others: Sequence[str]) -> Task[list[Use]]:
    """The terms that tell some texts from others, best first."""
    vocabulary = yield from read([*own, *others], "stage.markers")
    return [use for use in vocabulary.used_by(np.arange(len(own))) if use.is_telling]
