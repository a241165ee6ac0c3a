"""A table's box as form fields: its name, and the cards that it has and its deck lacks.

They belong to the deck that they were shown with. When another is chosen they are set aside, so
none counts in a game that it was not meant for, and they come back with their own deck.
"""

import re
from collections.abc import Callable, Mapping, MutableMapping
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from referee.game.names import name_key
from referee.game.people import Nights
from referee.rules.agreement import Agreement
from referee.rules.decks import all_decks, most_own_cards

NAME = "box"
ROWS = range(1, most_own_cards() + 1)
CARD_PARTS = ("name", "points", "rule")
EMPTY = dict.fromkeys((NAME, *(f"own-{part}-{row}" for row in ROWS for part in CARD_PARTS)), "")
# The deck and the box that the form was last drawn with, and before a deck's id, those set aside.
SHOWN, ASIDE = "box_shown", "box_aside:"
MOST_REMEMBERED = 6
_ON_EVERY_BOX = frozenset(("uno", "уно"))


@dataclass(frozen=True)
class Remembered:
    deck_id: str
    name: str
    # The last game that was played with it.
    game: int


@dataclass(frozen=True)
class Shelf:
    """The boxes that a table has named, the latest first."""

    boxes: tuple[Remembered, ...]
    agreement_in: Callable[[int], Agreement]

    @classmethod
    def of(cls, nights: Nights, agreement_in: Callable[[int], Agreement]) -> "Shelf":
        latest: dict[tuple[str, str], Remembered] = {}
        for number, game in reversed([*nights.items()]):
            if game.box_name:
                box = Remembered(game.deck_id, game.box_name, number)
                latest.setdefault((box.deck_id, name_key(box.name)), box)
        return cls(tuple(latest.values()), agreement_in)

    def find(self, name: str, deck_id: str) -> Remembered | None:
        """The box of that name, or else the latest of that deck with all its words."""
        if not (words := _words(name)):
            return None
        same = (box for box in self.boxes if words == _words(box.name))
        alike = (box for box in self.boxes if box.deck_id == deck_id and words < _words(box.name))
        return next(same, None) or next(alike, None)


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name_key(name))) - _ON_EVERY_BOX


def as_fields(agreement: Agreement) -> dict[str, str]:
    fields = EMPTY | {NAME: agreement.box_name}
    for row, card in enumerate(agreement.own_cards, 1):
        fields |= {f"own-{part}-{row}": str(getattr(card, part)) for part in CARD_PARTS}
    return fields


def packed(entered: Mapping[str, str], deck_id: str) -> str:
    return urlencode(
        {"deck": deck_id} | {name: entered[name] for name in EMPTY if entered.get(name)}
    )


def unpacked(text: str) -> dict[str, str]:
    return dict(parse_qsl(text))


def kept_aside(entered: Mapping[str, str]) -> dict[str, str]:
    return {name: entered[name] for deck in all_decks() if entered.get(name := ASIDE + deck)}


def change_deck(entered: MutableMapping[str, str], shown: str, deck_id: str, redrawn: bool) -> None:
    """With scripts off, a deck is chosen and its box described in one go, so what is new stays."""
    was = unpacked(shown)
    if was.get("deck", deck_id) == deck_id:
        return
    entered[ASIDE + was["deck"]] = shown if was.keys() - {"deck"} else ""
    if entered.get(NAME, "") == was.get(NAME):
        entered[NAME] = ""
    for row in ROWS:
        name, *rest = (f"own-{part}-{row}" for part in CARD_PARTS)
        is_same_card = name in was and entered.get(name) == was[name]
        for field in (name, *rest):
            if is_same_card or (not entered.get(name) and entered.get(field) == was.get(field)):
                entered[field] = ""
    # What comes back must be seen before it counts.
    if redrawn and not any(entered.get(name) for name in EMPTY):
        aside = unpacked(entered.get(ASIDE + deck_id, ""))
        for name in EMPTY:
            entered[name] = aside.get(name, "")
