"""Card names in a hand, in any words and order: "draw four wild", «смена цвета +4», "block all".

A name is a bag of parts. Any word for a Wild, a Reverse or a Skip is the same part.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import permutations

from referee.rules.cards import Kind
from referee.rules.decks import DEFAULT_DECK, find_deck
from referee.words.language import fold, listed, meanings, stem, tidy
from referee.words.tokens import MINUS, PLUS, Form, Token, hand_tokens
from referee.words.vocabulary import Phrases, is_plural, names, spellings

WILD = "wild"
_MOST_PARTS = 5
# "d2" and "-2" are signs, which have no other order.
_SIGN = re.compile(rf"[^\W\d]\d|^{MINUS}")
_WILD_SIGN = re.compile(r"\bwd?\d")


@dataclass(frozen=True)
class Rewording:
    kind_id: str
    length: int
    # It has several parts, which may as well be several cards.
    joined: bool


@cache
def _part_names(language: str | None) -> tuple[tuple[str, str], ...]:
    kinds = find_deck(DEFAULT_DECK).kinds
    called = {
        **{
            name: part
            for part in (WILD, "reverse", "skip")
            for name in spellings(kinds[part], language)
        },
        **dict.fromkeys(listed("wild", language), WILD),
        **meanings("also_called", language),
    }
    return tuple(
        (" ".join(words), part)
        for name, part in called.items()
        for words in permutations(fold(name).split())
    )


@cache
def _parts(language: str | None) -> Phrases[str]:
    return Phrases(_part_names(language), language)


def _cut(tokens: Sequence[Token], at: int, language: str | None) -> Iterator[tuple[str, int]]:
    """The parts from a token on, each with the place after it."""
    while at < len(tokens):
        match = _parts(language).match(tokens, at)
        part, at = (match.meaning, at + match.length) if match else (tokens[at].key, at + 1)
        yield part, at


def _bag(parts: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(parts)))


class HandNames:
    """The names of some kinds in a hand: `listed` just as they are, and reworded."""

    def __init__(self, called: tuple[tuple[str, str, bool], ...], language: str | None) -> None:
        self._language = language
        self._kinds: dict[tuple[str, ...], str] = {(WILD,): WILD}
        self._wilds = {kind_id for _, kind_id, wild in called if wild}
        self._words = {word for name, _ in _part_names(language) for word in name.split()}
        self._words.update(listed("between_orders", language))
        single: list[tuple[str, str]] = []
        printed: dict[str, str] = {}
        for name, kind_id, wild in called:
            tokens = hand_tokens(tidy(name), language)
            parts = [part for part, _ in _cut(tokens, 0, language)]
            # Ask takes "wild wild +4" and "wild wd4" for one card, but a hand lists two.
            wilds = parts.count(WILD) + bool(_WILD_SIGN.search(name))
            if printed.setdefault(kind_id, name) == name or wilds < 2:
                single.append((name, kind_id))
            self._words.update(token.word for token in tokens)
            if not _SIGN.search(name):
                self._kinds.setdefault(_bag(parts), kind_id)
                self._kinds.setdefault(_bag([*parts, WILD] if wild else parts), kind_id)
        self._known = {
            known for bag in self._kinds for part in bag for known in (part, part.lstrip(PLUS))
        }
        self.listed = Phrases(single, language)

    def is_plural(self, tokens: Sequence[Token]) -> bool:
        """Whether a name has a plural ending that no name has in the singular."""
        return any(t.word not in self._words and is_plural(t, self._language) for t in tokens)

    def reworded(self, tokens: Sequence[Token], start: int) -> list[Rewording]:
        """Those that start at a token, longest first."""
        found: list[Rewording] = []
        parts: list[str] = []
        wild_words: set[str] = set()
        at = start
        while at < len(tokens) and len(parts) < _MOST_PARTS:
            if parts and self._ties(tokens, start, at):
                at += 1
            part, end = next(_cut(tokens, at, self._language))
            # "Black wild" may be one card. "Wild wild" and "skip block" are two.
            words = {token.key for token in tokens[at:end]} if part == WILD else set()
            if part not in self._known or (words & wild_words if words else part in parts):
                break
            parts, wild_words, at = [*parts, part], wild_words | words, end
            if kind_id := self._kind(parts):
                found.insert(0, Rewording(kind_id, end - start, len(parts) > 1))
        return found

    def _kind(self, parts: list[str]) -> str | None:
        # "Wild 4" may lack its plus. After any other card, a number is a card of its own.
        if _bag(parts) not in self._kinds and self._kinds.get((parts[0],)) in (WILD, *self._wilds):
            parts = [
                PLUS + part if part.isdecimal() and PLUS + part not in parts else part
                for part in parts
            ]
        return self._kinds.get(_bag(parts))

    def _ties(self, tokens: Sequence[Token], start: int, at: int) -> bool:
        """Whether a token may stand inside a name: "wild with +4", "change color and draw 4"."""
        language = self._language
        if at + 1 == len(tokens):
            return False
        if tokens[at].word not in listed("between_orders", language):
            return tokens[at].word in listed("inside_names", language)
        # "Wild and draw four" is a list. Only what a wild tells you to do is joined by "and".
        sides = [next(_cut(tokens, place, language))[0] for place in (start, at + 1)]
        nouns = {stem(word, language) for word in listed("wild_nouns", language)}
        near = tokens[start : at + 2]
        return (
            WILD in sides
            and any(token.form is Form.ORDER for token in near)
            and nouns.isdisjoint(token.key for token in near)
        )


def hand_names(kinds: Iterable[Kind], language: str | None) -> HandNames:
    """A printed or table's name wins over slang."""
    named = [kind for kind in kinds if kind.number is None]
    called = (
        (name, kind.id, kind.wild)
        for listing in (names, spellings)
        for kind in named
        for name in listing(kind, language)
    )
    return _hand_names(tuple(dict.fromkeys(called)), language)


# Keyed by names, as two tables' own cards can be equal kinds and yet be called differently.
_hand_names = lru_cache(maxsize=32)(HandNames)
