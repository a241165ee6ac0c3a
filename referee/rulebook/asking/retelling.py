"""A question retold in the game's own terms: "мне кинули +2" is me, play, plus2."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from referee.languages import SOURCE
from referee.rulebook.asking import lexicon
from referee.rulebook.asking.moments import moments_in
from referee.rules.cards import Color, Effect, Kind, Side
from referee.rules.decks import DEFAULT_DECK, all_decks, find_deck
from referee.words.language import fold, stem, tidy
from referee.words.tokens import BREAK, Form, Token, tokenize
from referee.words.vocabulary import Match, card_names, color_names, deck_names, every_card_name

# Numbers that mean something in a rule. The others are only small or big.
_TELLING_NUMBERS = (0, 1, 2, 4, 6, 7, 25)


@dataclass(frozen=True)
class Part:
    """One concept, with the words that stood for it. A word with no concept has none."""

    concept: str
    text: str
    kind: Kind | None = None
    color: Color | None = None
    number: int | None = None
    deck_id: str | None = None
    # The name of someone at the table.
    player: str | None = None
    # Punctuation comes before it.
    opens: bool = False
    # The concept that it would be, were it not named only to be set aside: "this isn't Flip".
    aside: str = ""


@dataclass(frozen=True)
class Retelling:
    parts: tuple[Part, ...]
    words: tuple[str, ...]
    stems: tuple[str, ...]
    # Mended ones too, as "snacks" may well not be a slip for "stacks".
    unknown_words: int
    language: str | None = None

    @property
    def concepts(self) -> list[str]:
        return [part.concept for part in self.parts if part.concept]

    @property
    def set_aside(self) -> set[str]:
        return {part.aside for part in self.parts if part.aside} - {*self.concepts}

    @cached_property
    def moments(self) -> list[str]:
        return moments_in(self.concepts)


def retell(
    question: str,
    language: str | None = None,
    own: Sequence[Kind] = (),
    players: Mapping[str, str] | None = None,
) -> Retelling:
    """`own` holds the table's own cards, and `players` the words that name its players."""
    typed, players = fold(tidy(question)), players or {}
    names = {stem(w, language) for k in own for w in lexicon.WORD.findall(fold(k.name(SOURCE)))}
    unknown = [
        word
        for word in lexicon.WORD.findall(typed)
        if not (
            lexicon.is_known(word, language) or word in players or stem(word, language) in names
        )
    ]
    mends = {word: lexicon.mended(word, language) for word in set(unknown)}
    text = lexicon.WORD.sub(lambda word: mends.get(word[0], word[0]), typed)
    tokens = tokenize(text, language)
    return Retelling(
        parts=tuple(_without_asides(list(_Reteller(text, tokens, language, own, players).parts()))),
        words=tuple(re.findall(r"[\w+]+", text)),
        stems=tuple(token.key for token in tokens if token.key[-1].isalnum()),
        unknown_words=len(unknown),
        language=language,
    )


def joined(retellings: Iterable[Retelling]) -> Retelling:
    """Several sentences as one."""
    first, *rest = every = list(retellings)
    if not rest:
        return first
    return Retelling(
        parts=tuple(part for each in every for part in each.parts),
        words=tuple(word for each in every for word in each.words),
        stems=tuple(key for each in every for key in each.stems),
        unknown_words=sum(each.unknown_words for each in every),
        language=first.language,
    )


def _without_asides(parts: list[Part]) -> Iterator[Part]:
    """Drop what is named only to be set aside: "like in rummy", "the wild, not the +4"."""
    before = ["", ""]
    telling = [part for part in parts if part.concept or part.aside]
    # The "not" of "this isn't Flip" denies nothing else.
    spent = {id(part) for part, then in pairwise(telling) if then.aside and part.concept == "not"}
    for part in parts:
        compared = part.concept == "other-game" and "as-in" in before
        denied = part.concept == "plus4" and before[-1] == "not" and before[0] in ("wild", "n1")
        if not (compared or denied or id(part) in spent):
            yield part
        if part.concept:
            before = [before[-1], part.concept]


def _kinds() -> dict[str, Kind]:
    return {k.id: k for deck in reversed([*all_decks().values()]) for k in deck.kinds.values()}


def card_concept(kind: Kind) -> str:
    """Cards that raise the same questions share a concept, so a new deck's need no phrasings."""
    if kind.effect is Effect.DRAW:
        return f"plus{kind.draw}" if kind.draw in (2, 4) else "plus"
    return kind.id if kind.effect in (Effect.NONE, Effect.OTHER) else f"{kind.effect}-card"


