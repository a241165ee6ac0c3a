"""The words of questions, read from the language folders, and the mending of typos."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

from referee.languages import data_files, folders, read_table
from referee.rules.decks import all_decks
from referee.words.language import fold, meanings, read_in, stem
from referee.words.tokens import Token
from referee.words.vocabulary import Match, Phrases, deck_spellings, everyday_names, spellings

DATA = files("referee.rulebook.asking") / "data"
# The topic of the phrasings that are not about the game.
OUT_OF_SCOPE = "out-of-scope"
_VOWELS = set("aeiouyаеиоуыэюя")
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")


def written_phrasings(code: str) -> tuple[tuple[str, str, str], ...]:
    """One language's ways to ask, each with its topic and its case, which may be empty."""
    found = []
    for topic, path in data_files(folders()[code] / "phrasings", ".txt").items():
        case = ""
        for line in filter(None, path.read_text("utf-8").splitlines()):
            if line.startswith("["):
                case = line.strip("[]")
            else:
                found.append((line, topic, case))
    return tuple(found)


def phrasings(language: str | None = None) -> Mapping[str, tuple[str, ...]]:
    """Ways to ask about each topic, in all the languages being read."""
    by_topic: dict[str, list[str]] = {}
    for code in read_in(language):
        for phrasing, topic, _ in written_phrasings(code):
            by_topic.setdefault(topic, []).append(phrasing)
    return {topic: tuple(found) for topic, found in by_topic.items()}


@cache
def _table(name: str, language: str | None) -> tuple[tuple[str, str], ...]:
    """One table of the languages being read, as pairs of a phrase and its key."""
    return tuple(
        (fold(phrase), key)
        for code in read_in(language)
        for key, phrases in read_table(code, "concepts.toml").get(name, {}).items()
        for phrase in phrases.split(", ")
        if phrase
    )


@cache
def grammar(role: str, language: str | None = None) -> frozenset[str]:
    return frozenset(word for word, key in _table("grammar", language) if key == role)


def any_of(role: str, language: str | None = None) -> re.Pattern[str]:
    """Finds the longest of a role's phrases in folded text."""
    phrases = sorted(grammar(role, language), key=lambda phrase: (-len(phrase), phrase))
    return re.compile(rf"(?<![\w'])(?:{'|'.join(map(re.escape, phrases)) or '(?!)'})(?![\w'])")


def concept_at(tokens: Sequence[Token], at: int, language: str | None = None) -> Match[str] | None:
    """The concept of the longest phrase here. A listed form beats a prefix, and that a stem."""
    word = tokens[at].word
    loose, strict = (phrases.match(tokens, at) for phrases in _concept_phrases(language))
    matches = [match for match in (strict if strict and strict.exact else None, loose) if match]
    match = max(matches, key=lambda match: match.length, default=None)
    if match and match.length > 1:
        return match
    if word in grammar("idle", language) or tokens[at].draws:
        return None
    if match and match.exact:
        return match
    by_prefix = _concept_by_prefix(word, language)
    return Match(by_prefix, 1) if by_prefix else match


@cache
def _concept_phrases(language: str | None) -> tuple[Phrases[str], Phrases[str]]:
    """Those matched in any form, and those matched only as written."""
    listed = [pair for pair in _table("concepts", language) if not pair[0].endswith("*")]
    return (
        Phrases((pair for pair in listed if not pair[0].startswith("=")), language),
        Phrases(((phrase[1:], key) for phrase, key in listed if phrase.startswith("=")), language),
    )


@cache
def everyday_deck_names(language: str | None = None) -> Phrases[str]:
    decks = all_decks().values()
    return Phrases(((name, d.id) for d in decks for name in everyday_names(d, language)), language)


@cache
def _prefixes(language: str | None) -> Mapping[str, str]:
    return {word[:-1]: key for word, key in _table("concepts", language) if word.endswith("*")}


def _concept_by_prefix(word: str, language: str | None) -> str | None:
    prefixes = _prefixes(language)
    starts = (word[:length] for length in range(len(word), 2, -1))
    return next((prefixes[start] for start in starts if start in prefixes), None)


@cache
def _known_words(language: str | None) -> Mapping[str, int]:
    """Every word that we have written down, with how often. The commonest come first."""
    kinds = [kind for deck in all_decks().values() for kind in deck.kinds.values()]
    texts = [
        *(phrase for table in ("concepts", "grammar") for phrase, _ in _table(table, language)),
        *(text for texts in phrasings(language).values() for text in texts),
        *(name for kind in kinds for name in spellings(kind, language)),
        *(name for deck in all_decks().values() for name in deck_spellings(deck, language)),
        *(
            word
            for table in ("colors", "numerals", "number_nouns")
            for word in meanings(table, language)
        ),
    ]
    counts = Counter(WORD.findall(fold(" ".join(texts))))
    return dict(counts.most_common())


@lru_cache(maxsize=512)
def _known_stems(start: str, language: str | None) -> frozenset[str]:
    """Of the words that start so. Stemming them all at once would add half to the first wait."""
    words = _known_words(language)
    return frozenset(stem(word, language) for word in words if word.startswith(start))


def is_known(word: str, language: str | None = None) -> bool:
    return (
        word in _known_words(language)
        or stem(word, language) in _known_stems(word[:1], language)
        or _concept_by_prefix(word, language) is not None
    )


def mended(word: str, language: str | None = None) -> str:
    """The known word that an unknown one is a slip for, or itself. The commoner word wins a tie."""
    if len(word) < 3 or is_known(word, language):
        return word
    slips = 2 if len(word) >= 9 else 1
    near = process.extract(
        word, list(_known_words(language)), scorer=OSA.distance, score_cutoff=slips, limit=20
    )
    return next((known for known, _, _ in near if _is_likely_slip(word, known)), word)


def _is_likely_slip(typed: str, known: str) -> bool:
    """A short word is one letter from many real words that are not listed: "range" and "rage"."""
    if len(typed) > 6 or set(typed) == set(known):
        return True
    if len(typed) == len(known):
        return len(typed) > 4 and all(
            a == b or {a, b} <= _VOWELS for a, b in zip(typed, known, strict=True)
        )
    return len(typed) < len(known) and typed[0] == known[0]
