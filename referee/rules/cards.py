"""Kinds of card, and single cards as they lie on the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Color(StrEnum):
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    PINK = "pink"
    TEAL = "teal"
    ORANGE = "orange"
    PURPLE = "purple"


class Side(StrEnum):
    """Only Flip has a dark side; every other deck is always on the light one."""

    LIGHT = "light"
    DARK = "dark"

    @property
    def colors(self) -> tuple[Color, ...]:
        return tuple(Color)[:4] if self is Side.LIGHT else tuple(Color)[4:]


class Effect(StrEnum):
    NONE = "none"
    SKIP = "skip"
    SKIP_TWO = "skip-two"
    SKIP_EVERYONE = "skip-everyone"
    REVERSE = "reverse"
    DRAW = "draw"
    REVERSE_DRAW = "reverse-draw"
    TARGETED_DRAW = "targeted-draw"
    DRAW_COLOR = "draw-color"
    ROULETTE = "roulette"
    FLIP = "flip"
    SWAP = "swap"
    SHUFFLE = "shuffle"
    DISCARD_ALL = "discard-all"
    # With a launcher: every other player presses once, or the next one until cards come out.
    ALL_PRESS = "all-press"
    UNTIL_CARDS = "until-cards"
    # Does something that changes neither the turn order nor a ruling.
    OTHER = "other"


class FlexSide(StrEnum):
    """What a card does instead when its player spends a Power Card."""

    SKIP = "skip"
    REVERSE = "reverse"
    ALL_DRAW_ONE = "all-draw-one"
    ALL_DRAW_TWO = "all-draw-two"
    CHOSEN_DRAWS_TWO = "chosen-draws-two"
    CHOSEN_DRAWS_FOUR = "chosen-draws-four"


@dataclass(frozen=True)
class Kind:
    """A card apart from its color, such as 7 or Skip, as one deck has it."""

    id: str
    face: str
    names: Mapping[str, str] = field(compare=False, repr=False)
    words: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False, repr=False)
    points: int = 0
    number: int | None = None
    wild: bool = False
    effect: Effect = Effect.NONE
    # The fixed number of cards, or presses of a launcher, that it costs someone; 0 if none.
    draw: int = 0
    challengeable: bool = False
    # Playing it last puts more cards into hands, and those are scored.
    adds_cards: bool = False
    # None where the box does not print a count.
    copies: int | None = None
    # Boxes hold either this card or the one named here, so the two share one count.
    instead_of: str | None = None
    # Printings or sources disagree about its points.
    unconfirmed: bool = False
    flex: FlexSide | None = None
    # The table writes a rule of its own on it.
    blank: bool = False
    # Its player cannot decline its effect.
    compulsory: bool = False

    def name(self, language: str) -> str:
        return self.names.get(language) or self.names["en"]


@dataclass(frozen=True)
class Card:
    """A kind with its color. Wilds have none, and neither has a card whose color was not said."""

    kind: Kind
    color: Color | None = None
