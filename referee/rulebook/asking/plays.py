"""The cards that a question names. No answer rests on their order: a person confirms that."""

from dataclasses import dataclass

from referee.rulebook.asking import lexicon
from referee.rulebook.asking.decks import kind_in, kind_named
from referee.rulebook.asking.retelling import Part, Retelling
from referee.rules.cards import Card, Color, Kind
from referee.rules.decks import Deck

# What may stand between "on" and the card beneath: "on my red 7", "after he played a +2".
_BETWEEN = ("me", "them", "hue", "dark", "card", "just", "play", "pile")
_ASKING = ("what", "mean", "card", "tile", "in", "game-name")
_COUNTED = ("card", "player", "turn", "points", "time", "game")


@dataclass(frozen=True)
class Named:
    card: Card
    # The concept that leads up to it, such as "on" or "have".
    after: str


def cards_named(retelling: Retelling, deck: Deck) -> list[Named]:
    """In the order of the question, without those that this deck lacks."""
    parts, language = [part for part in retelling.parts if part.concept], retelling.language
    found, lead_in, color = [], "", None
    for part, then in zip(parts, [*parts[1:], Part("", "")], strict=False):
        if _is_card(part, then, language) and (kind := kind_in(part, deck, language)):
            found.append(Named(Card(kind, None if kind.wild else color), lead_in))
            lead_in = ""
        elif part.concept not in _BETWEEN:
            # «Сверху +4» and "then a +4" are the card that is played.
            lead_in = "" if part.text in lexicon.grammar("adverbs", language) else part.concept
        elif part.opens or (part.concept == "play" and lead_in != "after"):
            lead_in = ""
        color = part.color
    return found


def card_asked(retelling: Retelling, deck: Deck) -> Kind | None:
    """The special card of a question that says no more than "what does it do?"."""
    if "mean" not in retelling.concepts:
        return None
    idle = lexicon.grammar("idle", retelling.language)
    rest = (p for p in retelling.parts if p.concept not in _ASKING and not p.deck_id)
    name = " ".join(dict.fromkeys(part.text for part in rest if part.text not in idle))
    kind = kind_named(name, deck, retelling.language)
    # "What is Flip?" is about the deck.
    is_deck = kind and kind.id == deck.id and "card" not in retelling.concepts
    return kind if kind and kind.number is None and not is_deck else None


def bottom_first(first: Named, second: Named) -> tuple[Card, Card]:
    """Stories mostly go in the order of play, unless the second card is what the first goes on."""
    beneath = first.after in ("on", "after", "top")
    turned = second.after in ("on", "after", "top", "block") or first.after == "have"
    return (second.card, first.card) if turned and not beneath else (first.card, second.card)


def color_beneath(retelling: Retelling) -> Color | None:
    """The red of "a +4 on red"."""
    parts = [part for part in retelling.parts if part.concept not in ("", "me", "them", "dark")]
    for card, on, hue in zip(parts, parts[1:], parts[2:], strict=False):
        if card.kind and card.kind.challengeable and on.concept == "on":
            return hue.color
    return None


def _is_card(part: Part, then: Part, language: str | None) -> bool:
    """A number is none in "2 cards", "two +4s" or "another one"."""
    if part.number is None:
        return part.kind is not None
    is_card = then.kind is not None or then.number is not None or then.color is not None
    counts = (then.concept in _COUNTED and then.text != "card") or (is_card and not then.opens)
    return not counts and part.text not in lexicon.grammar("pronouns", language)
