"""The words of each language, read from its folder, and the stems that make word forms equal.

A text is read in one language, together with those that it `mixes_with`, which use other letters.
No other language has any say, so adding one changes nothing for the rest. None stands for English.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

import snowballstemmer

from referee.languages import SOURCE, folders, read_table

_SAME = str.maketrans({"ё": "е", "’": "'", "‘": "'", "`": "'", "−": "-", "–": "-", "—": "-"})


@cache
def languages() -> Mapping[str, Mapping[str, Any]]:
    return {code: read_table(code, "words.toml") for code in folders()}


def _files(language: str | None) -> Iterator[Mapping[str, Any]]:
    for code in read_in(language):
        yield from (languages()[code], read_table(code, "hands.toml"))


@cache
def read_in(language: str | None = None) -> tuple[str, ...]:
    """The languages whose words count in a text in this one."""
    code = language if language and language in languages() else SOURCE
    return tuple(sorted({code, *languages()[code].get("mixes_with", ())}))


def reading(language: str | None) -> str | None:
    """None for a language that is read just as English is, so that the two share their caches."""
    return None if read_in(language) == read_in() else language


@cache
def listed(key: str, language: str | None = None) -> tuple[str, ...]:
    """One list of words."""
    return tuple(fold(word) for words in _files(language) for word in words.get(key, ()))


@cache
def meanings(key: str, language: str | None = None) -> Mapping[str, str]:
    """One table of words, as word to meaning."""
    return {
        fold(word): meaning
        for words in _files(language)
        for meaning, spellings in words.get(key, {}).items()
        for word in spellings
    }


def tidy(text: str) -> str:
    """Plain forms of full-width and styled characters, without the invisible ones."""
    text = unicodedata.normalize("NFKC", text)
    return "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn", "Cs"))


def fold(text: str) -> str:
    return text.casefold().translate(_SAME)


def language_of(word: str, language: str | None = None) -> str | None:
    """Which of the languages being read a word is in, going by its first letter."""
    for code in read_in(language):
        if re.match(f"[{languages()[code]['letters']}]", word):
            return code
    return None


@lru_cache(maxsize=40_000)
def stem(word: str, language: str | None = None) -> str:
    code = language_of(word, language)
    if code is None or len(word) > 40:
        return word
    words = languages()[code]
    # A stemmer holds state, so threads cannot share one.
    root: str = snowballstemmer.stemmer(words["stemmer"]).stemWord(word)
    for pattern, replacement in words.get("stem_mends", ()):
        root = re.sub(pattern, replacement, root)
    return root
