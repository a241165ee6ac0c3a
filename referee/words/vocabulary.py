"""The one card vocabulary: every name in the deck data, found in text in any of its forms."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

from referee.languages import SOURCE, names_of
from referee.rules.cards import Color, Kind
from referee.rules.decks import DEFAULT_DECK, Deck, all_decks
from referee.words.language import listed, meanings, read_in, tidy
from referee.words.tokens import Token, tokenize

Meaning = TypeVar("Meaning")


@dataclass(frozen=True)
class Match(Generic[Meaning]):
    meaning: Meaning
    length: int
    plural: bool = False
    # Spelled just as it is listed.
    exact: bool = False


class Phrases(Generic[Meaning]):
    """Phrases with their meanings. Of two that read alike, the exact one wins, then the first."""

    def __init__(self, phrases: Iterable[tuple[str, Meaning]], language: str | None = None) -> None:
        self._language = language
        self._entries: dict[tuple[str, ...], dict[tuple[str, ...], Meaning]] = {}
        self._longest: dict[str, int] = {}
        for phrase, meaning in phrases:
            if tokens := _phrase_tokens(phrase, language):
                keys = tuple(token.key for token in tokens)
                spellings = self._entries.setdefault(keys, {})
                spellings.setdefault(tuple(token.word for token in tokens), meaning)
                self._longest[keys[0]] = max(len(keys), self._longest.get(keys[0], 0))

    def match(self, tokens: Sequence[Token], at: int) -> Match[Meaning] | None:
        """The longest phrase that starts at this token."""
        for length in range(min(self._longest.get(tokens[at].key, 0), len(tokens) - at), 0, -1):
            found = tokens[at : at + length]
            if spellings := self._entries.get(tuple(token.key for token in found)):
                words = tuple(token.word for token in found)
                if words in spellings:
                    return Match(spellings[words], length, exact=True)
                known, meaning = next(iter(spellings.items()))
                pairs = zip(found, known, strict=True)
                plural = any(
                    token.word != word and is_plural(token, self._language) for token, word in pairs
                )
                return Match(meaning, length, plural)
        return None


def is_plural(token: Token, language: str | None = None) -> bool:
    """Whether a word has a plural ending. Ask only of a word that is not in its listed form."""
    if token.number is not None and not token.word.endswith("s"):
        numerals = {*meanings("numerals", language), *meanings("counting_numerals", language)}
        if token.word in numerals or token.word.endswith(listed("singular_endings", language)):
            return False
    return token.word.endswith(listed("plural_endings", language))


@lru_cache(maxsize=4096)
def _phrase_tokens(phrase: str, language: str | None) -> tuple[Token, ...]:
    return tuple(tokenize(tidy(phrase), language))


def names(thing: Kind | Deck, language: str | None = None) -> tuple[str, ...]:
    """Its name in each language being read. The English one is on the box, so it always counts."""
    codes = dict.fromkeys((SOURCE, *read_in(language)))
    return tuple(name for code in codes if (name := name_in(thing, code, "")))


def name_in(thing: Kind | Deck, language: str, otherwise: str | None = None) -> str:
    """From the deck file or else the language's folder. Without either, `otherwise` or English."""
    name = thing.names.get(language) or _supplied(thing, language).get("name")
    return name or (thing.name(SOURCE) if otherwise is None else otherwise)


def slang(thing: Kind | Deck, language: str | None = None) -> tuple[str, ...]:
    return tuple(
        word
        for code in read_in(language)
        for word in (*thing.words.get(code, ()), *_supplied(thing, code).get("words", ()))
    )


def everyday_names(deck: Deck, language: str | None = None) -> tuple[str, ...]:
    """Those that also mean other things."""
    return tuple(word for code in read_in(language) for word in deck.everyday_words.get(code, ()))


def deck_spellings(deck: Deck, language: str | None = None) -> tuple[str, ...]:
    return (*names(deck, language), *slang(deck, language), *everyday_names(deck, language))


@cache
def deck_names(language: str | None = None) -> Phrases[str]:
    decks = all_decks().values()
    return Phrases(((name, d.id) for d in decks for name in deck_spellings(d, language)), language)


def deck_called(name: str, language: str | None = None) -> Deck | None:
    """The deck for the name on a box. Its longest known part decides, and "classic" comes last."""
    tokens = tokenize(tidy(name), language)
    starts = (deck_names(language).match(tokens, at) for at in range(len(tokens)))
    found = max(
        filter(None, starts), key=lambda m: (m.meaning != DEFAULT_DECK, m.length), default=None
    )
    return all_decks()[found.meaning] if found else None


def _supplied(thing: Kind | Deck, language: str) -> Mapping[str, Any]:
    return names_of(language, "cards" if isinstance(thing, Kind) else "decks", thing.id)


def spellings(kind: Kind, language: str | None = None) -> tuple[str, ...]:
    """Everything that a kind is called. Number cards are read as numbers instead."""
    if kind.number is not None:
        return ()
    # "+2" is the same in every language.
    signs = (word for word in kind.words.get(SOURCE, ()) if word.startswith("+"))
    called = tuple(dict.fromkeys((*names(kind, language), *slang(kind, language), *signs, kind.id)))
    if kind.wild and kind.id != "wild" and kind.name(SOURCE).startswith("Wild "):
        wilds = listed("wild", language)
        return called + tuple(f"{wild} {name}" for wild in wilds for name in called)
    return called


def card_names(kinds: Iterable[Kind], language: str | None = None) -> Phrases[str]:
    """The names of some kinds, to their ids. A printed or table's name wins over slang."""
    named = [kind for kind in kinds if kind.number is None]
    listing = [
        (name, kind.id)
        for called in (names, spellings)
        for kind in named
        for name in called(kind, language)
    ]
    return Phrases(listing, language)


@cache
def every_card_name(language: str | None = None) -> Phrases[str]:
    """The names in all decks. Where decks differ, the commoner deck decides."""
    kinds = [kind for deck in all_decks().values() for kind in deck.kinds.values()]
    return Phrases(((name, k.id) for k in kinds for name in spellings(k, language)), language)


@cache
def color_names(language: str | None = None) -> Phrases[Color]:
    colors = meanings("colors", language)
    return Phrases(((word, Color(color)) for word, color in colors.items()), language)
