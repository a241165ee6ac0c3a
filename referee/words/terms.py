"""Naming each part of a typed hand: a card of this deck, a number, a color, a count or a sign."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NoReturn

from referee.rules.cards import Color, Kind, Side
from referee.rules.decks import Deck
from referee.rules.refusal import Refusal
from referee.words.doubts import Doubts
from referee.words.language import listed, meanings
from referee.words.names import WILD, Rewording, hand_names
from referee.words.sums import Sums
from referee.words.tokens import BREAK, MINUS, PLUS, Form, Token, hand_tokens
from referee.words.vocabulary import (
    Phrases,
    color_names,
    every_card_name,
    is_plural,
)


class Role(StrEnum):
    KIND = "kind"
    NUMBER = "number"
    # A bare "wild" in a deck that has several, all of one value.
    SOME_WILD = "some-wild"
    COLOR = "color"
    COUNT = "count"
    # A sign after which a number says something of what came before: "wild (50)", "skip: 2".
    LINK = "link"
    # The rest are keys of `roles` in the language files.
    AND = "and"
    FILLER = "filler"
    CARD = "card"
    TIMES = "times"
    POINTS = "points"
    TOTAL = "total"


@dataclass(frozen=True)
class Term:
    role: Role
    start: int
    end: int
    kind: Kind | None = None
    color: Color | None = None
    number: int = 0
    form: Form | None = None
    plural: bool = False
    # Its listed name already looks plural, as "arrows" does.
    looks_plural: bool = False
    in_digits: bool = False

    @property
    def named(self) -> bool:
        """Whether it can only be a card: "skip" or «семёрка», and not "7"."""
        return self.role in (Role.KIND, Role.SOME_WILD) or self.form is Form.NOUN

    @property
    def value(self) -> int:
        return self.kind.points if self.kind else self.number


_LINKS = (":", "(", "=")


@cache
def _other_words(language: str | None) -> Phrases[tuple[Role, int]]:
    roles = [(word, (Role(role), 0)) for word, role in meanings("roles", language).items()]
    counts = [
        (word, (Role.COUNT, int(count))) for word, count in meanings("counts", language).items()
    ]
    return Phrases([*roles, *counts, (BREAK, (Role.AND, 0)), (PLUS, (Role.AND, 0))], language)


class TermReader:
    """Reads one text against one side of one deck."""

    def __init__(self, text: str, deck: Deck, side: Side, language: str | None = None) -> None:
        self.text, self.deck, self.language = text, deck, language
        self.side = side if side in deck.sides else Side.LIGHT
        self.kinds = {kind.id: kind for kind in deck.sides[self.side]}
        self.names = hand_names(self.kinds.values(), language)
        self.both_sides = hand_names(deck.kinds.values(), language).listed
        self.tokens = hand_tokens(text, language)
        self.sums = Sums(self.tokens, self.names.listed, self.both_sides, language)
        # The same in every run.
        self._reworded, self._word = cache(self._find_reworded), cache(self._find_word)

    def terms(self, doubts: Doubts) -> list[Term]:
        return list(self._scan(doubts))

    def _scan(self, doubts: Doubts) -> Iterator[Term]:
        at = 0
        while at < len(self.tokens):
            token = self.tokens[at]
            if self._adds(at, doubts):
                yield Term(Role.AND, token.start, token.start)
                found = self._number(token), 1
            else:
                found = self._card(at, doubts) or self._word(at) or self._foreign(at)
            yield found[0]
            at += found[1]

    def _adds(self, at: int, doubts: Doubts) -> bool:
        if self.sums.adds(at):
            return True
        if self.sums.may_add(at):
            return self._ask(doubts, "sum", max(at - 1, 0), at + 1)
        # "Skip plus two sevens".
        if not at or self.tokens[at].form is not Form.SPOKEN_PLUS or at + 1 == len(self.tokens):
            return False
        plural = self.names.is_plural([self.tokens[at + 1]])
        other = _other_words(self.language).match(self.tokens, at + 1)
        return plural and not other and self._ask(doubts, "and some", at, at + 2)

    def _card(self, at: int, doubts: Doubts) -> tuple[Term, int] | None:
        """The longest listed name, unless more words make one, or its words make two."""
        match = self.names.listed.match(self.tokens, at)
        wider = self.both_sides.match(self.tokens, at)
        length = match.length if match else 0
        for name in self._reworded(at):
            if name.length <= length or (wider and wider.length > name.length):
                break
            question = "one card", self._words(at, at + name.length)
            if not (name.joined or match) or self._ask(doubts, question, at, at + name.length):
                return self._named(name.kind_id, at, name.length)
        if wider and wider.length > length:
            raise self._refusal("card-on-other-side", at, wider.length)
        if match is None:
            return None
        return self._first_of_two(at, length, doubts) or self._named(match.meaning, at, length)

    def _find_reworded(self, at: int) -> list[Rewording]:
        other = _other_words(self.language).match(self.tokens, at)
        # "3 cards wild 5 7" has no wild cards, and "2 skip" is no Skip Two.
        if (other and other.plural) or self.tokens[at].form is Form.DIGITS:
            return []
        return self.names.reworded(self.tokens, at)

    def _first_of_two(self, at: int, length: int, doubts: Doubts) -> tuple[Term, int] | None:
        """A shorter name, in "two wilds +4", "skip turn around" and "red reverse +4"."""
        head, end = self.tokens[at : at + length - 1], at + length
        if not head:
            return None
        plural = self.names.is_plural(head)
        last = self.names.listed.match(self.tokens, end - 1)
        beside = (place for place in (at - 1, end) if 0 <= place < len(self.tokens))
        colored = any(color_names(self.language).match(self.tokens, place) for place in beside)
        if not (plural or colored or (last and last.length > 1)):
            return None
        shorter = self.names.reworded(head, 0)
        if not shorter or not self._ask(doubts, ("two cards", self._words(at, end)), at, end):
            return None
        doubts.strain += not plural
        return self._named(shorter[0].kind_id, at, shorter[0].length)

    def _named(self, kind_id: str, at: int, length: int) -> tuple[Term, int]:
        tokens, kind = self.tokens[at : at + length], self.kinds.get(kind_id)
        values = {k.points for k in self.kinds.values() if k.wild and k.words}
        if kind is None and (kind_id != WILD or len(values) != 1):
            raise self._refusal("card-not-in-deck", at, length)
        ends_plural = tokens[0].word.endswith(listed("plural_looking", self.language))
        term = Term(
            Role.KIND if kind else Role.SOME_WILD,
            tokens[0].start,
            tokens[-1].end,
            kind,
            number=0 if kind else values.pop(),
            form=tokens[0].form if tokens[0].draws else None,
            plural=self.names.is_plural(tokens),
            looks_plural=length == 1 and ends_plural,
            in_digits=self._has_digit(tokens[-1]),
        )
        return term, length

    def _check_clear(self, at: int) -> None:
        """Refuse "two plus" and "4+4+", which may be draw cards, and "(2) skip", a likely count."""
        token, after = self.tokens[at], self.tokens[at + 1 : at + 3]
        ends = not after or after[0].key == BREAK or after[0].form is Form.TRAILING_PLUS
        if token.key == PLUS and ends:
            raise self._refusal("unclear-count", max(at - 1, 0), min(at + 1, 2))
        bracketed = token.word == "(" and [each.word for each in after[1:]] == [")"]
        if bracketed and after[0].key.isdecimal() and not self._links(at):
            raise self._refusal("unclear-count", at, 3)

    def _links(self, at: int) -> bool:
        if not 0 < at < len(self.tokens) - 1:
            return False
        before, token, after = self.tokens[at - 1 : at + 2]
        if before.key == BREAK or not after.key.isdecimal():
            return False
        # "9 - 4" and "skip -4" take points away.
        dash = token.key == MINUS and not before.key.isdecimal() and token.end < after.start
        return dash or token.word in _LINKS

    def _find_word(self, at: int) -> tuple[Term, int] | None:
        token = self.tokens[at]
        self._check_clear(at)
        if self._links(at):
            return Term(Role.LINK, token.start, token.end), 1
        if other := _other_words(self.language).match(self.tokens, at):
            last = at + other.length - 1
            if last > at and self.names.listed.match(self.tokens, last):
                # The «все» of «и все тянут» starts a name.
                return Term(Role.AND, token.start, token.end), other.length - 1
            role, count = other.meaning
            end = self.tokens[last].end
            return Term(role, token.start, end, number=count, plural=other.plural), other.length
        if color := color_names(self.language).match(self.tokens, at):
            if color.meaning not in self.side.colors:
                raise self._refusal("color-not-in-deck", at, 1)
            return Term(Role.COLOR, token.start, token.end, color=color.meaning), 1
        if token.number is not None and not token.draws:
            return self._number(token), 1
        if token.key == MINUS or token.word in listed("minus", self.language):
            if any(after.key.isdecimal() for after in self.tokens[at + 1 : at + 2]):
                raise Refusal("negative-points")
            if token.key == MINUS:
                return Term(Role.AND, token.start, token.end), 1
        return None

    def _number(self, token: Token) -> Term:
        role = Role.COUNT if token.form is Form.COUNT else Role.NUMBER
        number, plural = token.number or 0, is_plural(token, self.language)
        return Term(
            role,
            token.start,
            token.end,
            number=number,
            form=token.form,
            plural=plural,
            in_digits=self._has_digit(token),
        )

    def _foreign(self, at: int) -> NoReturn:
        """Refuse what this deck does not know, naming a card of another deck in full."""
        for start in range(max(at - 3, 0), at + 1):
            match = every_card_name(self.language).match(self.tokens, start)
            if match and start + match.length > at:
                raise self._refusal("card-not-in-deck", start, match.length)
        raise self._refusal("card-not-in-deck" if self.tokens[at].draws else "unknown-word", at, 1)

    def _ask(self, doubts: Doubts, question: Hashable, start: int, end: int) -> bool:
        return doubts.ask(question, self.text, self.tokens[start].start, self.tokens[end - 1].end)

    def _has_digit(self, token: Token) -> bool:
        return any(map(str.isdecimal, self.text[token.start : token.end]))

    def _words(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def _refusal(self, code: str, at: int, length: int) -> Refusal:
        return Refusal(code, text=self._words(at, at + length)[:60])
