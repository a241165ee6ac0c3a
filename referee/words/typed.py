"""Reading cards that were typed or dictated. What could mean two things is never guessed."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from referee.rules.cards import Card, Color, Kind, Side
from referee.rules.decks import Deck
from referee.rules.hands import MAX_HAND_CARDS, MAX_ROUND_POINTS, Hand
from referee.rules.refusal import Refusal
from referee.words.counts import Counting
from referee.words.doubts import Doubts, ways
from referee.words.groups import Group, group
from referee.words.language import reading, tidy
from referee.words.lists import check_circled, without_list_marks
from referee.words.terms import Role, TermReader
from referee.words.values import without_values

MAX_TEXT_LENGTH = 2000
MAX_READINGS = 4


@dataclass(frozen=True)
class Reading:
    cards: tuple[Card, ...] = ()
    # Totals, and numbers that are no card in this deck.
    points: tuple[int, ...] = ()

    @property
    def hand(self) -> Hand:
        return Hand(tuple(card.kind.id for card in self.cards), sum(self.points))

    @property
    def value(self) -> int:
        """By the values of the deck that it was read with."""
        return sum(card.kind.points for card in self.cards) + sum(self.points)


def readings(
    text: str, deck: Deck, side: Side = Side.LIGHT, language: str | None = None
) -> tuple[Reading, ...]:
    """The likely readings of a hand, likeliest first, no two worth the same."""
    return _likely(_reader(text, deck, side, language), for_ruling=False)


def read_hand(
    text: str,
    deck: Deck,
    side: Side = Side.LIGHT,
    for_ruling: bool = False,
    language: str | None = None,
) -> Reading:
    """The only likely reading.

    `for_ruling` tells readings apart by their cards, whatever they are worth. Where a deck has no
    plain Wild, it takes the mildest wild for "wild", which is otherwise points.
    """
    likely = _likely(_reader(text, deck, side, language), for_ruling)
    if len(likely) > 1:
        raise Refusal("two-readings", text=_quoted(text), readings=likely)
    return likely[0]


def read_card(text: str, deck: Deck, side: Side = Side.LIGHT, language: str | None = None) -> Card:
    code = "not-one-card"
    for read, _ in _ways(_reader(text, deck, side, language), for_ruling=True):
        if len(read.cards) + len(read.points) == 1:
            if read.cards:
                return read.cards[0]
            code = "card-not-in-deck"
    raise Refusal(code, text=_quoted(text))


def read_color(
    text: str, deck: Deck, side: Side = Side.LIGHT, language: str | None = None
) -> Color:
    terms = _reader(text, deck, side, language).terms(Doubts())
    said = [term for term in terms if term.role not in (Role.AND, Role.FILLER)]
    if len(said) != 1 or said[0].color is None:
        raise Refusal("color-not-in-deck", text=_quoted(text))
    return said[0].color


def reads_as_cards(text: str, deck: Deck, language: str | None = None) -> bool:
    """Whether all of a name already means something in a typed hand: a card, number or color.

    A table's own card with such a name would take that meaning away.
    """
    for side in deck.sides:
        try:
            if _reader(text, deck, side, language).terms(Doubts()):
                return True
        except Refusal as refusal:
            if refusal.code in ("unclear-count", "negative-points"):
                return True
    return False


def tidied(text: str) -> str:
    """The text as it is read, if it is within the limit."""
    # Tidying can lengthen a text many times over.
    if len(text) > MAX_TEXT_LENGTH or len(plain := tidy(text)) > MAX_TEXT_LENGTH:
        raise Refusal("text-too-long", most=MAX_TEXT_LENGTH)
    check_circled(text)
    return plain


def _reader(text: str, deck: Deck, side: Side, language: str | None) -> TermReader:
    return TermReader(without_list_marks(tidied(text)), deck, side, reading(language))


def _likely(reader: TermReader, for_ruling: bool) -> tuple[Reading, ...]:
    by_strain: dict[tuple[bool, int], dict[Hashable, Reading]] = {}
    for read, doubts in _ways(reader, for_ruling):
        # A ruling has no use for points.
        alike = by_strain.setdefault((for_ruling and bool(read.points), doubts.strain), {})
        alike.setdefault(read.hand.sorted() if for_ruling else read.value, read)
    likely = tuple(by_strain[min(by_strain)].values())
    if len(likely) > MAX_READINGS:
        raise Refusal("many-readings", text=doubts.first_words)
    return likely


def _ways(reader: TermReader, for_ruling: bool) -> Iterator[tuple[Reading, Doubts]]:
    return ways(lambda doubts: _read(reader, for_ruling, doubts), too_many="many-readings")


def _read(reader: TermReader, for_ruling: bool, doubts: Doubts) -> Reading:
    terms = reader.terms(doubts)
    groups = group(terms, reader.text, Counting(terms, reader), doubts)
    groups = without_values(groups, terms, reader.text, doubts)
    if not groups:
        raise Refusal("no-cards")
    if sum(found.count or 1 for found in groups) > MAX_HAND_CARDS:
        raise Refusal("hand-too-big", most=MAX_HAND_CARDS)
    cards: list[Card] = []
    points: list[int] = []
    for found in groups:
        unnamed = for_ruling and found.term.role is Role.SOME_WILD
        if kind := _mildest_wild(reader.deck, reader.side) if unnamed else _kind(found, reader):
            cards += [Card(kind, found.color)] * (found.count or 1)
        else:
            points += [found.term.number] * (found.count or 1)
    if sum(points) > MAX_ROUND_POINTS:
        raise Refusal("round-too-big", most=MAX_ROUND_POINTS)
    return Reading(tuple(cards), tuple(points))


def _kind(found: Group, reader: TermReader) -> Kind | None:
    term = found.term
    if term.role is not Role.NUMBER:
        return term.kind
    kind = None if found.points else reader.kinds.get(str(term.number))
    if kind is None and found.color and term.number > 9:
        # "Red 75" is two cards run together, not a total.
        raise Refusal("card-not-in-deck", text=_quoted(reader.text[term.start : term.end]))
    return kind


def _mildest_wild(deck: Deck, side: Side) -> Kind:
    for kind in deck.sides[side]:
        if kind.wild and not kind.adds_cards:
            return kind
    raise Refusal("card-not-in-deck", text="wild")


def _quoted(text: str) -> str:
    return tidy(text).strip()[:60]