class _Reteller:
    def __init__(
        self,
        text: str,
        tokens: list[Token],
        language: str | None,
        own: Sequence[Kind],
        players: Mapping[str, str],
    ) -> None:
        self.players = players
        self.text, self.tokens, self.language = text, tokens, language
        self.own, self.own_names = {kind.id: kind for kind in own}, card_names(own, language)

    def parts(self) -> Iterator[Part]:
        at = 0
        while at < len(self.tokens):
            # Of two readings of one length, the first is taken.
            length, parts = max(self._readings(at), key=lambda reading: reading[0])
            parts = self._set_aside(at, length, parts) or parts
            last = self.tokens[at + length - 1]
            said = self.text[self.tokens[at].start : last.end]
            opens = at == 0 or self.tokens[at - 1].key == BREAK
            yield from (replace(part, text=said, opens=opens) for part in parts)
            at += length

    def _word(self, at: int) -> str:
        return self.tokens[at].word if 0 <= at < len(self.tokens) else ""

    def _grammar(self, role: str) -> frozenset[str]:
        return lexicon.grammar(role, self.language)

    def _set_aside(self, at: int, length: int, parts: list[Part]) -> list[Part]:
        """A deck, or a game for two, that the table's own game is only told apart from."""
        concept = parts[0].concept if parts else ""
        if concept == "flip-card" and self._word(at + length) not in self._grammar("card"):
            # "This isn't Flip" denies the deck, and "it isn't a Flip" the card.
            is_aside = self._word(at - 1) not in self._grammar("articles") and self._is_denied(at)
            return [Part("", "", aside="flip-deck")] if is_aside else []
        if concept == "two-players":
            is_aside = self._is_denied(at)
        else:
            is_deck = bool(parts and parts[0].deck_id)
            is_aside = is_deck and (self._is_denied(at) or self._is_compared(at, length))
        return [Part("", "", aside=concept)] if is_aside else []

    def _lead_in(self, at: int) -> int:
        """Where the word is that comes before a name and its "playing in the"."""
        words = self._grammar("lead_in")
        return next((n for n in range(at - 1, at - 4, -1) if self._word(n) not in words), -1)

    def _is_denied(self, at: int) -> bool:
        before = self._lead_in(at)
        is_asked = self._word(before - 1) in self._grammar("not_before_denial")
        return self._word(before) in self._grammar("denies") and not is_asked

    def _is_compared(self, at: int, length: int) -> bool:
        """As in "like in Flip" or "in Flip you can, so can I here?", but not "what is it like"."""
        before = self._lead_in(at)
        if self._word(before) in self._grammar("compares"):
            return self._word(0) not in self._grammar("asks_what")
        is_elsewhere = self._word(at - 1) in self._grammar("elsewhere")
        later = (token.word for token in self.tokens[at + length + 1 :])
        return is_elsewhere and not self._grammar("here").isdisjoint(later)

    def _readings(self, at: int) -> Iterator[tuple[int, list[Part]]]:
        token = self.tokens[at]
        if own := self.own_names.match(self.tokens, at):
            yield own.length, [Part("action", "", kind=self.own[own.meaning])]
        if token.word in self.players:
            yield 1, [Part("them", "", player=self.players[token.word])]
            return
        if self._is_total(at):
            yield 1, [Part("total", "")]
            return
        if self._is_drawing(at):
            yield 1, [Part("draw", ""), replace(_number(token), number=None)]
            return
        card = every_card_name(self.language).match(self.tokens, at)
        if card and card.length > 1 and card.meaning in ("wild-skip", "wild-reverse"):
            # "Does a wild skip the next player?" is asked far more often than All Wild's card.
            card = card_names(find_deck(DEFAULT_DECK).kinds.values(), self.language).match(
                self.tokens, at
            )
        named = [Part(card_concept(k := _kinds()[card.meaning]), "", kind=k)] if card else []
        deck = deck_names(self.language).match(self.tokens, at)
        if deck and self._is_figure_of_speech(at, deck):
            deck = None
        if deck and (not card or deck.length > card.length or self._names_deck(at)):
            yield deck.length, [Part(f"{deck.meaning}-deck", "", deck_id=deck.meaning)]
        if card and self._is_noun(at, card.length, card.meaning):
            yield card.length, named
        color = color_names(self.language).match(self.tokens, at)
        phrase = lexicon.concept_at(self.tokens, at, self.language)
        if color and not (phrase and phrase.exact):
            dark = [Part("dark", "")] if color.meaning in Side.DARK.colors else []
            yield 1, [*dark, Part("hue", "", color=color.meaning)]
        if card and card.exact and not (phrase and phrase.exact):
            yield card.length, named
        if phrase:
            yield phrase.length, [Part(concept, "") for concept in phrase.meaning.split()]
        if card:
            yield card.length, named
        if token.number is not None:
            yield 1, [Part("plus", "") if token.draws else _number(token)]
        yield 1, [] if token.key == BREAK else [Part("", "")]

    def _is_total(self, at: int) -> bool:
        """Whether "+6" is what a stack has come to, and not a card."""
        token = self.tokens[at]
        if not token.draws or (token.form is Form.DRAW and self.text[token.start].isalpha()):
            return False
        before = {self._word(at - 1), f"{self._word(at - 2)} {self._word(at - 1)}"}
        said = not before.isdisjoint(self._grammar("before_total"))
        smaller = [t.number for t in self.tokens[:at] if t.draws and t.number != token.number]
        is_a_card = token.number in {kind.draw for kind in _kinds().values()}
        if token.number in (1, 2) or (token.number == 4 and 2 not in smaller):
            return False
        return said or not is_a_card

    def _is_figure_of_speech(self, at: int, deck: Match[str]) -> bool:
        """Whether it is "he showed no mercy", "the original color" or «купил новую колоду»."""
        if self._word(at) in self._grammar("any_deck") and self._word(at + 1) != ",":
            return self._word(at - 1) not in self._grammar("within")
        after = self._word(at + deck.length)
        everyday = lexicon.everyday_deck_names(self.language).match(self.tokens, at)
        is_plural = self._word(at + deck.length - 1) in self._grammar("not_in_deck")
        if is_plural or (everyday and everyday.length == deck.length):
            return not self._is_box(at, deck.length)
        return self._word(at - 1) in self._grammar("not_before_deck") or (
            deck.meaning == DEFAULT_DECK and after in self._grammar("not_after_deck")
        )

    def _is_box(self, at: int, length: int) -> bool:
        """Unlike "Mario played a +2 at the party", or "in extreme cases"."""
        before, after = self._word(at - 1), self._word(at + length)
        if before in self._grammar("game") or after in self._grammar("after_box"):
            return True
        rest = self.tokens[at + length :]
        if not at:
            return all(token.key == BREAK for token in rest)
        goes_on = (self._grammar(role) for role in ("asks", "subjects", "idle"))
        ends = not rest or rest[0].key == BREAK or any(after in words for words in goes_on)
        return ends and before in self._grammar("before_box")

    def _is_drawing(self, at: int) -> bool:
        """Whether "draw 2" is something that a player does, not the card."""
        token = self.tokens[at]
        if not token.draws or token.form is not Form.DRAW or not self.text[token.start].isalpha():
            return False
        if token.number not in (2, 4, 5, 10) and self._word(at - 1) not in ("a", "wild"):
            return True
        return self._word(at - 1) in self._grammar("subjects") or (
            self._word(at + 1) in ("cards", "or", "more")
            and self._word(at - 1) not in ("stack", "wild", "many", "2", "two", "a", "my")
        )

    def _names_deck(self, at: int) -> bool:
        """Whether a word such as "flip" is the deck here, and not the card."""
        words = self._grammar("before_deck")
        before_card = self._word(at + 1) in self._grammar("card")
        return self._word(at - 1) in words and not before_card

    def _is_noun(self, at: int, length: int, kind_id: str) -> bool:
        """Whether a word such as "block" is the card here, and not the verb."""
        if kind_id not in find_deck(DEFAULT_DECK).kinds:
            return self._word(at + length) == "card" and kind_id != "discard-all"
        after_color = at > 0 and color_names(self.language).match(self.tokens, at - 1) is not None
        word = self._word(at)
        return (
            after_color
            or self._word(at - 1) in self._grammar("articles")
            or self._word(at + length) in self._grammar("card")
            or word.startswith(tuple(self._grammar("nouns")))
        ) and word not in self._grammar("verbs")


def _number(token: Token) -> Part:
    number = token.number or 0
    if number in _TELLING_NUMBERS:
        concept = f"n{number}"
    else:
        concept = "digit" if number < 10 else "dozens" if number < 100 else "hundreds"
    return Part(concept, "", number=number)
