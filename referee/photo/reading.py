"""From a photo's bytes to the cards in it."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module


@dataclass(frozen=True)
class SeenCard:
    """A card's id, and a point on it as fractions of the upright picture."""

    card: str
    x: float
    y: float
    sure: bool


@dataclass(frozen=True)
class Reading:
    cards: tuple[SeenCard, ...]
    # The cards look piled, so that some are probably hidden.
    heap: bool


@cache
def why_unavailable() -> str:
    """Empty if photos can be read. Only loading the libraries tells, as one may be broken."""
    try:
        import_module("referee.photo.table")
    except Exception as error:
        return f"{type(error).__name__}: {error}".splitlines()[0]
    return ""


def available() -> bool:
    return not why_unavailable()


def read_photo(data: bytes) -> Reading:
    """Raises UnreadablePhoto. Cards come from left to right."""
    # Imported late, as the app runs without their libraries.
    from referee.photo.decoding import admit, decode
    from referee.photo.table import read_table

    picture = decode(admit(data))
    cards, heap = read_table(picture)
    seen = [
        SeenCard(
            card.label,
            _fraction(card.marker.x, picture.width),
            _fraction(card.marker.y, picture.height),
            card.sure,
        )
        for card in cards
    ]
    return Reading(tuple(sorted(seen, key=lambda card: card.x)), heap)


def _fraction(part: float, whole: int) -> float:
    return round(min(1, max(0, part / whole)), 4)
